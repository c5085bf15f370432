import type { Problem } from '../../problems/problem.ts';
import type { Strategy } from '../../strategies/strategy.ts';
import type { Scoring } from '../core/scoring.ts';

export interface ProgramConfig {
  command: string;
  /** Patterns of its files. Only these and the files that the command names are then there, and make its version. */
  sources?: readonly string[];
}

/** A problem of the user's, or a built-in one with further strategies. */
export interface ProblemConfig {
  /** From `defineProblem` or `commandProblem`, or a built-in one. */
  problem: Problem;
  strategies?: readonly Strategy[];
  /** Shell commands by label, which compete like strategies. They run in a frozen copy of the config's folder. */
  programs?: Record<string, string | ProgramConfig>;
  /** A shell command that runs once before a batch or a study, in the config's folder. */
  build?: string;
  /** Patterns of the files that a `commandProblem`'s tools need, besides those that they name. Default: the project. */
  toolSources?: readonly string[];
  /** Variables that programs and tools inherit, though their code does not name them. */
  env?: readonly string[];
  /**
   * `relative` (the default) divides by a case's best score; `rank` counts only who beat whom; `raw` takes the mean
   * score, and `log` the geometric mean.
   */
  scoring?: Scoring;
  /** The best known score of each case by its name, or a CSV file with the columns `case` and `best`. */
  bestKnown?: string | Record<string, number>;
}

export interface Config {
  problems: readonly ProblemConfig[];
}

/** Declares the default export of a stratbench.config.ts. Each entry keeps its own type. */
export function defineConfig<const Problems extends readonly ProblemConfig[]>(config: {
  problems: Problems;
}): {
  problems: Problems;
} {
  return config;
}
