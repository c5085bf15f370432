// Runs a study against a formula, on simulated slots and a simulated clock.
import { ANY_CASE } from '../../../problems/problem.ts';
import { Random } from '../../../problems/random.ts';
import { seedSet } from '../../core/case-set.ts';
import { normal } from '../search/sample.ts';
import { Study } from './study.ts';

export const PLANE = {
  space: ['x', 'y'].map((name) => ({ name, kind: 'real', min: 0, max: 1 })),
  defaults: { x: 0.5, y: 0.5 },
};

export const noise = (...key) => normal(new Random('noise', JSON.stringify(key)));
/** Cases differ a hundredfold. */
export const level = (seed) => 100 * 100 ** new Random('level', seed).real();
export const offPeak = ({ x, y }) => (x - 0.8) ** 2 + (y - 0.25) ** 2;
export const bowl = (params, seed) => level(seed) * (1 - 0.5 * offPeak(params) + 0.01 * noise(params, seed));

/** `score(params, seed, stage)` is NaN for a failure, and `takes(params, seed, stage)` a job's milliseconds, to which `overhead(now)` adds. */
export function simulate({
  score = bowl,
  takes = () => 1,
  overhead = () => 0,
  slots = 1,
  better = 'higher',
  scoring = 'relative',
  ...options
}) {
  const { seeds = [1, 1e9], budget = { budgetMs: 1, work: 1 }, repeats = 1, rngSeed = 0, ...settings } = options;
  const cases = seedSet([seeds], ANY_CASE);
  let [now, idle] = [0, 0];
  const study = new Study({
    settings: { ...PLANE, fixed: {}, minHeldOut: 6, classes: [{ when: {}, size: cases.count }], ...settings },
    rule: { better, scoring },
    budget,
    repeats,
    rngSeed,
    cases,
    belongs: ({ seed }, { when }) => when.parity === undefined || seed % 2 === when.parity[0],
    journal: { past: [], append() {} },
    clock: () => now,
  });
  const [waiting, running, jobs] = [[], [], []];
  const finish = () => {
    for (;;) {
      while (running.length < slots) {
        const play = waiting.length === 0 ? study.next(slots) : undefined;
        if (typeof play === 'string') break;
        for (const [index, { params }] of play?.scheduled.round.trials.entries() ?? []) {
          waiting.push({ play, index, params, seed: play.case.seed, stage: play.scheduled.plan.stage });
        }
        const job = waiting.shift();
        const ms = takes(job.params, job.seed, job.stage);
        running.push({ ...job, ms, endsAt: now + ms + overhead(now) });
      }
      const [job] = running.sort((one, other) => one.endsAt - other.endsAt);
      if (job === undefined || job.endsAt > study.deadlineMs) break;
      idle += (slots - running.length) * (job.endsAt - now);
      now = running.shift().endsAt;
      study.record(job.play, job.index, score(job.params, job.seed, job.stage), job.ms);
      jobs.push(job);
    }
    const { chosen, verdict } = study.conclusion(0);
    return { study, jobs, now, idle: idle / slots / now, chosen: chosen.params, verdict, finish };
  };
  return finish();
}
