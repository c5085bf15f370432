import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chameleon } from '../../../problems/chameleon/index.ts';
import { draw } from '../../../problems/chameleon/judge.ts';
import { lowerBound } from '../../../problems/chameleon/lower-bound.ts';
import { Canvas, neighbour } from '../../../problems/chameleon/rules.ts';
import { Deadline } from '../../deadline.ts';
import { OutOfBudget } from '../../strategy.ts';
import { exact } from '../exact.ts';
import { generated, painted, plainPictures, solved } from '../pictures.fixture.ts';
import { spell } from '../plan.ts';
import { Slice } from '../slice.ts';
import { Deepening } from './deepening.ts';
import { Table } from './table.ts';

const ample = (work = 1e6) => Slice.of(new Deadline({ budgetMs: 1e6, work }));

/** The naive twin: the fewest actions for every 5×5 field that takes at most `depth`, by plain forward search. */
function fewestActions(depth) {
  const fewest = new Map([[1, 0]]);
  const seen = new Set([32]);
  let layer = [32];
  for (let actions = 1; actions <= depth; actions++) {
    const next = [];
    for (const position of layer) {
      const [field, cursor] = [position >> 5, position & 31];
      for (const to of [0, 1, 2, 3].map((side) => neighbour(5, cursor, side)).filter((cell) => cell >= 0)) {
        for (const after of [field, (field & ~(1 << to)) | (((field >> cursor) & 1) << to)]) {
          if (!fewest.has(after)) fewest.set(after, actions);
          if (!seen.has(after * 32 + to)) next.push(after * 32 + to);
          seen.add(after * 32 + to);
        }
      }
    }
    layer = next;
  }
  return [...fewest].map(([field, actions]) => [painted(5, (_r, _c, cell) => (field >> cell) & 1), actions]);
}

function lengthByJudge(picture, plan) {
  const { actions, fault } = draw(picture, spell(picture, plan));
  return fault ?? actions.length;
}

test('depth-first search, the table and the lower bound agree with plain search', () => {
  const known = fewestActions(13);
  const table = new Table();
  const property = fc.property(fc.nat(known.length - 1), (index) => {
    const [picture, fewest] = known[index];
    const deepening = new Deepening(picture, ample(1000));
    if (fewest > 0) expect(deepening.search(fewest - 1)).toBeUndefined();
    expect(lengthByJudge(picture, deepening.search(fewest))).toBe(fewest);
    expect(lengthByJudge(picture, table.solve(picture, ample()))).toBe(fewest);
    expect(lowerBound(picture)).toBeLessThanOrEqual(fewest);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('exact solves the hardest 5×5 picture', () => {
  const picture = chameleon.parse('5 WWBWB WBWBW BWBWB WBWBW BWBWB');
  expect(solved(exact, picture, { work: 30_000 })).toHaveLength(49);
});

test('exact solves simple pictures of any size', () => {
  const lengths = plainPictures(6).map((picture) => solved(exact, picture, { work: 30_000 }).length);
  expect(lengths).toEqual([2, 35, 0, 22]);
  expect(solved(exact, new Canvas(100))).toBe('');
});

test.each([
  ['a large picture', generated(1, 30, 'noise', 0.5)],
  ['a short budget', generated(1, 5, 'near-checkerboard')],
])('exact says what it knows when it cannot prove an optimum: %s', (_, picture) => {
  const attempt = () => solved(exact, picture, { work: 100 });
  expect(attempt).toThrow(OutOfBudget);
  expect(attempt).toThrow(/cannot prove an optimum .* the fewest actions are from \d+ to \d+/);
});
