// Finds the recipes that fit a board, at all cells at once.
//
// For each offset within REACH, a map (laid out like a plane) marks the cells whose tile equals the one at that
// offset. A recipe fits where three such maps are set and those of its holes are not.
import { at, Board, lowBits, PLANE_BYTES, ROW_BYTES, size } from './board';
import { MOST_CANDIDATES_A_BOARD, VECTOR_BYTES } from './layout';
import { MAP_BYTES, mapOffset, REACH, Recipe, RECIPE_COUNT, recipeAt, SINGLES } from './recipes';

const MAPS_BYTES = 25 * 32;
const EQUAL = memory.data(MAPS_BYTES, 16);
/** For each offset, the cells that lie on the board together with their partner. */
const ON_BOARD = memory.data(MAPS_BYTES, 16);
/** For eight recipes, the anchors at which each fits. */
const FITS = memory.data(8 * 32, 16);

/** The matches found, as 16-bit numbers: recipe × 256 + the square's top left cell. */
export const MATCHES = memory.data(MOST_CANDIDATES_A_BOARD * 2, 16);

export function prepareMatches(): void {
  const line = lowBits(size);
  for (let rows = -REACH; rows <= REACH; rows++) {
    for (let columns = -REACH; columns <= REACH; columns++) {
      for (let row = max(0, -rows); row < min(size, size - rows); row++) {
        store<u16>(ON_BOARD + mapOffset(rows, columns) + row * ROW_BYTES, line & (columns < 0 ? line << -columns : line >> columns));
      }
    }
  }
}

@inline
function differences(own: v128, others: v128, columns: i32): v128 {
  return v128.xor(own, columns < 0 ? i16x8.shl(others, -columns) : columns > 0 ? i16x8.shr_u(others, columns) : others);
}

@inline
function storeMap(map: usize, columns: i32, a0: v128, a1: v128, a2: v128, b0: v128, b1: v128, b2: v128): void {
  const differ = v128.or(v128.or(differences(a0, b0, columns), differences(a1, b1, columns)), differences(a2, b2, columns));
  v128.store(map + columns * MAP_BYTES, v128.andnot(v128.load(map + columns * MAP_BYTES, ON_BOARD), differ), EQUAL);
}

/** Fills the maps up to `reach` away. Rows read from beside a plane are masked out by `ON_BOARD`. */
@inline
function compareTiles(board: Board, reach: i32): void {
  for (let half: usize = 0; half < <usize>size * ROW_BYTES; half += VECTOR_BYTES) {
    const own = at(board, half);
    const a0 = v128.load(own);
    const a1 = v128.load(own, PLANE_BYTES);
    const a2 = v128.load(own, 2 * PLANE_BYTES);
    for (let rows = -reach; rows <= reach; rows++) {
      const others = own + rows * <i32>ROW_BYTES;
      const b0 = v128.load(others);
      const b1 = v128.load(others, PLANE_BYTES);
      const b2 = v128.load(others, 2 * PLANE_BYTES);
      const map = mapOffset(rows, 0) + half;
      storeMap(map, -1, a0, a1, a2, b0, b1, b2);
      storeMap(map, 0, a0, a1, a2, b0, b1, b2);
      storeMap(map, 1, a0, a1, a2, b0, b1, b2);
      if (reach === 1) continue;
      storeMap(map, -2, a0, a1, a2, b0, b1, b2);
      storeMap(map, 2, a0, a1, a2, b0, b1, b2);
    }
  }
}

@inline
function fitsInHalf(recipe: Recipe, maps: usize, isSingle: bool): v128 {
  const same = v128.and(v128.and(v128.load(maps + recipe.same0), v128.load(maps + recipe.same1)), v128.load(maps + recipe.same2));
  // On a settled board the hole of a single cannot hold the square's colour.
  return isSingle ? same : v128.andnot(same, v128.or(v128.load(maps + recipe.hole0), v128.load(maps + recipe.hole1)));
}

/** Lists the matches of eight recipes from `end` on, and returns the new end. */
@inline
function listEight(first: i32, end: usize, isSingle: bool): usize {
  const zero = i32x4.splat(0);
  let empty: u64 = 0;
  for (let index = 7; index >= 0; index--) {
    const recipe = recipeAt(first + index);
    const upper = fitsInHalf(recipe, EQUAL, isSingle);
    const lower = size > 8 ? fitsInHalf(recipe, EQUAL + VECTOR_BYTES, isSingle) : zero;
    v128.store(index * MAP_BYTES, upper, FITS);
    v128.store(index * MAP_BYTES, lower, FITS + VECTOR_BYTES);
    empty = (empty << 8) | <u64>i16x8.bitmask(i16x8.narrow_i32x4_s(i32x4.eq(upper, zero), i32x4.eq(lower, zero)));
  }
  // One loop over all 64 words of FITS, as an inner loop's exit would be mispredicted each time.
  for (let words = ~empty; words !== 0; end += 2) {
    const word = <i32>ctz(words);
    const bits = load<u32>(word << 2, FITS);
    const rest = bits & (bits - 1);
    store<u32>(word << 2, rest, FITS);
    words &= words - <u64>(rest === 0);
    store<u16>(end, (first << 8) + (word << 5) + <i32>ctz(bits) - recipeAt(first + (word >> 3)).anchor);
  }
  return end;
}

/** Lists the squares that one swap completes on a settled board, and returns the end of the list. */
export function findSingles(board: Board): usize {
  compareTiles(board, 1);
  return listEight(0, MATCHES, true);
}

/** Likewise for two swaps. */
export function findDoubles(board: Board): usize {
  compareTiles(board, REACH);
  let end = MATCHES;
  for (let first = SINGLES; first < RECIPE_COUNT; first += 8) end = listEight(first, end, false);
  return end;
}
