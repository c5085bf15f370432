import { MOVE_COUNT, type Moves, type Puzzle, type Swap } from '../../problems/square-remover/rules.ts';
import type { State } from '../state.ts';
import { BOARD_BYTES, type Board, FIELDS, Kernel } from './kernel.ts';
import { describeSwap, ROW_STEP, toMoves } from './swaps.ts';
import { loadWeights } from './weights.ts';

/** The swaps made, newest first. Copies share it. */
interface Trail {
  swap: number;
  before: Trail | undefined;
}

/** What a state shares with its copies. */
class Table {
  readonly kernel: Kernel;
  readonly board: Board;
  /** `board`, as the kernel holds it. */
  readonly words: Int32Array;
  readonly reward: number;
  readonly isLegal = new Uint8Array(2 * ROW_STEP * ROW_STEP);
  /** The words that `board` equals at present, which need not be copied in again. */
  loaded: Int32Array | undefined;

  constructor(puzzle: Puzzle, weightsFile: string) {
    const learned = loadWeights(puzzle, weightsFile);
    this.kernel = new Kernel(puzzle, learned);
    this.board = this.kernel.board(0);
    this.words = new Int32Array(this.kernel.bytes.buffer, this.board, BOARD_BYTES / Int32Array.BYTES_PER_ELEMENT);
    this.reward = learned.squareWorth;
    this.kernel.deal(this.board, puzzle);
    for (const swap of this.kernel.listed(this.kernel.run.listAllSwaps())) this.isLegal[swap] = 1;
  }
}

/**
 * A game in progress, on the same kernel as the built-in strategies. A move is a number; `describe` tells what it does.
 * Making the first state loads the weights and takes some milliseconds, so make one and `copy` it.
 */
export class SquareRemoverState implements State<number> {
  readonly puzzle: Puzzle;
  private readonly table: Table;
  private readonly words: Int32Array;
  private trail: Trail | undefined;

  /** Starts a case, with the shipped weights or those of a file; or copies a state. */
  constructor(source: Puzzle | SquareRemoverState, weightsFile = '') {
    const original = source instanceof SquareRemoverState ? source : undefined;
    this.puzzle = original?.puzzle ?? (source as Puzzle);
    this.table = original?.table ?? new Table(this.puzzle, weightsFile);
    this.words = (original?.words ?? this.table.words).slice();
    this.trail = original?.trail;
  }

  /** Squares removed so far. */
  get score(): number {
    return this.words[FIELDS.score];
  }

  get movesMade(): number {
    return this.words[FIELDS.moves];
  }

  /** Every swap of the board, or none once all 10,000 are made. */
  moves(): Uint16Array {
    const { kernel } = this.table;
    return kernel.listed(this.isDone() ? 0 : kernel.run.listAllSwaps());
  }

  /** The swaps that remove a square; with `reach` 2, also those after which the next one can. There may be none. */
  usefulMoves(reach: 1 | 2 = 2): Uint16Array {
    const { kernel } = this.table;
    return kernel.listed(this.isDone() ? 0 : kernel.run.listSwaps(this.load(), reach));
  }

  /** Makes a swap and lets the board settle. */
  apply(move: number): void {
    this.check(move);
    this.table.kernel.run.play(this.load(), move);
    this.words.set(this.table.words);
    this.trail = { swap: move, before: this.trail };
  }

  copy(): SquareRemoverState {
    return new SquareRemoverState(this);
  }

  /** The score plus the learned worth of the board, in squares. Only differences between states have a meaning. */
  evaluate(): number {
    return this.score + this.words[FIELDS.worth] / this.table.reward;
  }

  /** What `evaluate` would give after a move, several times faster than by `copy` and `apply`. */
  evaluateAfter(move: number): number {
    const { kernel, reward } = this.table;
    this.check(move);
    return this.score + kernel.run.tryOut(this.load(), move, reward) / reward;
  }

  isDone(): boolean {
    return this.movesMade === MOVE_COUNT;
  }

  colorAt(row: number, column: number): number {
    const { n } = this.puzzle;
    if (!(row >= 0 && row < n && column >= 0 && column < n)) {
      throw new RangeError(`a row and a column must be 0 to ${n - 1}, got ${row} and ${column}`);
    }
    return this.table.kernel.run.colorAt(this.load(), row * ROW_STEP + column);
  }

  describe(move: number): Swap {
    return describeSwap(move);
  }

  /** The moves made, as an answer. An unfinished game is filled up with swaps in a corner, so it is always valid. */
  answer(): Moves {
    const swaps = new Uint16Array(this.movesMade);
    for (let step = this.trail, index = swaps.length; step !== undefined; step = step.before)
      swaps[--index] = step.swap;
    return toMoves(swaps);
  }

  private check(move: number): void {
    if (this.table.isLegal[move] !== 1) throw new RangeError(`a move must be one of moves(), got ${move}`);
    if (this.isDone()) throw new RangeError(`all ${MOVE_COUNT} moves are made`);
  }

  private load(): Board {
    const { table } = this;
    if (table.loaded !== this.words) table.words.set(this.words);
    table.loaded = this.words;
    return table.board;
  }
}
