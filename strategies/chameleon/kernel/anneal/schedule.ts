// Simulated annealing of a list of flips. `EXCHANGE` holds the cells to start from, and afterwards the best so far.
import { BLOCK, EXCHANGE, fromField, Ints, ORIGIN, ROW, toField } from '../memory';
import { addBridge, removeBridge, replaceBridge, shiftBridge } from './bridges';
import { below } from './chance';
import { anyRelinked, commit, isChainFull, length, rollBack, setLength } from './edit';
import { COST, costOf, freeFlip, HEAD, layOutField, NEXT, ORDER, PREVIOUS, renumber } from './flips';
import { SLOTS, TAIL, TIME, UNUSED, usedSlots } from './flips';
import { moveLoop, moveStretch, reverseStretch, swapStretches } from './reorder';

/** At k: out of `QUANTILES` edits, how many may add more than k actions. */
@inline const ALLOWANCES = changetype<Ints>(12 * BLOCK);
@inline const PASS = changetype<Ints>(12 * BLOCK + 1024);
const QUANTILES = 1 << 16;
const MAX_ALLOWED = 8;
const EDITS_PER_VISIT = 10;
/** An edit may add this many actions on credit, which this many further tries must win back. */
const CREDIT = 2;
const FOLLOW_UPS = 100;

export let bestLength = 0;
export let bestCount = 0;
let count = 0;
let tried = 0;
let visitsSinceCheckpoint = 0;
/** The flips of the pass under way that are still to be visited. */
let waiting = 0;
/** The region whose flips are visited: its top left cell and its size. */
let corner = 0;
let rows = 0;
let columns = 0;

export function focus(top: i32, left: i32, bottom: i32, right: i32): void {
  corner = ORIGIN + top * ROW + left;
  rows = bottom - top;
  columns = right - left;
  waiting = 0;
}

function startPass(): void {
  for (let row = 0; row < rows; row++) {
    for (let cell = corner + row * ROW; cell < corner + row * ROW + columns; cell++) {
      for (let slots = usedSlots(cell); slots != 0; slots &= slots - 1) PASS[waiting++] = SLOTS * cell + ctz(slots);
    }
  }
}

export function resetAnnealing(): void {
  layOutField();
  count = 0;
}

/** Renumbers the list, and copies it to `EXCHANGE` if it is the best so far. */
export function checkpoint(): void {
  count = renumber();
  visitsSinceCheckpoint = 0;
  if (length > bestLength) return;
  bestLength = length;
  bestCount = count;
  for (let i = 0; i < count; i++) EXCHANGE[i] = toField(ORDER[i] >> 2);
}

/** Starts from the first `flips` entries of `EXCHANGE`. False if a cell is flipped more often than it has slots. */
export function start(flips: i32): bool {
  count = count > 0 ? renumber() : 0;
  for (let i = 0; i < count; i++) {
    TIME[ORDER[i]] = UNUSED;
    COST[ORDER[i]] = 0;
  }
  let last = HEAD;
  for (count = 0; count < flips; count++) {
    const flip = freeFlip(fromField(EXCHANGE[count]));
    if (flip < 0) break;
    TIME[flip] = 0;
    NEXT[last] = flip;
    PREVIOUS[flip] = last;
    last = flip;
  }
  NEXT[last] = TAIL;
  PREVIOUS[TAIL] = last;
  renumber();
  bestLength = 0;
  for (let i = 0; i < count; i++) {
    COST[ORDER[i]] = costOf(ORDER[i]);
    bestLength += COST[ORDER[i]];
  }
  setLength(bestLength);
  checkpoint();
  return count == flips;
}

/** Visits the next flips until it has tried about this many edits. A chain that adds k actions is kept with chance `odds` ** k. */
export function anneal(edits: i32, odds: f64): void {
  for (let k = 0, share = odds; k < MAX_ALLOWED; k++, share *= odds) ALLOWANCES[k] = i32(share * QUANTILES);
  for (tried = 0; tried < edits; ) {
    if (waiting == 0) startPass();
    if (waiting == 0) return;
    const flip = PASS[--waiting];
    for (let kind = 0; kind < EDITS_PER_VISIT && TIME[flip] != UNUSED; kind++) {
      const draw = below(QUANTILES);
      let allowed = 0;
      while (draw < ALLOWANCES[allowed]) allowed++;
      tryChain(kind, flip, allowed);
    }
    if (++visitsSinceCheckpoint >= count) checkpoint();
  }
}

/**
 * Tries an edit, and if that adds too much, further edits at the links that have changed (an ejection chain). Most
 * better answers lie behind a worse one, which plain annealing seldom enters and at once leaves.
 */
function tryChain(kind: i32, flip: i32, allowed: i32): void {
  const goal = length + allowed;
  tryEdit(kind, flip, allowed + CREDIT);
  for (let tries = 0; length > goal && tries < FOLLOW_UPS && !isChainFull(); tries++) {
    const next = anyRelinked();
    if (TIME[next] != UNUSED) tryEdit(below(EDITS_PER_VISIT), next, 0);
  }
  if (length > goal) rollBack();
  else commit();
}

function tryEdit(kind: i32, flip: i32, allowed: i32): void {
  tried++;
  if (kind == 0) swapStretches(flip, allowed);
  else if (kind < 3) moveStretch(flip, kind == 1, allowed);
  else if (kind == 3) reverseStretch(flip, allowed);
  else if (kind == 4) addBridge(flip, allowed);
  else if (kind == 5) shiftBridge(flip, allowed);
  else if (kind == 6) replaceBridge(flip, allowed);
  else if (kind == 7) removeBridge(flip, allowed);
  else moveLoop(flip, allowed);
}
