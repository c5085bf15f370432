// Sorts all squares of a board at once by how near they are to completion. A vector holds eight rows of one colour,
// and a square is the bit of its top left cell.
import { at, Board, colors, FIRST_CODE, PLANE_BYTES, REFILL, size, SQUARE_CELLS } from './board';
import { VECTOR_BYTES } from './layout';

/** Kinds of squares; each includes those before it. */
export const NONE = 0;
/** Exactly those that one swap completes. */
export const READY = 1;
/** Those with three equal tiles, or with two and a neighbour of that colour beside each other cell. */
export const NEAR = 2;

/** The squares chosen last, as a plane. */
export const CHOSEN = memory.data(32, 16);
/** For each colour, which of the next four tiles have it: 1 top left, 2 top right, 4 bottom left, 8 bottom right. */
const REFILL_BY_COLOR = memory.data(8);

/** Call after `readTape`. */
export function prepareProspects(): void {
  for (let color = 0; color < colors; color++) {
    let tiles = -1;
    for (let plane = 0; plane < 3; plane++) {
      tiles &= load<i32>(REFILL + plane * 4) ^ ((((color + FIRST_CODE) >> plane) & 1) - 1);
    }
    store<u8>(REFILL_BY_COLOR + color, (tiles & 0b0011) | ((tiles >> 14) & 0b1100));
  }
}

@inline
function tilesOf(board: Board, half: i32, color: i32): v128 {
  const rows = at(board, half * VECTOR_BYTES);
  const plane1 = v128.load(rows, PLANE_BYTES);
  const plane2 = v128.load(rows, 2 * PLANE_BYTES);
  const pair =
    color < 2 ? v128.andnot(plane1, plane2) : color < 4 ? v128.andnot(plane2, plane1) : v128.and(plane1, plane2);
  return color & 1 ? v128.and(pair, v128.load(rows)) : v128.andnot(pair, v128.load(rows));
}

/** Moves each cell's right neighbour, or its left one, to its place. */
@inline
function right(rows: v128): v128 {
  return i16x8.shr_u(rows, 1);
}

@inline
function left(rows: v128): v128 {
  return i16x8.shl(rows, 1);
}

/** The squares whose refill would complete another square of one colour, given the rows above, within and below. */
@inline
function cascades(refill: i32, above: v128, top: v128, bottom: v128, below: v128): v128 {
  let found = i16x8.splat(0);
  if (refill & 1) found = v128.or(found, v128.and(above, left(v128.and(above, top))));
  if (refill & 2) found = v128.or(found, right(v128.and(above, right(v128.and(above, top)))));
  if (refill & 4) found = v128.or(found, v128.and(below, left(v128.and(below, bottom))));
  if (refill & 8) found = v128.or(found, right(v128.and(below, right(v128.and(below, bottom)))));
  if ((refill & 3) === 3) found = v128.or(found, v128.and(above, right(above)));
  if ((refill & 12) === 12) found = v128.or(found, v128.and(below, right(below)));
  if ((refill & 5) === 5) found = v128.or(found, left(v128.and(top, bottom)));
  if ((refill & 10) === 10) found = v128.or(found, i16x8.shr_u(v128.and(top, bottom), 2));
  return found;
}

/** The squares found in the colours so far: a vector for each kind, and one for those that would start a cascade. */
const SUMS = memory.data(4 * VECTOR_BYTES, 16);
const READY_SUM = SUMS + READY * VECTOR_BYTES;
const NEAR_SUM = SUMS + NEAR * VECTOR_BYTES;
const CASCADE_SUM = NEAR_SUM + VECTOR_BYTES;

@inline
function addTo(sum: usize, color: i32, squares: v128): void {
  v128.store(sum, color === 0 ? squares : v128.or(v128.load(sum), squares));
}

@inline
function scanColor(board: Board, half: i32, color: i32): void {
  const zero = i16x8.splat(0);
  const top = tilesOf(board, half, color);
  const before = half === 0 ? zero : tilesOf(board, 0, color);
  const after = half === 0 ? tilesOf(board, 1, color) : zero;
  const above = i16x8.shuffle(before, top, 7, 8, 9, 10, 11, 12, 13, 14);
  const bottom = i16x8.shuffle(top, after, 1, 2, 3, 4, 5, 6, 7, 8);
  const below = i16x8.shuffle(top, after, 2, 3, 4, 5, 6, 7, 8, 9);
  // A cell is supplied if it has the colour or a neighbour outside the square has.
  const upper = v128.or(top, above);
  const lower = v128.or(bottom, below);
  const leftSupplied = v128.and(v128.or(upper, left(top)), v128.or(lower, left(bottom)));
  const supplied = v128.and(leftSupplied, right(v128.and(v128.or(upper, right(top)), v128.or(lower, right(bottom)))));
  const both = v128.and(top, bottom);
  const either = v128.or(top, bottom);
  const three = v128.or(v128.and(both, right(either)), v128.and(either, right(both)));
  const two = v128.or(v128.and(either, right(either)), v128.or(both, right(both)));
  addTo(READY_SUM, color, v128.and(supplied, three));
  addTo(NEAR_SUM, color, v128.or(v128.and(supplied, two), three));
  addTo(CASCADE_SUM, color, cascades(load<u8>(REFILL_BY_COLOR + color), above, top, bottom, below));
}

@inline
function chooseInHalf(board: Board, half: i32, plain: i32, cascading: i32): v128 {
  scanColor(board, half, 0);
  scanColor(board, half, 1);
  scanColor(board, half, 2);
  scanColor(board, half, 3);
  if (colors > 4) scanColor(board, half, 4);
  if (colors > 5) scanColor(board, half, 5);
  const chosen = v128.or(
    v128.load(plain << 4, SUMS),
    v128.and(v128.load(cascading << 4, SUMS), v128.load(CASCADE_SUM)),
  );
  return v128.and(chosen, v128.load(SQUARE_CELLS + half * VECTOR_BYTES));
}

/** Chooses a settled board's squares of kind `plain`, and those of kind `cascading` whose refill completes another. */
export function chooseSquares(board: Board, plain: i32, cascading: i32): void {
  v128.store(CHOSEN, chooseInHalf(board, 0, plain, cascading));
  if (size > 9) v128.store(CHOSEN + VECTOR_BYTES, chooseInHalf(board, 1, plain, cascading));
}
