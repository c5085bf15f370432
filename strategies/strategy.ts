import type { Problem } from '../problems/problem.ts';
import type { Random } from '../problems/random.ts';
import type { Deadline } from './deadline.ts';
import type { Params, ParamValues, ValuesOf } from './params.ts';

/** Everything that a strategy may depend on besides its case. */
export interface Context<Values = ParamValues> {
  params: Values;
  random: Random;
  deadline: Deadline;
  /** Adds a line to the job's log (stderr under `solve`). */
  log(line: string): void;
  /** Reports the score of its best answer so far, for convergence curves. It is cheap enough for every improvement. */
  trace(score: number): void;
}

interface Definition<Puzzle, Answer, Declared extends Params, Values> {
  name: string;
  about?: string;
  params?: Declared;
  /** True if it fits its effort to the budget, so that `tune` may screen candidates at a shorter one. */
  anytime?: boolean;
  /** Whether it is meant for this case. `run` without strategies leaves out one that does not suit every case. */
  suits?(puzzle: Puzzle): boolean;
  solve(puzzle: Puzzle, context: Context<Values>): Answer | Promise<Answer>;
}

export interface Strategy<Puzzle = unknown, Answer = unknown> extends Definition<Puzzle, Answer, Params, ParamValues> {
  /** The name of the problem that it solves. */
  problem: string;
  params: Params;
}

/** Thrown by a strategy that knows that it cannot answer within its allowance. The job counts as a `timeout`. */
export class OutOfBudget extends Error {
  override name = 'OutOfBudget';
}

/** Declares a strategy. `context.params` is typed from `params`. */
export function defineStrategy<Puzzle, Answer, Declared extends Params = Record<never, never>>(
  problem: Problem<Puzzle, Answer>,
  definition: Definition<Puzzle, Answer, Declared, ValuesOf<Declared>>,
): Strategy<Puzzle, Answer> {
  return { ...definition, problem: problem.name, params: definition.params ?? {} } as Strategy<Puzzle, Answer>;
}
