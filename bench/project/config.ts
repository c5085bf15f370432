import type { Problem } from '../../problems/problem.ts';
import type { Strategy } from '../../strategies/strategy.ts';
import type { Scoring } from '../core/manifest.ts';

/** A problem of the user's, or a built-in one with further strategies. */
export interface ProblemConfig {
  /** From `defineProblem` or `commandProblem`, or a built-in one. */
  problem: Problem;
  strategies?: readonly Strategy[];
  /** Shell commands by label, which compete like strategies. They run in the config's folder. */
  programs?: Record<string, string>;
  /** A shell command that runs once before a batch or a study, in the config's folder. */
  build?: string;
  /** `relative` (the default) divides by a case's best score; `rank` counts only who beat whom. */
  scoring?: Scoring;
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
