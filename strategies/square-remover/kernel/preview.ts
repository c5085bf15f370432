// What a board would be worth after a recipe and its refill, without making the move.
import { Board, columnOf, REFILL, rowOf } from './board';
import { Recipe } from './recipes';
import { gather, gatheredWorth, originFor, PATCH_ROW_STEP, readPatch, recordedWorth } from './windows';

const SQUARE_IN_PATCH: u64 = 0x0303;
/** `REFILL` as the top left of a patch, for each plane. */
const PATCH_REFILL = memory.data(3 * 8, 8);

/** Call after `readTape`. */
export function preparePreviews(): void {
  for (let plane = 0; plane < 3; plane++) {
    const rows = load<u32>(REFILL + plane * 4);
    store<u64>(PATCH_REFILL + plane * 8, <u64>(rows | (rows >> 8)) & SQUARE_IN_PATCH);
  }
}

@inline
function bitAt(bit: i32): v128 {
  return i64x2.splat((<u64>1) << bit);
}

/** The bit `to` if the plane has the bit `from`. */
@inline
function carried(plane: v128, from: v128, to: v128): v128 {
  return v128.and(i64x2.eq(v128.and(plane, from), from), to);
}

@inline
function refilled(patch: v128, plane: usize, changed: v128, bit: i32): v128 {
  return v128.or(v128.andnot(patch, changed), i64x2.splat(load<u64>(PATCH_REFILL + plane * 8) << bit));
}

/**
 * The change of worth, with `swaps` 0 for a square that is already complete. It is exact for up to one swap. Two swaps
 * may move a tile in a window beside the patch, which is left out.
 */
@inline
export function previewGain(board: Board, square: i32, recipe: Recipe, swaps: i32): i32 {
  const origin = originFor(swaps === 0 ? square : square + recipe.corner);
  const bit = rowOf(square - origin) * PATCH_ROW_STEP + columnOf(square - origin);
  const old0 = readPatch(board, origin, 0);
  const old1 = readPatch(board, origin, 1);
  const old2 = readPatch(board, origin, 2);
  const to0 = bitAt(bit + recipe.to0);
  const to1 = bitAt(bit + recipe.to1);
  let changed = i64x2.splat(SQUARE_IN_PATCH << bit);
  if (swaps > 0) changed = v128.or(changed, to0);
  if (swaps > 1) changed = v128.or(changed, to1);
  let new0 = refilled(old0, 0, changed, bit);
  let new1 = refilled(old1, 1, changed, bit);
  let new2 = refilled(old2, 2, changed, bit);
  if (swaps > 0) {
    const from = bitAt(bit + recipe.from0);
    new0 = v128.or(new0, carried(old0, from, to0));
    new1 = v128.or(new1, carried(old1, from, to0));
    new2 = v128.or(new2, carried(old2, from, to0));
  }
  if (swaps > 1) {
    const from = bitAt(bit + recipe.from1);
    new0 = v128.or(new0, carried(old0, from, to1));
    new1 = v128.or(new1, carried(old1, from, to1));
    new2 = v128.or(new2, carried(old2, from, to1));
  }
  gather(new0, new1, new2);
  return gatheredWorth(origin, null) - recordedWorth(board, origin);
}
