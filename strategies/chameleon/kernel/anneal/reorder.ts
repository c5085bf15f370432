// Edits that change the order of the flips. Each is made only if the distances alone would allow it.
import { below, flipNear } from './chance';
import { link, placeStretch, settle, STRETCH } from './edit';
import { COST, leastCost, NEXT, PREVIOUS, TAIL, TICK, TIME } from './flips';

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
  const near = flipNear(first >> 2);
  if (near < 0 || near == first) return;
  const after = reversed ? PREVIOUS[near] : near;
  const before = NEXT[after];
  const left = PREVIOUS[first];
  if (after == left) return;
  const budget = allowed + COST[first] + COST[before] - (reversed ? leastCost(first, before) : leastCost(after, first));
  const limit = stretchLimit();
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
  const near = flipNear(flip >> 2);
  if (near < 0 || near == flip) return;
  let first = select(flip, near, TIME[flip] < TIME[near]);
  let last = flip + near - first;
  if (below(2) == 0) first = NEXT[first];
  else last = PREVIOUS[last];
  const left = PREVIOUS[first];
  const right = NEXT[last];
  if (first == last || leastCost(left, last) + leastCost(first, right) - COST[first] - COST[right] > allowed) return;
  const count = gather(first, last);
  if (count == 0) return;
  link(left, right);
  placeStretch(left, count, true);
  settle(allowed);
}

/** Makes `STRETCH` start at index `cut`, with the flips before that at its end. */
function rotate(count: i32, cut: i32): void {
  const start = changetype<usize>(STRETCH);
  memory.copy(start + 4 * count, start, 4 * cut);
  memory.copy(start, start + 4 * cut, 4 * count);
}

/**
 * Cuts out the stretch between a flip and one near it, closes it to a loop, and opens that at another spot, next to a
 * flip outside it (a double-bridge move). `moveStretch` can only enter a stretch at one of its old ends.
 */
export function moveLoop(flip: i32, allowed: i32): void {
  const near = flipNear(flip >> 2);
  if (near < 0 || near == flip) return;
  const first = select(flip, near, TIME[flip] < TIME[near]);
  const last = flip + near - first;
  const left = PREVIOUS[first];
  const right = NEXT[last];
  const budget = allowed + COST[first] + COST[right] - leastCost(left, right) - leastCost(last, first);
  const count = budget < 0 ? 0 : gather(first, last);
  for (let tries = min(count, MAX_OPENINGS); tries > 0; tries--) {
    const cut = 1 + below(count - 1);
    const host = flipNear(STRETCH[cut] >> 2);
    if (host < 0 || (TIME[host] >= TIME[first] && TIME[host] <= TIME[last])) continue;
    const reversed = below(2) == 0;
    const after = !reversed ? host : host == right ? left : PREVIOUS[host];
    const before = after == left ? right : NEXT[after];
    const gap = after == left ? leastCost(left, right) : COST[before];
    const join = leastCost(after, STRETCH[cut - i32(reversed)]) + leastCost(STRETCH[cut - i32(!reversed)], before);
    if (join - gap - COST[STRETCH[cut]] > budget) continue;
    rotate(count, cut);
    link(left, right);
    placeStretch(after, count, reversed);
    settle(allowed);
    return;
  }
}
