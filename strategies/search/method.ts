// What the generic searches share: how a user describes one, and how it becomes a strategy.
import type { Problem } from '../../problems/problem.ts';
import { flag, type Params, type ValuesOf } from '../params.ts';
import type { State } from '../state.ts';
import { type Context, defineStrategy, OutOfBudget, type Strategy } from '../strategy.ts';

export interface Method<Declared extends Params> {
  /** Default: the method's. */
  name?: string;
  about?: string;
  /** Parameters of your own, beside the method's. One with the name of the method's replaces it. */
  params?: Declared;
}

/** A search over the states of a problem. */
export interface StateSearch<Puzzle, Answer, S extends State<Move>, Move, Declared extends Params>
  extends Method<Declared> {
  start(puzzle: Puzzle, context: Context<ValuesOf<Declared>>): S;
  /** The moves worth trying. Default: `state.moves()`. */
  moves?(state: S, params: ValuesOf<Declared>): ArrayLike<Move>;
  /** The answer, given a final state and the moves that led to it. */
  answer(state: S, moves: Move[]): Answer;
  /** Set if `answer` also takes a state that is not done. The search may then stop at any move when time is up. */
  isPartialValid?: boolean;
  /** About how many more moves a state needs. Without it, a first greedy pass finds that out. */
  movesLeft?(state: S): number;
  /** The judge's score of a state that is done, for the trace. Default: `evaluate()`, negated where lower is better. */
  score?(state: S): number;
}

/** The moves to a state, the last first. States with a common ancestor share that part, so together they form a tree. */
export interface History<Move> {
  move: Move;
  before: History<Move> | undefined;
}

export function movesOf<Move>(history: History<Move> | undefined): Move[] {
  const moves: Move[] = [];
  for (let step = history; step !== undefined; step = step.before) moves.push(step.move);
  return moves.reverse();
}

export function after<S extends State<Move>, Move>(state: S, move: Move): S {
  const next = state.copy() as S;
  next.apply(move);
  return next;
}

/** One job's view of a `StateSearch`. It keeps the best state that is done. */
export class Walk<S extends State<Move>, Move> {
  readonly root: S;
  readonly context: Context;
  readonly moves: (state: S) => ArrayLike<Move>;
  best?: { state: S; history: History<Move> | undefined; value: number };
  private readonly search: StateSearch<unknown, unknown, S, Move, Params>;
  private readonly sign: number;

  constructor({ better }: Problem, search: Walk<S, Move>['search'], puzzle: unknown, context: Context) {
    const { moves } = search;
    this.root = search.start(puzzle, context);
    this.context = context;
    this.moves = moves ? (state) => moves(state, context.params) : (state) => state.moves();
    this.search = search;
    this.sign = better === 'higher' ? 1 : -1;
  }

  /** Offers a state that is done. Of equals, the first stays. */
  offer(state: S, history: History<Move> | undefined): void {
    const value = state.evaluate();
    if (this.best !== undefined && value <= this.best.value) return;
    this.best = { state, history, value };
    this.context.trace(this.search.score?.(state) ?? this.sign * value);
  }

  /** Whether the search may end with what it has. If not, it must go on, unless the whole budget is gone. */
  canStop(): boolean {
    if (this.best !== undefined || this.search.isPartialValid) return true;
    if (this.context.deadline.remainingMs() < 0) throw new OutOfBudget('no state was done in time');
    return false;
  }

  /** The answer of the best state that is done, or else of the one given. */
  answer(state: S, history: History<Move> | undefined): unknown {
    if (this.best !== undefined) return this.search.answer(this.best.state, movesOf(this.best.history));
    if (this.search.isPartialValid) return this.search.answer(state, movesOf(history));
    throw new Error('the search ran out of moves before any state was done');
  }
}

const CHECK = flag({ default: false, tune: false, about: 'First test the contract of the state or neighbourhood' });

/** A method as a strategy, with its own parameters and the user's. */
export function methodStrategy<Puzzle, Answer, Own extends Params>(
  problem: Problem<Puzzle, Answer>,
  { name, about, params }: Method<Params>,
  method: { name: string; params: Own },
  solve: (puzzle: Puzzle, context: Context<ValuesOf<Own> & { check: boolean }>) => unknown,
): Strategy<Puzzle, Answer> {
  return defineStrategy<Puzzle, Answer, Params>(problem, {
    name: name ?? method.name,
    about,
    anytime: true,
    params: { ...method.params, check: CHECK, ...params },
    solve: solve as Strategy<Puzzle, Answer>['solve'],
  });
}
