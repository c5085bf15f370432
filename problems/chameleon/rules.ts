export const WHITE = 0;
export const BLACK = 1;
export const MIN_N = 5;
export const MAX_N = 100;
export const MAX_ACTIONS = 5_000_000;

/** Colours of an n×n field, row by row: cell `row * n + column` is `WHITE` or `BLACK`. */
export interface Field {
  n: number;
  cells: Uint8Array;
}

/** A case: the field to draw. */
export interface Picture extends Field {
  /** The contest's test number, which decides how points are given. */
  test: number;
  /** The generator's family, or `file`. */
  family: string;
  /** The share of black cells that the generator aimed at, or else the measured one. */
  density: number;
}

/** The letters that only move the cursor, and those that also paint, by direction: left, up, right, down. */
export const WALKS = 'lurd';
export const PAINTS = 'LURD';
export const OFF_FIELD = -1;

/** The cell next to `cell` in a direction (an index into `WALKS`), or `OFF_FIELD`. */
export function neighbour(n: number, cell: number, direction: number): number {
  switch (direction) {
    case 0:
      return cell % n === 0 ? OFF_FIELD : cell - 1;
    case 1:
      return cell < n ? OFF_FIELD : cell - n;
    case 2:
      return cell % n === n - 1 ? OFF_FIELD : cell + 1;
    default:
      return cell + n >= n * n ? OFF_FIELD : cell + n;
  }
}

/** `neighbour` for every cell and direction, at index `4 * cell + direction`. */
export function neighbourTable(n: number): Int32Array {
  const table = new Int32Array(4 * n * n);
  for (let i = 0; i < table.length; i++) table[i] = neighbour(n, i >> 2, i & 3);
  return table;
}

/** All but the two checkerboards can be drawn: the last action that changes a cell leaves two equal neighbours. */
export function isDrawable({ n, cells }: Field): boolean {
  return cells.some((colour, cell) => colour !== (cells[0] ^ ((Math.floor(cell / n) + (cell % n)) & 1)));
}

/** The field while it is being drawn, one action at a time. */
export class Canvas implements Field {
  readonly n: number;
  readonly cells: Uint8Array;
  /** The cursor's cell. The cursor has that cell's colour. */
  cursor = 0;

  constructor(n: number) {
    this.n = n;
    this.cells = new Uint8Array(n * n);
    this.cells[0] = BLACK;
  }

  /** Plays one letter. An illegal one changes nothing, and the rule that it breaks is returned. */
  act(letter: string): string | undefined {
    const paint = PAINTS.indexOf(letter);
    const direction = paint >= 0 ? paint : WALKS.indexOf(letter);
    if (direction < 0) return 'is not one of l, u, r, d, L, U, R, D';
    const to = neighbour(this.n, this.cursor, direction);
    if (to === OFF_FIELD) return `leaves the field from ${placeOf(this.n, this.cursor)}`;
    if (paint >= 0) this.cells[to] = this.cells[this.cursor];
    this.cursor = to;
    return undefined;
  }
}

/** A cell in words, counted from 1. */
export function placeOf(n: number, cell: number): string {
  return `row ${Math.floor(cell / n) + 1}, column ${(cell % n) + 1}`;
}
