// The expected values are those of SciPy 1.17 and 1.18: permutation_test, wilcoxon, ttest_1samp, ttest_rel, binomtest,
// multivariate_t, mannwhitneyu, power_divergence, friedmanchisquare and studentized_range.
import { expect, test } from 'vitest';
import { chancesOfBeingBest } from './chance-best.ts';
import { compare } from './compare.ts';
import { meanInterval } from './interval.ts';
import { leaderboard } from './leaderboard.ts';
import { likelihoodP } from './likelihood.ts';
import { rankSum } from './rank-sum.ts';
import { scoresSet } from './results.fixture.ts';
import { signFlip } from './sign-flip.ts';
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
    p: near(0.0068359375),
    correctedP: near(3 * 0.0068359375),
    signedRankP: near(0.01220703125),
    outcome: 'better',
  });
  expect(ac).toMatchObject({ p: near(0.064453125), correctedP: near(2 * 0.06005859375), outcome: 'unsettled' });
  expect(cb).toMatchObject({ p: near(0.06005859375), signedRankP: near(0.0771484375), outcome: 'unsettled' });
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

test.each([
  ['whole numbers', DARWIN, 0.05267333984375, 12],
  ['ties and zeros', [1, -1, 2, 2, 0, 3, -2, 4, 4, 5, 0, 1], 0.041015625, 12],
  ['heavy tails', series(16, (i) => Math.tan(i * i) + 3), 0.105377197265625, 12],
  ['one giant among small wins', [1e12, -1, ...series(10, () => 1)], 24 / 2 ** 12, 12],
  ['60, against 300,000 draws', series(60, (i) => Math.sin(i) + 0.2), 0.01737, 3],
  [
    '300, against 400,000 draws',
    series(300, (i) => Math.sin(i * i) ** 3 / (0.1 + Math.abs(Math.cos(i))) + 0.17),
    0.0009,
    3,
  ],
  ['the binomial test, where sizes tie', series(1000, (i) => (i <= 465 ? -1 : 1)), 0.02906, 3],
])('sign-flip test: %s', (_, differences, p, digits) => {
  for (const sign of [1, -1]) expect(signFlip(Float64Array.from(differences, (d) => sign * d))).toBeCloseTo(p, digits);
});

test.each([
  ['exact', [12, 15, 9, 20, 17, 11, 14, 19, 16, 18], [8, 13, 7, 10, 6, 5, 21, 4, 3, 2], 86, 0.0051960423477451344],
  ['exact with ties', [1, 2, 2, 3, 3, 3, 5, 6], [3, 4, 5, 5, 6, 7, 7], 9, 0.03076923076923077],
  [
    'normal with ties',
    series(30, (i) => (i * 7) % 11),
    series(30, (i) => ((i * 5) % 13) + 1),
    318,
    0.05113890972739913,
  ],
])('Mann-Whitney test: %s', (_, first, second, u, p) => {
  const effect = u / first.length / second.length;
  expect(rankSum(first, second, (a, b) => a - b)).toEqual({ effect: near(effect), p: near(p, 12) });
  expect(rankSum(second, first, (a, b) => a - b)).toEqual({ effect: near(1 - effect), p: near(p, 12) });
});

test("Friedman's test with ties, and Nemenyi's critical difference", () => {
  const scores = {
    a: [3, 5, 2, 8, 7, 7, 1, 9],
    b: [4, 5, 3, 9, 6, 8, 2, 12],
    c: [6, 7, 3, 11, 9, 9, 2, 10],
    d: [5, 9, 4, 10, 9, 12, 5, 13],
  };
  expect(compare(scoresSet(scores, { better: 'lower' })).friedman).toEqual({
    statistic: near(18.394736842105257),
    p: near(0.00036462870741297643, 12),
    criticalDifference: near(1.658302878491708, 7),
    ranks: [1.1875, 2.0625, 3.0625, 3.6875].map((meanRank, i) => ({ name: 'abcd'[i], meanRank })),
    groups: [
      ['a', 'b'],
      ['b', 'c', 'd'],
    ],
  });
  const equals = compare(scoresSet(Object.fromEntries(series(100, (i) => [`s${i}`, [1, 1]])))).friedman;
  expect(equals).toMatchObject({ p: 1, criticalDifference: near(6.084637537173171 * Math.sqrt(10100 / 24), 5) });
});

test('on differences of two values, the likelihood test is the G-test', () => {
  for (const unit of [1, -1e-9])
    expect(likelihoodP([...series(29, () => unit), -9 * unit])).toBeCloseTo(0.16286780503769113, 9);
});
