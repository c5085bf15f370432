import type { Budget } from '../../strategies/deadline.ts';
import type { ParamValues } from '../../strategies/params.ts';
import type { Preset } from '../core/variant.ts';
import type { Space } from './space.ts';

/** Cases that get parameters of their own. */
export interface CaseClass {
  /** Empty for all cases. */
  when: Preset['when'];
  /** How many of the study's cases it has; an estimate if they are many. */
  size: number;
}

/** The `study` of a manifest. */
export interface StudySettings {
  space: Space;
  /** The values that the tuned parameters have without tuning. */
  defaults: ParamValues;
  /** The parameters that were typed with one value. */
  fixed: ParamValues;
  /** At least one of the two limits is set, and the study ends at the first. */
  jobs?: number;
  forMs?: number;
  /** The short budget at which the search begins. */
  screen?: Budget;
  classes: CaseClass[];
}

/** The files that a study adds to a run's folder. */
export const STUDY_FILES = {
  journal: 'rounds.jsonl',
  summary: 'study.json',
  trials: 'trials.csv',
  best: 'best.json',
} as const;
