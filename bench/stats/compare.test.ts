import { expect, test } from 'vitest';
import { formatComparison } from '../format/comparison.ts';
import { FORMATS } from '../format/formats.ts';
import { compare } from './compare.ts';
import { designWarning } from './design.ts';
import { rowsOf, scoresSet, setOf } from './results.fixture.ts';

const level = (score, count = 12) => Array.from({ length: count }, (_, i) => score + i);

test.each([
  ['nothing', setOf([]), /no results to compare/],
  ['one strategy', scoresSet({ a: [1, 2] }), /nothing to compare a with/],
  ['no shared case', setOf([...rowsOf({ a: [1] }), { strategy: 'b', case: 2, score: 1 }]), /share no case/],
  ['one case', scoresSet({ a: [1], b: [2] }), /^One case settles nothing: b leads a on it by 500,000/],
  ['ties', scoresSet({ a: [3, 0, 5], b: [3, 0, 5] }), /^a and b are tied on all 3 cases\.$/],
  ['only failures', scoresSet({ a: [undefined, undefined], b: [undefined, undefined] }), /tied on all 2 cases/],
  ['equal means', scoresSet({ a: [1, 2], b: [2, 1] }), /their means are equal/],
  [
    'too few cases',
    scoresSet({ a: [2, 2, 2], b: [1, 1, 1] }),
    /^Not settled: .* too few to be sure.* about 3 more cases/,
  ],
  [
    'a small gap',
    scoresSet({ a: [9, 5, 7], b: [8, 6, 5] }),
    /^No clear difference between a and b on 3 cases: a leads/,
  ],
  ['a clear gap', scoresSet({ a: level(90), b: level(100) }), /^b is better than a: .* wins 12 cases and loses 0/],
  ['a field', scoresSet({ a: level(90), b: level(100), c: level(80) }), /^b is the best of the 3 strategies/],
  [
    'a close field',
    scoresSet({ a: level(100), b: level(100), c: level(80) }),
    /^No clear winner: a is better than c, but is not shown to beat b/,
  ],
  [
    'small wins and one failure',
    scoresSet({ bold: [...level(101, 19), undefined], safe: level(100, 20) }),
    /^No clear difference .* safe leads .* bold wins 19 cases, but a few large losses/,
  ],
])('%s gets a plain verdict in every format', (_, set, verdict) => {
  const comparison = compare(set);
  expect(comparison.verdict.join(' ')).toMatch(verdict);
  for (const format of FORMATS)
    expect(formatComparison(comparison, format)).not.toMatch(/NaN|undefined|Infinity|∞|null/);
});

test('with a baseline, each other strategy is set against it', () => {
  const comparison = compare(scoresSet({ a: level(90), b: level(100), c: level(80) }), { baseline: 'a' });
  expect(comparison).toMatchObject({
    family: 2,
    winner: undefined,
    pairs: [
      { strategy: 'b', other: 'a', outcome: 'better' },
      { strategy: 'c', other: 'a', outcome: 'worse', wins: 0, losses: 12 },
    ],
    verdict: [expect.stringMatching(/^b is better than a/), expect.stringMatching(/^c is worse than a: a leads/)],
  });
});

test('the cases that differ most come first, with failures named', () => {
  const [pair] = compare(
    scoresSet({ a: [10, 10, 10, 10, 10, 10, 10, 5], b: [9, 10, undefined, 6, 8, 7, 9, 10] }),
  ).pairs;
  expect(pair.differMost.map((row) => row.case)).toEqual(['3', '8', '4', '6', '5']);
  expect(pair.differMost[0]).toMatchObject({ score: 10, otherScore: undefined, difference: 1e6 });
});

test("in a large field only the leader's pairs are tested, corrected for all", () => {
  const field = Object.fromEntries(Array.from({ length: 10 }, (_, i) => [`s${i}`, level(100 + i)]));
  const { pairs, family, winner } = compare(scoresSet(field));
  expect([pairs.length, family, winner]).toEqual([9, 45, 's9']);
  expect(pairs[0].correctedP).toBeCloseTo(45 * pairs[0].p);
});

test('identical strategies share the chance of being best', () => {
  const { strategies } = compare(scoresSet({ a: level(9), b: level(9), c: level(9), d: level(1) }));
  expect(strategies.map(({ chanceBest }) => chanceBest)).toEqual([1, 1, 1, 0].map((one) => expect.closeTo(one / 3, 3)));
});

const repeatsOf = (scores, name = 'eil51') =>
  Object.entries(scores).flatMap(([strategy, list]) =>
    list.map((score, repeat) => ({ strategy, case: name, score, repeat })),
  );

test('one case is settled by its repeats, but never for the worse mean', () => {
  expect(compare(setOf(repeatsOf({ a: level(90, 10), b: level(100, 10) })))).toMatchObject({
    winner: 'b',
    pairs: [{ byCase: [{ effect: 1, p: expect.closeTo(2 / 184_756, 12), outcome: 'better' }] }],
    verdict: [expect.stringMatching(/^b is better than a on case eil51, over 10 repeats: .* A = 1.00, p < 0.0001/)],
  });
  const [pair] = compare(setOf(repeatsOf({ bold: [...level(120, 9), undefined], safe: level(110, 10) }))).pairs;
  expect(pair).toMatchObject({ strategy: 'safe', outcome: 'unsettled', byCase: [{ effect: 0.1 }] });
  expect(pair.p).toBeLessThan(0.05);
});

test('a design that can settle nothing is named, beforehand and by compare', () => {
  expect(designWarning({ cases: 7, strategies: 5 })).toMatch(
    /corrected p is 0.156. That takes 9 cases or more, or 8 against one baseline/,
  );
  for (const design of [
    { cases: 9, strategies: 5 },
    { cases: 6, strategies: 2 },
    { cases: 1, strategies: 1 },
    { cases: 1, strategies: 2, repeats: 4 },
  ]) {
    expect(designWarning(design)).toBeUndefined();
    expect(designWarning({ ...design, strategies: design.strategies + 2 })).toBeDefined();
  }
  const field = Object.fromEntries([0, 1, 2, 3, 4].map((i) => [`s${i}`, level(10 + i, 7)]));
  expect(compare(scoresSet(field)).notes).toEqual([designWarning({ cases: 7, strategies: 5 })]);
});
