import type { Manifest } from '../../core/manifest.ts';
import { FULL_MARKS } from '../../stats/normalize.ts';
import { classLabel } from '../classes.ts';
import type { Round, Trial } from '../search/round.ts';
import { Surrogate } from '../search/surrogate.ts';
import { paramsAt } from '../space.ts';
import type { Candidates } from '../study/candidates.ts';
import type { Study } from '../study/study.ts';
import { effectsAround } from './effects.ts';
import { blankSummary } from './files.ts';
import { statementOf } from './statement.ts';
import type { ClassSummary, ProgressPoint, StudySummary, TrialSummary } from './summary.ts';

const UNFINISHED = 'The study is not finished: these are estimates, which run high until a winner is validated.';

type Moment = Pick<ProgressPoint, 'jobs' | 'ms'>;

/** When each round was planned. */
function momentsOf({ schedule }: Study): Map<Round, Moment> {
  const moments = new Map<Round, Moment>();
  let jobs = 0;
  for (const { round, atMs, opened } of schedule.rounds) {
    moments.set(round, { jobs, ms: atMs });
    jobs += opened * round.trials.length;
  }
  return moments;
}

function summarizeClass(study: Study, index: number, candidates: Candidates, isOver: boolean): ClassSummary {
  const { search } = study.schedule.classes[index];
  const { space, rounds, defaults } = search;
  const { when } = study.parts.settings.classes[index];
  const surrogate = Surrogate.of(space, rounds);
  const moments = momentsOf(study);
  const firstMoments = new Map(
    rounds.toReversed().flatMap((round) => round.trials.map((trial) => [trial, moments.get(round)])),
  );
  const baseline = surrogate?.model.mean(defaults.point) ?? 0;
  const summarizeTrial = (trial: Trial): TrialSummary => {
    const { id, params, point, stage, jobs, failures, scoreSum } = trial;
    const { jobs: atJobs, ms: atMs } = firstMoments.get(trial) ?? { jobs: 0, ms: 0 };
    const figures = jobs > failures &&
      surrogate && {
        meanScore: scoreSum / (jobs - failures),
        estimate: FULL_MARKS * surrogate.unit * (surrogate.model.mean(point) - baseline),
      };
    return { trial: id, strategy: candidates.labelOf(trial), params, stage, jobs, failures, ...figures, atJobs, atMs };
  };
  const centre = search.challenger?.point ?? surrogate?.peak;
  const verdict = isOver ? study.verdict(index) : undefined;
  return {
    label: classLabel(when),
    when,
    stage: search.stage ?? 'search',
    leader: centre && paramsAt(space, centre),
    verdict,
    chosen: isOver ? study.chosen(index) : defaults.params,
    statement: isOver ? statementOf(verdict) : UNFINISHED,
    effects: surrogate && centre ? effectsAround(surrogate, centre) : [],
    progress: rounds.map((round) => ({
      ...(moments.get(round) as Moment),
      stage: round.plan.stage,
      leader: round.trials[0].id,
      estimate: FULL_MARKS * (round.plan.lead ?? 0),
    })),
    trials: search.trials.map(summarizeTrial),
  };
}

export function summarize(
  manifest: Manifest,
  study: Study,
  candidates: Candidates,
  state: StudySummary['state'],
): StudySummary {
  return {
    ...blankSummary(manifest),
    state,
    jobs: study.jobs,
    failures: study.failures,
    elapsedMs: Math.round(study.parts.clock()),
    classes: study.schedule.classes.map((_, index) => summarizeClass(study, index, candidates, state !== 'unfinished')),
  };
}
