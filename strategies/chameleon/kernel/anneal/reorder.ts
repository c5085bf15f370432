// Edits that change the order of the flips. Each is made only if the distances alone would allow it. As in Lin and
// Kernighan's search, its first new link must be paid for by the link that it replaces, and by what is `allowed`.
import { below, flipWithin, offset, offsetsWithin } from './chance';
import { link, placeStretch, settle, STRETCH } from './edit';
import { COST, costAfter, IMPOSSIBLE, leastCost, NEXT, PREVIOUS, SLOTS, slotsBefore, TAIL, TICK, TIME } from './flips';
import { timeOf, usedSlots } from './flips';

/** A longer stretch can hardly ever be reversed: its flips would come before their sources. */
const REVERSIBLE_STRETCH = 6;
const SHORT_STRETCH = 24;
const LONG_STRETCH = 300;
/** One stretch in this many may be long, and one long one in this many ten times as long again. */
const LONG_ODDS = 24;
/** The most spots at which `moveLoop` tries to open a loop. */
const MAX_OPENINGS = 40;

export function stretchLimit(): i32 {
  if (below(LONG_ODDS) != 0) return SHORT_STRETCH;
  return below(LONG_ODDS) != 0 ? LONG_STRETCH : 10 * LONG_STRETCH;
}

/** Moves a stretch that starts at `first` next to a flip near it, forwards or reversed (Or-opt). */
export function moveStretch(first: i32, reversed: bool, allowed: i32): void {
  const near = flipWithin(first, COST[first] + allowed);
  if (near < 0 || near == first) return;
  const after = reversed ? PREVIOUS[near] : near;
  const before = NEXT[after];
  const left = PREVIOUS[first];
  if (after == left || (!reversed && costAfter(after, first) > COST[first] + allowed)) return;
  const budget = allowed + COST[first] + COST[before] - (reversed ? leastCost(first, before) : leastCost(after, first));
  const limit = reversed ? REVERSIBLE_STRETCH : stretchLimit();
  let count = 0;
  let failures = 0;
  for (let last = first; last != TAIL && last != after && count < limit; last = NEXT[last]) {
    STRETCH[count++] = last;
    const right = NEXT[last];
    const join = reversed ? leastCost(after, last) : leastCost(last, before);
    // Some ends that would do are passed over, so that longer stretches get their turn.
    if (join + leastCost(left, right) - COST[right] > budget || below(4) == 0) continue;
    link(left, right);
    placeStretch(after, count, reversed);
    if (settle(allowed) || ++failures == 2) return;
  }
}

/** Copies the flips from `first` to `last` into `STRETCH`. Returns their number, or 0 if that is too great. */
function gather(first: i32, last: i32): i32 {
  if ((TIME[last] - TIME[first]) / TICK > 4 * stretchLimit()) return 0;
  let count = 0;
  for (let member = first; member != NEXT[last]; member = NEXT[member]) {
    if (count == 10 * LONG_STRETCH) return 0;
    STRETCH[count++] = member;
  }
  return count;
}

/** Reverses the stretch between a flip and one near it (2-opt). */
export function reverseStretch(flip: i32, allowed: i32): void {
  const near = flipWithin(flip, COST[flip] + allowed + 1);
  if (near < 0 || near == flip) return;
  let first = select(flip, near, TIME[flip] < TIME[near]);
  let last = flip + near - first;
  if (below(2) == 0) first = NEXT[first];
  else last = PREVIOUS[last];
  const left = PREVIOUS[first];
  const right = NEXT[last];
  if (first == last || leastCost(left, last) + leastCost(first, right) - COST[first] - COST[right] > allowed) return;
  if (TIME[last] - TIME[first] > 2 * REVERSIBLE_STRETCH * TICK || costAfter(left, last) >= IMPOSSIBLE) return;
  const count = gather(first, last);
  if (count == 0) return;
  link(left, right);
  placeStretch(left, count, true);
  settle(allowed);
}

/** Swaps the stretch after `a` up to `b` with the one from there up to `c`, by moving the shorter one. */
function swap(a: i32, b: i32, c: i32, allowed: i32): bool {
  const movesEarlier = TIME[b] - timeOf(a) < TIME[c] - TIME[b];
  const first = NEXT[movesEarlier ? a : b];
  const last = movesEarlier ? b : c;
  const count = gather(first, last);
  if (count == 0) return false;
  link(PREVIOUS[first], NEXT[last]);
  placeStretch(movesEarlier ? c : a, count, false);
  return settle(allowed);
}

/**
 * Swaps two stretches that follow each other, so that `first` comes after a flip near it (3-opt). It finds the third cut
 * among the cells around the second, so unlike `moveStretch` it takes no longer for long stretches.
 */
export function swapStretches(first: i32, allowed: i32): void {
  const left = PREVIOUS[first];
  const after = flipWithin(first, COST[first] + allowed);
  if (after < 0 || after == first || after == left || NEXT[after] == TAIL) return;
  const gain = allowed + COST[first] - costAfter(after, first);
  if (gain < 0) return;
  const before = NEXT[after];
  const isLater = TIME[after] > TIME[first];
  const offsets = offsetsWithin(gain + COST[before]);
  for (let i = 0, index = below(offsets); i < offsets; i++, index = select(0, index + 1, index + 1 == offsets)) {
    const cell = (before >> 2) + offset(index);
    // The third cut lies on the way from `first` to `after`, around the end of the list if need be.
    const between = slotsBefore(cell, TIME[first]) ^ slotsBefore(cell, TIME[after]);
    for (let slots = isLater ? between : usedSlots(cell) & ~between; slots != 0; slots &= slots - 1) {
      const last = SLOTS * cell + ctz(slots);
      const right = NEXT[last];
      const budget = gain + COST[before] + COST[right];
      if (leastCost(last, before) + leastCost(left, right) > budget) continue;
      if (costAfter(last, before) + costAfter(left, right) > budget) continue;
      if (isLater) {
        if (swap(left, last, after, allowed)) return;
      } else if (TIME[last] < TIME[after]) {
        if (swap(last, after, left, allowed)) return;
      } else if (swap(after, left, last, allowed)) return;
    }
  }
}

/** Makes `STRETCH` start at index `cut`, with the flips before that at its end. */
function rotate(count: i32, cut: i32): void {
  const start = changetype<usize>(STRETCH);
  memory.copy(start + 4 * count, start, 4 * cut);
  memory.copy(start, start + 4 * cut, 4 * count);
}

/**
 * Cuts out the stretch from a flip to one near it, closes it to a loop, and opens that at another spot, next to a
 * flip outside it (a double-bridge move). `moveStretch` can only enter a stretch at one of its old ends.
 */
export function moveLoop(first: i32, allowed: i32): void {
  const last = flipWithin(first, COST[first] + allowed);
  if (last < 0 || TIME[last] <= TIME[first]) return;
  const left = PREVIOUS[first];
  const right = NEXT[last];
  const budget = allowed + COST[first] + COST[right] - leastCost(left, right) - leastCost(last, first);
  const count = budget < 0 ? 0 : gather(first, last);
  for (let tries = min(count, MAX_OPENINGS); tries > 0; tries--) {
    const cut = 1 + below(count - 1);
    const host = flipWithin(STRETCH[cut], COST[STRETCH[cut]] + budget);
    if (host < 0 || (TIME[host] >= TIME[first] && TIME[host] <= TIME[last])) continue;
    const reversed = count <= REVERSIBLE_STRETCH && below(2) == 0;
    const after = !reversed ? host : host == right ? left : PREVIOUS[host];
    const before = after == left ? right : NEXT[after];
    const gap = after == left ? leastCost(left, right) : COST[before];
    const entry = STRETCH[cut - i32(reversed)];
    const join = leastCost(after, entry) + leastCost(STRETCH[cut - i32(!reversed)], before);
    if (join - gap - COST[STRETCH[cut]] > budget || costAfter(after, entry) >= IMPOSSIBLE) continue;
    rotate(count, cut);
    link(left, right);
    placeStretch(after, count, reversed);
    settle(allowed);
    return;
  }
}
