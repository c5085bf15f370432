// For training: how the difference in worth between two boards depends on each weight.
import { at, Board, colors, FIRST_CODE, PLANE_BYTES, ROW_BYTES } from './board';
import { MASKS, PLACES, TABLE_GRADIENT, WEIGHT_COUNT, WEIGHT_GRADIENT } from './layout';
import { ABSENT, pieceMask, PIECES, pieceStart } from './tables';
import { placeOfWindow, windowsASide } from './windows';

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

/** Adds `amount` for each table entry that `board` uses, and takes it off for each that `other` uses. */
export function addDifference(board: Board, other: Board, amount: f32): void {
  for (let row = 0; row < windowsASide(); row++) {
    for (let column = 0; column < windowsASide(); column++) {
      const a0 = windowPlane(board, 0, row, column);
      const a1 = windowPlane(board, 1, row, column);
      const a2 = windowPlane(board, 2, row, column);
      const b0 = windowPlane(other, 0, row, column);
      const b1 = windowPlane(other, 1, row, column);
      const b2 = windowPlane(other, 2, row, column);
      if (((a0 ^ b0) | (a1 ^ b1) | (a2 ^ b2)) === 0) continue;
      const table = TABLE_GRADIENT + placeOfWindow(row, column) * MASKS * 4;
      for (let code = FIRST_CODE; code < FIRST_CODE + colors; code++) {
        add(table + (maskOf(a0, a1, a2, code) << 2), amount);
        add(table + (maskOf(b0, b1, b2, code) << 2), -amount);
      }
    }
  }
}

@inline
function addToPiece(piece: i32, index: i32, amount: f32): void {
  const start = load<i32>(STARTS + piece * 4);
  if (start !== ABSENT) add(WEIGHT_GRADIENT + ((start + pieceMask(index, piece)) << 2), amount);
}

/** Moves what `addDifference` has gathered from the tables' entries to the weights that they are summed from. */
export function collectGradient(): void {
  memory.fill(WEIGHT_GRADIENT, 0, WEIGHT_COUNT * 4);
  for (let place = 0; place < PLACES; place++) {
    for (let piece = 0; piece < PIECES; piece++) store<i32>(STARTS + piece * 4, pieceStart(place, piece));
    const table = TABLE_GRADIENT + place * MASKS * 4;
    for (let index = 0; index < MASKS; index++) {
      const amount = load<f32>(table + (index << 2));
      if (amount === 0) continue;
      store<f32>(table + (index << 2), 0);
      for (let piece = 0; piece < PIECES; piece++) addToPiece(piece, index, amount);
    }
  }
}
