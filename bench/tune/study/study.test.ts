import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bowl, level, noise, offPeak, PLANE, simulate } from './simulation.fixture.ts';

describe('a study finds the optimum', () => {
  test.each([
    ['where cases differ a hundredfold', 'higher', bowl],
    ['where lower is better', 'lower', (params, seed) => level(seed) * 2 - bowl(params, seed)],
    ['among negative scores', 'higher', (params, seed) => bowl(params, seed) - 2 * level(seed)],
    [
      'among scores of both signs',
      'lower',
      (params, seed) => 20 * noise(seed) + 10 * offPeak(params) + 0.1 * noise(params, seed),
    ],
    ['whose score is 0, without noise', 'higher', (params) => -offPeak(params)],
    ['under heavy tails', 'higher', (params, seed) => bowl(params, seed) * (noise(seed, params) > 2 ? 0.8 : 1)],
    [
      'where many cases score 0 whatever is played',
      'higher',
      (params, seed) => (seed % 5 < 2 ? 0 : bowl(params, seed)),
    ],
    ['at the edge of failure', 'higher', (params, seed) => (params.x > 0.82 ? Number.NaN : bowl(params, seed))],
    ['though the defaults fail', 'higher', (params, seed) => (params.x < 0.7 ? Number.NaN : bowl(params, seed))],
    ['though some cases always fail', 'higher', (params, seed) => (seed % 7 === 0 ? Number.NaN : bowl(params, seed))],
    ['on a hill in a plateau', 'higher', (params, seed) => level(seed) * (1 + Math.max(0, 0.04 - offPeak(params)))],
  ])('%s', (_, better, score) => {
    const { chosen, verdict } = simulate({ jobs: 240, better, score });
    expect(verdict.outcome).toBe('better');
    expect(Math.sqrt(offPeak(chosen))).toBeLessThan(0.1);
  });

  test('and prefers a sound candidate to a better one that often fails', () => {
    const score = (params, seed) => (params.x > 0.65 && noise(seed, params) > 0.7 ? Number.NaN : bowl(params, seed));
    const { chosen, verdict } = simulate({ jobs: 600, score });
    expect(verdict.outcome).toBe('better');
    expect(chosen.x).toBeLessThanOrEqual(0.65);
  });

  test('of each class', () => {
    const classes = [0, 1].map((parity) => ({ when: { parity: [parity, parity] }, size: 1e6 }));
    const score = ({ x, y }, seed) => bowl(seed % 2 ? { x: y, y: x } : { x, y }, seed);
    const { study } = simulate({ jobs: 400, classes, score, slots: 3 });
    const [even, odd] = [0, 1].map((index) => study.conclusion(index).chosen.params);
    expect(Math.max(offPeak(even), offPeak({ x: odd.y, y: odd.x }))).toBeLessThan(0.01);
    expect(study.conclusion(0).verdict.confidence).toBeCloseTo(0.975);
  });
});

test('noise seldom replaces the defaults, and the intervals hold the true gain', () => {
  const verdicts = Array.from({ length: 60 }, (_, rngSeed) => {
    const score = (params, seed) => level(seed) * (1 + 0.05 * noise(params, seed, rngSeed));
    return simulate({ jobs: 60, rngSeed, score }).verdict;
  });
  expect(verdicts.filter(({ outcome }) => outcome === 'better').length).toBeLessThanOrEqual(4);
  expect(verdicts.filter(({ gain }) => gain.low < 0 && gain.high > 0).length).toBeGreaterThanOrEqual(53);
});

test('equal scores keep the defaults', () => {
  expect(simulate({ jobs: 100, score: () => 0 })).toMatchObject({
    chosen: PLANE.defaults,
    verdict: { outcome: 'tied' },
  });
});

test('a repeated candidate pools its results, and losers are dropped early', () => {
  const space = [{ name: 'k', kind: 'integer', min: 1, max: 9 }];
  const score = ({ k }, seed) => level(seed) * (1 - 0.01 * (k - 7) ** 2 + 0.01 * noise(k, seed));
  const { study, chosen, jobs } = simulate({ jobs: 600, space, defaults: { k: 5 }, score });
  const { trials } = study.schedule.classes[0].search;
  expect(chosen).toEqual({ k: 7 });
  expect(new Set(trials.map(({ params }) => params.k)).size).toBe(trials.length);
  for (const trial of trials) expect(trial.jobs).toBe(jobs.filter(({ params }) => params.k === trial.params.k).length);
  expect(jobs.filter(({ params }) => params.k <= 3).length).toBeLessThan(jobs.length / 8);
});

test('any study keeps to its jobs, plays no job twice, and validates on cases of its own', () => {
  const studies = fc.record({
    size: fc.integer({ min: 20, max: 90 }),
    repeats: fc.integer({ min: 1, max: 3 }),
    scoring: fc.constantFrom('relative', 'raw'),
    slots: fc.constantFrom(1, 2, 7, 64),
    cases: fc.constantFrom(8, 10, 37, 1e9),
  });
  const holds = ({ size, repeats, scoring, slots, cases }) => {
    const takes = (params, seed) => Math.exp(noise(seed, params));
    const { jobs, verdict } = simulate({ jobs: size * repeats, repeats, scoring, slots, seeds: [1, cases], takes });
    expect(jobs.length).toBeLessThanOrEqual(size * repeats);
    expect(jobs.length).toBeGreaterThanOrEqual((size - 9) * repeats);
    expect(new Set(jobs.map(({ params, seed, play }) => JSON.stringify([params, seed, play.repeat]))).size).toBe(
      jobs.length,
    );
    const heldOut = new Set(jobs.filter(({ stage }) => stage === 'validation').map(({ seed }) => seed));
    expect(jobs.filter(({ stage, seed }) => stage !== 'validation' && heldOut.has(seed))).toEqual([]);
    expect(verdict.cases).toBe(heldOut.size);
  };
  fc.assert(fc.property(studies, holds), { seed: 1, numRuns: 40 });
});

describe('under a time limit', () => {
  test.each([
    ['jobs that use their budget', 1, 150_000, () => 1000],
    ['many slots', 32, 30_000, () => 1000],
    ['jobs far shorter than their budget', 2, 3000, () => 10],
    ['better candidates that are slower', 4, 20_000, ({ x }) => 1000 ** x],
  ])('it validates in time and keeps its slots busy, with %s', (_, slots, forMs, takes) => {
    const { now, idle, verdict } = simulate({ forMs, slots, takes, budget: { budgetMs: 1000 } });
    expect(verdict.outcome).toBe('better');
    expect(now).toBeGreaterThan(0.9 * forMs);
    expect(now).toBeLessThan(forMs);
    expect(idle).toBeLessThan(0.07);
  });

  test.each([
    [1, 24_000],
    [2, 13_000],
    [8, 6000],
    [64, 6000],
  ])('%i slots reach a verdict in the least time that is allowed', (slots, forMs) => {
    expect(simulate({ forMs, slots, takes: () => 1010, budget: { budgetMs: 1000 } }).verdict).toBeDefined();
  });

  test('a slow start does not cut the search short', () => {
    const overhead = (now) => (now < 3000 ? 400 : 20);
    const { jobs, now } = simulate({ forMs: 10_000, overhead, budget: { budgetMs: 1000 } });
    expect(jobs.findLast(({ stage }) => stage === 'search').endsAt).toBeGreaterThan(6000);
    expect(now).toBeGreaterThan(9500);
  });

  test('the full budget has the last word over the short one', () => {
    const takes = (_params, _seed, stage) => (stage === 'screen' ? 250 : 1000);
    const score = (params, seed, stage) => bowl(stage === 'screen' ? { ...params, x: params.x + 0.2 } : params, seed);
    const { chosen, jobs } = simulate({
      forMs: 120_000,
      budget: { budgetMs: 1000 },
      screen: { budgetMs: 250 },
      takes,
      score,
    });
    expect([...new Set(jobs.map(({ stage }) => stage))]).toEqual(['screen', 'search', 'final', 'validation']);
    expect(Math.sqrt(offPeak(chosen))).toBeLessThan(0.1);
  });
});
