// What a patch would look like after a recipe and its refill, without making the move.
import { Board, columnOf, REFILL, rowOf } from './board';
import { Recipe } from './recipes';
import { gather, originOf, PATCH_ROW_STEP, readPatch } from './windows';

const SQUARE_IN_PATCH: u64 = 0x0303;
/** `REFILL` as the top left of a patch: planes 0, 0, 1 and 2. */
const PATCH_REFILL = memory.data(4 * 8, 16);
/** Each bit of a patch on its own, after one empty word for the bit before the first. */
const BITS = memory.data(65 * 8, 8) + 8;

export function prepareBits(): void {
  for (let bit = 0; bit < 64; bit++) store<u64>(BITS + (bit << 3), (<u64>1) << bit);
}

/** Call after `readTape`. */
export function preparePreviews(): void {
  for (let lane = 0; lane < 4; lane++) {
    const rows = load<u32>(REFILL + max(0, lane - 1) * 4);
    store<u64>(PATCH_REFILL + lane * 8, <u64>(rows | (rows >> 8)) & SQUARE_IN_PATCH);
  }
}

@inline
function bitAt(bits: usize, bit: i32): v128 {
  return v128.load64_splat(bits + (bit << 3));
}

/** The bit `to` where `old` has the bit `from`. */
@inline
function carried(old: v128, from: v128, to: v128): v128 {
  return v128.and(i64x2.eq(v128.and(old, from), from), to);
}

/** Gathers a patch as it would be after a recipe for `square`. */
@inline
export function gatherPreview(indices: usize, board: Board, patch: i32, square: i32, recipe: Recipe): void {
  const bit = rowOf(square - originOf(patch)) * PATCH_ROW_STEP + columnOf(square - originOf(patch));
  const bits = BITS + (bit << 3);
  const from0 = bitAt(bits, recipe.from0);
  const to0 = bitAt(bits, recipe.to0);
  const from1 = bitAt(bits, recipe.from1);
  const to1 = bitAt(bits, recipe.to1);
  const changed = v128.or(i64x2.splat(SQUARE_IN_PATCH << bit), v128.or(to0, to1));
  const low = readPatch(board, patch, 0, 0);
  const high = readPatch(board, patch, 1, 2);
  const newLow = v128.or(
    i64x2.shl(v128.load(PATCH_REFILL), bit),
    v128.or(carried(low, from0, to0), carried(low, from1, to1)),
  );
  const newHigh = v128.or(
    i64x2.shl(v128.load(PATCH_REFILL, 16), bit),
    v128.or(carried(high, from0, to0), carried(high, from1, to1)),
  );
  gather(indices, v128.or(v128.andnot(low, changed), newLow), v128.or(v128.andnot(high, changed), newHigh));
}
