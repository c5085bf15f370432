// Every way to complete a square with one swap (8 recipes) or two (64), found by taking a full square apart.
//
//   . . .      . x .      x x . .      x is the square's colour; the square is the 2×2 block that these lie in or beside.
//   x o x      . o x      o o x .      o is a hole that the recipe fills.
//   . x x      . x x      x . . .
//
// While a recipe is built, cells are relative to the square's top left; one of its tiles is the anchor, at which
// matches.ts finds it.
import { ROW_STEP } from './board';
import { PATCH_ROW_STEP } from './windows';

export const SINGLES = 8;
export const RECIPE_COUNT = 72;
/** matches.ts compares each tile with those up to this many rows and columns away. */
export const REACH = 2;
export const MAP_BYTES = 32;

@unmanaged
export class Recipe {
  /** The maps of matches.ts for the three tiles that equal the anchor, and for the two holes, which may be one. */
  same0: u16;
  same1: u16;
  same2: u16;
  hole0: u16;
  hole1: u16;
  /** From the square's top left to the anchor, and to the cell that chooses the patch. */
  anchor: i16;
  corner: i16;
  /** From twice the square's top left to each swap. A single has the same one twice. */
  firstSwap: i16;
  lastSwap: i16;
  /** Tiles that end up outside the square: where each comes from and goes to, in bits of a patch from the square. */
  from0: i16;
  to0: i16;
  from1: i16;
  to1: i16;
}

const RECIPE_BYTES = 32;
const RECIPES = memory.data(RECIPE_COUNT * 32, 32);
const CORNERS = memory.data<i32>([0, 1, 16, 17]);
const STEPS = memory.data<i32>([-16, -1, 1, 16]);
/** The four tiles of the recipe being built, before its swaps. */
const TILES = memory.data(16, 4);

let count = 0;

@inline
export function recipeAt(index: i32): Recipe {
  return changetype<Recipe>(RECIPES + index * RECIPE_BYTES);
}

function item(list: usize, index: i32): i32 {
  return load<i32>(list + index * 4);
}

function holds(list: usize, cell: i32): bool {
  return item(list, 0) === cell || item(list, 1) === cell || item(list, 2) === cell || item(list, 3) === cell;
}

function rowsOf(offset: i32): i32 {
  return (offset + ROW_STEP / 2) >> 4;
}

function columnsOf(offset: i32): i32 {
  return offset - rowsOf(offset) * ROW_STEP;
}

/** Where the map for an offset lies among all maps, in bytes. */
@inline
export function mapOffset(rows: i32, columns: i32): i32 {
  return ((rows + REACH) * (2 * REACH + 1) + columns + REACH) * MAP_BYTES;
}

function mapOf(offset: i32): u16 {
  return <u16>mapOffset(rowsOf(offset), columnsOf(offset));
}

function inPatch(offset: i32): i16 {
  return <i16>(rowsOf(offset) * PATCH_ROW_STEP + columnsOf(offset));
}

function swapBetween(first: i32, second: i32): i16 {
  return <i16>(2 * min(first, second) + <i32>(abs(first - second) === ROW_STEP));
}

function radiusFrom(cell: i32): i32 {
  let radius = 0;
  for (let tile = 0; tile < 4; tile++) {
    const offset = item(TILES, tile) - cell;
    radius = max(radius, max(abs(rowsOf(offset)), abs(columnsOf(offset))));
  }
  return radius;
}

/** Moves the tile that is nearest to all others, among those within the square, to the front of `TILES`. */
function chooseAnchor(): i32 {
  for (let tile = 1; tile < 4; tile++) {
    const anchor = item(TILES, 0);
    const cell = item(TILES, tile);
    if (!holds(CORNERS, cell) || (holds(CORNERS, anchor) && radiusFrom(anchor) <= radiusFrom(cell))) continue;
    store<i32>(TILES, cell);
    store<i32>(TILES + tile * 4, anchor);
  }
  return item(TILES, 0);
}

/** The cell above or left of the square where the recipe reaches out on that side, so that one patch covers it. */
function patchCorner(): i16 {
  let rows = 0;
  let columns = 0;
  for (let tile = 0; tile < 4; tile++) {
    if (rowsOf(item(TILES, tile)) < 0) rows = -1;
    if (columnsOf(item(TILES, tile)) < 0) columns = -1;
  }
  return <i16>(rows * ROW_STEP + columns);
}

/** Sets `TILES` to a full square with the tile at `hole` moved out to `feeder`. */
function takeApart(hole: i32, feeder: i32): void {
  for (let tile = 0; tile < 4; tile++) store<i32>(TILES + tile * 4, item(CORNERS, tile) === hole ? feeder : item(CORNERS, tile));
}

/** Adds the recipe that moves a tile from `source` to `target`, and then one from `feeder` to `hole`. */
function addRecipe(source: i32, target: i32, feeder: i32, hole: i32): void {
  takeApart(hole, feeder);
  for (let tile = 0; tile < 4; tile++) if (item(TILES, tile) === target) store<i32>(TILES + tile * 4, source);
  const anchor = chooseAnchor();
  const firstFill = source === hole ? target : hole;
  const recipe = recipeAt(count++);
  recipe.same0 = mapOf(item(TILES, 1) - anchor);
  recipe.same1 = mapOf(item(TILES, 2) - anchor);
  recipe.same2 = mapOf(item(TILES, 3) - anchor);
  recipe.hole0 = mapOf(firstFill - anchor);
  recipe.hole1 = mapOf(target - anchor);
  recipe.anchor = <i16>anchor;
  recipe.corner = patchCorner();
  recipe.firstSwap = swapBetween(source, target);
  recipe.lastSwap = swapBetween(feeder, hole);
  recipe.from0 = inPatch(firstFill);
  recipe.to0 = inPatch(feeder);
  recipe.from1 = inPatch(target);
  recipe.to1 = inPatch(source === hole ? feeder : source);
}

/** Adds every first swap that leads to a single. Of two swaps that can be made in either order, one order is kept. */
function addDoubles(feeder: i32, hole: i32): void {
  for (let move = 0; move < 16; move++) {
    takeApart(hole, feeder);
    const target = item(TILES, move >> 2);
    const source = target + item(STEPS, move & 3);
    if (holds(TILES, source)) continue;
    const isWanted = target === feeder ? source !== hole : source === hole || target < hole;
    if (isWanted) addRecipe(source, target, feeder, hole);
  }
}

export function buildRecipes(): void {
  count = 0;
  for (let swaps = 1; swaps <= 2; swaps++) {
    for (let move = 0; move < 16; move++) {
      const hole = item(CORNERS, move >> 2);
      const feeder = hole + item(STEPS, move & 3);
      if (holds(CORNERS, feeder)) continue;
      if (swaps === 1) addRecipe(feeder, hole, feeder, hole);
      else addDoubles(feeder, hole);
    }
  }
}
