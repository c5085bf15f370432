import { BLACK, type Field, neighbourTable, OFF_FIELD, WHITE } from '../../problems/chameleon/rules.ts';
import type { State } from '../state.ts';
import { estimatorFor } from './estimator.ts';
import { distance, type Paint, spell } from './plan.ts';
import { EMPTY } from './rewind.ts';
import { planRowSweep } from './row-sweep.ts';

/** Moves the token of a cell to a neighbour: `4 * cell + direction`, with 0 left, 1 up, 2 right and 3 down. */
export type Carry = number;

/** The paints from the latest carry back to the first. Copies share it. */
interface Trail extends Paint {
  earlier: Trail | undefined;
}

/**
 * The backward game (see docs/chameleon.md). Every cell starts with a token of its colour; a move walks to a token and
 * carries it to a neighbour that is empty or has its colour. `answer` turns the moves into actions.
 */
export class ChameleonState implements State<Carry> {
  readonly n: number;
  /** Row by row: 0 a white token, 1 a black one, 2 none. */
  readonly tokens: Uint8Array;
  /** The actions so far, walks included. */
  actions = 0;
  /** The black tokens on the field. */
  blacks: number;
  private readonly neighbours: Int32Array;
  private readonly learned: boolean;
  private trail: Trail | undefined;

  /** With `learned`, `evaluate` goes by the built-in strategies' learned estimate. Copies keep that choice. */
  constructor(from: Field | ChameleonState, options?: { learned?: boolean }) {
    this.n = from.n;
    this.learned = options?.learned ?? (from instanceof ChameleonState && from.learned);
    if (from instanceof ChameleonState) {
      this.tokens = from.tokens.slice();
      this.actions = from.actions;
      this.blacks = from.blacks;
      this.neighbours = from.neighbours;
      this.trail = from.trail;
    } else {
      this.tokens = from.cells.slice();
      this.blacks = from.cells.filter((colour) => colour === BLACK).length;
      this.neighbours = neighbourTable(from.n);
    }
  }

  /** The cursor's cell. Before the first move it may be anywhere. */
  get cursor(): number | undefined {
    return this.trail?.source;
  }

  /** Where a move puts its token, or -1 off the field. */
  target(move: Carry): number {
    return this.neighbours[move] ?? OFF_FIELD;
  }

  isLegal(move: Carry): boolean {
    const token = this.tokens[move >> 2];
    const to = this.target(move);
    return to !== OFF_FIELD && token !== EMPTY && (this.tokens[to] === EMPTY || this.tokens[to] === token);
  }

  /** Whether a legal move takes a token off the field. */
  isMerge(move: Carry): boolean {
    return this.tokens[this.target(move)] !== EMPTY;
  }

  /** The legal moves of the tokens within `reach` rows and columns of the cursor; by default of all tokens. */
  moves(reach = this.n): Carry[] {
    const { n, cursor } = this;
    const span = (centre: number): [number, number] =>
      cursor === undefined ? [0, n] : [Math.max(0, centre - reach), Math.min(n, centre + reach + 1)];
    const [top, bottom] = span(Math.floor((cursor ?? 0) / n));
    const [left, right] = span((cursor ?? 0) % n);
    const moves: Carry[] = [];
    for (let row = top; row < bottom; row++) {
      for (let move = 4 * (row * n + left); move < 4 * (row * n + right); move++) {
        if (this.isLegal(move)) moves.push(move);
      }
    }
    return moves;
  }

  /** The actions that a move takes: the walk to its token, and one more. */
  cost(move: Carry): number {
    return distance(this.n, this.cursor ?? move >> 2, move >> 2) + 1;
  }

  apply(move: Carry): void {
    if (!this.isLegal(move)) throw new RangeError(`move ${move} is not legal; choose from moves()`);
    const { tokens } = this;
    const cell = move >> 2;
    const source = this.target(move);
    this.actions += this.cost(move);
    if (tokens[source] === BLACK) this.blacks--;
    tokens[source] = tokens[cell];
    tokens[cell] = EMPTY;
    this.trail = { cell, source, earlier: this.trail };
  }

  copy(): ChameleonState {
    return new ChameleonState(this);
  }

  /** About how many more actions the answer needs, by the learned estimate. It is exact once the game is done. */
  estimate(): number {
    return this.blacks === 0 ? 0 : estimatorFor(this).estimateAt(this.cursor ?? 0);
  }

  /** Minus the actions so far and the merges of black tokens still to come; with `learned`, `estimate` for those. */
  evaluate(): number {
    return -this.actions - (this.learned ? this.estimate() : Math.max(0, this.blacks - 1));
  }

  /** What `evaluate` would give after a legal move. */
  evaluateAfter(move: Carry): number {
    const actions = this.actions + this.cost(move);
    if (this.learned && this.blacks > 0) return -actions - estimatorFor(this).estimateAfter(move >> 2, move & 3);
    return -actions - Math.max(0, this.blacks - 1 - Number(this.tokens[this.target(move)] === BLACK));
  }

  /** Of the black tokens, the cursor and the cells next to it. White tokens farther off seldom matter. */
  hash(): number {
    return this.blacks === 0 ? (this.cursor ?? 0) : estimatorFor(this).positionHash(this.cursor ?? 0);
  }

  isDone(): boolean {
    return this.tokens[0] !== WHITE && this.blacks === Number(this.tokens[0] === BLACK);
  }

  /** The actions that draw the picture. A game that is not done is first finished by `row-sweep`'s rule. */
  answer(): string {
    const rest = { n: this.n, cells: this.tokens };
    const plan = this.isDone() ? [] : [...planRowSweep(rest)];
    for (let paint = this.trail; paint !== undefined; paint = paint.earlier) plan.push(paint);
    return spell(rest, plan);
  }
}
