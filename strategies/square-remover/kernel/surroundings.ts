// Reads the surroundings of a square from a board, to tell them apart or to find the recipes that fit.
import { at, Board, columnOf, lowBits, PLANE_BYTES, ROW_BYTES, ROW_STEP, rowOf, size } from './board';
import { bitOf, CENTER, FRAME_END, isInner, isSurrounding, MARGIN, rowShift, SIDE, SQUARE } from './frame';
import { CELLS, VECTOR_BYTES } from './layout';
import { FIRST_DOUBLE, RECIPE_COUNT, recipeAt } from './recipes';

/** By a row of the surroundings and one colour's six bits there: the recipes that these allow, a bit for each. */
const ROW_ENTRIES = 1 << SIDE;
const SINGLES = memory.data(SIDE * ROW_ENTRIES * 8, 8);
const DOUBLES = memory.data(SIDE * ROW_ENTRIES * 8, 8);
/** For each square, those of its surroundings that lie on the board, as eight rows. */
const SURROUNDINGS = memory.data(CELLS * VECTOR_BYTES, 16);
/** Likewise the inner ones, as four rows. */
const INNER = memory.data(CELLS * 8, 8);

/** A recipe needs its four tiles, and no others of their colour in the square. */
function allowRecipe(index: i32): void {
  const table = index < FIRST_DOUBLE ? SINGLES : DOUBLES;
  const bit = (<u64>1) << (index < FIRST_DOUBLE ? index : index - FIRST_DOUBLE);
  for (let row = 0; row < SIDE; row++) {
    const needed = <i32>(recipeAt(index).tiles >> rowShift(row)) & lowBits(SIDE);
    const seen = needed | (<i32>(SQUARE >> rowShift(row)) & lowBits(SIDE));
    for (let bits = 0; bits < ROW_ENTRIES; bits++) {
      const entry = table + (row * ROW_ENTRIES + bits) * 8;
      if ((bits & seen) === needed) store<u64>(entry, load<u64>(entry) | bit);
    }
  }
}

function setBit(row: usize, column: i32): void {
  store<u16>(row, <i32>load<u16>(row) | ((<i32>1) << column));
}

function markSurroundings(square: i32): void {
  for (let cell = 0; cell < FRAME_END; cell++) {
    const row = rowOf(square) + rowOf(cell) - MARGIN;
    const column = columnOf(square) + columnOf(cell) - MARGIN;
    if (!isSurrounding(cell) || min(row, column) < 0 || max(row, column) >= size) continue;
    setBit(SURROUNDINGS + square * VECTOR_BYTES + rowOf(cell) * ROW_BYTES, column);
    if (isInner(cell)) setBit(INNER + square * 8 + (rowOf(cell) - 1) * ROW_BYTES, column);
  }
}

export function prepareSurroundings(): void {
  for (let index = 0; index < RECIPE_COUNT; index++) allowRecipe(index);
  for (let square = 0; square < CELLS; square++) markSurroundings(square);
}

/** One plane of a square's surroundings, still rotated by its column. */
@inline
function readSurroundings(board: Board, square: i32, plane: i32): u64 {
  const rows = at(board, (rowOf(square) - MARGIN) * ROW_BYTES);
  const upper = load<u64>(rows + plane * PLANE_BYTES) & load<u64>(square << 4, SURROUNDINGS);
  return upper | ((<u64>(load<u32>(rows + (plane * PLANE_BYTES + 8)) & load<u32>(square << 4, SURROUNDINGS + 8))) << 8);
}

/** One plane of the 4×4 cells around a square, in their own columns. */
@inline
function readInner(board: Board, square: i32, plane: i32, cells: u64): u64 {
  return load<u64>(at(board, (rowOf(square) - 1) * ROW_BYTES) + plane * PLANE_BYTES) & cells;
}

/** The tiles of those cells, as one number. */
@inline
export function innerTiles(board: Board, square: i32): u64 {
  const cells = load<u64>(square << 3, INNER);
  const low = readInner(board, square, 0, cells) | rotl(readInner(board, square, 1, cells), 4);
  return low | rotl(readInner(board, square, 2, cells), 8);
}

@inline
function agreeingWith(bit: i32, plane: u64): u64 {
  return plane ^ (((plane >> bit) & 1) - 1);
}

/** The cells whose tile equals the one at `bit`. */
@inline
function tilesLike(bit: i32, plane0: u64, plane1: u64, plane2: u64): u64 {
  return agreeingWith(bit, plane0) & agreeingWith(bit, plane1) & agreeingWith(bit, plane2);
}

@inline
function hasPair(tiles: u64): bool {
  return popcnt(tiles & SQUARE) >= 2;
}

@inline
function allowedByRow(table: usize, row: i32, bits: u64): u64 {
  return load<u64>(table + row * ROW_ENTRIES * 8 + ((<i32>bits & (ROW_ENTRIES - 1)) << 3));
}

/** The inner cells that agree in one plane with most of the square. */
@inline
function likeMost(board: Board, square: i32, plane: i32, cells: u64): u64 {
  const bits = rotr(readInner(board, square, plane, cells), <u64>(columnOf(square) - MARGIN));
  return bits ^ (<i64>(popcnt(bits & (SQUARE >> ROW_STEP)) - 2) >> 63);
}

/** The recipes before `FIRST_DOUBLE` that fit a square, a bit for each. */
@inline
export function fittingSingles(board: Board, square: i32): u64 {
  const cells = load<u64>(square << 3, INNER);
  const low = likeMost(board, square, 0, cells) & likeMost(board, square, 1, cells);
  const tiles = low & likeMost(board, square, 2, cells);
  const upper = allowedByRow(SINGLES, 1, tiles) & allowedByRow(SINGLES, 2, tiles >> ROW_STEP);
  return upper & allowedByRow(SINGLES, 3, tiles >> (2 * ROW_STEP)) & allowedByRow(SINGLES, 4, tiles >> (3 * ROW_STEP));
}

@inline
function doublesByRow(tiles: u64, row: i32): u64 {
  return allowedByRow(DOUBLES, row, tiles >> rowShift(row));
}

@inline
function doublesOf(tiles: u64): u64 {
  const upper = doublesByRow(tiles, 0) & doublesByRow(tiles, 1) & doublesByRow(tiles, 2);
  return upper & doublesByRow(tiles, 3) & doublesByRow(tiles, 4) & doublesByRow(tiles, 5);
}

/** The doubles that fit a square, a bit for each. */
@inline
export function fittingDoubles(board: Board, square: i32): u64 {
  const turn = <u64>(columnOf(square) - MARGIN);
  const plane0 = rotr(readSurroundings(board, square, 0), turn);
  const plane1 = rotr(readSurroundings(board, square, 1), turn);
  const plane2 = rotr(readSurroundings(board, square, 2), turn);
  // Any pair of equal tiles in the square includes one of its first three.
  const topLeft = tilesLike(CENTER, plane0, plane1, plane2);
  const topRight = tilesLike(CENTER + 1, plane0, plane1, plane2);
  const bottomLeft = tilesLike(CENTER + ROW_STEP, plane0, plane1, plane2);
  const tiles = select(topLeft, select(topRight, bottomLeft, hasPair(topRight)), hasPair(topLeft));
  const others = select(bottomLeft, topRight, (topLeft & bitOf(CENTER + 1)) !== 0) & ~tiles;
  return doublesOf(tiles) | doublesOf(others);
}
