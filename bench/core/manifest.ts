import type { CaseChoice, Direction, Range } from '../../problems/problem.ts';
import type { Variant } from './variant.ts';

/** Raise it with any change that an older reader would misread, and migrate older folders in `readManifest`. */
export const FORMAT_VERSION = 1;

/** How raw scores become normalized ones. */
export type Scoring = 'relative' | 'rank';

export interface ProblemRecord {
  name: string;
  better: Direction;
  scoring: Scoring;
  /** The limit of the contest, which is the default budget. */
  budgetMs: number;
  memoryMb: number;
  /** A hash of the problem's code. */
  code: string;
  /** The config that defines the problem or adds to it, and its snapshot in the run's code folder. */
  config?: { file: string; bundle: string };
}

export type CasesRecord =
  | { kind: 'seeds'; seeds: Range[]; choice: CaseChoice }
  /** The run's folder holds a copy of their texts. */
  | { kind: 'files'; folder: string; count: number };

/** manifest.json: all that is needed to finish a run, or to repeat it. It does not change once written. */
export interface Manifest {
  formatVersion: number;
  kind: 'batch' | 'study';
  startedAt: string;
  note?: string;
  problem: ProblemRecord;
  /** For a study, the strategy with its default parameters. */
  strategies: Variant[];
  cases: CasesRecord;
  /** The budgets of the timed strategies, in milliseconds. */
  budgetsMs: number[];
  repeats: number;
  rngSeed: number;
  threads: number;
  /** Set if the batch ends once the winner is clear. */
  stopWhenClear?: boolean;
  /** The indices in `strategies` of those whose missing jobs can't be played, as their code is gone. */
  storedOnly?: number[];
  /** The index in `strategies` of the one that the others are measured against. */
  against?: number;
  /** The queue that played the jobs, without its password. */
  queue?: string;
  /** The settings of a study. */
  study?: unknown;
  gitCommit?: string;
  host: string;
  node: string;
}
