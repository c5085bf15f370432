import { BLACK } from '../../../problems/chameleon/rules.ts';
import { EMPTY, type Rewind } from '../rewind.ts';

/** The most rows in a band. The learned weights fit this height only. */
export const BAND_ROWS = 10;
/** White cells around the field, so that every 3×3 window that touches the field can be read. */
const MARGIN = 2;
/** How many stages behind the front a black token may be carried. */
const SETBACK = 3;
const OUTSIDE = -(2 ** 15);
/** Unused stages after the last, so that the estimate may read ahead. */
const SPARE_STAGES = 8;

/** A move is a direction (0 left, 1 up, 2 right, 3 down) plus these flags. */
export const CARRY = 4;
export const MERGE = 8;
export const MOVE_BITS = 4;
export const ILLEGAL = -1;

/** One column of one band. `heading` is 1 where the sweep goes right, and -1 where it goes left. */
export interface Stage {
  column: number;
  bottom: number;
  heading: number;
}

/**
 * The backward game, one action at a time, along a snake of bands from the bottom of the field to its top left.
 * The front is the first stage of the snake that still holds a black token.
 */
export class Board {
  readonly n: number;
  /** The length of a row, margins included. All cells here are numbered with the margins. */
  readonly stride: number;
  readonly steps: Int32Array;
  readonly tokens: Uint8Array;
  /** Each cell with its left and right neighbours, as a number in base 3. */
  readonly triples: Uint8Array;
  readonly stages: Stage[] = [];
  readonly stageOf: Int16Array;
  /** A cell's bit in `blacks`: 1 in the bottom row of its band, 2 in the next and so on. */
  private readonly bitOf: Int16Array;
  /** The cells of each stage that hold a black token. */
  readonly blacks: Int16Array;
  front = 0;
  cursor = 0;

  /** Goes on from a game that still has a black token. */
  constructor(game: Rewind) {
    const { n, tokens: cells } = game;
    this.n = n;
    this.stride = n + 2 * MARGIN;
    this.steps = Int32Array.of(-1, -this.stride, 1, this.stride);
    this.tokens = new Uint8Array(this.stride ** 2);
    this.triples = new Uint8Array(this.stride ** 2);
    this.stageOf = new Int16Array(this.stride ** 2).fill(OUTSIDE);
    this.bitOf = new Int16Array(this.stride ** 2);
    this.layOutStages();
    this.blacks = new Int16Array(this.stages.length + SPARE_STAGES);
    for (let cell = 0; cell < n * n; cell++) {
      const at = this.fromField(cell);
      this.put(at, cells[cell]);
      if (cells[cell] === BLACK) this.blacks[this.stageOf[at]] |= this.bitOf[at];
    }
    this.front = this.blacks.findIndex((bits) => bits !== 0);
  }

  fromField(cell: number): number {
    return (Math.floor(cell / this.n) + MARGIN) * this.stride + (cell % this.n) + MARGIN;
  }

  toField(cell: number): number {
    return (Math.floor(cell / this.stride) - MARGIN) * this.n + (cell % this.stride) - MARGIN;
  }

  /** The 3×3 tokens around a cell, row by row, as a number in base 3 with the top left as its lowest digit. */
  window(centre: number): number {
    const { triples, stride } = this;
    return triples[centre - stride] + 27 * triples[centre] + 729 * triples[centre + stride];
  }

  isWon(): boolean {
    return this.front === this.stages.length - 1;
  }

  canWalk(direction: number): boolean {
    return this.stageOf[this.cursor + this.steps[direction]] !== OUTSIDE;
  }

  /** The move that carries the cursor's token in a direction that it can walk, or `ILLEGAL`. */
  carryTo(direction: number): number {
    const token = this.tokens[this.cursor];
    const to = this.cursor + this.steps[direction];
    if (token === EMPTY || (token === BLACK && this.stageOf[to] < this.front - SETBACK)) return ILLEGAL;
    if (this.tokens[to] === EMPTY) return direction | CARRY;
    return this.tokens[to] === token ? direction | CARRY | MERGE : ILLEGAL;
  }

  apply(move: number): void {
    const from = this.cursor;
    this.cursor += this.steps[move & 3];
    if (move & CARRY) this.shift(from, this.cursor, !(move & MERGE), true);
  }

  undo(move: number): void {
    const from = this.cursor;
    this.cursor -= this.steps[move & 3];
    if (move & CARRY) this.shift(from, this.cursor, true, !(move & MERGE));
  }

  /** Copies the token of `from` to `to` if `drop`, and empties `from` if `lift`. */
  private shift(from: number, to: number, drop: boolean, lift: boolean): void {
    const token = this.tokens[from];
    if (drop) this.put(to, token);
    if (lift) this.put(from, EMPTY);
    if (token !== BLACK) return;
    const { blacks, stageOf, bitOf } = this;
    if (drop) blacks[stageOf[to]] |= bitOf[to];
    if (lift) blacks[stageOf[from]] &= ~bitOf[from];
    let front = Math.min(this.front, stageOf[to]);
    while (blacks[front] === 0) front++;
    this.front = front;
  }

  private put(cell: number, token: number): void {
    const change = token - this.tokens[cell];
    this.tokens[cell] = token;
    this.triples[cell + 1] += change;
    this.triples[cell] += 3 * change;
    this.triples[cell - 1] += 9 * change;
  }

  /** The top band's first column comes last, with a stage for each cell, which draws the last token to the top. */
  private layOutStages(): void {
    const { n, stages } = this;
    const bands = Math.ceil(n / BAND_ROWS);
    for (let band = bands - 1; band >= 0; band--) {
      const top = Math.floor((band * n) / bands);
      const bottom = Math.floor(((band + 1) * n) / bands) - 1;
      const heading = band % 2 === 0 ? -1 : 1;
      for (let along = 0; along < n; along++) {
        const column = heading > 0 ? along : n - 1 - along;
        for (let row = bottom; row >= top; row--) {
          if (row === bottom || (band === 0 && column === 0)) {
            stages.push({ column: column + MARGIN, bottom: bottom + MARGIN, heading });
          }
          this.stageOf[this.fromField(row * n + column)] = stages.length - 1;
          this.bitOf[this.fromField(row * n + column)] = 1 << (bottom - row);
        }
      }
    }
  }
}
