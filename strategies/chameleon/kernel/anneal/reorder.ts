// Edits that change the order of the flips. Each is made only if the distances alone would allow it.
import { below, flipNear } from './chance';
import { link, placeStretch, settle, STRETCH } from './edit';
import { COST, leastCost, NEXT, PREVIOUS, TAIL, TICK, TIME } from './flips';

const SHORT_STRETCH = 24;
const LONG_STRETCH = 300;
/** One stretch in this many may be long, and one long one in this many ten times as long again. */
const LONG_ODDS = 24;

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
  if ((TIME[last] - TIME[first]) / TICK > 4 * stretchLimit()) return;
  let count = 0;
  for (let member = first; member != right; member = NEXT[member]) {
    if (count == 10 * LONG_STRETCH) return;
    STRETCH[count++] = member;
  }
  link(left, right);
  placeStretch(left, count, true);
  settle(allowed);
}
