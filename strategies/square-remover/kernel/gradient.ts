// For training: how the difference in worth between two boards depends on each weight.
import { at, Board, colors, FIRST_CODE, PLANE_BYTES, ROW_BYTES, WINDOWS_OFFSET } from './board';
import { WINDOW_MASKS, PLACES, TABLE_BYTES, TABLE_GRADIENT, TABLES, WEIGHT_COUNT, WEIGHT_GRADIENT } from './layout';
import { ABSENT, pieceMask, PIECES, pieceStart } from './tables';
import { WINDOW_ROW_BYTES, WINDOW_TABLES, windowsASide } from './windows';

/** A window's cells in four rows of a plane that are read as one number. */
const WINDOW_BITS: u64 = 0x000f000f000f000f;
const STARTS = memory.data(PIECES * 4, 4);

/** One plane of a window, in the order of a table's index. */
@inline
function windowPlane(board: Board, plane: usize, row: i32, column: i32): i32 {
  const bits = (load<u64>(at(board, plane * PLANE_BYTES + 2 * row * ROW_BYTES)) >> (2 * column)) & WINDOW_BITS;
  const halves = <i32>(bits | (bits >> 28));
  return (halves & 0xff) | ((halves >> 8) & 0xff00);
}

@inline
function maskOf(plane0: i32, plane1: i32, plane2: i32, code: i32): i32 {
  return (plane0 ^ ((code & 1) - 1)) & (plane1 ^ (((code >> 1) & 1) - 1)) & (plane2 ^ ((code >> 2) - 1));
}

@inline
function add(address: usize, amount: f32): void {
  store<f32>(address, load<f32>(address) + amount);
}

@inline
function addWindow(board: Board, row: i32, column: i32, table: usize, amount: f32): void {
  const plane0 = windowPlane(board, 0, row, column);
  const plane1 = windowPlane(board, 1, row, column);
  const plane2 = windowPlane(board, 2, row, column);
  for (let code = FIRST_CODE; code < FIRST_CODE + colors; code++)
    add(table + (maskOf(plane0, plane1, plane2, code) << 2), amount);
}

/** A bit for each window, by row × 8 + column, that is worth more on one board than on the other. */
@inline
function differingWindows(board: Board, other: Board): u64 {
  let windows: u64 = 0;
  for (let row = 0; row < windowsASide(); row++) {
    const offset = WINDOWS_OFFSET + row * WINDOW_ROW_BYTES;
    windows |= (<u64>i16x8.bitmask(i16x8.ne(v128.load(at(board, offset)), v128.load(at(other, offset))))) << (8 * row);
  }
  return windows;
}

/**
 * Adds `amount` for each table entry that `board` uses, and takes it off for each that `other` uses. Windows of equal
 * worth nearly always hold the same tiles, and are skipped.
 */
export function addDifference(board: Board, other: Board, amount: f32): void {
  for (let windows = differingWindows(board, other); windows !== 0; windows &= windows - 1) {
    const window = <i32>ctz(windows);
    const table = TABLE_GRADIENT + 4 * (load<u32>(window << 2, WINDOW_TABLES) - TABLES);
    addWindow(board, window >> 3, window & 7, table, amount);
    addWindow(other, window >> 3, window & 7, table, -amount);
  }
}

@inline
function addToPiece(piece: i32, index: i32, amount: f32): void {
  const start = load<i32>(STARTS + piece * 4);
  if (start !== ABSENT) add(WEIGHT_GRADIENT + ((start + pieceMask(index, piece)) << 2), amount);
}

@inline
function addToPair(piece: i32, index: i32, amount: f32): void {
  addToPiece(piece, index, amount);
  addToPiece(piece + 1, index, amount);
}

@inline
function moveToPieces(table: usize, index: i32): void {
  const amount = load<f32>(table + (index << 2));
  store<f32>(table + (index << 2), 0);
  // Unrolled, so that each piece's shifts are constants.
  addToPair(0, index, amount);
  addToPair(2, index, amount);
  addToPair(4, index, amount);
  addToPair(6, index, amount);
}

/** Moves what `addDifference` has gathered from the tables' entries to the weights that they are summed from. */
export function collectGradient(): void {
  memory.fill(WEIGHT_GRADIENT, 0, WEIGHT_COUNT * 4);
  for (let place = 0; place < PLACES; place++) {
    for (let piece = 0; piece < PIECES; piece++) store<i32>(STARTS + piece * 4, pieceStart(place, piece));
    const table = TABLE_GRADIENT + 4 * place * TABLE_BYTES;
    for (let first = 0; first < WINDOW_MASKS; first += 4) {
      const used = i32x4.bitmask(f32x4.ne(v128.load(table + (first << 2)), f32x4.splat(0)));
      for (let rest = used; rest !== 0; rest &= rest - 1) moveToPieces(table, first + ctz(rest));
    }
  }
}
