import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chameleon } from '../../problems/chameleon/index.ts';
import { draw } from '../../problems/chameleon/judge.ts';
import { lowerBound } from '../../problems/chameleon/lower-bound.ts';
import { Deadline } from '../deadline.ts';
import { contextFor } from '../play.ts';
import { beam } from './beam.ts';
import { anyPicture, generated, nearCheckerboards, plainPictures, solved } from './pictures.fixture.ts';
import { snake } from './snake.ts';

function checkBetweenBounds(picture, work = 10) {
  const { length } = solved(beam, picture, { work });
  expect(length).toBeLessThanOrEqual(solved(snake, picture).length);
  expect(length).toBeGreaterThanOrEqual(lowerBound(picture));
}

test('beam lies between the lower bound and snake, for any work', () => {
  const property = fc.property(anyPicture(24), fc.integer({ min: 1, max: 60 }), checkBetweenBounds);
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('beam draws blank, solid and near-checkerboard pictures', () => {
  for (const picture of [...plainPictures(5), ...plainPictures(100), ...nearCheckerboards(6).slice(0, 8)]) {
    checkBetweenBounds(picture, 100);
  }
});

test.each([
  [0.5, 0.92],
  [0.1, 0.65],
])('beam draws noise of density %d within %d N²', (density, share) => {
  expect(solved(beam, generated(1, 40, 'noise', density), { work: 800 }).length).toBeLessThan(share * 40 * 40);
});

test('beam stops once its answer is proved optimal', () => {
  const lines = [];
  const context = contextFor(beam, { budgetMs: 1e6, work: 30_000, log: (line) => lines.push(line) });
  expect(beam.solve(chameleon.parse('5 BWWWW BWWWW BWBWW WWWWW WWWWW'), context)).toHaveLength(7);
  expect(lines).toEqual(['7 actions, proved optimal']);
  expect(context.deadline.progress()).toBeLessThan(0.02);
});

test('beam answers within its budget, wherever the clock runs out', () => {
  const picture = generated(1, 14, 'noise', 0.3);
  for (const tick of [5, 0.5, 0.2, 0.1, 0.02]) {
    let now = 0;
    const deadline = new Deadline({ budgetMs: 100 }, () => (now += tick));
    const answer = beam.solve(picture, { ...contextFor(beam, { budgetMs: 100 }), deadline });
    expect(draw(picture, answer).fault).toBeUndefined();
    expect(now).toBeLessThan(100);
  }
});

test('beam traces ever shorter lengths, down to its answer', () => {
  const picture = generated(1, 24, 'noise', 0.2);
  const lengths = [];
  const answer = solved(beam, picture, { work: 100, trace: (length) => lengths.push(length) });
  expect(lengths.length).toBeGreaterThan(3);
  expect(lengths).toEqual([...new Set(lengths)].sort((a, b) => b - a));
  expect([lengths[0], lengths.at(-1)]).toEqual([solved(snake, picture).length, answer.length]);
});
