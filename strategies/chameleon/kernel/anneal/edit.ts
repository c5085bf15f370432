// Changes to the list of flips. They are made at once and written to a journal. `settle` keeps or undoes one edit; the
// edits that it has kept form a chain, which `commit` or `rollBack` ends.
import { BLOCK, Ints, ROW } from '../memory';
import { below } from './chance';
import { COST, costOf, gapAfter, IMPOSSIBLE, NEXT, PREVIOUS, SLOTS, slotsBefore, TAIL, TIME } from './flips';
import { timeOf, UNUSED } from './flips';

/** The flips that `placeStretch` puts into the list. */
@inline export const STRETCH = changetype<Ints>(7 * BLOCK);
/** Four numbers a new link: its two ends, and what each was linked to before. */
@inline const LINKS = changetype<Ints>(8 * BLOCK);
/** Two numbers a new time: the flip, and its time before. */
@inline const TIMES = changetype<Ints>(9 * BLOCK);
/** Two numbers a new cost: the flip, and that cost; once the edit is kept, its cost before. */
@inline const COSTS = changetype<Ints>(10 * BLOCK);
/** By flip: the last edit that worked out its cost. */
@inline const PRICED_IN = changetype<Ints>(11 * BLOCK);

/** What the neighbours of the changed cells are assumed to save at most, so that a poor edit is dropped early. */
const HOPE = 2;
/** A chain ends when one of its journals has this many numbers, which leaves room for the largest edit. */
const FULL_JOURNAL = 4000;

/** The number of actions of the whole list. */
export let length = 0;
let committedLength = 0;
/** Where the entries of the edit under way start and end in the journals. */
let linkStart = 0;
let timeStart = 0;
let costStart = 0;
let linkEnd = 0;
let timeEnd = 0;
let costEnd = 0;
let edit = 0;
let change = 0;
/** Set when two times had no room between them, which spoils the edit. */
let cramped = false;

export function setLength(actions: i32): void {
  length = committedLength = actions;
}

@inline export function link(from: i32, to: i32): void {
  LINKS[linkEnd] = from;
  LINKS[linkEnd + 1] = to;
  LINKS[linkEnd + 2] = NEXT[from];
  LINKS[linkEnd + 3] = PREVIOUS[to];
  linkEnd += 4;
  NEXT[from] = to;
  PREVIOUS[to] = from;
}

@inline function setTime(flip: i32, time: i32): void {
  TIMES[timeEnd] = flip;
  TIMES[timeEnd + 1] = TIME[flip];
  timeEnd += 2;
  TIME[flip] = time;
}

/** Puts the first `count` flips of `STRETCH`, which are linked to each other and cut out of the list, after a flip. */
export function placeStretch(after: i32, count: i32, reversed: bool): void {
  const before = NEXT[after];
  const step = gapAfter(after) / (count + 1);
  if (step == 0) cramped = true;
  let time = timeOf(after);
  let last = after;
  for (let i = 0; i < count; i++) {
    const flip = STRETCH[reversed ? count - 1 - i : i];
    if (NEXT[last] != flip || PREVIOUS[flip] != last || i == 0) link(last, flip);
    time += step;
    setTime(flip, time);
    last = flip;
  }
  link(last, before);
}

export function insert(after: i32, flip: i32): void {
  STRETCH[0] = flip;
  placeStretch(after, 1, false);
}

export function remove(flip: i32): void {
  link(PREVIOUS[flip], NEXT[flip]);
  setTime(flip, UNUSED);
}

export function undo(): void {
  for (; timeEnd > timeStart; timeEnd -= 2) TIME[TIMES[timeEnd - 2]] = TIMES[timeEnd - 1];
  for (; linkEnd > linkStart; linkEnd -= 4) {
    NEXT[LINKS[linkEnd - 4]] = LINKS[linkEnd - 2];
    PREVIOUS[LINKS[linkEnd - 3]] = LINKS[linkEnd - 1];
  }
  cramped = false;
}

@inline function reprice(flip: i32): void {
  if (PRICED_IN[flip] != edit && flip != TAIL) {
    PRICED_IN[flip] = edit;
    const cost = TIME[flip] == UNUSED ? 0 : costOf(flip);
    change += cost - COST[flip];
    COSTS[costEnd] = flip;
    COSTS[costEnd + 1] = cost;
    costEnd += 2;
  }
}

/** Reprices the flips of a cell from time `from` up to `to`. */
function repriceBetween(cell: i32, from: i32, to: i32): void {
  for (let slots = slotsBefore(cell, to) & ~slotsBefore(cell, from); slots != 0; slots &= slots - 1) {
    reprice(SLOTS * cell + ctz(slots));
  }
}

/** Whether the edit lengthens the list by at most `allowed`. Fills `COSTS`. */
function isAffordable(allowed: i32): bool {
  edit++;
  costEnd = costStart;
  change = 0;
  for (let i = linkStart; i < linkEnd && change < IMPOSSIBLE / 2; i += 4) reprice(LINKS[i + 1]);
  for (let i = timeStart; i < timeEnd && change < IMPOSSIBLE / 2; i += 2) reprice(TIMES[i]);
  // A flip that moves in time changes its cell's colour between its two times, which the cells around it may need.
  for (let i = timeStart; i < timeEnd && change <= allowed + HOPE; i += 2) {
    const cell = TIMES[i] >> 2;
    const from = min(TIMES[i + 1], TIME[TIMES[i]]);
    const to = max(TIMES[i + 1], TIME[TIMES[i]]);
    repriceBetween(cell, from, to);
    repriceBetween(cell - 1, from, to);
    repriceBetween(cell + 1, from, to);
    repriceBetween(cell - ROW, from, to);
    repriceBetween(cell + ROW, from, to);
  }
  return change <= allowed;
}

/** Keeps the edit if it lengthens the list by at most `allowed` actions, and undoes it otherwise. */
export function settle(allowed: i32): bool {
  if (cramped || !isAffordable(allowed)) {
    undo();
    return false;
  }
  for (; costStart < costEnd; costStart += 2) {
    const before = COST[COSTS[costStart]];
    COST[COSTS[costStart]] = COSTS[costStart + 1];
    COSTS[costStart + 1] = before;
  }
  length += change;
  linkStart = linkEnd;
  timeStart = timeEnd;
  return true;
}

export function commit(): void {
  linkStart = linkEnd = timeStart = timeEnd = costStart = 0;
  committedLength = length;
}

export function rollBack(): void {
  linkStart = timeStart = 0;
  undo();
  for (; costStart > 0; costStart -= 2) COST[COSTS[costStart - 2]] = COSTS[costStart - 1];
  length = committedLength;
}

export function isChainFull(): bool {
  return max(max(linkStart, timeStart), costStart) >= FULL_JOURNAL;
}

/** One of the flips that the chain has put behind another. It may be `TAIL`, or removed since. */
export function anyRelinked(): i32 {
  return LINKS[4 * below(linkStart >> 2) + 1];
}
