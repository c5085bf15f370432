// A beam search over the backward game along the bands, one layer an action.
import { BLOCK, EXCHANGE, fromField, Ints, n, ROW, toField } from '../memory';
import { apply, BLACK, canWalk, CARRY, carryTo, cursor, EMPTY, front, ILLEGAL, isWon, MERGE } from './board';
import { BLACKS, MOVE_BITS, shapeAt, stepOf, TOKENS, undo, windowAt } from './board';
import { frontTerms, liftChange } from './estimate';
import { MAX_WIDTH, NEAR_STAGES } from './layout';
import { addOffer, choose, CHOSEN, clearOffers, maskFor, OFFER_ESTIMATES, OFFER_HASHES, OFFER_NODES } from './offers';
import { OFFER_PATTERNS, sizeOffers } from './offers';
import { addLayer, addNode, clearTree, lastDepth, moveOf, parentOf, visit } from './tree';

/** When the front has stood still this long, the beam is widened and the front's pull grows, to free it. */
const CALM = 40;
const RESCUE_WIDTH = 32;
/** The search gives up when the front stands still for this many actions, plus a few for each row of the field. */
const PATIENCE = 150;
/** A position that was kept before is a last resort: it cannot be shorter now, and would let the beam circle. */
const REPEAT_PENALTY = 1 << 16;
/** Each estimate gets noise of this many bits from its position's hash, so that the salt varies the search. */
const NOISE_BITS = 4;
/** Slots of `SEEN` for each unit of width. */
const SEEN_SLOTS = 64;

/** The positions of the last layer: their sums over all windows, the hashes of their black tokens, their estimates. */
@inline const PATTERNS = changetype<Ints>(20 * BLOCK);
@inline const HASHES = changetype<Ints>(20 * BLOCK + 4 * MAX_WIDTH);
export const ESTIMATES_ADDRESS = 20 * BLOCK + 8 * MAX_WIDTH;
@inline const ESTIMATES = changetype<Ints>(ESTIMATES_ADDRESS);
/** A hash table of the positions kept in any layer. */
@inline const SEEN = changetype<Ints>(26 * BLOCK);
const MAX_SEEN = (4 * BLOCK) / 4;

export let keptCount = 0;
/** The node of the last layer that has won the game, or -1. */
export let winner = 0;
let seenMask = 0;
let farthest = 0;
let idle = 0;
let urgency = 0;

/** Starts on the board that `setBoard` laid out, with the cursor on any of the first `starts` cells in `EXCHANGE`. */
export function startSearch(starts: i32, maxWidth: i32, salt: i32): void {
  seenMask = maskFor(SEEN_SLOTS * max(maxWidth, RESCUE_WIDTH), MAX_SEEN);
  memory.fill(changetype<usize>(SEEN), 0, 4 * (seenMask + 1));
  sizeOffers(max(maxWidth, RESCUE_WIDTH));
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

/**
 * Offers with the same key go on alike, so only the best is kept. Of the black tokens it knows those at the front and
 * around the cursor: lines that differ only in what they have left for the next band would otherwise fill the beam.
 */
@inline function offerKey(): i32 {
  let blacks = front;
  for (let ahead = 0; ahead < NEAR_STAGES; ahead++) blacks = blacks * 0x2c1b3c6d + BLACKS[front + ahead];
  const around = (shapeAt(cursor - 2 * ROW - 2) << 16) | shapeAt(cursor - ROW - 1);
  return nearHash(scramble(scramble(blacks) + around));
}

/** `pattern` and `hash` leave out a token that the move drops on an empty cell. */
@inline function offer(parent: i32, move: i32, pattern: i32, hash: i32): void {
  apply(move);
  const drops = (move & (CARRY | MERGE)) == CARRY;
  const blacks = drops && TOKENS[cursor] == BLACK ? hash ^ scramble(cursor) : hash;
  const windows = drops ? pattern - liftChange() : pattern;
  const position = wideHash(blacks);
  const penalty = select(REPEAT_PENALTY, 0, SEEN[position & seenMask] == position);
  const index = addOffer(offerKey(), windows + frontTerms(urgency, 0) + penalty + (position >>> (32 - NOISE_BITS)));
  if (index >= 0) {
    OFFER_PATTERNS[index] = windows;
    OFFER_HASHES[index] = blacks;
    OFFER_NODES[index] = (parent << MOVE_BITS) | move;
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

function keepBest(width: i32): void {
  keptCount = choose(width);
  for (let i = 0; i < keptCount; i++) {
    addNode(OFFER_NODES[CHOSEN[i]]);
    PATTERNS[i] = OFFER_PATTERNS[CHOSEN[i]];
    HASHES[i] = OFFER_HASHES[CHOSEN[i]];
    ESTIMATES[i] = OFFER_ESTIMATES[CHOSEN[i]];
  }
}

/** Adds a layer of `width` positions. False once the game is won or the search has given up. */
export function step(width: i32): bool {
  clearOffers();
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
  keepBest(width);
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
