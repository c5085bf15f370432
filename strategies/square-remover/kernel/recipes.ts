// Recipes: the 73 ways to complete a square with up to two swaps, found by taking a full square apart.
//
// A square's surroundings are the cells within two steps of it. One plane of them fits 64 bits: rows 0 to 3 lie 16 bits
// apart as on a board, and rows 4 and 5 lie in the gaps, 8 bits after rows 0 and 1.
//
//   row 0   . . o o . .
//       1   . o o o o .
//       2   o o X X o o
//       3   o o X X o o
//       4   . o o o o .
//       5   . . o o . .
import { at, Board, columnOf, lowBits, PLANE_BYTES, ROW_BYTES, ROW_STEP, rowOf, size } from './board';
import { finishHash, hashRows } from './hash';
import { VECTOR_BYTES } from './layout';
import { PATCH_ROW_STEP } from './windows';

const MARGIN = 2;
const SIDE = 2 + 2 * MARGIN;
/** The square's top left, as a cell and as a bit of its surroundings. */
const CENTER = MARGIN * ROW_STEP + MARGIN;
const SQUARE: u64 = (<u64>0x00030003) << CENTER;

/** Recipe 0 is the full square, and 1 to 8 take one swap. The 64 with two swaps fill a word of their own. */
export const FIRST_DOUBLE = 9;
const RECIPE_COUNT = FIRST_DOUBLE + 64;

/** Places are relative to the square's top left. */
@unmanaged
export class Recipe {
  /** Where the four tiles stand, in the surroundings. */
  tiles: u64;
  swapCount: i8;
  /** To be added to twice the square's cell. A single has the same swap twice. */
  firstSwap: i8;
  lastSwap: i8;
  /** The cell that chooses the patch for a preview. */
  corner: i8;
  /** The two tiles, or twice the one, that end up outside the square: from where to where, in bits of a patch. */
  from0: i8;
  to0: i8;
  from1: i8;
  to1: i8;
}

/** One more than needed, for the recipe on trial. */
const RECIPES = memory.data((RECIPE_COUNT + 1) * 16, 16);
/** By a row of the surroundings and one colour's six bits there: the singles and the doubles that these allow. */
const ALLOWED = memory.data(SIDE * 64 * VECTOR_BYTES, 16);
/** For each square, those of its surroundings that lie on the board, as eight rows. */
const SURROUNDINGS = memory.data(256 * VECTOR_BYTES, 16);

@inline
export function recipeAt(index: i32): Recipe {
  return changetype<Recipe>(RECIPES + (index << 4));
}

@inline
function rowShift(row: i32): i32 {
  return row < 4 ? row * ROW_STEP : (row - 4) * ROW_STEP + 8;
}

function bitOf(cell: i32): u64 {
  return (<u64>1) << (rowShift(rowOf(cell)) + columnOf(cell));
}

function stepsFromSquare(line: i32): i32 {
  return max(0, max(MARGIN - line, line - MARGIN - 1));
}

function isSurrounding(cell: i32): bool {
  return stepsFromSquare(rowOf(cell)) + stepsFromSquare(columnOf(cell)) <= MARGIN;
}

function inPatch(cell: i32): i8 {
  return <i8>((rowOf(cell) - MARGIN) * PATCH_ROW_STEP + columnOf(cell) - MARGIN);
}

function partnerOf(swap: i32): i32 {
  return (swap >> 1) + (swap & 1 ? ROW_STEP : 1);
}

/** Where the tile that a swap leaves at `cell` was before it. */
function beforeSwap(cell: i32, swap: i32): i32 {
  return cell === swap >> 1 ? partnerOf(swap) : cell === partnerOf(swap) ? swap >> 1 : cell;
}

/** Notes which other tiles a recipe's swaps displace. */
function trace(recipe: Recipe): void {
  let corner = CENTER;
  let isFirst = true;
  for (let cell = 0; cell < SIDE * ROW_STEP; cell++) {
    let source = beforeSwap(cell, 2 * CENTER + recipe.lastSwap);
    if (recipe.swapCount === 2) source = beforeSwap(source, 2 * CENTER + recipe.firstSwap);
    if (source === cell || (bitOf(cell) & SQUARE) !== 0) continue;
    recipe.from1 = inPatch(source);
    recipe.to1 = inPatch(cell);
    if (isFirst) recipe.from0 = recipe.from1;
    if (isFirst) recipe.to0 = recipe.to1;
    isFirst = false;
    if (rowOf(cell) < MARGIN) corner = (MARGIN - 1) * ROW_STEP + columnOf(corner);
    if (columnOf(cell) < MARGIN) corner = rowOf(corner) * ROW_STEP + MARGIN - 1;
  }
  recipe.corner = <i8>(corner - CENTER);
}

/** Writes recipe `index` as `swap` followed by `rest`. Returns whether it is a recipe, and a new one. */
function tryRecipe(index: i32, swap: i32, rest: Recipe): bool {
  if (!isSurrounding(swap >> 1) || !isSurrounding(partnerOf(swap))) return false;
  const recipe = recipeAt(index);
  recipe.tiles = rest.tiles ^ bitOf(swap >> 1) ^ bitOf(partnerOf(swap));
  if (popcnt(recipe.tiles) !== 4) return false;
  recipe.swapCount = rest.swapCount + 1;
  recipe.firstSwap = <i8>(swap - 2 * CENTER);
  recipe.lastSwap = rest.swapCount === 0 ? recipe.firstSwap : rest.lastSwap;
  trace(recipe);
  for (let earlier = 0; earlier < index; earlier++) {
    const known = recipeAt(earlier);
    if (known.tiles !== recipe.tiles) continue;
    if (known.swapCount < recipe.swapCount || (known.to0 === recipe.to0 && known.to1 === recipe.to1)) return false;
  }
  return true;
}

function buildRecipes(): void {
  const full = recipeAt(0);
  full.tiles = SQUARE;
  // It displaces nothing: a cell beside the square keeps its own tile.
  full.from0 = full.to0 = full.from1 = full.to1 = -1;
  let count = 1;
  for (let rest = 0; rest < FIRST_DOUBLE; rest++) {
    for (let swap = 0; swap < 2 * SIDE * ROW_STEP; swap++) count += <i32>tryRecipe(count, swap, recipeAt(rest));
  }
}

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

function markSurroundings(square: i32): void {
  for (let cell = 0; cell < SIDE * ROW_STEP; cell++) {
    const row = rowOf(square) + rowOf(cell) - MARGIN;
    const column = columnOf(square) + columnOf(cell) - MARGIN;
    if (!isSurrounding(cell) || min(row, column) < 0 || max(row, column) >= size) continue;
    const bits = SURROUNDINGS + square * VECTOR_BYTES + rowOf(cell) * ROW_BYTES;
    store<u16>(bits, (<i32>load<u16>(bits)) | ((<i32>1) << column));
  }
}

export function prepareRecipes(): void {
  buildRecipes();
  for (let index = 0; index < RECIPE_COUNT; index++) allowRecipe(index);
  for (let square = 0; square < 256; square++) markSurroundings(square);
}

/** One plane of a square's surroundings, still rotated by its column. */
@inline
export function readSurroundings(board: Board, square: i32, plane: i32): u64 {
  const rows = at(board, (rowOf(square) - MARGIN) * ROW_BYTES);
  const upper = load<u64>(rows + plane * PLANE_BYTES) & load<u64>(square << 4, SURROUNDINGS);
  return upper | (<u64>(load<u32>(rows + (plane * PLANE_BYTES + 8)) & load<u32>(square << 4, SURROUNDINGS + 8)) << 8);
}

@inline
export function hashSurroundings(board: Board, square: i32, salt: u64): u64 {
  const rows = at(board, (rowOf(square) - MARGIN) * ROW_BYTES);
  const cells = v128.load(square << 4, SURROUNDINGS);
  const plane0 = v128.and(v128.load(rows), cells);
  const plane1 = v128.and(v128.load(rows, PLANE_BYTES), cells);
  return finishHash(hashRows(plane0, plane1, v128.and(v128.load(rows, 2 * PLANE_BYTES), cells), 0), salt + (<u64>square << 24));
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
  const others = select(bottomLeft, topRight, (topLeft & bitOf2(CENTER + 1)) !== 0) & ~tiles;
  return hasPair(others) ? v128.or(allowedBy(tiles), allowedBy(others)) : allowedBy(tiles);
}

@inline
function bitOf2(bit: i32): u64 {
  return (<u64>1) << bit;
}
