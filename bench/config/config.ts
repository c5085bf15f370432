import { InputError } from '../../problems/input-error.ts';
import type { Problem } from '../../problems/problem.ts';
import type { Strategy } from '../../strategies/strategy.ts';
import type { Scoring } from '../store/manifest.ts';

/** A problem of the user's, or a built-in one with further strategies. */
export interface ProblemConfig {
  problem: Problem;
  strategies?: readonly Strategy[];
  /** Shell commands by label, which compete like strategies. They run in the config's folder. */
  programs?: Record<string, string>;
  /** A shell command that runs once before a batch or a study, in the config's folder. */
  build?: string;
  scoring?: Scoring;
}

export interface Config {
  problems: ProblemConfig[];
}

export function defineConfig(config: Config): Config {
  return config;
}

/** The problems of a config's default export. `folder` is where the config lies. */
export function readConfig(exported: unknown, _folder: string): ProblemConfig[] {
  const problems = (exported as Partial<Config> | undefined)?.problems;
  if (!Array.isArray(problems)) throw new InputError('it must `export default defineConfig({ problems: [...] })`');
  return problems;
}
