import type { Budget } from '../../strategies/deadline.ts';
import type { ParamValues } from '../../strategies/params.ts';
import type { Case } from '../core/case.ts';
import type { SeedRange } from '../core/seeds.ts';
import type { Preset } from '../core/variant.ts';
import type { SpaceSettings } from './space.ts';

/** Cases that get parameters of their own. */
export interface CaseClass {
  /** Empty for all cases. */
  when: Preset['when'];
  /** As `show --by` names it. */
  label?: string;
  /** How many of the study's cases it has, besides named test cases; an estimate if they are many. */
  size: number;
  /** How many of the named test cases it has. */
  testCases?: number;
}

/** At least one of the two is set, and the study ends at the first. */
export interface StudyLimits {
  jobs?: number;
  forMs?: number;
}

/** The cases that the user named to validate on: the last so many of the run's files, or some of its seeds. */
export type NamedTest = { files: number } | { seeds: SeedRange[]; trainingSeeds: SeedRange[] };

/** What is varied, and how its jobs are measured. */
export interface SearchSettings extends SpaceSettings {
  /** Further settings to try early. What one leaves out is as in the defaults. */
  starts?: ParamValues[];
  /** Set if scores are seconds and a job can be cut short: its full `limit`, and the decimal places of a cap. */
  capping?: { limit: number; digits: number };
  /** If set, `forMs` limits the sum of this measure of the jobs, or of their `score`, in seconds. */
  timeMeasure?: string;
  /** What stands before each parameter's value on the program's command line, if its command does not show that. */
  switches?: Record<string, string>;
}

/** A study that comes ready-made, as from an irace scenario. */
export interface StudyDesign extends SearchSettings {
  cases: Case[];
  testCases?: Case[];
}

/** The `study` of a manifest. */
export interface StudySettings extends SearchSettings, StudyLimits {
  /** The short budget at which the search begins. */
  screen?: Budget;
  classes: CaseClass[];
  test?: NamedTest;
  /** Without `test`, the fewest cases that a class holds out. */
  minHeldOut?: number;
}

/** The files that a study adds to a run's folder. */
export const STUDY_FILES = {
  journal: 'rounds.jsonl',
  summary: 'study.json',
  trials: 'trials.csv',
  best: 'best.json',
} as const;
