// What a board is worth: for each colour and each 4×4 window at an even row and column, a table entry by its mask.
//
// A swap and the square that it removes lie within 3×3 windows, which together cover 8×8 cells: a patch. One plane of
// a patch fits 64 bits, a byte a row, and a vector carries it twice, so that two colours are gathered at once.
import { at, Board, colors, columnOf, PLANE_BYTES, ROW_BYTES, ROW_STEP, rowOf, size, WINDOWS_OFFSET } from './board';
import { FIRST_WALL, LAST_WALL, NO_WALL, VECTOR_BYTES } from './layout';
import { tableOf } from './tables';

export const PATCH_ROW_STEP = 8;
const WINDOW_ROW_BYTES = 16;

/** For each cell, the top left cell of the patch that holds all windows over the 3×3 cells from there. */
const ORIGINS = memory.data(256);
/** Each window's table, laid out like a board's windows but in 32 bits. */
const WINDOW_TABLES = memory.data(7 * 32, 16);
/** By a patch's column / 2, the factor that moves its eight columns to the high byte of a row. */
const LIFTS = memory.data(5 * 16, 16);
/** Table indices as [window column][pair of colours][colour of the pair][window row, and one unused]. */
const INDICES = memory.data(3 * 3 * 16, 16);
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

export function placeOfWindow(row: i32, column: i32): i32 {
  return wallOfWindow(row) * 3 + wallOfWindow(column);
}

function originOnAxis(line: i32): i32 {
  return 2 * max(0, min((line >> 1) - 1, windowsASide() - 3));
}

export function prepareWindows(): void {
  for (let cell = 0; cell < 256; cell++) {
    store<u8>(ORIGINS + cell, originOnAxis(rowOf(cell)) * ROW_STEP + originOnAxis(columnOf(cell)));
  }
  for (let row = 0; row < windowsASide(); row++) {
    for (let column = 0; column < windowsASide(); column++) {
      store<u32>(WINDOW_TABLES + (row * 8 + column) * 4, tableOf(placeOfWindow(row, column)));
    }
  }
  for (let step = 0; step < 5; step++) v128.store(LIFTS + step * VECTOR_BYTES, i16x8.splat(<i16>(<i32>256 >> (2 * step))));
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
export function readPatch(board: Board, origin: i32, plane: usize): v128 {
  const rows = v128.load(at(board, rowOf(origin) * ROW_BYTES) + plane * PLANE_BYTES);
  const bytes = i16x8.shr_u(i16x8.mul(rows, v128.load(columnOf(origin) << 3, LIFTS)), 8);
  return i8x16.narrow_i16x8_u(bytes, bytes);
}

@inline
function gatherColumn(pair: usize, column: usize, masks: v128): void {
  const halves = v128.and(masks, v128.load(LOW_NIBBLES));
  v128.store(INDICES + (column * 3 + pair) * VECTOR_BYTES, v128.or(halves, i64x2.shr_u(halves, 12)));
}

@inline
function gatherPair(pair: usize, masks: v128): void {
  gatherColumn(pair, 0, masks);
  gatherColumn(pair, 1, i64x2.shr_u(masks, 2));
  gatherColumn(pair, 2, i64x2.shr_u(masks, 4));
}

/** Fills `INDICES` from the three planes of a patch. Plane 0 tells the colours of a pair apart. */
@inline
export function gather(plane0: v128, plane1: v128, plane2: v128): void {
  const member = v128.xor(plane0, v128.load(FIRST_OF_PAIR));
  gatherPair(0, v128.and(member, v128.andnot(plane1, plane2)));
  gatherPair(1, v128.and(member, v128.andnot(plane2, plane1)));
  if (colors > 4) gatherPair(2, v128.and(member, v128.and(plane1, plane2)));
}

@inline
function lookUp(table: usize, row: usize, column: usize, color: usize): i32 {
  return load<i16>(table + ((<usize>load<u16>(INDICES + column * 3 * VECTOR_BYTES + color * 8 + row * 2)) << 1));
}

@inline
function windowWorth(first: usize, row: usize, column: usize, count: i32): i32 {
  const table = load<u32>((first << 1) + (WINDOW_TABLES + row * 32 + column * 4));
  let worth = lookUp(table, row, column, 0) + lookUp(table, row, column, 1);
  worth += lookUp(table, row, column, 2) + lookUp(table, row, column, 3);
  if (count > 4) worth += lookUp(table, row, column, 4);
  if (count > 5) worth += lookUp(table, row, column, 5);
  return worth;
}

/** The worth of the gathered windows of one row. With a board, each is also written to it. */
@inline
function rowWorth(first: usize, row: usize, count: i32, board: Board | null): i32 {
  const left = windowWorth(first, row, 0, count);
  const middle = windowWorth(first, row, 1, count);
  const right = windowWorth(first, row, 2, count);
  if (board !== null) {
    const windows = at(board, first + WINDOWS_OFFSET + row * WINDOW_ROW_BYTES);
    store<i16>(windows, left);
    store<i16>(windows, middle, 2);
    store<i16>(windows, right, 4);
  }
  return left + middle + right;
}

@inline
function patchWorth(first: usize, count: i32, board: Board | null): i32 {
  return rowWorth(first, 0, count, board) + rowWorth(first, 1, count, board) + rowWorth(first, 2, count, board);
}

/** The worth of the gathered patch. Each number of colours gets its own unrolled code. */
@inline
export function gatheredWorth(origin: i32, board: Board | null): i32 {
  const first = firstWindow(origin);
  if (colors === 4) return patchWorth(first, 4, board);
  return colors === 5 ? patchWorth(first, 5, board) : patchWorth(first, 6, board);
}

/** The worth that the board has on record for a patch. */
@inline
export function recordedWorth(board: Board, origin: i32): i32 {
  const windows = at(board, firstWindow(origin));
  const upper = i32x4.add(v128.load16x4_s(windows, WINDOWS_OFFSET), v128.load16x4_s(windows, WINDOWS_OFFSET + WINDOW_ROW_BYTES));
  const columns = i32x4.add(upper, v128.load16x4_s(windows, WINDOWS_OFFSET + 2 * WINDOW_ROW_BYTES));
  return i32x4.extract_lane(columns, 0) + i32x4.extract_lane(columns, 1) + i32x4.extract_lane(columns, 2);
}

/** Brings the worth up to date after changes within the 3×3 cells whose top left is `cell`. */
export function refresh(board: Board, cell: i32): void {
  const origin = originFor(cell);
  const before = recordedWorth(board, origin);
  gather(readPatch(board, origin, 0), readPatch(board, origin, 1), readPatch(board, origin, 2));
  board.worth += gatheredWorth(origin, board) - before;
}

export function refreshAll(board: Board): void {
  for (let row = 0; row < size; row += 4) {
    for (let column = 0; column < size; column += 4) refresh(board, row * ROW_STEP + column);
  }
}

/** The top left of the smallest box around two cells. */
@inline
export function cornerOf(first: i32, second: i32): i32 {
  return min(first & ~15, second & ~15) | min(columnOf(first), columnOf(second));
}
