import fc from 'fast-check';
import { FAMILIES } from '../../problems/chameleon/families.ts';
import { chameleon } from '../../problems/chameleon/index.ts';
import { draw } from '../../problems/chameleon/judge.ts';
import { contextFor } from '../play.ts';

export function generated(seed, n, family, density?) {
  const ranges = { n: [n, n], density: density === undefined ? undefined : [density, density] };
  return chameleon.generate(seed, { ranges, choices: { family: [family] } });
}

export function painted(n, isBlack) {
  return { n, cells: new Uint8Array(n * n).map((_, cell) => Number(isBlack(Math.floor(cell / n), cell % n, cell))) };
}

/** Every picture one cell away from a checkerboard. */
export function nearCheckerboards(n) {
  return Array.from({ length: 2 * n * n }, (_, i) =>
    painted(n, (row, column, cell) => (row + column + i + Number(cell === i >> 1)) % 2),
  );
}

/** Blank, full, the starting field, and a dot in the far corner. */
export function plainPictures(n) {
  return [() => 0, () => 1, (_r, _c, cell) => cell === 0, (_r, _c, cell) => cell === n * n - 1].map((isBlack) =>
    painted(n, isBlack),
  );
}

export function anyPicture(maxN) {
  return fc
    .tuple(fc.nat(), fc.integer({ min: 5, max: maxN }), fc.constantFrom(...Object.keys(FAMILIES)))
    .map((choice) => generated(...choice));
}

/** A strategy's answer under fixed work. Throws if the judge refuses it. */
export function solved(strategy, picture, options = {}) {
  const answer = strategy.solve(picture, contextFor(strategy, { budgetMs: 600_000, work: 10, ...options }));
  const { fault } = draw(picture, answer);
  if (fault !== undefined) throw new Error(`${strategy.name}: ${fault}`);
  return answer;
}
