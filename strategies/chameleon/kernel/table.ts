// Breadth-first search over all 2²⁵ fields of side 5, with the cursor on any cell, 128 fields at a time.
//
// A field is a 25-bit number, and a set of fields has a bit for each: its low 7 cells choose a bit of a vector, and the
// others the vector. Each cursor cell has three sets: the fields reached, and bits 1 and 2 of their depths.
import { BLOCK, FIXED_BLOCKS, reserve } from './memory';

const SIDE = 5;
const CURSORS = SIDE * SIDE;
const VECTOR_CELLS = 7;
/** Turning one of the first five cells moves bits within a 32-bit lane; turning one of the next two swaps lanes. */
const LANE_CELLS = 5;
const SET_BYTES = 1 << (CURSORS - 3);
const REACHED = 0;
const TWOS = 1;
const FOURS = 2;
const SETS = 3;
/** A slab is the part of the sets that one call of `deepenSlab` covers. */
const SLAB_BYTES = BLOCK / 2;
export const SLABS = SET_BYTES / SLAB_BYTES;
/** The table takes the place of the band search's tree, with a slab for scratch in front. */
const ARRIVALS = FIXED_BLOCKS * BLOCK;

/** For each of the first seven cells, the bits of a vector whose fields have it black. */
const BLACK_BITS = memory.data<u32>([
  0xaaaaaaaa, 0xaaaaaaaa, 0xaaaaaaaa, 0xaaaaaaaa,
  0xcccccccc, 0xcccccccc, 0xcccccccc, 0xcccccccc,
  0xf0f0f0f0, 0xf0f0f0f0, 0xf0f0f0f0, 0xf0f0f0f0,
  0xff00ff00, 0xff00ff00, 0xff00ff00, 0xff00ff00,
  0xffff0000, 0xffff0000, 0xffff0000, 0xffff0000,
  0, 0xffffffff, 0, 0xffffffff,
  0, 0, 0xffffffff, 0xffffffff,
], 16);

@inline function setAt(cursor: i32, which: i32): i32 {
  return ARRIVALS + SLAB_BYTES + (SETS * cursor + which) * SET_BYTES;
}

function blackBits(cell: i32): v128 {
  return cell < VECTOR_CELLS ? v128.load(BLACK_BITS + <usize>(16 * cell)) : i32x4.splat(0);
}

/** The bit of a byte's place in a set that tells a cell's colour; 0 for the cells within a lane. */
function placeBit(cell: i32): i32 {
  return cell < LANE_CELLS ? 0 : 1 << (cell - 3);
}

/** Leaves only the starting field, which is black on the top left alone: number 1. */
function clearSlab(first: i32): void {
  reserve(setAt(CURSORS, 0));
  for (let set = 0; set < SETS * CURSORS; set++) memory.fill(setAt(0, set) + first, 0, SLAB_BYTES);
  store<u8>(setAt(0, REACHED), 1 << 1);
}

/** A walk keeps its field. A paint gives one whose two cells agree, from the field with `to` turned. */
function arrive(from: i32, to: i32, first: i32): void {
  const fields = setAt(from, REACHED);
  const fromBit = placeBit(from) & -16;
  const toBit = placeBit(to) & -16;
  const inOrder = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const lanes = v128.xor(inOrder, i8x16.splat(<i8>(placeBit(to) & 15)));
  const shift = to < LANE_CELLS ? 1 << to : 0;
  const black = blackBits(to);
  const differing = v128.xor(blackBits(from), black);
  for (let i = 0; i < SLAB_BYTES; i += 16) {
    const place = first + i;
    const other = v128.swizzle(v128.load(fields + (place ^ toBit)), lanes);
    const turned = v128.bitselect(i32x4.shl(other, shift), i32x4.shr_u(other, shift), black);
    const differ = v128.xor(differing, i32x4.splat(-(i32((place & fromBit) != 0) ^ i32((place & toBit) != 0))));
    const arrivals = v128.or(v128.load(fields + place), v128.andnot(turned, differ));
    v128.store(ARRIVALS + i, v128.or(v128.load(ARRIVALS + i), arrivals));
  }
}

@inline function addTo(address: i32, fields: v128): void {
  v128.store(address, v128.or(v128.load(address), fields));
}

function record(cursor: i32, first: i32, depth: i32): void {
  for (let i = 0; i < SLAB_BYTES; i += 16) {
    const fresh = v128.andnot(v128.load(ARRIVALS + i), v128.load(setAt(cursor, REACHED) + first + i));
    if (!v128.any_true(fresh)) continue;
    addTo(setAt(cursor, REACHED) + first + i, fresh);
    if (depth & 2) addTo(setAt(cursor, TWOS) + first + i, fresh);
    if (depth & 4) addTo(setAt(cursor, FOURS) + first + i, fresh);
  }
}

/** Adds a slab's positions of this depth. They come only from cells of the other parity, so the sets grow in place. */
export function deepenSlab(slab: i32, depth: i32): void {
  const first = slab * SLAB_BYTES;
  if (depth == 0) return clearSlab(first);
  for (let cursor = depth & 1; cursor < CURSORS; cursor += 2) {
    memory.fill(ARRIVALS, 0, SLAB_BYTES);
    if (cursor % SIDE > 0) arrive(cursor - 1, cursor, first);
    if (cursor % SIDE < SIDE - 1) arrive(cursor + 1, cursor, first);
    if (cursor >= SIDE) arrive(cursor - SIDE, cursor, first);
    if (cursor < CURSORS - SIDE) arrive(cursor + SIDE, cursor, first);
    record(cursor, first, depth);
  }
}

function has(cursor: i32, which: i32, field: i32): i32 {
  return (<i32>load<u8>(setAt(cursor, which) + (field >> 3)) >> (field & 7)) & 1;
}

/** A position's depth modulo 8, whose parity is that of the cursor's cell; -1 if it is not reached yet. */
export function storedDepth(field: i32, cursor: i32): i32 {
  if (!has(cursor, REACHED, field)) return -1;
  return (cursor & 1) + 2 * has(cursor, TWOS, field) + 4 * has(cursor, FOURS, field);
}
