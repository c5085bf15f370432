// Edits that add and remove pairs of flips. Such a pair is a bridge: a cell lends its other colour for a while.
import { anyFlipOf, AROUND, below, BESIDE, offset, TWO_STEPS } from './chance';
import { insert, link, placeStretch, remove, settle, STRETCH, undo } from './edit';
import { cellOf, colourAt, COST, flipCost, freeFlip, gapAfter, IMPOSSIBLE, leastCost } from './flips';
import { NEXT, PREVIOUS, SLOTS, TAIL, TIME, timeOf, usedSlots } from './flips';
import { stretchLimit } from './reorder';

/** Costs are compared in these parts of an action, with noise of up to two actions. */
const GRAIN = 16;
/** A new bridge takes at least one action to lay and, nearly always, two to take up. */
const BRIDGE_COST = 3;

/** Another flip of the same cell, or -1. */
function partnerOf(flip: i32): i32 {
  return anyFlipOf(flip >> 2, 1 << (flip & (SLOTS - 1)));
}

/** About what it costs to put `flip` after another, if that comes later than `since` and turns its cell back. */
function closingCost(flip: i32, after: i32, since: i32, colour: i32): i32 {
  const time = timeOf(after) + (gapAfter(after) >> 1);
  if (time <= since || colourAt(flip >> 2, time) == colour) return IMPOSSIBLE;
  const before = NEXT[after];
  const onward = leastCost(flip, before);
  const clashes = onward == 1 && colourAt(before >> 2, TIME[before]) == colour;
  return flipCost(cellOf(after), flip >> 2, time) + onward + 2 * i32(clashes) - COST[before];
}

/** Opens a bridge on `cell` after a flip, closes it where that is cheap, and settles the whole edit. */
function settleWithBridge(after: i32, cell: i32, allowed: i32): void {
  const opening = freeFlip(cell);
  if (opening >= 0) insert(after, opening);
  const closing = freeFlip(cell);
  if (closing < 0) return undo();
  const since = TIME[opening];
  const colour = colourAt(cell, since);
  let best = -1;
  let least = (GRAIN * IMPOSSIBLE) >> 1;
  for (let i = 0; i < TWO_STEPS; i++) {
    const near = cell + offset(i);
    for (let slots = usedSlots(near); slots != 0; slots &= slots - 1) {
      const flip = SLOTS * near + ctz(slots);
      if (TIME[flip] < since) continue;
      for (let side = 0; side < 2; side++) {
        const place = select(flip, PREVIOUS[flip], side);
        const cost = GRAIN * closingCost(closing, place, since, colour) + below(2 * GRAIN);
        if (cost >= least) continue;
        least = cost;
        best = place;
      }
    }
  }
  if (best < 0) return undo();
  insert(best, closing);
  settle(allowed);
}

export function addBridge(flip: i32, allowed: i32): void {
  const cell = (flip >> 2) + offset(below(BESIDE));
  const after = select(flip, PREVIOUS[flip], below(2));
  const before = NEXT[after];
  if (leastCost(after, SLOTS * cell) + leastCost(SLOTS * cell, before) - COST[before] > allowed) return;
  settleWithBridge(after, cell, allowed);
}

export function removeBridge(flip: i32, allowed: i32): void {
  const partner = partnerOf(flip);
  if (partner < 0) return;
  remove(flip);
  remove(partner);
  settle(allowed);
}

/** Moves a bridge to a cell close by, where it opens at the same moment. */
export function shiftBridge(opening: i32, allowed: i32): void {
  const closing = partnerOf(opening);
  if (closing < 0 || TIME[closing] < TIME[opening]) return;
  const cell = (opening >> 2) + offset(below(select(AROUND, TWO_STEPS, below(2))));
  const after = PREVIOUS[opening];
  const before = NEXT[opening];
  const detour = leastCost(after, SLOTS * cell) + leastCost(SLOTS * cell, before) - COST[opening] - COST[before];
  if (detour > allowed + 2) return;
  remove(opening);
  remove(closing);
  settleWithBridge(after, cell, allowed);
}

/** Removes a bridge, and moves the stretch that it led to behind a new bridge from somewhere else. */
export function replaceBridge(opening: i32, allowed: i32): void {
  const closing = partnerOf(opening);
  const first = NEXT[opening];
  if (closing < 0 || TIME[closing] < TIME[opening] || first == closing) return;
  const cell = (first >> 2) + offset(below(BESIDE));
  const after = anyFlipOf(cell + offset(below(BESIDE)));
  const left = PREVIOUS[opening];
  if (after < 0 || after == opening || after == closing || after == left || NEXT[after] == closing) return;
  const before = NEXT[after];
  const budget = allowed - BRIDGE_COST + COST[opening] + COST[closing] + COST[first] + COST[before];
  const shortcut = COST[NEXT[closing]] - leastCost(PREVIOUS[closing], NEXT[closing]);
  const limit = stretchLimit();
  let count = 0;
  for (let last = first; last != TAIL && last != after && count < limit; last = NEXT[last]) {
    if (last == closing) continue;
    STRETCH[count++] = last;
    const endsAtClosing = NEXT[last] == closing;
    const right = NEXT[endsAtClosing ? closing : last];
    const cost = leastCost(left, right) - COST[right] + leastCost(last, before) - (endsAtClosing ? 0 : shortcut);
    if (cost > budget || below(4) == 0) continue;
    remove(opening);
    remove(closing);
    link(left, right);
    placeStretch(after, count, false);
    return settleWithBridge(after, cell, allowed);
  }
}
