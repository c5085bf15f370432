// Reads the surroundings of a square from a board, to hash them or to find the recipes that fit.
import { at, Board, colors, columnOf, lowBits, PLANE_BYTES, ROW_BYTES, ROW_STEP, rowOf, size } from './board';
import { bitOf, CENTER, FRAME_END, isInner, isSurrounding, MARGIN, rowShift, SIDE, SQUARE } from './frame';
import { addLanes, hashRows } from './hash';
import { CELLS, VECTOR_BYTES } from './layout';
import { FIRST_DOUBLE, RECIPE_COUNT, recipeAt } from './recipes';

/** By a row of the surroundings and one colour's six bits there: the singles and the doubles that these allow. */
const ALLOWED = memory.data(SIDE * 64 * VECTOR_BYTES, 16);
/** For each square, those of its surroundings that lie on the board, as eight rows. */
const SURROUNDINGS = memory.data(CELLS * VECTOR_BYTES, 16);
/**
 * Likewise, those that are hashed. With four colours doubles seldom matter, and the inner cells alone let more boards
 * share a plan.
 */
const HASHED = memory.data(CELLS * VECTOR_BYTES, 16);

/** A recipe needs its four tiles, and no others of their colour in the square. */
function allowRecipe(index: i32): void {
  const word = ALLOWED + (index < FIRST_DOUBLE ? 0 : 8);
  const bit = (<u64>1) << (index < FIRST_DOUBLE ? index : index - FIRST_DOUBLE);
  for (let row = 0; row < SIDE; row++) {
    const needed = <i32>(recipeAt(index).tiles >> rowShift(row)) & lowBits(SIDE);
    const seen = needed | (<i32>(SQUARE >> rowShift(row)) & lowBits(SIDE));
    for (let bits = 0; bits < 64; bits++) {
      const entry = word + (row * 64 + bits) * VECTOR_BYTES;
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
    const offset = square * VECTOR_BYTES + rowOf(cell) * ROW_BYTES;
    setBit(SURROUNDINGS + offset, column);
    if (colors > 4 || isInner(cell)) setBit(HASHED + offset, column);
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

/** A 32-bit hash, in the first lane. */
@inline
export function hashSurroundings(board: Board, square: i32): v128 {
  const rows = at(board, (rowOf(square) - MARGIN) * ROW_BYTES);
  const cells = v128.load(square << 4, HASHED);
  const plane0 = v128.and(v128.load(rows), cells);
  const plane1 = v128.and(v128.load(rows, PLANE_BYTES), cells);
  return addLanes(hashRows(plane0, plane1, v128.and(v128.load(rows, 2 * PLANE_BYTES), cells), 0));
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
function allowedByRow(tiles: u64, row: i32): v128 {
  return v128.load(ALLOWED + row * 64 * VECTOR_BYTES + ((<i32>(tiles >> rowShift(row)) & 63) << 4));
}

@inline
function allowedBy(tiles: u64): v128 {
  const upper = v128.and(v128.and(allowedByRow(tiles, 0), allowedByRow(tiles, 1)), allowedByRow(tiles, 2));
  return v128.and(upper, v128.and(v128.and(allowedByRow(tiles, 3), allowedByRow(tiles, 4)), allowedByRow(tiles, 5)));
}

/** The recipes that fit a square, a bit for each: those before `FIRST_DOUBLE` in lane 0, and the others in lane 1. */
@inline
export function fittingRecipes(board: Board, square: i32): v128 {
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
  return hasPair(others) ? v128.or(allowedBy(tiles), allowedBy(others)) : allowedBy(tiles);
}
