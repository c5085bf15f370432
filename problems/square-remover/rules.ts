// The rules, written plainly. The judge and the replay page run them; strategies have a fast twin in their kernel.

export const MIN_N = 8;
export const MAX_N = 16;
export const MIN_COLORS = 4;
export const MAX_COLORS = 6;
export const MOVE_COUNT = 10_000;
export const TAPE_MULTIPLIER = 48_271;
export const TAPE_MODULUS = 2_147_483_647;

export interface Puzzle {
  colors: number;
  n: number;
  /** Rows of digits, as in the contest. */
  board: readonly string[];
  startSeed: number;
}

/** The contest's 30,000 integers: the row, column and direction of each move. */
export type Moves = ArrayLike<number>;

export interface Cell {
  row: number;
  column: number;
}

/** Swaps a tile with its neighbour in `direction`, an index into `DIRECTIONS`. */
export interface Swap extends Cell {
  direction: number;
}

export const DIRECTIONS = [
  { name: 'up', rows: -1, columns: 0 },
  { name: 'right', rows: 0, columns: 1 },
  { name: 'down', rows: 1, columns: 0 },
  { name: 'left', rows: 0, columns: -1 },
] as const;

/** A square that left the board: its top left cell, and the colour that it had. */
export interface Removal extends Cell {
  color: number;
}

/** The other cell of a swap, which may lie off the board. */
export function partner({ row, column, direction }: Swap): Cell {
  return { row: row + DIRECTIONS[direction].rows, column: column + DIRECTIONS[direction].columns };
}

const ALL_ROWS = -1;

/** A game that advances one swap or one square at a time. A new one has not settled yet. */
export class Game {
  readonly puzzle: Puzzle;
  /** Colours, row by row. */
  readonly tiles: Uint8Array;
  score = 0;
  /** The tape's number for the next tile. */
  private tape: number;
  /** Bit r is clear once row r is known to be the top of no square, which spares most of each search. */
  private openRows = ALL_ROWS;

  constructor(puzzle: Puzzle) {
    this.puzzle = puzzle;
    this.tiles = Uint8Array.from(puzzle.board.join(''), Number);
    this.tape = puzzle.startSeed;
  }

  copy(): Game {
    const twin = new Game(this.puzzle);
    twin.tiles.set(this.tiles);
    twin.score = this.score;
    twin.tape = this.tape;
    return twin;
  }

  /** The colours of the next `count` tiles on the tape. */
  upcoming(count: number): number[] {
    const twin = this.copy();
    return Array.from({ length: count }, () => twin.draw());
  }

  /** Swaps two tiles of the board, without settling. */
  swap(move: Swap): void {
    const { n } = this.puzzle;
    const other = partner(move);
    const [from, to] = [move.row * n + move.column, other.row * n + other.column];
    const moved = this.tiles[from];
    this.tiles[from] = this.tiles[to];
    this.tiles[to] = moved;
    this.reopen(move.row);
    this.reopen(other.row);
  }

  /** Scores and refills the topmost, then leftmost, square of one colour. Undefined once the board has settled. */
  removeSquare(): Removal | undefined {
    const { tiles } = this;
    const { n } = this.puzzle;
    for (let row = 0; row < n - 1; row++) {
      if ((this.openRows & (1 << row)) === 0) continue;
      for (let column = 0; column < n - 1; column++) {
        const at = row * n + column;
        const color = tiles[at];
        if (tiles[at + 1] !== color || tiles[at + n] !== color || tiles[at + n + 1] !== color) continue;
        for (const cell of [at, at + 1, at + n, at + n + 1]) tiles[cell] = this.draw();
        this.reopen(row);
        this.reopen(row + 1);
        this.score++;
        return { row, column, color };
      }
      this.openRows &= ~(1 << row);
    }
    return undefined;
  }

  /** Removes squares until none is left, and lists them in order. */
  settle(): Removal[] {
    const removals: Removal[] = [];
    for (let next = this.removeSquare(); next !== undefined; next = this.removeSquare()) removals.push(next);
    return removals;
  }

  /** A changed tile lies in squares whose top is its own row, or the one above. */
  private reopen(row: number): void {
    this.openRows |= (0b11 << row) >> 1;
  }

  private draw(): number {
    const color = this.tape % this.puzzle.colors;
    const product = this.tape * TAPE_MULTIPLIER;
    // The remainder; `%` is several times slower on numbers past 32 bits.
    this.tape = (product - Math.floor(product / TAPE_MODULUS) * TAPE_MODULUS) | 0;
    return color;
  }
}
