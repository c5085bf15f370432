// What a study ships and says, against objectives whose truth is known.
import { expect, test } from 'vitest';
import { Random } from '../../../problems/random.ts';
import { LEVEL } from '../../stats/interval.ts';
import { effectsAround } from '../summary/effects.ts';
import { TrueModel } from '../summary/true-model.ts';
import { capOf } from './capping.ts';
import { bowl, level, noise, offPeak, PLANE, simulate } from './simulation.fixture.ts';

const chance = (seed) => new Random('chance', seed).real();
const within = (share, truth) => expect.toSatisfy((value) => Math.abs(value / truth - 1) < share);

test('effects, estimates and the ablation are in true units, and an idle parameter is not said to matter', () => {
  const space = [...PLANE.space, { name: 'fast', kind: 'choice', values: [false, true] }];
  const truth = ({ x, fast }) => (fast ? 1 : 0.8) * (0.95 + 0.05 * x);
  const score = (params, seed) => level(seed) * truth(params) * (1 + 0.01 * noise(params, seed));
  const { study } = simulate({ jobs: 400, space, defaults: { x: 0, y: 0.5, fast: false }, score });
  const [{ search }] = study.schedule.classes;
  const { chosen, challenge } = study.conclusion(0);
  const model = TrueModel.of(search, true);
  expect(effectsAround(search.space, model, chosen.point)).toMatchObject([
    { axis: { name: 'fast' }, isClear: true, swing: within(0.2, 200_000) },
    { axis: { name: 'x' }, isClear: true, swing: within(0.2, 50_000) },
    { axis: { name: 'y' }, isClear: false },
  ]);
  expect(model.gain(chosen.point, search.defaults.point)).toEqual(within(0.2, 240_000));
  const [{ trial, total }] = challenge.ablation;
  expect(trial.params).toEqual({ x: 0, y: 0.5, fast: true });
  expect(total.verdict(LEVEL).gain.mean).toEqual(within(0.2, 200_000));
});

test.each([1, 2, 3])('rare crashes outweigh a small gain, and the safe part of it is found (%i)', (repeat) => {
  const score = (params, seed) =>
    params.x > 0.6 && chance(seed) < 0.07
      ? Number.NaN
      : level(seed) * (1 + 0.04 * params.x + 0.005 * noise(params, seed));
  const { chosen } = simulate({ jobs: 1000, seeds: [repeat * 1e6, 1e9], defaults: { x: 0.2, y: 0.5 }, score });
  expect(chosen.x).toSatisfy((x) => x > 0.35 && x <= 0.6);
});

test.each([1, 2, 3])('under raw scoring, rare long runs outweigh many short ones (%i)', (repeat) => {
  const score = (params, seed) =>
    (params.x > 0.5 && chance(seed) < 0.1 ? 200 : 1 - 0.3 * params.x) * Math.exp(0.02 * noise(params, seed));
  const rule = { scoring: 'raw', better: 'lower' };
  const { chosen } = simulate({ ...rule, jobs: 300, seeds: [repeat * 1e6, 1e9], defaults: { x: 0.2, y: 0.5 }, score });
  expect(chosen.x).toBeLessThanOrEqual(0.5);
});

test.each([
  ['raw', 1],
  ['relative', 0],
])('where large and small cases disagree, %s scoring takes x to %i', (scoring, best) => {
  const isLarge = (seed) => chance(seed) < 0.3;
  const score = (params, seed) =>
    (isLarge(seed) ? 1000 * (1 + 0.2 * params.x) : 10 * (1 - 0.5 * params.x)) * Math.exp(0.01 * noise(params, seed));
  const { chosen, jobs } = simulate({ jobs: 400, scoring, score });
  expect(Math.abs(chosen.x - best)).toBeLessThan(0.25);
  const replayed = jobs.filter(({ play }) => play.repeat > 0).map(({ seed }) => isLarge(seed));
  expect([...new Set(replayed)]).toEqual(scoring === 'raw' ? [true] : []);
});

test('a finished study goes on from what it knows', () => {
  const { study, finish, jobs } = simulate({ jobs: 40, score: bowl });
  const before = jobs.length;
  study.extend({ jobs: 150 }, true);
  const { chosen } = finish();
  expect(jobs.length - before).toSatisfy((more) => more > 135 && more <= 150);
  expect(offPeak(jobs[before].params)).toBeLessThan(offPeak(PLANE.defaults));
  expect(Math.sqrt(offPeak(chosen))).toBeLessThan(0.1);
});

test.each([
  ['search', 0.1, 0.25],
  ['search', 0.5, undefined],
  ['search', Number.NaN, undefined],
  ['validation', 0.1, undefined],
])("in the %s, a leader's %d s cap the others at %s", (stage, seconds, cap) => {
  const pending = { scheduled: { plan: { stage } }, scores: [seconds, undefined] };
  expect(capOf({ capping: { limit: 1, digits: 3 } }, pending)).toBe(cap);
});
