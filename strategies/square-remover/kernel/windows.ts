// What a board is worth: for each colour and each 4×4 window at an even row and column, a table entry by its mask.
//
// A swap and the square that it removes lie within 3×3 windows, which together cover 8×8 cells: a patch. One plane of
// a patch fits 64 bits, a byte a row, so a vector holds the masks of two colours. Gathering turns a mask into the
// table indices of the nine windows:
//
//   mask          row 1 row 0 | row 3 row 2 | row 5 row 4 | row 7 row 6      four 16-bit lanes
//   & nibbles       . 1   . 0 |   . 3   . 2 |   . 5   . 4 |   . 7   . 6      one column of windows
//   | itself ≫ 12   3 1   2 0 |   5 3   4 2 |   7 5   6 4 |    unused        an index for each of its three windows
import { at, Board, colors, columnOf, PLANE_BYTES, ROW_BYTES, ROW_STEP, rowOf, size, WINDOWS_OFFSET } from './board';
import { CELLS, FIRST_WALL, LAST_WALL, NO_WALL, VECTOR_BYTES } from './layout';
import { tableOf } from './tables';

export const PATCH_ROW_STEP = 8;
export const WINDOW_ROW_BYTES = 16;
const MOST_WINDOWS_A_SIDE = 7;
const TABLE_ROW_BYTES = 2 * WINDOW_ROW_BYTES;
const PATCH_COLUMNS = MOST_WINDOWS_A_SIDE - 2;

/** For each cell, the top left cell of the patch that holds all windows over the 3×3 cells from there. */
const ORIGINS = memory.data(CELLS);
/** Each window's table, laid out like a board's windows but in 32 bits. */
export const WINDOW_TABLES = memory.data(MOST_WINDOWS_A_SIDE * TABLE_ROW_BYTES, 16);
/** By a patch's column / 2, the factor that moves its eight columns to the high byte of a row. */
const LIFTS = memory.data(PATCH_COLUMNS * VECTOR_BYTES, 16);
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

function originOnAxis(line: i32): i32 {
  return 2 * max(0, min((line >> 1) - 1, windowsASide() - 3));
}

export function prepareWindows(): void {
  for (let cell = 0; cell < CELLS; cell++) {
    store<u8>(ORIGINS + cell, originOnAxis(rowOf(cell)) * ROW_STEP + originOnAxis(columnOf(cell)));
  }
  for (let row = 0; row < windowsASide(); row++) {
    for (let column = 0; column < windowsASide(); column++) {
      store<u32>(WINDOW_TABLES + row * TABLE_ROW_BYTES + column * 4, tableOf(placeOfWindow(row, column)));
    }
  }
  for (let step = 0; step < PATCH_COLUMNS; step++) {
    v128.store(LIFTS + step * VECTOR_BYTES, i16x8.splat(<i16>((<i32>1) << (8 - 2 * step))));
  }
}

@inline
export function originFor(cell: i32): i32 {
  return load<u8>(cell, ORIGINS);
}

/** Where a patch's first window lies among a board's windows, in bytes. */
@inline
function firstWindow(origin: i32): usize {
  return (rowOf(origin) << 3) + columnOf(origin);
}

@inline
function patchRows(board: Board, origin: i32, plane: i32): v128 {
  const rows = v128.load(at(board, rowOf(origin) * ROW_BYTES) + plane * PLANE_BYTES);
  return i16x8.shr_u(i16x8.mul(rows, v128.load(columnOf(origin) << 3, LIFTS)), 8);
}

/** Two planes of a patch. */
@inline
export function readPatch(board: Board, origin: i32, first: i32, second: i32): v128 {
  const rows = patchRows(board, origin, first);
  return i8x16.narrow_i16x8_u(rows, first === second ? rows : patchRows(board, origin, second));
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
  return load<i16>(table + ((<usize>load<u16>(indices + (first + color * COLOR_BYTES))) << 1));
}

@inline
function windowWorth(indices: usize, tables: usize, row: i32, column: i32, colorCount: i32, record: bool): i32 {
  const table = load<u32>(tables + (row * TABLE_ROW_BYTES + column * 4));
  const first = column * COLUMN_BYTES + row * 2;
  let worth = lookUp(table, indices, first, 0) + lookUp(table, indices, first, 1);
  worth += lookUp(table, indices, first, 2) + lookUp(table, indices, first, 3);
  if (colorCount > 4) worth += lookUp(table, indices, first, 4);
  if (colorCount > 5) worth += lookUp(table, indices, first, 5);
  // A board records 16 bits of it, which only absurd weights exceed.
  return record ? <i32>(<i16>worth) : worth;
}

@inline
function rowWorth(indices: usize, tables: usize, row: i32, colorCount: i32, windows: usize, record: bool): i32 {
  const left = windowWorth(indices, tables, row, 0, colorCount, record);
  const middle = windowWorth(indices, tables, row, 1, colorCount, record);
  const right = windowWorth(indices, tables, row, 2, colorCount, record);
  if (record) {
    store<i16>(windows + (WINDOWS_OFFSET + row * WINDOW_ROW_BYTES), left);
    store<i16>(windows + (WINDOWS_OFFSET + row * WINDOW_ROW_BYTES), middle, 2);
    store<i16>(windows + (WINDOWS_OFFSET + row * WINDOW_ROW_BYTES), right, 4);
  }
  return left + middle + right;
}

/** The worth of a gathered patch; `record` writes each window's to the board. A constant `colorCount` unrolls it. */
@inline
export function gatheredWorth(indices: usize, board: Board, origin: i32, colorCount: i32, record: bool): i32 {
  const tables = WINDOW_TABLES + (firstWindow(origin) << 1);
  const windows = at(board, firstWindow(origin));
  const upper =
    rowWorth(indices, tables, 0, colorCount, windows, record) +
    rowWorth(indices, tables, 1, colorCount, windows, record);
  return upper + rowWorth(indices, tables, 2, colorCount, windows, record);
}

/** The worth that the board has on record for a patch. */
@inline
export function recordedWorth(board: Board, origin: i32): i32 {
  const windows = at(board, firstWindow(origin));
  const upper = i32x4.add(
    v128.load16x4_s(windows, WINDOWS_OFFSET),
    v128.load16x4_s(windows, WINDOWS_OFFSET + WINDOW_ROW_BYTES),
  );
  const columns = i32x4.add(upper, v128.load16x4_s(windows, WINDOWS_OFFSET + 2 * WINDOW_ROW_BYTES));
  return i32x4.extract_lane(columns, 0) + i32x4.extract_lane(columns, 1) + i32x4.extract_lane(columns, 2);
}

/** Brings the worth up to date after changes within the 3×3 cells whose top left is `cell`. */
export function refresh(board: Board, cell: i32): void {
  const origin = originFor(cell);
  const before = recordedWorth(board, origin);
  gather(INDICES, readPatch(board, origin, 0, 0), readPatch(board, origin, 1, 2));
  board.worth += gatheredWorth(INDICES, board, origin, colors, true) - before;
}

export function refreshAll(board: Board): void {
  for (let row = 0; row < size; row += 4) {
    for (let column = 0; column < size; column += 4) refresh(board, row * ROW_STEP + column);
  }
}
