// Our tuner without its pool, and random search.
import { seedSet } from '../../bench/core/case-set.ts';
import { chooseSpace } from '../../bench/tune/param-flags.ts';
import { anywhere } from '../../bench/tune/search/sample.ts';
import { paramsAt } from '../../bench/tune/space.ts';
import { Study } from '../../bench/tune/study/study.ts';
import { ANY_CASE } from '../../problems/problem.ts';
import { Random } from '../../problems/random.ts';
import { type ParamValues, resolveParams } from '../../strategies/params.ts';
import { firstSeed, type Objective, rivalSeeds, utility } from './objective.ts';

function spaceOf({ params }: Objective): ReturnType<typeof chooseSpace> {
  return chooseSpace({ declared: params, typed: {}, current: resolveParams(params) });
}

/** The study that `stratbench tune --jobs` runs under fixed work. */
export function studyOf(objective: Objective, repeat: number, jobs: number): Study {
  const cases = seedSet([[firstSeed(repeat), 999_999_999]], ANY_CASE);
  return new Study({
    settings: { ...spaceOf(objective), jobs, classes: [{ when: {}, size: cases.count }] },
    rule: objective,
    budget: { budgetMs: 1, work: 1 },
    repeats: 1,
    rngSeed: repeat,
    cases,
    belongs: () => true,
    journal: { past: [], append() {} },
    clock: () => 0,
  });
}

/** Plays a study's next case on one thread. False once it is done. */
export function advance(study: Study, objective: Objective): boolean {
  const play = study.next(1);
  if (typeof play === 'string') return false;
  for (const [index, { params }] of play.scheduled.round.trials.entries()) {
    study.record(play, index, objective.score(params, play.case.seed as number) ?? Number.NaN);
  }
  return true;
}

/** What best.json would hold after half the rivals' evaluations, the final and the validation among them. */
export function ours(objective: Objective, repeat: number): ParamValues {
  const study = studyOf(objective, repeat, objective.evaluations / 2);
  while (advance(study, objective));
  return study.chosen(0);
}

/** The best on the same cases of the defaults and random candidates. */
export function randomSearch(objective: Objective, repeat: number): ParamValues {
  const { space, defaults } = spaceOf(objective);
  const random = new Random('random search', repeat);
  const seeds = rivalSeeds(objective, repeat);
  return Array.from({ length: objective.evaluations / seeds.length }, (_, at) =>
    at === 0 ? defaults : paramsAt(space, anywhere(space, random)),
  )
    .map((params) => ({ params, total: seeds.reduce((sum, seed) => sum + utility(objective, params, seed), 0) }))
    .reduce((best, other) => (other.total > best.total ? other : best)).params;
}
