import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { draw } from '../../problems/chameleon/judge.ts';
import { isDrawable } from '../../problems/chameleon/rules.ts';
import { Deadline } from '../deadline.ts';
import { BandSearch } from './bands/search.ts';
import { loadKernel } from './kernel.ts';
import { anyPicture, generated, nearCheckerboards, painted, plainPictures, solved } from './pictures.fixture.ts';
import { spell } from './plan.ts';
import { rowSweep } from './row-sweep.ts';
import { snake } from './snake.ts';

/** Checkerboards with some cells turned: the hardest pictures for their size. */
const roughCheckerboard = fc
  .tuple(fc.integer({ min: 5, max: 9 }), fc.nat(1), fc.array(fc.nat(80), { minLength: 1, maxLength: 8 }))
  .map(([n, corner, turned]) => painted(n, (row, column, cell) => (row + column + corner + turned.includes(cell)) % 2))
  .filter(isDrawable);

describe.each([
  ['row-sweep', rowSweep, (n) => 6 * n * n + 20 * n],
  ['snake', snake, (n) => 3 * n * n],
])('%s stays within its bound', (_, strategy, bound) => {
  const check = (picture) => {
    expect(solved(strategy, picture).length).toBeLessThanOrEqual(bound(picture.n));
  };

  test('on pictures of every family', () => fc.assert(fc.property(anyPicture(30), check), { seed: 1, numRuns: 150 }));

  test('on rough checkerboards', () => fc.assert(fc.property(roughCheckerboard, check), { seed: 1, numRuns: 300 }));

  test('one cell away from a small checkerboard', () => [5, 6, 7].flatMap(nearCheckerboards).forEach(check));

  test('on blank and solid pictures', () => [5, 6, 11, 100].flatMap(plainPictures).forEach(check));

  test('on large pictures', () => {
    fc.assert(fc.property(anyPicture(100), check), { seed: 1, numRuns: 20 });
    check(generated(1, 100, 'near-checkerboard'));
  });
});

test('snake is far shorter than row-sweep, and shorter when it looks further', () => {
  const picture = generated(1, 50, 'noise', 0.5);
  const [near, far] = [1, 16].map((depth) => solved(snake, picture, { params: { depth } }).length);
  expect(near).toBeLessThan(solved(rowSweep, picture).length / 2);
  expect(far).toBeLessThan(near);
});

test('snake looks less far, and keeps its bound, when its clock runs out', () => {
  const picture = generated(1, 40, 'noise', 0.5);
  const params = { depth: 32 };
  let now = 0;
  const answer = snake.solve(picture, { params, deadline: new Deadline({ budgetMs: 100 }, () => now++) });
  expect(draw(picture, answer).fault).toBeUndefined();
  expect(answer.length).toBeGreaterThan(solved(snake, picture, { params }).length);
  expect(answer.length).toBeLessThan(3 * 40 * 40);
});

test('a band search that is cut short is finished by the row sweep', () => {
  const picture = generated(1, 20, 'near-checkerboard');
  const search = new BandSearch(loadKernel(20), picture, { maxWidth: 8 });
  for (let layer = 0; layer < 200; layer++) search.step(8);
  expect(draw(picture, spell(picture, search.plan())).fault).toBeUndefined();
});
