// A beam search over the backward game along the bands, one layer an action.
import { BLOCK, EXCHANGE, fromField, Ints, n, ROW, toField } from '../memory';
import { apply, BLACK, canWalk, CARRY, carryTo, cursor, EMPTY, front, ILLEGAL, isWon, MERGE } from './board';
import { MOVE_BITS, stepOf, TOKENS, undo, windowAt } from './board';
import { frontTerms, liftChange } from './estimate';
import { MAX_WIDTH } from './layout';
import { addLayer, addNode, clearTree, lastDepth, moveOf, parentOf, visit } from './tree';

/** When the front has stood still this long, the beam is widened and the front's pull grows, to free it. */
const CALM = 40;
const RESCUE_WIDTH = 32;
/** A narrower beam has no room for lines that are behind; see `levelFronts`. */
const LEVELLED_WIDTH = 100;
/** The search gives up when the front stands still for this many actions, plus a few for each row of the field. */
const PATIENCE = 150;
/** A position that was kept before is a last resort: it cannot be shorter now, and would let the beam circle. */
const REPEAT_PENALTY = 1 << 16;
/** Each estimate gets noise of this many bits from its position's hash, so that the salt varies the search. */
const NOISE_BITS = 4;
/** Slots of `SEEN` and `OFFERED` for each unit of width. */
const SEEN_SLOTS = 64;
const OFFERED_SLOTS = 16;

/** The positions of the last layer: their sums over all windows, the hashes of their black tokens, their estimates. */
@inline const PATTERNS = changetype<Ints>(20 * BLOCK);
@inline const HASHES = changetype<Ints>(20 * BLOCK + 4 * MAX_WIDTH);
export const ESTIMATES_ADDRESS = 20 * BLOCK + 8 * MAX_WIDTH;
@inline const ESTIMATES = changetype<Ints>(ESTIMATES_ADDRESS);
/** The same for the offers for the next layer, at most 8 a position, and their nodes. */
@inline const OFFER_PATTERNS = changetype<Ints>(21 * BLOCK);
@inline const OFFER_HASHES = changetype<Ints>(22 * BLOCK);
@inline const OFFER_ESTIMATES = changetype<Ints>(23 * BLOCK);
@inline const OFFER_NODES = changetype<Ints>(24 * BLOCK);
@inline const OFFER_FRONTS = changetype<Ints>(17 * BLOCK);
/** By stage: the lowest estimate of the offers that have their front there. */
@inline const LEADERS = changetype<Ints>(17 * BLOCK + 32 * MAX_WIDTH);
/** Hash tables of those offers, and of the positions kept in any layer. */
@inline const OFFERED = changetype<Ints>(25 * BLOCK);
@inline const SEEN = changetype<Ints>(27 * BLOCK);
const MAX_OFFERED = (2 * BLOCK) / 4;
const MAX_SEEN = (4 * BLOCK) / 4;

export let keptCount = 0;
/** The node of the last layer that has won the game, or -1. */
export let winner = 0;
let offerCount = 0;
let seenMask = 0;
let offeredMask = 0;
let farthest = 0;
let idle = 0;
let urgency = 0;

function clearTable(table: Ints, wanted: i32, most: i32): i32 {
  const slots = min(most, 1 << (32 - clz(wanted - 1)));
  memory.fill(changetype<usize>(table), 0, 4 * slots);
  return slots - 1;
}

/** Starts on the board that `setBoard` laid out, with the cursor on any of the first `starts` cells in `EXCHANGE`. */
export function startSearch(starts: i32, maxWidth: i32, salt: i32): void {
  seenMask = clearTable(SEEN, SEEN_SLOTS * max(maxWidth, RESCUE_WIDTH), MAX_SEEN);
  offeredMask = clearTable(OFFERED, OFFERED_SLOTS * max(maxWidth, RESCUE_WIDTH), MAX_OFFERED);
  clearTree();
  for (keptCount = 0; keptCount < starts; keptCount++) {
    addNode(fromField(EXCHANGE[keptCount]) << MOVE_BITS);
    PATTERNS[keptCount] = ESTIMATES[keptCount] = 0;
    HASHES[keptCount] = salt;
  }
  winner = -1;
  farthest = idle = 0;
}

@inline export function scramble(value: i32): i32 {
  const mixed = value * <i32>0x9e3779b1;
  const again = (mixed ^ (mixed >>> 15)) * <i32>0x85ebca6b;
  return again ^ (again >>> 13);
}

/**
 * A hash of the black tokens, the cursor and the 3×3 window around it. White tokens farther off are left out: positions
 * that differ only in the white litter behind them would otherwise fill the beam.
 */
@inline export function nearHash(blacks: i32): i32 {
  return blacks ^ scramble(~((cursor << 15) | windowAt(cursor)));
}

/** The same with the 5×5 window. */
@inline function wideHash(blacks: i32): i32 {
  const above = (windowAt(cursor - ROW - 1) << 15) | windowAt(cursor - ROW + 1);
  const below = (windowAt(cursor + ROW - 1) << 15) | windowAt(cursor + ROW + 1);
  return blacks ^ scramble(scramble(above ^ ~scramble(cursor)) + below);
}

/** `pattern` and `hash` leave out a token that the move drops on an empty cell. */
@inline function offer(parent: i32, move: i32, pattern: i32, hash: i32): void {
  apply(move);
  const drops = (move & (CARRY | MERGE)) == CARRY;
  const blacks = drops && TOKENS[cursor] == BLACK ? hash ^ scramble(cursor) : hash;
  const inLayer = nearHash(blacks) + lastDepth;
  if (OFFERED[inLayer & offeredMask] != inLayer) {
    OFFERED[inLayer & offeredMask] = inLayer;
    const windows = drops ? pattern - liftChange() : pattern;
    const position = wideHash(blacks);
    const penalty = select(REPEAT_PENALTY, 0, SEEN[position & seenMask] == position);
    OFFER_ESTIMATES[offerCount] = windows + frontTerms(urgency, 0) + penalty + (position >>> (32 - NOISE_BITS));
    OFFER_PATTERNS[offerCount] = windows;
    OFFER_HASHES[offerCount] = blacks;
    OFFER_FRONTS[offerCount] = front;
    OFFER_NODES[offerCount++] = (parent << MOVE_BITS) | move;
  }
  undo(move);
}

function expand(index: i32): void {
  const token = TOKENS[cursor];
  const pattern = PATTERNS[index];
  const hash = HASHES[index];
  const position = wideHash(hash);
  SEEN[position & seenMask] = position;
  const lifted = token == EMPTY ? 0 : pattern + liftChange();
  const liftedHash = token == BLACK ? hash ^ scramble(cursor) : hash;
  for (let direction = 0; direction < 4; direction++) {
    if (!canWalk(direction)) continue;
    const carry = carryTo(direction);
    if (carry != ILLEGAL) offer(index, carry, lifted, liftedHash);
    // A merge is never worse than the walk beside it, since it only frees a cell.
    if (carry == ILLEGAL || !(carry & MERGE)) offer(index, direction, pattern, hash);
  }
}

/**
 * Halves the estimate's verdict between offers with different fronts. There it errs most: a line that puts off the
 * tokens at the front looks best for a long while, and would crowd out all the lines that deal with them.
 */
function levelFronts(): void {
  for (let i = 0; i < offerCount; i++) LEADERS[OFFER_FRONTS[i]] = i32.MAX_VALUE;
  for (let i = 0; i < offerCount; i++) LEADERS[OFFER_FRONTS[i]] = min(LEADERS[OFFER_FRONTS[i]], OFFER_ESTIMATES[i]);
  for (let i = 0; i < offerCount; i++) OFFER_ESTIMATES[i] -= LEADERS[OFFER_FRONTS[i]] >> 1;
}

/** The offers whose estimate is at most `limit`, counted four at a time. */
function countWithin(limit: i32): i32 {
  let counts = i32x4.splat(0);
  for (let i = 0; i < offerCount; i += 4) {
    const estimates = v128.load(changetype<usize>(OFFER_ESTIMATES) + (<usize>i << 2));
    counts = i32x4.sub(counts, i32x4.le_s(estimates, i32x4.splat(limit)));
  }
  const low = i32x4.extract_lane(counts, 0) + i32x4.extract_lane(counts, 1);
  return low + i32x4.extract_lane(counts, 2) + i32x4.extract_lane(counts, 3);
}

/** Keeps the `width` lowest offers, in their order. The cut-off is found by bisection. */
function keepLowest(width: i32): void {
  let low = i32.MAX_VALUE;
  let high = i32.MIN_VALUE;
  for (let i = 0; i < offerCount; i++) {
    low = min(low, OFFER_ESTIMATES[i]);
    high = max(high, OFFER_ESTIMATES[i]);
  }
  for (let i = offerCount; i & 3; i++) OFFER_ESTIMATES[i] = i32.MAX_VALUE;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (countWithin(middle) >= width) high = middle;
    else low = middle + 1;
  }
  keptCount = 0;
  for (let i = 0, ties = width - countWithin(low - 1); i < offerCount; i++) {
    if (OFFER_ESTIMATES[i] > low || (OFFER_ESTIMATES[i] == low && ties-- <= 0)) continue;
    addNode(OFFER_NODES[i]);
    PATTERNS[keptCount] = OFFER_PATTERNS[i];
    HASHES[keptCount] = OFFER_HASHES[i];
    ESTIMATES[keptCount++] = OFFER_ESTIMATES[i];
  }
}

/** Adds a layer of `width` positions. False once the game is won or the search has given up. */
export function step(width: i32): bool {
  offerCount = 0;
  urgency = max(0, (idle++ - CALM) >> 2);
  for (let index = 0; index < keptCount; index++) {
    visit(lastDepth, index);
    if (isWon()) {
      winner = index;
      return false;
    }
    if (front > farthest) {
      farthest = front;
      idle = 0;
    }
    expand(index);
  }
  if (idle > CALM) width = max(width, RESCUE_WIDTH);
  if (idle > PATIENCE + 4 * n || !addLayer(width)) return false;
  if (width >= LEVELLED_WIDTH) levelFronts();
  keepLowest(width);
  return true;
}

/** Lists in `EXCHANGE` the paints of the winning line, or else of the best: a source and a cell each. */
export function writeLine(): i32 {
  let index = max(0, winner);
  for (let i = 0; winner < 0 && i < keptCount; i++) if (ESTIMATES[i] < ESTIMATES[index]) index = i;
  visit(lastDepth, index);
  let source = cursor;
  let paints = 0;
  for (let depth = lastDepth; depth > 0; depth--) {
    const move = moveOf(depth, index);
    if (move & CARRY) {
      EXCHANGE[2 * paints] = toField(source);
      EXCHANGE[2 * paints++ + 1] = toField(source - stepOf(move));
    }
    source -= stepOf(move);
    index = parentOf(depth, index);
  }
  return paints;
}
