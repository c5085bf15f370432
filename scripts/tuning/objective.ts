import type { Direction } from '../../problems/problem.ts';
import type { Params, ParamValues } from '../../strategies/params.ts';

/** Something to tune, and the means to say afterwards how good a choice was. */
export interface Objective {
  name: string;
  params: Params;
  better: Direction;
  /** The case evaluations that Optuna and random search get. We get half. */
  evaluations: number;
  /** The number of cases on which Optuna and random search judge a candidate. */
  rivalCases: number;
  /** The score on one case, or undefined for a failure. The same arguments give the same score. */
  score(params: ParamValues, seed: number): number | undefined;
  /** How much worse than the optimum a choice is on average; for a real strategy, than its defaults. */
  regret(params: ParamValues): number;
}

/** Each repeat tunes on seeds of its own. */
export function firstSeed(repeat: number): number {
  return 1_000_000 + 100_000 * repeat;
}

export function rivalSeeds({ rivalCases }: Objective, repeat: number): number[] {
  return Array.from({ length: rivalCases }, (_, at) => firstSeed(repeat) + at);
}

/** The score as the rivals see it: higher is better, and a failure is worse than any score of these objectives. */
export function utility({ score, better }: Objective, params: ParamValues, seed: number): number {
  return better === 'higher' ? (score(params, seed) ?? 0) : -(score(params, seed) ?? 1e9);
}
