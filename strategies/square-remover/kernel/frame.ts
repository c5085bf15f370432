// A square's surroundings are the cells within two steps of it. One plane of them fits 64 bits: rows 0 to 3 lie 16 bits
// apart as on a board, and rows 4 and 5 lie in the gaps, 8 bits after rows 0 and 1.
//
//   row 0   . . o o . .
//       1   . o o o o .
//       2   o o X X o o
//       3   o o X X o o
//       4   . o o o o .
//       5   . . o o . .
import { columnOf, ROW_STEP, rowOf } from './board';

export const MARGIN = 2;
export const SIDE = 2 + 2 * MARGIN;
/** Cells of the frame are numbered like those of a board, so they all lie below this. */
export const FRAME_END = SIDE * ROW_STEP;
/** The square's top left, as a cell and as a bit. */
export const CENTER = MARGIN * ROW_STEP + MARGIN;
export const SQUARE: u64 = (<u64>0x00030003) << CENTER;

@inline
export function rowShift(row: i32): i32 {
  return row < 4 ? row * ROW_STEP : (row - 4) * ROW_STEP + 8;
}

@inline
export function bitOf(cell: i32): u64 {
  return (<u64>1) << (rowShift(rowOf(cell)) + columnOf(cell));
}

function stepsFromSquare(line: i32): i32 {
  return max(0, max(MARGIN - line, line - MARGIN - 1));
}

export function isSurrounding(cell: i32): bool {
  return stepsFromSquare(rowOf(cell)) + stepsFromSquare(columnOf(cell)) <= MARGIN;
}

/** Whether a cell lies within the 4×4 block around the square. */
export function isInner(cell: i32): bool {
  return max(stepsFromSquare(rowOf(cell)), stepsFromSquare(columnOf(cell))) < MARGIN;
}
