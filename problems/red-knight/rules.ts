export interface Square {
  row: number;
  column: number;
}

export interface Query {
  n: number;
  start: Square;
  end: Square;
}

/** The piece's moves, in the order that breaks ties between shortest paths. */
export const KNIGHT_MOVES = [
  { name: 'UL', rows: -2, columns: -1 },
  { name: 'UR', rows: -2, columns: 1 },
  { name: 'R', rows: 0, columns: 2 },
  { name: 'LR', rows: 2, columns: 1 },
  { name: 'LL', rows: 2, columns: -1 },
  { name: 'L', rows: 0, columns: -2 },
] as const;

export type KnightMove = (typeof KNIGHT_MOVES)[number];

/** The moves of a path, or null where there is none. */
export type Path = readonly KnightMove[] | null;

/** Where a move lands, or undefined off the board. */
export function step(n: number, from: Square, move: KnightMove): Square | undefined {
  const row = from.row + move.rows;
  const column = from.column + move.columns;
  return row >= 0 && row < n && column >= 0 && column < n ? { row, column } : undefined;
}

/**
 * The fewest moves between two squares; Infinity where no path exists. Each vertical move covers two rows and one
 * column, and sideways moves cover the remaining columns in twos. Walls never lengthen a path: on a board of 5 or more,
 * a zigzag can always lean away from them.
 */
export function distance(from: Square, to: Square): number {
  const vertical = Math.abs(to.row - from.row) / 2;
  const columns = Math.abs(to.column - from.column);
  if (!Number.isInteger(vertical) || (vertical + columns) % 2 !== 0) return Number.POSITIVE_INFINITY;
  return vertical + Math.max(0, columns - vertical) / 2;
}

/** The first move, in the order of ties, that starts a shortest path by the given measure of what is left. */
export function firstShortestMove(n: number, from: Square, movesLeft: (square: Square) => number): KnightMove {
  const wanted = movesLeft(from) - 1;
  for (const move of KNIGHT_MOVES) {
    const to = step(n, from, move);
    if (to !== undefined && movesLeft(to) === wanted) return move;
  }
  throw new Error(`no move leads on from row ${from.row}, column ${from.column}`);
}

/** The one right answer, given the fewest moves from each square to the end. */
export function shortestPath({ n, start }: Query, movesLeft: (square: Square) => number): Path {
  const length = movesLeft(start);
  if (length === Number.POSITIVE_INFINITY) return null;
  const path: KnightMove[] = [];
  let square = start;
  while (path.length < length) {
    const move = firstShortestMove(n, square, movesLeft);
    path.push(move);
    square = { row: square.row + move.rows, column: square.column + move.columns };
  }
  return path;
}
