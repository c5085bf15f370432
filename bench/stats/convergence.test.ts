import { expect, test } from 'vitest';
import { withBestKnown } from './best-known.ts';
import { convergence, ecdf, timeToTarget } from './convergence.ts';
import { leaderboard } from './leaderboard.ts';
import { performanceProfile } from './profile.ts';
import { scoresSet, setOf } from './results.fixture.ts';
import { filterResults } from './where.ts';

const job = (strategy, repeat, score, trace, more) => ({ strategy, case: 'x', repeat, score, ms: 16, trace, ...more });
const lower = (rows, best = { x: 100 }) => withBestKnown(setOf(rows, { better: 'lower' }), best);
const SET = lower([
  job('a', 0, 100, [
    [1, 150],
    [4, 110],
    [8, 100],
  ]),
  job('a', 1, 104, [
    [2, 130],
    [8, 104],
  ]),
  job('b', 0, 120, [[1, 120]]),
  job('b', 1, undefined, [[1, 100]], { status: 'invalid' }),
  job('silent', 0, 100),
  job('silent', 1, 100),
]);

test('a convergence curve is the mean gap, from when all its jobs have a score', () => {
  const { curves, ...facts } = convergence(SET);
  expect(facts).toEqual({ measure: 'gap', reference: 'best known', band: 'repeats' });
  expect(curves.map(({ name, leftOut }) => [name, leftOut])).toEqual([
    ['a', 0],
    ['b', 1],
  ]);
  const { points } = curves[0];
  expect([points[0], points[16], points.at(-1)]).toMatchObject([
    { ms: 2, value: 40 },
    { ms: 4, value: 20 },
    { ms: 8, value: 2 },
  ]);
  expect(convergence(filterResults(SET, 'strategy=silent'))).toBeUndefined();
});

test("its band is Welch's interval over the repeats, as in SciPy's ttest_ind", () => {
  const rows = Object.entries({ x: [1, 3, 8], y: [10, 11, 15, 20] }).flatMap(([name, gaps]) =>
    gaps.map((gap, repeat) => job('a', repeat, 100 + gap, [[1, 100 + gap]], { case: name })),
  );
  expect(convergence(lower(rows, { x: 100, y: 100 })).curves[0].points).toEqual([
    { ms: 1, value: 9, low: expect.closeTo(10.04553699 / 2, 6), high: expect.closeTo(25.95446301 / 2, 6) },
  ]);
});

test('time to a target, and the ECDF over targets, count the jobs that never get there', () => {
  expect(timeToTarget(SET)).toMatchObject({
    percent: 5,
    curves: [
      { reached: 2, jobs: 2, medianMs: 8, points: [{ ms: 8, share: 1 }] },
      { reached: 0, medianMs: undefined, points: [] },
    ],
  });
  expect(ecdf(SET).targets).toEqual([50, 20, 10, 5, 0]);
  expect(ecdf(SET, [20, 0]).curves.map(({ points }) => points)).toEqual([
    [
      { ms: 4, share: 0.25 },
      { ms: 8, share: 0.75 },
    ],
    [{ ms: 1, share: 0.25 }],
  ]);
});

test("a trace that ends better than the judge's score is flagged, and cut there", () => {
  const set = lower([
    job('liar', 0, 120, [
      [1, 130],
      [2, 90],
    ]),
    job('rounder', 0, 1 / 3 + 120, [[1, 120.333]]),
  ]);
  expect(leaderboard(set).notes).toEqual([
    expect.stringMatching(/ends better .* 1 job of liar, such as 90 for 120 on case x/),
  ]);
  expect(convergence(set).curves[0].points.find(({ ms }) => ms === 2).value).toBe(20);
  expect(leaderboard(SET).notes.join()).not.toContain('trace');
});

test('where the best is 0, curves show the distance from it', () => {
  expect(convergence(lower([job('a', 0, 3, [[1, 3]])], { x: 0 }))).toMatchObject({
    measure: 'distance',
    curves: [{ points: [{ value: 3 }] }],
  });
});

test('a performance profile has the share of cases within each factor of the best', () => {
  const set = scoresSet({ a: [10, 20, 30, undefined], b: [20, 20, 15, 7] }, { better: 'lower', scoring: 'raw' });
  expect(performanceProfile(set).curves.map(({ points }) => points)).toEqual([
    [
      { ratio: 1, share: 0.5 },
      { ratio: 2, share: 0.75 },
    ],
    [
      { ratio: 1, share: 0.75 },
      { ratio: 2, share: 1 },
    ],
  ]);
  expect(performanceProfile(scoresSet({ a: [1, 2, -3], b: [1, 2, 3] }))).toBeUndefined();
});
