// Simulated annealing of a list of flips. `EXCHANGE` holds the cells to start from, and afterwards the best so far.
import { BLOCK, EXCHANGE, fromField, Ints, toField } from '../memory';
import { addBridge, removeBridge, replaceBridge, shiftBridge } from './bridges';
import { below } from './chance';
import { length, setLength } from './edit';
import { COST, costOf, freeFlip, HEAD, layOutField, NEXT, ORDER, PREVIOUS, renumber } from './flips';
import { TAIL, TIME, UNUSED } from './flips';
import { moveStretch, reverseStretch } from './reorder';

/** At k: out of `QUANTILES` edits, how many may add more than k actions. */
@inline const ALLOWANCES = changetype<Ints>(12 * BLOCK);
const QUANTILES = 1 << 16;
const MOST_ALLOWED = 8;
const EDITS_PER_VISIT = 8;

export let bestLength = 0;
export let bestCount = 0;
let count = 0;
let visited = 0;

export function resetAnnealing(): void {
  layOutField();
  count = 0;
}

/** Renumbers the list, and copies it to `EXCHANGE` if it is the best so far. */
export function checkpoint(): void {
  count = renumber();
  visited = 0;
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

/** Tries a few edits at each of the next `visits` flips. One that adds k actions is kept with chance `odds` ** k. */
export function anneal(visits: i32, odds: f64): void {
  for (let k = 0, share = odds; k < MOST_ALLOWED; k++, share *= odds) ALLOWANCES[k] = i32(share * QUANTILES);
  for (let visit = 0; visit < visits && count > 0; visit++) {
    const flip = ORDER[visited];
    for (let kind = 0; kind < EDITS_PER_VISIT && TIME[flip] != UNUSED; kind++) {
      const draw = below(QUANTILES);
      let allowed = 0;
      while (draw < ALLOWANCES[allowed]) allowed++;
      tryEdit(kind, flip, allowed);
    }
    if (++visited >= count) checkpoint();
  }
}

@inline function tryEdit(kind: i32, flip: i32, allowed: i32): void {
  if (kind < 3) moveStretch(flip, kind == 1, allowed);
  else if (kind == 3) reverseStretch(flip, allowed);
  else if (kind == 4) addBridge(flip, allowed);
  else if (kind == 5) shiftBridge(flip, allowed);
  else if (kind == 6) replaceBridge(flip, allowed);
  else removeBridge(flip, allowed);
}
