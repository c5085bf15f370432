import type { Manifest } from '../../core/manifest.ts';
import { LEVEL } from '../../stats/interval.ts';
import { classLabel } from '../classes.ts';
import { changesBetween } from '../search/ablation.ts';
import type { Conclusion } from '../search/conclusion.ts';
import type { Round, Trial } from '../search/round.ts';
import type { Challenge, Search } from '../search/search.ts';
import type { Candidates } from '../study/candidates.ts';
import type { Study } from '../study/study.ts';
import { effectsAround } from './effects.ts';
import { blankSummary } from './files.ts';
import { statementOf } from './statement.ts';
import type { AblationStep, ClassSummary, ProgressPoint, StudySummary, TrialSummary } from './summary.ts';
import { TrueModel } from './true-model.ts';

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

function ablationOf({ defaults }: Search, { ablation }: Challenge): ClassSummary['ablation'] {
  const steps: AblationStep[] = [];
  let cases = 0;
  for (const [at, { trial, step, total }] of ablation.entries()) {
    const [added, sum] = [step.verdict(LEVEL, total), total.verdict(LEVEL)];
    if (added === undefined || sum === undefined) return undefined;
    const changes = changesBetween((ablation[at - 1]?.trial ?? defaults).params, trial.params);
    steps.push({ changes, step: added.gain, total: sum.gain, isClear: ['better', 'worse'].includes(added.outcome) });
    cases = sum.cases;
  }
  return steps.length > 0 ? { cases, steps } : undefined;
}

function summarizeClass(study: Study, index: number, candidates: Candidates, isOver: boolean): ClassSummary {
  const { search } = study.schedule.classes[index];
  const { space, rounds, defaults } = search;
  const caseClass = study.parts.settings.classes[index];
  const model = TrueModel.of(search, isOver);
  const estimateOf = ({ point }: Trial): number | undefined => model?.gain(point, defaults.point);
  const moments = momentsOf(study);
  const firstMoments = new Map(
    rounds.toReversed().flatMap((round) => round.trials.map((trial) => [trial, moments.get(round)])),
  );
  const summarizeTrial = (trial: Trial): TrialSummary => {
    const { id, params, stage, jobs, failures, scoreSum } = trial;
    const { jobs: atJobs, ms: atMs } = firstMoments.get(trial) ?? { jobs: 0, ms: 0 };
    const figures = jobs > failures && { meanScore: scoreSum / (jobs - failures), estimate: estimateOf(trial) };
    return { trial: id, strategy: candidates.labelOf(trial), params, stage, jobs, failures, ...figures, atJobs, atMs };
  };
  const { challenge, verdict, chosen }: Conclusion = isOver ? study.conclusion(index) : { chosen: defaults };
  const centre = challenge?.trial.point ?? model?.surrogate.peak;
  return {
    label: classLabel(caseClass),
    when: caseClass.when,
    stage: search.stage ?? 'search',
    leader: challenge?.trial.params ?? (centre && space.paramsAt(centre)),
    verdict,
    chosen: chosen.params,
    setting: candidates.settingOf(chosen),
    ablation: challenge && ablationOf(search, challenge),
    statement: isOver ? statementOf(verdict, study.parts.rule.scoring) : UNFINISHED,
    effects: model && centre ? effectsAround(space, model, centre) : [],
    progress: rounds.map((round) => {
      const { stage } = round.plan;
      const leader = round.trials[stage === 'ablation' ? round.trials.length - 1 : 0];
      return { ...(moments.get(round) as Moment), stage, leader: leader.id, estimate: estimateOf(leader) ?? 0 };
    }),
    trials: search.trials.map(summarizeTrial),
  };
}

export function summarizeClasses(study: Study, candidates: Candidates, isOver: boolean): ClassSummary[] {
  return study.schedule.classes.map((_, index) => summarizeClass(study, index, candidates, isOver));
}

/** All but its classes, which take time. */
export function summarize(manifest: Manifest, study: Study, state: StudySummary['state']): StudySummary {
  const { limits, jobs, failures } = study;
  return { ...blankSummary(manifest), state, limits, jobs, failures, elapsedMs: Math.round(study.parts.clock()) };
}
