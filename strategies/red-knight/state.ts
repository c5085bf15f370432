import {
  distance,
  KNIGHT_MOVES,
  type KnightMove,
  type Query,
  type Square,
  step,
} from '../../problems/red-knight/rules.ts';
import type { State } from '../state.ts';

/** The piece on its way. `evaluate` is minus the fewest moves left. */
export class RedKnightState implements State<KnightMove> {
  readonly query: Query;
  square: Square;

  constructor(query: Query, square: Square = query.start) {
    this.query = query;
    this.square = square;
  }

  moves(): KnightMove[] {
    return KNIGHT_MOVES.filter((move) => step(this.query.n, this.square, move) !== undefined);
  }

  apply(move: KnightMove): void {
    const to = step(this.query.n, this.square, move);
    if (to === undefined) throw new RangeError(`${move.name} leaves the board`);
    this.square = to;
  }

  copy(): RedKnightState {
    return new RedKnightState(this.query, this.square);
  }

  evaluate(): number {
    return -distance(this.square, this.query.end);
  }

  evaluateAfter(move: KnightMove): number {
    const next = this.copy();
    next.apply(move);
    return next.evaluate();
  }

  hash(): number {
    return this.square.row * this.query.n + this.square.column;
  }

  isDone(): boolean {
    return this.evaluate() === 0;
  }
}
