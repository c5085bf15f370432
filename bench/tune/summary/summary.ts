// study.json: a study as plain data. Gains follow the problem's scoring, in points of which a whole score has 1,000,000.
import type { ParamValue, ParamValues } from '../../../strategies/params.ts';
import type { Estimate } from '../../stats/interval.ts';
import type { Axis } from '../axis.ts';
import type { Stage } from '../search/round.ts';
import type { StudyVerdict } from '../search/validation.ts';
import type { CaseClass } from '../settings.ts';

export interface TrialSummary {
  /** 0 is the defaults. */
  trial: number;
  /** Its name in results.csv. */
  strategy: string;
  /** Those that are tuned and active. */
  params: ParamValues;
  /** The last stage that it entered. */
  stage: Stage;
  jobs: number;
  failures: number;
  /** Of its valid scores. Trials play different cases, so these do not compare. */
  meanScore?: number;
  /** The model's estimate of its gain over the defaults. Unset if it never answered. */
  estimate?: number;
  /** The study's jobs and time when it was first proposed. */
  atJobs: number;
  atMs: number;
}

/** The state of a search when it planned a round. */
export interface ProgressPoint {
  jobs: number;
  ms: number;
  stage: Stage;
  /** The trial that the model then took for the best, and its gain as estimated now. Estimates run high: see `verdict`. */
  leader: number;
  estimate: number;
}

/** What one parameter does, by the model, while the others keep the leader's values. */
export interface Effect {
  axis: Axis;
  /** Its share of the variance that all parameters cause, from 0 to 1. */
  importance: number;
  /** From its worst value to its best. */
  swing: number;
  /** Whether the swing stands out from the model's variance. */
  isClear: boolean;
  /** Set if the leader's other values make it inactive. */
  isInactive?: boolean;
  /** The gain over the leader, with its standard deviation. Values at which jobs are expected to fail are left out. */
  curve: { value: ParamValue; gain: number; deviation: number }[];
}

/** One more of the winner's values is taken over. The last step takes all that are left. */
export interface AblationStep {
  changes: ParamValues;
  /** What it adds to the step before, as a share of the defaults' score. */
  step: Estimate;
  /** The gain over the defaults. */
  total: Estimate;
  /** Whether `step` is a real gap. */
  isClear: boolean;
}

/** The search for one class of cases. */
export interface ClassSummary {
  /** As in `n=8..11`; empty for all cases. */
  label: string;
  when: CaseClass['when'];
  stage: Stage;
  /** The best candidate so far; from the validation on, the one that challenges the defaults. */
  leader?: ParamValues;
  /** Set once the study has finished, if it validated a challenger. */
  verdict?: StudyVerdict;
  /** The leader if it proved better, and else the defaults. */
  chosen: ParamValues;
  /** Every parameter as best.json has it for this class: `chosen`, the fixed ones and all others. */
  setting: ParamValues;
  /** From the defaults to the winner, measured by jobs of its own. Unset if there were no jobs left for it. */
  ablation?: { cases: number; steps: AblationStep[] };
  /** The outcome in a sentence or two. */
  statement: string;
  /** The most important first. */
  effects: Effect[];
  progress: ProgressPoint[];
  trials: TrialSummary[];
}

export interface StudySummary {
  problem: string;
  strategy: string;
  /** An unfinished study is running, or was interrupted. In a failed one no job gave a valid answer. */
  state: 'unfinished' | 'finished' | 'failed';
  jobs: number;
  failures: number;
  /** Why the first failed job failed. */
  cause?: string;
  elapsedMs: number;
  limits: { jobs?: number; forMs?: number };
  /** Of the tuned parameters. */
  defaults: ParamValues;
  /** The parameters that were given one value. */
  fixed: ParamValues;
  /** For a program that takes switches, the placeholders of its command, or a scenario's label for each parameter. */
  switches?: string[] | Record<string, string>;
  /** For a program: all its parameters without tuning, which it gets as environment variables. */
  environment?: ParamValues;
  /** One, unless the study has `--by`. Empty until the study has begun. */
  classes: ClassSummary[];
}
