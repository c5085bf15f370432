// Planes that mark equal tiles, from which contacts.ts and prospects.ts judge all squares of a board at once. A vector
// holds half a plane, which is eight rows; `half` is its offset in bytes.
import { at, Board, PLANE_BYTES, REFILL, ROW_BYTES, ROW_STEP, size } from './board';
import { VECTOR_BYTES } from './layout';

/** Marks 0 to 3 are on the tiles that equal that tile of the refill; these on those that equal a neighbour. */
export const EAST = 4;
export const SOUTH = 5;
export const SOUTHEAST = 6;
export const SOUTHWEST = 7;
/** Two cells away. */
export const FAR_EAST = 8;
export const FAR_SOUTH = 9;

/** Each plane lies between empty rows. */
const MARK_BYTES = PLANE_BYTES + VECTOR_BYTES;
const MARKS = memory.data((FAR_SOUTH + 1) * MARK_BYTES + VECTOR_BYTES, 16) + VECTOR_BYTES;
/** Sixteen full rows and two empty ones, which hide what follows a plane in memory. */
const PLANE_ROWS = memory.data<i32>([-1, -1, -1, -1, -1, -1, -1, -1, 0], 16);
/** For each tile of the refill and each plane: all ones where the tile's bit is 0. */
const REFILL_ZEROS = memory.data(4 * 3 * VECTOR_BYTES, 16);

/** Call after `readTape`. */
export function prepareMarks(): void {
  for (let tile = 0; tile < 4; tile++) {
    for (let plane = 0; plane < 3; plane++) {
      const bit = (load<i32>(REFILL + plane * 4) >> ((tile & 1) + (tile >> 1) * ROW_STEP)) & 1;
      v128.store(REFILL_ZEROS + (tile * 3 + plane) * VECTOR_BYTES, i32x4.splat(bit - 1));
    }
  }
}

/** Gives each cell the bit that lies `columns` further right. */
@inline
export function across(rows: v128, columns: i32): v128 {
  return columns > 0 ? i16x8.shr_u(rows, columns) : columns < 0 ? i16x8.shl(rows, -columns) : rows;
}

/** Gives each cell the mark that lies `rows` further down, from -1 to 2, and `columns` further right. */
@inline
export function markAt(mark: i32, half: i32, rows: i32, columns: i32): v128 {
  const address = MARKS + mark * MARK_BYTES + half;
  let marks = v128.load(address);
  if (rows === -1) marks = i16x8.shuffle(v128.load(address - VECTOR_BYTES), marks, 7, 8, 9, 10, 11, 12, 13, 14);
  if (rows === 1) marks = i16x8.shuffle(marks, v128.load(address + VECTOR_BYTES), 1, 2, 3, 4, 5, 6, 7, 8);
  if (rows === 2) marks = i16x8.shuffle(marks, v128.load(address + VECTOR_BYTES), 2, 3, 4, 5, 6, 7, 8, 9);
  return across(marks, columns);
}

@inline
function planeOf(board: Board, plane: i32, offset: i32): v128 {
  return v128.load(at(board, offset) + plane * PLANE_BYTES);
}

@inline
function differing(board: Board, plane: i32, half: i32, rows: i32, columns: i32): v128 {
  return v128.xor(planeOf(board, plane, half), across(planeOf(board, plane, half + rows * ROW_BYTES), columns));
}

@inline
function markNeighbors(mark: i32, board: Board, half: i32, rows: i32, columns: i32): void {
  const low = v128.or(differing(board, 0, half, rows, columns), differing(board, 1, half, rows, columns));
  const unequal = v128.or(low, differing(board, 2, half, rows, columns));
  v128.store(MARKS + mark * MARK_BYTES + half, v128.andnot(v128.load(PLANE_ROWS + half + rows * ROW_BYTES), unequal));
}

@inline
function agreeing(board: Board, plane: i32, half: i32, tile: i32): v128 {
  return v128.xor(planeOf(board, plane, half), v128.load(REFILL_ZEROS + (tile * 3 + plane) * VECTOR_BYTES));
}

@inline
function markRefill(tile: i32, board: Board, half: i32): void {
  const low = v128.and(agreeing(board, 0, half, tile), agreeing(board, 1, half, tile));
  v128.store(MARKS + tile * MARK_BYTES + half, v128.and(low, agreeing(board, 2, half, tile)));
}

@inline
function markHalf(board: Board, half: i32, forDoubles: bool): void {
  markRefill(0, board, half);
  markRefill(1, board, half);
  markRefill(2, board, half);
  markRefill(3, board, half);
  markNeighbors(EAST, board, half, 0, 1);
  markNeighbors(SOUTHEAST, board, half, 1, 1);
  markNeighbors(SOUTHWEST, board, half, 1, -1);
  if (!forDoubles) return;
  markNeighbors(SOUTH, board, half, 1, 0);
  markNeighbors(FAR_EAST, board, half, 0, 2);
  markNeighbors(FAR_SOUTH, board, half, 2, 0);
}

@inline
export function markBoard(board: Board, forDoubles: bool): void {
  markHalf(board, 0, forDoubles);
  if (size > 8) markHalf(board, VECTOR_BYTES, forDoubles);
}
