// What the two states for users' strategies share: a board that lives outside the kernel, and the swaps that led to it.
import { Game, type Moves, type Puzzle } from '../../problems/square-remover/rules.ts';
import { BOARD_BYTES, type Board, FIELDS, Kernel } from './kernel.ts';
import { ROW_STEP, toMoves } from './swaps.ts';
import { loadWeights, type Weights } from './weights.ts';

const BOARD_WORDS = BOARD_BYTES / Int32Array.BYTES_PER_ELEMENT;
const SWAP_BITS = 10;

/** A board's 32-bit words. They never change, so copies share them; and a plain array is the quickest to make. */
type Words = readonly number[];

/** The swaps made, newest first. Copies share it. */
interface Trail {
  /** One or two, each plus 1, with the later one in the low bits. */
  swaps: number;
  before: Trail | undefined;
}

/** What a state shares with its copies: a kernel, and the one board in it that each of them uses in turn. */
class Workspace {
  readonly kernel: Kernel;
  readonly weights: Weights;
  readonly board: Board;
  private loaded: Words = new Array(BOARD_WORDS).fill(0);

  constructor(puzzle: Puzzle, weightsFile: string) {
    this.weights = loadWeights(puzzle, weightsFile);
    this.kernel = new Kernel(puzzle, this.weights);
    this.board = this.kernel.board(0);
    this.kernel.deal(this.board, puzzle);
  }

  load(words: Words): Board {
    if (words === this.loaded) return this.board;
    const [memory, first] = [this.kernel.words, this.board >> 2];
    // `set` would leave the compiled code, which costs more than the copy.
    for (let index = 0; index < BOARD_WORDS; index++) memory[first + index] = words[index];
    this.loaded = words;
    return this.board;
  }

  save(): Words {
    const [memory, first] = [this.kernel.words, this.board >> 2];
    const words = this.loaded.slice();
    for (let index = 0; index < BOARD_WORDS; index++) words[index] = memory[first + index];
    this.loaded = words;
    return words;
  }
}

export abstract class Position {
  readonly puzzle: Puzzle;
  protected readonly workspace: Workspace;
  protected words: Words;
  private trail: Trail | undefined;

  /** Starts a case, with the shipped weights or those of a file; or copies a state. */
  constructor(source: Puzzle | Position, weightsFile = '') {
    const original = source instanceof Position ? source : undefined;
    this.puzzle = original?.puzzle ?? (source as Puzzle);
    this.workspace = original?.workspace ?? new Workspace(this.puzzle, weightsFile);
    this.words = original?.words ?? this.workspace.save();
    this.trail = original?.trail;
  }

  /** Squares removed so far. */
  get score(): number {
    return this.words[FIELDS.score];
  }

  /** Swaps made so far. */
  get movesMade(): number {
    return this.words[FIELDS.moves];
  }

  colorAt(row: number, column: number): number {
    const { n } = this.puzzle;
    if (!(row >= 0 && row < n && column >= 0 && column < n)) {
      throw new RangeError(`a row and a column must be 0 to ${n - 1}, got ${row} and ${column}`);
    }
    return this.workspace.kernel.run.colorAt(this.load(), row * ROW_STEP + column);
  }

  /** The colours of the next `count` tiles on the tape. Each square takes four, row by row. */
  tape(count: number): number[] {
    if (!Number.isInteger(count) || count < 0) throw new RangeError(`count must be a whole number, got ${count}`);
    return new Game({ ...this.puzzle, board: [], startSeed: this.words[FIELDS.tape] }).upcoming(count);
  }

  /** A 32-bit hash of the tiles and the place on the tape. */
  hash(): number {
    return this.workspace.kernel.run.hashBoard(this.load());
  }

  /** The swaps made, as an answer. An unfinished game is filled up with swaps in a corner, so it is always valid. */
  answer(): Moves {
    const line = new Uint16Array(this.movesMade);
    for (let step = this.trail, index = line.length; step !== undefined; step = step.before) {
      for (let { swaps } = step; swaps !== 0; swaps >>= SWAP_BITS) line[--index] = (swaps % 2 ** SWAP_BITS) - 1;
    }
    return toMoves(line);
  }

  /** Puts the board into the kernel. */
  protected load(): Board {
    return this.workspace.load(this.words);
  }

  /** Takes the board back from the kernel, where it has made `swaps`. */
  protected save(swaps: number): void {
    this.words = this.workspace.save();
    if (swaps !== 0) this.trail = { swaps, before: this.trail };
  }
}
