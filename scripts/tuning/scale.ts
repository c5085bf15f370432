// Measures how long the tuner takes to choose after 2,000 trials, and its memory over a million jobs.
//   node --expose-gc --import tsx scripts/tuning/scale.ts

import { seedSet } from '../../bench/core/case-set.ts';
import { MB } from '../../bench/core/text.ts';
import { processCpuMs } from '../../bench/process/job-state.ts';
import type { Axis } from '../../bench/tune/axis.ts';
import { planNext } from '../../bench/tune/search/plan.ts';
import { median } from '../../bench/tune/search/round.ts';
import { normal } from '../../bench/tune/search/sample.ts';
import { Study } from '../../bench/tune/study/study.ts';
import { ANY_CASE } from '../../problems/problem.ts';
import { Random } from '../../problems/random.ts';
import type { ParamValues } from '../../strategies/params.ts';

const TRIALS = 2000;
const TIMED_ROUNDS = 30;
const JOBS = 1_000_000;
const PARAMETERS = 12;

const random = new Random('scale');
const space = Array.from({ length: PARAMETERS }, (_, at): Axis => ({ name: `x${at}`, kind: 'real', min: 0, max: 1 }));

/** A noisy bowl, on which each parameter matters less than the one before. */
function scoreOf(params: ParamValues): number {
  const losses = Object.values(params).map((value, at) => (40 * (Number(value) - 0.7) ** 2) / (1 + at));
  return 100 - losses.reduce((sum, loss) => sum + loss) + 2 * normal(random);
}

function newStudy(): Study {
  const cases = seedSet([[1, JOBS]], ANY_CASE);
  const defaults = Object.fromEntries(space.map(({ name }) => [name, 0.3]));
  return new Study({
    settings: { space, defaults, fixed: {}, jobs: JOBS, classes: [{ when: {}, size: cases.count }] },
    ...{ rule: { better: 'higher' }, budget: { budgetMs: 1, work: 1 }, repeats: 1, rngSeed: 0, cases },
    belongs: () => true,
    journal: { past: [], append() {} },
    clock: () => 0,
  });
}

/** Plays the next case. False once the study is done. */
function advance(study: Study): boolean {
  const play = study.next(1);
  if (typeof play === 'string') return false;
  for (const [at, { params }] of play.scheduled.round.trials.entries()) study.record(play, at, scoreOf(params));
  return true;
}

/** Real studies lengthen their rounds and so seldom reach this many trials. Here every round stays as short as the first. */
function timeChoices(): void {
  const { search } = newStudy().schedule.classes[0];
  const budgetLeft = {
    spent: 0,
    earlier: 0,
    fewestCases: 6,
    left: 1000,
    mostLeft: 1000,
    leastRound: 1,
    wave: 0,
    heldOutCases: JOBS,
    canScreen: false,
    isEarly: false,
    playing: 0,
  };
  const times: number[] = [];
  let candidates = 0;
  while (times.length < TIMED_ROUNDS) {
    const start = processCpuMs();
    const step = planNext(search, budgetLeft, random);
    if (typeof step === 'string') throw new Error(`the search answered "${step}"`);
    if (search.trials.length >= TRIALS) times.push(processCpuMs() - start);
    const round = search.begin(step.plan);
    candidates = round.trials.length;
    for (let index = 0; index < step.plan.cases; index++) {
      search.add(
        round,
        index,
        round.trials.map(({ params }) => scoreOf(params)),
      );
    }
  }
  const [usual, longest] = [median(times), Math.max(...times)].map((ms) => ms.toFixed(1));
  console.log(
    `After ${TRIALS} trials, choosing ${candidates} candidates takes ${usual} ms of CPU (median), at most ${longest} ms.`,
  );
}

function watchMemory(): void {
  const study = newStudy();
  for (let tenth = 1; tenth <= 10; tenth++) {
    while (study.jobs < (tenth * JOBS) / 10 && advance(study));
    globalThis.gc?.();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    const { length } = study.schedule.classes[0].search.trials;
    console.log(`${study.jobs} jobs, ${length} trials: ${((heapUsed + arrayBuffers) / MB).toFixed(1)} MB live`);
  }
}

timeChoices();
watchMemory();
