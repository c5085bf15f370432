// The expected values are those of SciPy 1.17 and 1.18: permutation_test, wilcoxon, ttest_1samp, ttest_rel, binomtest and multivariate_t.
import { expect, test } from 'vitest';
import { chancesOfBeingBest } from './chance-best.ts';
import { compare } from './compare.ts';
import { meanInterval } from './interval.ts';
import { leaderboard } from './leaderboard.ts';
import { scoresSet } from './results.fixture.ts';
import { holm, signedRank } from './signed-rank.ts';

const series = (count, term) => Array.from({ length: count }, (_, i) => term(i + 1));
const near = (value, digits = 8) => expect.closeTo(value, digits);
const DARWIN = [6, 8, 14, 16, 23, 24, 28, 29, 41, -48, 49, 56, 60, -67, 75];
const SCORES = {
  a: [120, 95, 130, 88, 101, 140, 77, 99, 115, 108, 93, 125],
  b: [111, 97, 118, 80, 100, 129, 79, 90, 104, 109, 85, 113],
  c: [118, 91, 133, 84, 97, 138, 80, 95, 110, 103, 96, 121],
};

test.each([
  ['exact', DARWIN, 24, 0.041259765625],
  ['exact with ties and zeros', [1, -1, 2, 2, 0, 3, -2, 4, 4, 5, 0, 1], 7, 0.041015625],
  ['exact at 50', series(50, (i) => (i % 3 === 0 ? -i : i)), 408, 0.02616696817119646],
  ['normal with ties and zeros', series(200, (i) => ((i * 37) % 101) - 44), 7565, 0.004639239945066823],
])('signed-rank test: %s', (_, differences, below, p) => {
  expect(signedRank(Float64Array.from(differences))).toMatchObject({ below, p: near(p, 12) });
  expect(signedRank(Float64Array.from(differences, (d) => -d))).toMatchObject({ above: below, p: near(p, 12) });
});

test('when all sizes tie, the signed-rank test follows the binomial test', () => {
  expect(signedRank(Float64Array.from(series(100, (i) => (i <= 39 ? -1 : 1)))).p).toBeCloseTo(0.0352002, 2);
});

test('t intervals', () => {
  expect(meanInterval(DARWIN)).toEqual({ mean: near(20.933333333), low: near(0.031193318), high: near(41.835473348) });
  expect(meanInterval(DARWIN, 0.01)).toMatchObject({ low: near(-8.077655958), high: near(49.944322625) });
  expect(leaderboard(scoresSet(SCORES)).rows[2]).toMatchObject({
    normalized: near(935265.99478148, 5),
    low: near(906523.7905529, 5),
    high: near(964008.19901006, 5),
  });
});

test("Holm's correction multiplies by the tests that are left, and keeps the order", () => {
  expect(holm([0.04, 0.01, 0.03, 0.6])).toEqual([near(0.09), near(0.04), near(0.09), 0.6]);
  expect(holm([0.01, 0.2], 10)).toEqual([near(0.1), 1]);
});

test('paired differences, their intervals and their p-values', () => {
  const [ac, ab, cb] = compare(scoresSet(SCORES)).pairs;
  expect(ab).toMatchObject({
    strategy: 'a',
    other: 'b',
    difference: { mean: near(54642.40025143, 5), low: near(23058.91400675, 5), high: near(86225.88649611, 5) },
    rawDifference: { low: near(2.756198061), high: near(9.910468606) },
    p: near(0.01220703125),
    correctedP: near(3 * 0.01220703125),
    outcome: 'better',
  });
  expect(ac).toMatchObject({ p: near(0.04248046875), correctedP: near(2 * 0.04248046875), outcome: 'unsettled' });
  expect(cb).toMatchObject({ p: near(0.0771484375), outcome: 'unsettled' });
});

test('the chance of being best is a t probability for two, and a multivariate one for more', () => {
  expect(compare(scoresSet({ a: SCORES.a, c: SCORES.c })).strategies[0].chanceBest).toBeCloseTo(0.9691932354754257, 9);
  const scores = [
    [10, 12, 9, 14, 11, 13, 8, 12],
    [11, 10, 10, 13, 12, 11, 9, 11],
    [9, 13, 8, 12, 10, 14, 9, 10],
  ].map((row) => Float64Array.from(row));
  const chances = chancesOfBeingBest(3, 0, (one) => scores[one].map((score, i) => score - scores[0][i]));
  for (const [i, expected] of [0.5628, 0.2987, 0.1385].entries())
    expect(Math.abs(chances[i] - expected)).toBeLessThan(0.01);
});
