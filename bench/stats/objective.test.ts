import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SCORINGS } from '../core/scoring.ts';
import { ClearWinner } from './clear-winner.ts';
import { compare } from './compare.ts';
import { instanceTable } from './instances.ts';
import { leaderboard } from './leaderboard.ts';
import { caseObjective } from './objective.ts';
import { result, rowsOf, scoresSet, setOf } from './results.fixture.ts';

const times = (count, value) => new Array(count).fill(value);
const ranked = (set, options) => leaderboard(set, options).rows.map(({ name, objective }) => [name, objective]);

test.each([
  ['raw', 'higher', [50, 200, undefined], [50, 200, 0]],
  ['raw', 'lower', [50, 200, undefined], [-50, -200, -400]],
  ['raw', 'higher', [-5, 3, undefined], [-5, 3, -10]],
  ['raw', 'lower', [0, undefined], [0, -1]],
  ['raw', 'lower', [[10, undefined], 30], [-35, -30]],
  ['log', 'higher', [[10, 1000], 10, undefined], [100, 10, 1].map(Math.log)],
  ['log', 'lower', [10, 100, 0, undefined], [0.1, 0.01, 1, 0.001].map(Math.log)],
  ['log', 'higher', [10, 0, undefined], [10, 1, 0.1].map(Math.log)],
  ['relative', 'lower', [[10, undefined], 40], [500_000, 250_000]],
])('%s scoring, %s is better: %j', (scoring, better, scores, expected) => {
  expect([...caseObjective(scores, { better, scoring })]).toEqual(expected.map((value) => expect.closeTo(value, 9)));
});

test('raw scoring goes by the mean score, where ratios say otherwise', () => {
  const scores = { a: [...times(30, 110), ...times(10, 929_670)], b: [...times(30, 100), ...times(10, 1_023_700)] };
  expect(ranked(scoresSet(scores))[0][0]).toBe('a');
  const set = scoresSet(scores, { scoring: 'raw' });
  expect(ranked(set)).toEqual([
    ['b', 256_000],
    ['a', 232_500],
  ]);
  expect(compare(set).verdict[0]).toMatch(
    /^b is better than a: b leads by 23,500 in mean score .* wins 10 cases and loses 30/,
  );
});

test('log scoring goes by the geometric mean, and tells a gap in percent', () => {
  const set = scoresSet(
    { a: [...times(5, 8), ...times(5, 800)], b: [...times(5, 10), ...times(5, 1000)] },
    { scoring: 'log', better: 'lower' },
  );
  expect(ranked(set)).toEqual([
    ['a', expect.closeTo(80)],
    ['b', expect.closeTo(100)],
  ]);
  expect(compare(set).verdict[0]).toContain('a leads by 20% in the geometric mean');
});

test('under raw scoring failures count, also those of the baseline and on a case that all failed', () => {
  const set = scoresSet({ a: [10, undefined, undefined], b: [11, 20, undefined] }, { scoring: 'raw', better: 'lower' });
  expect(ranked(set, { baseline: 'a' })).toEqual([
    ['b', 71 / 3],
    ['a', 30],
  ]);
  expect(leaderboard(set).notes).toEqual(["3 jobs failed; each counts as twice its case's worst valid score."]);
});

test('under every scoring, the verdict and the leaderboard never disagree', () => {
  const score = fc.option(fc.oneof(fc.integer({ min: -2, max: 9 }), fc.nat(1e6)), { nil: undefined, freq: 20 });
  const rules = fc.record({ better: fc.constantFrom('higher', 'lower'), scoring: fc.constantFrom(...SCORINGS) });
  const cases = fc.array(fc.tuple(score, fc.integer({ min: -1, max: 5 }), score), { minLength: 8, maxLength: 30 });
  let called = 0;
  const property = fc.property(cases, rules, (rows, rule) => {
    const b = rows.map(([one, step, other], i) => (i === 0 ? other : one && one + step));
    const set = scoresSet({ a: rows.map(([one]) => one), b }, rule);
    const { winner } = compare(set);
    if (winner === undefined) return;
    called++;
    expect(leaderboard(set).rows[0].name).toBe(winner);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
  expect(called).toBeGreaterThan(30);
});

test.each(
  SCORINGS.flatMap((scoring) => [
    [scoring, 'higher'],
    [scoring, 'lower'],
  ]),
)('scores past 2^53 differ by their last digits: %s, %s', (scoring, better) => {
  const digits = {
    a: '1000000000000000001',
    b: '1000000000000000060',
    c: '1000000000000000070',
    far: '2000000000000000000',
  };
  const scores = Object.fromEntries(Object.entries(digits).map(([name, text]) => [name, times(30, Number(text))]));
  const set = setOf(
    rowsOf(scores, (_, name) => ({ exactScore: digits[name] })),
    { scoring, better },
  );
  const order = better === 'higher' ? ['far', 'c', 'b', 'a'] : ['a', 'b', 'c', 'far'];
  expect(leaderboard(set).rows.map(({ name, wins }) => [name, wins])).toEqual(
    order.map((name, i) => [name, i === 0 ? 30 : 0]),
  );
  expect(compare(set).pairs.map(({ outcome, wins }) => [outcome, wins])).toEqual(times(6, ['better', 30]));
  expect(instanceTable(set).rows[0].cells.map(({ exactBest }) => exactBest)).toEqual(order.map((name) => digits[name]));

  const sequential = new ClearWinner({ strategies: 2, better, scoring });
  for (let i = 0; i < 15; i++)
    sequential.add(['a', 'b'].map((name) => result({ score: 1e18, exactScore: digits[name] })));
  expect(sequential.winner()).toBe(better === 'higher' ? 1 : 0);
});
