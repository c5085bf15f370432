// What a board is worth: for each colour and each 4×4 window at an even row and column, a table entry by its mask.
//
// A swap and the square that it removes touch two or three windows along each axis: a patch. It lies within 8×8 cells,
// so one plane of it fits 64 bits, a byte a row, and a vector holds the masks of two colours. Gathering turns a mask
// into the table indices of 3×3 windows:
//
//   mask          row 1 row 0 | row 3 row 2 | row 5 row 4 | row 7 row 6      four 16-bit lanes
//   & nibbles       . 1   . 0 |   . 3   . 2 |   . 5   . 4 |   . 7   . 6      one column of windows
//   | itself ≫ 12   3 1   2 0 |   5 3   4 2 |   7 5   6 4 |    unused        an index for each of its three windows
import { at, Board, colors, columnOf, PLANE_BYTES, ROW_BYTES, ROW_STEP, rowOf, size, WINDOWS_OFFSET } from './board';
import { CELLS, FIRST_WALL, LAST_WALL, NO_WALL, VECTOR_BYTES } from './layout';
import { ENTRY_SHIFT, floorOf, tableOf } from './tables';

export const PATCH_ROW_STEP = 8;
export const WINDOW_ROW_BYTES = 16;
const MAX_WINDOWS_A_SIDE = 7;
const TABLE_ROW_BYTES = 2 * WINDOW_ROW_BYTES;

/** A patch is its top left cell, at an even row and column, plus these bits for a third row or column of windows. */
export const TALL = ROW_STEP;
export const WIDE = 1;

/** For each cell, the top left cells of the first and the last window that a patch over it must have. */
const FIRST_WINDOWS = memory.data(CELLS);
const LAST_WINDOWS = memory.data(CELLS);
/** Each window's table, laid out like a board's windows but in 32 bits. */
export const WINDOW_TABLES = memory.data(MAX_WINDOWS_A_SIDE * TABLE_ROW_BYTES, 16);
/** By a patch's column within a byte, halved: the factor that moves eight columns from there to the high byte. */
const LIFTS = memory.data(4 * VECTOR_BYTES, 16);
/** A patch's table indices, 16 bits each: [window column][colour][window row, and one unused]. */
const COLOR_BYTES = 8;
const COLUMN_BYTES = 6 * COLOR_BYTES;
export const INDICES_BYTES = 3 * COLUMN_BYTES;
const INDICES = memory.data(INDICES_BYTES, 16);
/** Constants that are faster to load than to build. */
const LOW_NIBBLES = memory.data<u64>([0x0f0f0f0f0f0f0f0f, 0x0f0f0f0f0f0f0f0f], 16);
const FIRST_OF_PAIR = memory.data<i64>([-1, 0], 16);

/** Windows along a side. On a board of odd size the last ones reach over the edge. */
@inline
export function windowsASide(): i32 {
  return (size - 1) >> 1;
}

function wallOfWindow(window: i32): i32 {
  return window === 0 ? FIRST_WALL : window === windowsASide() - 1 ? LAST_WALL : NO_WALL;
}

function placeOfWindow(row: i32, column: i32): i32 {
  return wallOfWindow(row) * 3 + wallOfWindow(column);
}

/** The top left cell of a window, kept within the board and `spare` windows from its far walls. */
function windowCell(row: i32, column: i32, spare: i32): i32 {
  const last = windowsASide() - 1 - spare;
  return 2 * (max(0, min(row, last)) * ROW_STEP + max(0, min(column, last)));
}

export function prepareWindows(): void {
  for (let cell = 0; cell < CELLS; cell++) {
    store<u8>(FIRST_WINDOWS + cell, windowCell((rowOf(cell) >> 1) - 1, (columnOf(cell) >> 1) - 1, 1));
    store<u8>(LAST_WINDOWS + cell, windowCell(rowOf(cell) >> 1, columnOf(cell) >> 1, 0));
  }
  for (let row = 0; row < windowsASide(); row++) {
    for (let column = 0; column < windowsASide(); column++) {
      store<u32>(WINDOW_TABLES + row * TABLE_ROW_BYTES + column * 4, tableOf(placeOfWindow(row, column)));
    }
  }
  for (let step = 0; step < 4; step++) {
    v128.store(LIFTS + step * VECTOR_BYTES, i16x8.splat(<i16>((<i32>1) << (8 - 2 * step))));
  }
}

/** The patch over a box of cells. Of four windows in a line, which only two swaps can touch, it leaves out the last. */
@inline
export function patchOver(topLeft: i32, bottomRight: i32): i32 {
  const first = <i32>load<u8>(topLeft, FIRST_WINDOWS);
  return first | (((<i32>load<u8>(bottomRight, LAST_WINDOWS) - first) >> 2) & (TALL | WIDE));
}

@inline
export function originOf(patch: i32): i32 {
  return patch & ~(TALL | WIDE);
}

@inline
function patchRows(board: Board, patch: i32, plane: i32): v128 {
  // A patch in the right half of the board is read from the second byte of its rows.
  const rows = v128.load(at(board, originOf(patch) >> 3) + plane * PLANE_BYTES);
  return i16x8.shr_u(i16x8.mul(rows, v128.load((patch & 6) << 3, LIFTS)), 8);
}

/** Two planes of a patch. */
@inline
export function readPatch(board: Board, patch: i32, first: i32, second: i32): v128 {
  const rows = patchRows(board, patch, first);
  return i8x16.narrow_i16x8_u(rows, first === second ? rows : patchRows(board, patch, second));
}

@inline
function gatherPair(indices: usize, masks: v128, lowNibbles: v128): void {
  const left = v128.and(masks, lowNibbles);
  const middle = v128.and(i64x2.shr_u(masks, 2), lowNibbles);
  const right = v128.and(i64x2.shr_u(masks, 4), lowNibbles);
  v128.store(indices, v128.or(left, i64x2.shr_u(left, 12)));
  v128.store(indices, v128.or(middle, i64x2.shr_u(middle, 12)), COLUMN_BYTES);
  v128.store(indices, v128.or(right, i64x2.shr_u(right, 12)), 2 * COLUMN_BYTES);
}

/** Writes a patch's indices. `low` is its plane 0 twice, which tells a pair's colours apart; `high` is the others. */
@inline
export function gather(indices: usize, low: v128, high: v128): void {
  const lowNibbles = v128.load(LOW_NIBBLES);
  const member = v128.xor(low, v128.load(FIRST_OF_PAIR));
  const plane1 = i32x4.shuffle(high, high, 0, 1, 0, 1);
  const plane2 = i32x4.shuffle(high, high, 2, 3, 2, 3);
  gatherPair(indices, v128.and(member, v128.andnot(plane1, plane2)), lowNibbles);
  gatherPair(indices + VECTOR_BYTES, v128.and(member, v128.andnot(plane2, plane1)), lowNibbles);
  if (colors > 4) gatherPair(indices + 2 * VECTOR_BYTES, v128.and(member, v128.and(plane1, plane2)), lowNibbles);
}

@inline
function lookUp(table: usize, indices: usize, first: i32, color: i32): i32 {
  return load<u8>(table + <usize>load<u16>(indices + (first + color * COLOR_BYTES)));
}

/** How much more a window is worth than the board has on record, in the unit of the tables. */
@inline
function windowGain(
  indices: usize,
  tables: usize,
  windows: usize,
  row: i32,
  column: i32,
  colorCount: i32,
  record: bool,
): i32 {
  const table = load<u32>(tables + (row * TABLE_ROW_BYTES + column * 4));
  const first = column * COLUMN_BYTES + row * 2;
  let worth = lookUp(table, indices, first, 0) + lookUp(table, indices, first, 1);
  worth += lookUp(table, indices, first, 2) + lookUp(table, indices, first, 3);
  if (colorCount > 4) {
    worth += lookUp(table, indices, first, 4);
    if (colorCount > 5) worth += lookUp(table, indices, first, 5);
  }
  const window = windows + (row * WINDOW_ROW_BYTES + column * 2);
  const before = <i32>load<i16>(window);
  if (record) store<i16>(window, worth);
  return worth - before;
}

/** How much more a gathered patch is worth than the board has on record; `record` writes each window's worth. */
@inline
export function patchGain(indices: usize, board: Board, patch: i32, colorCount: i32, record: bool): i32 {
  const offset = (rowOf(originOf(patch)) << 3) + columnOf(originOf(patch));
  const tables = WINDOW_TABLES + (offset << 1);
  const windows = at(board, WINDOWS_OFFSET + offset);
  let gain = windowGain(indices, tables, windows, 0, 0, colorCount, record);
  gain += windowGain(indices, tables, windows, 0, 1, colorCount, record);
  gain += windowGain(indices, tables, windows, 1, 0, colorCount, record);
  gain += windowGain(indices, tables, windows, 1, 1, colorCount, record);
  if (patch & WIDE) {
    gain += windowGain(indices, tables, windows, 0, 2, colorCount, record);
    gain += windowGain(indices, tables, windows, 1, 2, colorCount, record);
  }
  if (patch & TALL) {
    gain += windowGain(indices, tables, windows, 2, 0, colorCount, record);
    gain += windowGain(indices, tables, windows, 2, 1, colorCount, record);
    if (patch & WIDE) gain += windowGain(indices, tables, windows, 2, 2, colorCount, record);
  }
  return gain << ENTRY_SHIFT;
}

/** Brings the worth up to date after changes within a box of at most 3×3 cells. */
export function refresh(board: Board, topLeft: i32, bottomRight: i32): void {
  const patch = patchOver(topLeft, bottomRight);
  gather(INDICES, readPatch(board, patch, 0, 0), readPatch(board, patch, 1, 2));
  board.worth += patchGain(INDICES, board, patch, colors, true);
}

/** Counts a board's worth from nothing. */
export function refreshAll(board: Board): void {
  board.worth = 0;
  for (let row = 0; row < windowsASide(); row++) {
    v128.store(at(board, WINDOWS_OFFSET + row * WINDOW_ROW_BYTES), i32x4.splat(0));
    for (let column = 0; column < windowsASide(); column++) board.worth += colors * floorOf(placeOfWindow(row, column));
  }
  for (let row = 0; row < size; row += 4) {
    for (let cell = row * ROW_STEP; cell < row * ROW_STEP + size; cell += 4) refresh(board, cell, cell);
  }
}
