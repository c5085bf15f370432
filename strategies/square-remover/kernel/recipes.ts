// Recipes: the 73 ways to complete a square with up to two swaps, found by taking a full square apart.
import { bottomRightOf, columnOf, DIAGONAL, partnerOf, rowOf, topLeftOf } from './board';
import { bitOf, CENTER, FRAME_END, isSurrounding, MARGIN, SQUARE } from './frame';
import { PATCH_ROW_STEP } from './windows';

/** Recipe 0 is the full square, and 1 to 8 take one swap. The 64 with two swaps fill a word of their own. */
export const FIRST_DOUBLE = 9;
export const RECIPE_COUNT = FIRST_DOUBLE + 64;

/** Places are relative to the square's top left. */
@unmanaged
export class Recipe {
  /** Where the four tiles stand, as bits of the frame (frame.ts). */
  tiles: u64;
  swapCount: i32;
  /** To be added to twice the square's cell. A single has the same swap twice. */
  firstSwap: i32;
  lastSwap: i32;
  /** The box around the cells that it changes. */
  topLeft: i32;
  bottomRight: i32;
  /** The two tiles, or twice the one, that end up outside the square: from where to where, in bits of a patch. */
  from0: i32;
  to0: i32;
  from1: i32;
  to1: i32;
}

/** One more than needed, for the recipe on trial. */
const RECIPES = memory.data((RECIPE_COUNT + 1) * 48, 16);

@inline
export function recipeAt(index: i32): Recipe {
  return changetype<Recipe>(RECIPES + index * 48);
}

function inPatch(cell: i32): i32 {
  return ((rowOf(cell) - MARGIN) * PATCH_ROW_STEP + columnOf(cell) - MARGIN);
}

/** Where the tile that a swap leaves at `cell` was before it. */
function beforeSwap(cell: i32, swap: i32): i32 {
  return cell === swap >> 1 ? partnerOf(swap) : cell === partnerOf(swap) ? swap >> 1 : cell;
}

/** Notes which other tiles a recipe's swaps displace. */
function trace(recipe: Recipe): void {
  let topLeft = CENTER;
  let bottomRight = CENTER + DIAGONAL;
  let isFirst = true;
  for (let cell = 0; cell < FRAME_END; cell++) {
    let source = beforeSwap(cell, 2 * CENTER + recipe.lastSwap);
    if (recipe.swapCount === 2) source = beforeSwap(source, 2 * CENTER + recipe.firstSwap);
    if (source === cell || (bitOf(cell) & SQUARE) !== 0) continue;
    recipe.from1 = inPatch(source);
    recipe.to1 = inPatch(cell);
    if (isFirst) recipe.from0 = recipe.from1;
    if (isFirst) recipe.to0 = recipe.to1;
    isFirst = false;
    topLeft = topLeftOf(topLeft, cell);
    bottomRight = bottomRightOf(bottomRight, cell);
  }
  recipe.topLeft = (topLeft - CENTER);
  recipe.bottomRight = (bottomRight - CENTER);
}

/** Writes recipe `index` as `swap` followed by `rest`. Returns whether it is a recipe, and a new one. */
function tryRecipe(index: i32, swap: i32, rest: Recipe): bool {
  if (!isSurrounding(swap >> 1) || !isSurrounding(partnerOf(swap))) return false;
  const recipe = recipeAt(index);
  recipe.tiles = rest.tiles ^ bitOf(swap >> 1) ^ bitOf(partnerOf(swap));
  if (popcnt(recipe.tiles) !== 4) return false;
  recipe.swapCount = rest.swapCount + 1;
  recipe.firstSwap = (swap - 2 * CENTER);
  recipe.lastSwap = rest.swapCount === 0 ? recipe.firstSwap : rest.lastSwap;
  trace(recipe);
  for (let earlier = 0; earlier < index; earlier++) {
    const known = recipeAt(earlier);
    if (known.tiles !== recipe.tiles) continue;
    if (known.swapCount < recipe.swapCount || (known.to0 === recipe.to0 && known.to1 === recipe.to1)) return false;
  }
  return true;
}

export function buildRecipes(): void {
  const full = recipeAt(0);
  full.tiles = SQUARE;
  full.bottomRight = DIAGONAL;
  // It displaces nothing: a cell beside the square keeps its own tile.
  full.from0 = full.to0 = full.from1 = full.to1 = -1;
  let count = 1;
  for (let rest = 0; rest < FIRST_DOUBLE; rest++) {
    for (let swap = 0; swap < 2 * FRAME_END; swap++) count += <i32>tryRecipe(count, swap, recipeAt(rest));
  }
}
