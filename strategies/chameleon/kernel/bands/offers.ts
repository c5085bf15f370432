// The offers for the beam's next layer, at most 8 a position, and the choice among them.
import { BLOCK, Ints } from '../memory';
import { cursor, front } from './board';

const HALF = BLOCK / 2;
/** By offer. The search fills in the first three; see its arrays of the last layer. */
@inline export const OFFER_PATTERNS = changetype<Ints>(21 * BLOCK);
@inline export const OFFER_HASHES = changetype<Ints>(21 * BLOCK + HALF);
@inline export const OFFER_NODES = changetype<Ints>(22 * BLOCK);
@inline export const OFFER_ESTIMATES = changetype<Ints>(22 * BLOCK + HALF);
@inline const KEYS = changetype<Ints>(23 * BLOCK);
/** What the choice goes by: the estimate, levelled in a wide beam. */
@inline const RANKS = changetype<Ints>(23 * BLOCK + HALF);
@inline const FRONTS = changetype<Ints>(17 * BLOCK);
@inline const CURSORS = changetype<Ints>(17 * BLOCK + HALF);
/** By stage or by cell: the lowest rank of the offers that have their front or their cursor there. */
@inline const LEADERS = changetype<Ints>(16 * BLOCK);
/** The offers that `choose` keeps. */
@inline export const CHOSEN = changetype<Ints>(16 * BLOCK + HALF);
/** A hash table from keys to offers. An entry counts only if `KEYS` agrees, so it is never cleared. */
@inline const BY_KEY = changetype<Ints>(24 * BLOCK);
const MAX_SLOTS = (2 * BLOCK) / 4;
const SLOTS_PER_WIDTH = 16;

/** The rank of an offer that a better one with its key has replaced. It stays above half of this when levelled. */
const REPLACED = 1 << 30;
/** A narrower beam has no room for lines that are behind. */
const LEVELLED_WIDTH = 32;
/** The eighths of a gap between fronts, and then between cursors, that do not count. */
const FRONT_LEVELLING = 4;
const CURSOR_LEVELLING = 3;

let count = 0;
let slotMask = 0;

/** The mask of a hash table of at least `wanted` slots, or of `most`. */
export function maskFor(wanted: i32, most: i32): i32 {
  return min(most, 1 << (32 - clz(wanted - 1))) - 1;
}

export function sizeOffers(maxWidth: i32): void {
  slotMask = maskFor(SLOTS_PER_WIDTH * maxWidth, MAX_SLOTS);
}

export function clearOffers(): void {
  count = 0;
}

/** Offers the board's position, and returns its index; or -1 if an offer with the same key is as good. */
@inline export function addOffer(key: i32, estimate: i32): i32 {
  const twin = BY_KEY[key & slotMask];
  if (twin < count && KEYS[twin] == key) {
    if (RANKS[twin] <= estimate) return -1;
    RANKS[twin] = REPLACED;
  }
  BY_KEY[key & slotMask] = count;
  KEYS[count] = key;
  OFFER_ESTIMATES[count] = RANKS[count] = estimate;
  FRONTS[count] = front;
  CURSORS[count] = cursor;
  return count++;
}

/**
 * Softens the estimate's verdict between groups of offers, where it errs most. A line that puts off the tokens at the
 * front, or has an easy run ahead, looks best for a long while, and its variations would crowd out all other lines.
 */
function level(groups: Ints, eighths: i32): void {
  for (let i = 0; i < count; i++) LEADERS[groups[i]] = i32.MAX_VALUE;
  for (let i = 0; i < count; i++) LEADERS[groups[i]] = min(LEADERS[groups[i]], RANKS[i]);
  for (let i = 0; i < count; i++) RANKS[i] -= (LEADERS[groups[i]] * eighths) >> 3;
}

/** The offers whose rank is at most `limit`, counted four at a time. */
function countWithin(limit: i32): i32 {
  let counts = i32x4.splat(0);
  for (let i = 0; i < count; i += 4) {
    const ranks = v128.load(changetype<usize>(RANKS) + (<usize>i << 2));
    counts = i32x4.sub(counts, i32x4.le_s(ranks, i32x4.splat(limit)));
  }
  const low = i32x4.extract_lane(counts, 0) + i32x4.extract_lane(counts, 1);
  return low + i32x4.extract_lane(counts, 2) + i32x4.extract_lane(counts, 3);
}

/** Lists the `width` best offers in `CHOSEN`, in their order, and returns their number. Bisection finds the cut-off. */
export function choose(width: i32): i32 {
  if (width >= LEVELLED_WIDTH) {
    level(FRONTS, FRONT_LEVELLING);
    level(CURSORS, CURSOR_LEVELLING);
  }
  let low = i32.MAX_VALUE;
  let high = i32.MIN_VALUE;
  for (let i = 0; i < count; i++) {
    low = min(low, RANKS[i]);
    high = max(high, select(RANKS[i], high, RANKS[i] < REPLACED / 2));
  }
  for (let i = count; i & 3; i++) RANKS[i] = i32.MAX_VALUE;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (countWithin(middle) >= width) high = middle;
    else low = middle + 1;
  }
  let chosen = 0;
  for (let i = 0, ties = width - countWithin(low - 1); i < count; i++) {
    CHOSEN[chosen] = i;
    chosen += i32(RANKS[i] < low || (RANKS[i] == low && ties-- > 0));
  }
  return chosen;
}
