// Measures how long the tuner takes to choose after 2,000 trials, and its memory over a million jobs.
//   node --expose-gc --import tsx scripts/tuning/scale.ts

import { MB } from '../../bench/core/text.ts';
import { planNext } from '../../bench/tune/search/plan.ts';
import { median } from '../../bench/tune/search/round.ts';
import { normal } from '../../bench/tune/search/sample.ts';
import { Random } from '../../problems/random.ts';
import type { Objective } from './objective.ts';
import { DEVELOPMENT } from './synthetic.ts';
import { advance, studyOf } from './tuners.ts';

const TRIALS = 2000;
const TIMED_ROUNDS = 30;
const JOBS = 1_000_000;

const widest = DEVELOPMENT.at(-1) as Objective;
const random = new Random('scale');
/** The objective with 12 parameters, with noise that is quick to draw. */
const objective: Objective = { ...widest, score: (params) => 100 + widest.regret(params) + 2 * normal(random) };

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Real studies lengthen their rounds and so seldom length scale this many trials. Here every round stays as short as the first. */
function timeChoices(): void {
  const { search } = studyOf(objective, 0, JOBS).schedule.classes[0];
  const budgetLeft = {
    spent: 0,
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
    const start = cpuMs();
    const step = planNext(search, budgetLeft, random);
    if (typeof step === 'string') throw new Error(`the search answered "${step}"`);
    if (search.trials.length >= TRIALS) times.push(cpuMs() - start);
    const round = search.begin(step.plan);
    candidates = round.trials.length;
    for (let index = 0; index < step.plan.cases; index++) {
      search.add(
        round,
        index,
        round.trials.map(({ params }) => objective.score(params, index) as number),
      );
    }
  }
  const [usual, longest] = [median(times), Math.max(...times)].map((ms) => ms.toFixed(1));
  console.log(
    `After ${TRIALS} trials, choosing ${candidates} candidates takes ${usual} ms of CPU (median), at most ${longest} ms.`,
  );
}

function watchMemory(): void {
  const study = studyOf(objective, 0, JOBS);
  for (let tenth = 1; tenth <= 10; tenth++) {
    while (study.jobs < (tenth * JOBS) / 10 && advance(study, objective));
    globalThis.gc?.();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    const { length } = study.schedule.classes[0].search.trials;
    console.log(`${study.jobs} jobs, ${length} trials: ${((heapUsed + arrayBuffers) / MB).toFixed(1)} MB live`);
  }
}

timeChoices();
watchMemory();
