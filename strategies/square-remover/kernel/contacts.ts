// Counts the contacts of eight rows of squares at once, with a vector for each bit of the counts. A contact is a pair
// of a tile of the refill and an equal one outside the square that would touch it, by a side or a corner. Each adds
// about half a nat to the square's gain, which makes their number a cheap guess at its preview.
import { VECTOR_BYTES } from './layout';
import { across, markAt } from './marks';

/** Squares practically never have this many. */
export const MAX_CONTACTS = 15;
const COUNT_BITS = 4;

/** The counts, lowest bit first. */
const COUNTS = memory.data(COUNT_BITS * VECTOR_BYTES, 16);
/** For each number of contacts and each of its bits: all ones where that bit is 0. */
const COUNT_ZEROS = memory.data((MAX_CONTACTS + 1) * COUNT_BITS * VECTOR_BYTES, 16);
/** For each tile of the refill, three vectors whose bits count 1, 2 and 2 of its contacts. */
const TALLIES = memory.data(4 * 3 * VECTOR_BYTES, 16);

export function prepareContacts(): void {
  for (let count = 0; count <= MAX_CONTACTS; count++) {
    for (let bit = 0; bit < COUNT_BITS; bit++) {
      v128.store(COUNT_ZEROS + (count * COUNT_BITS + bit) * VECTOR_BYTES, i32x4.splat(((count >> bit) & 1) - 1));
    }
  }
}

/** The low bit of the sum of three bits. */
@inline
function odd(first: v128, second: v128, third: v128): v128 {
  return v128.xor(v128.xor(first, second), third);
}

/** And its high bit. */
@inline
function carry(first: v128, second: v128, third: v128): v128 {
  return v128.or(v128.and(first, second), v128.and(v128.xor(first, second), third));
}

/** A tile touches three cells of the row above or below the square, and two beside it. */
@inline
function tallyContacts(tile: i32, half: i32): void {
  const column = tile & 1;
  const outer = markAt(tile, half, tile < 2 ? -1 : 2, 0);
  const left = across(outer, column - 1);
  const middle = across(outer, column);
  const right = across(outer, column + 1);
  const upper = markAt(tile, half, 0, 3 * column - 1);
  const lower = markAt(tile, half, 1, 3 * column - 1);
  const ones = odd(left, middle, right);
  v128.store(TALLIES + tile * 3 * VECTOR_BYTES, odd(upper, lower, ones));
  v128.store(TALLIES + (tile * 3 + 1) * VECTOR_BYTES, carry(upper, lower, ones));
  v128.store(TALLIES + (tile * 3 + 2) * VECTOR_BYTES, carry(left, middle, right));
}

@inline
function tally(tile: i32, index: i32): v128 {
  return v128.load(TALLIES + (tile * 3 + index) * VECTOR_BYTES);
}

/** Adds a tile's two twos to `twos`: the bit that stays, and the one that carries. */
@inline
function twosWith(tile: i32, twos: v128): v128 {
  return odd(tally(tile, 1), tally(tile, 2), twos);
}

@inline
function foursWith(tile: i32, twos: v128): v128 {
  return carry(tally(tile, 1), tally(tile, 2), twos);
}

/** Call after `markBoard`. */
@inline
export function countContacts(half: i32): void {
  tallyContacts(0, half);
  tallyContacts(1, half);
  tallyContacts(2, half);
  tallyContacts(3, half);
  const topOnes = v128.xor(tally(0, 0), tally(1, 0));
  // Each carry from the ones runs through the twos of two tiles.
  const top = v128.and(tally(0, 0), tally(1, 0));
  const bottom = carry(tally(2, 0), tally(3, 0), topOnes);
  const topMidway = twosWith(0, top);
  const bottomMidway = twosWith(2, bottom);
  const topTwos = twosWith(1, topMidway);
  const bottomTwos = twosWith(3, bottomMidway);
  const fours0 = foursWith(0, top);
  const fours1 = foursWith(1, topMidway);
  const fours2 = foursWith(2, bottom);
  const fours3 = foursWith(3, bottomMidway);
  const lastFours = v128.and(topTwos, bottomTwos);
  const firstFours = odd(fours0, fours1, fours2);
  v128.store(COUNTS, odd(tally(2, 0), tally(3, 0), topOnes));
  v128.store(COUNTS + VECTOR_BYTES, v128.xor(topTwos, bottomTwos));
  v128.store(COUNTS + 2 * VECTOR_BYTES, odd(fours3, lastFours, firstFours));
  v128.store(COUNTS + 3 * VECTOR_BYTES, v128.or(carry(fours0, fours1, fours2), carry(fours3, lastFours, firstFours)));
}

/** Takes one more bit into a comparison that goes from the lowest up. */
@inline
function compareBit(least: i32, bit: i32, enough: v128): v128 {
  const zero = v128.load(COUNT_ZEROS + (least * COUNT_BITS + bit) * VECTOR_BYTES);
  return carry(v128.load(COUNTS + bit * VECTOR_BYTES), zero, enough);
}

/** Of the squares counted last, those with at least so many contacts. */
@inline
export function withContacts(least: i32): v128 {
  return compareBit(least, 3, compareBit(least, 2, compareBit(least, 1, compareBit(least, 0, i32x4.splat(-1)))));
}
