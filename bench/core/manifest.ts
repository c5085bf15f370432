import type { CaseChoice, Direction } from '../../problems/problem.ts';
import type { Scoring } from './scoring.ts';
import type { SeedRange } from './seeds.ts';
import type { Variables, Variant } from './variant.ts';

/** Raise it with any change that an older reader would misread, and migrate older folders in `readManifest`. */
export const FORMAT_VERSION = 2;

export type { Scoring };

/** The frozen copy in which a problem's tools run. */
export interface ToolsRecord {
  tree: string;
  variables?: Variables;
  /** A hash of all that they could read. Where it differs between runs, an answer is judged again before it is reused. */
  reach: string;
  /** As `reach`, without what is installed, so that it is the same on every machine. */
  portableCode: string;
}

export interface ProblemRecord {
  name: string;
  better: Direction;
  scoring: Scoring;
  /** The limit of the contest, which is the default budget. */
  budgetMs: number;
  memoryMb: number;
  /** A hash of its rules: its code, or its tools and the files that they name. Editing a program leaves it as it is. */
  code: string;
  /** The project's folder. */
  folder?: string;
  tools?: ToolsRecord;
  /** The best known score of each case, by its name. */
  bestKnown?: Record<string, number>;
  /** Where the score is CPU time, a failure costs this many budgets. */
  penalty?: number;
  /** Set by the migration of a run of format 1, whose hashes were made another way. */
  isFormat1?: boolean;
  /** The config that defines the problem or adds to it, and its snapshot in the run's code folder. */
  config?: { file: string; bundle: string };
}

export type CasesRecord =
  | { kind: 'seeds'; seeds: SeedRange[]; choice: CaseChoice }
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
  /** The short name of each version, such as `v7`, by its hash. */
  shortNames?: Record<string, string>;
  /** Set if a study keeps every answer. */
  keepAnswers?: boolean;
  /** The run's own folder when it began, by which a project that was moved is found again. */
  folder?: string;
  gitCommit?: string;
  host: string;
  /** The processor's model. */
  cpu?: string;
  /** Our version. */
  stratbench?: string;
  node: string;
}
