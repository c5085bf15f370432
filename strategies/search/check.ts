// Tests of the contracts that the searches rely on. Each makes random moves, and throws at the first that breaks one.
import { inspect, isDeepStrictEqual } from 'node:util';
import { Random } from '../../problems/random.ts';
import type { State } from '../state.ts';
import type { Neighbourhood } from './annealing.ts';
import { after } from './method.ts';

const STEPS = 200;
const SHOWN_MOVES = 20;

function isClose(one: number, other: number, scale = Math.abs(other)): boolean {
  return one === other || Math.abs(one - other) <= 1e-9 * Math.max(1, scale);
}

function shown(value: unknown): string {
  return inspect(value, { breakLength: Number.POSITIVE_INFINITY, maxArrayLength: SHOWN_MOVES, compact: true });
}

/** What a search can see of a state, by the name of the method that tells it. */
function observe<Move>(state: State<Move>): Record<string, unknown> {
  const moves = Array.from(state.isDone() ? [] : state.moves(), (move) => shown(move));
  return { 'evaluate()': state.evaluate(), 'isDone()': state.isDone(), 'hash()': state.hash?.(), 'moves()': moves };
}

function difference(one: Record<string, unknown>, other: Record<string, unknown>): string | undefined {
  const name = Object.keys(one).find((key) => !isDeepStrictEqual(one[key], other[key]));
  return name && `${name} goes from ${shown(one[name])} to ${shown(other[name])}`;
}

/** What a move shows to be wrong with a state, if anything. */
function faultOf<Move>(state: State<Move>, move: Move): string | undefined {
  const before = observe(state);
  const promised = state.evaluateAfter?.(move);
  const byRating = difference(before, observe(state));
  if (byRating) return `evaluateAfter() changes the state: ${byRating}`;
  const byCopy = difference(before, observe(state.copy()));
  if (byCopy) return `a copy differs from its original: ${byCopy}`;
  const next = after(state, move);
  const reached = observe(next);
  const byMove = difference(before, observe(state));
  if (byMove) return `a copy shares data with its original, whose ${byMove}`;
  const value = next.evaluate();
  if (Number.isNaN(value) || typeof value !== 'number') return `evaluate() gives ${value}`;
  if (promised !== undefined && !isClose(promised, value)) {
    return `evaluateAfter() gives ${promised}, but after the move evaluate() gives ${value}`;
  }
  const again = difference(reached, observe(after(state, move)));
  return again && `the move has another result on a second copy, so copies share data: ${again}`;
}

/** Plays random games from a state, which is left as it is. `movesOf` narrows the moves, as in a search. */
export function checkState<S extends State<Move>, Move>(
  root: S,
  movesOf = (state: S): ArrayLike<Move> => state.moves(),
): void {
  const random = new Random('check');
  let [state, made] = [root, [] as Move[]];
  for (let step = 0; step < STEPS; step++) {
    const moves = state.isDone() ? [] : movesOf(state);
    if (moves.length === 0) {
      [state, made] = [root, []];
      continue;
    }
    const move = random.pick(moves);
    const fault = faultOf(state, move);
    if (fault)
      throw new Error(`the move ${shown(move)} breaks the state's contract: ${fault}. Before it: ${shown(made)}`);
    state = after(state, move);
    made.push(move);
  }
}

/** Draws random changes and accepts half of them, so give it a neighbourhood of its own. */
export function checkNeighbourhood<Answer>(neighbourhood: Neighbourhood<Answer>): void {
  const random = new Random('check');
  for (let step = 1; step <= STEPS; step++) {
    const [before, answer] = [neighbourhood.cost(), neighbourhood.answer()];
    const kept = structuredClone(answer);
    const delta = neighbourhood.propose(random);
    const fail = (fault: string): never => {
      const way = `from ${shown(kept)} to ${shown(neighbourhood.answer())}`;
      throw new Error(`move ${step} breaks the neighbourhood's contract: ${fault}. It goes ${way}`);
    };
    if (Number.isNaN(delta) || typeof delta !== 'number') fail(`propose() gives ${delta}`);
    if (!isDeepStrictEqual(structuredClone(neighbourhood.answer()), kept)) fail('propose() changes the answer');
    if (delta === Number.POSITIVE_INFINITY || random.below(2) === 0) continue;
    neighbourhood.accept();
    const change = neighbourhood.cost() - before;
    if (!isClose(delta, change, Math.abs(before))) fail(`propose() gives ${delta}, but cost() changes by ${change}`);
    if (!isDeepStrictEqual(structuredClone(answer), kept))
      fail('accept() changes what answer() returned, which must be a copy');
  }
}
