// Simulated annealing of a list of flips. ../anneal/annealer.ts drives it.
import { addBridge, removeBridge, replaceBridge, shiftBridge } from './bridges';
import { below } from './chance';
import { length, setLength } from './edit';
import { ARRAY_BYTES, ARRAYS, COST, costOf, freeFlip, HEAD, Ints, layOutField, NEXT, ORDER, ORIGIN } from './flips';
import { PREVIOUS, renumber, ROW, TAIL, TIME, UNUSED } from './flips';
import { moveStretch, reverseStretch } from './reorder';

export { seed } from './chance';

/** Cells of the field, numbered as in the rules: the list to load, and afterwards the best list so far. */
@inline const CELLS = changetype<Ints>(12 * ARRAY_BYTES);
export const CELLS_ADDRESS = 12 * ARRAY_BYTES;
/** Quantiles of how many actions an edit may add. */
@inline const ALLOWANCES = changetype<Ints>(13 * ARRAY_BYTES);
const QUANTILES = 1 << 16;
const MOST_ALLOWED = 8;
const EDITS_PER_VISIT = 8;

export let bestLength = 0;
export let bestCount = 0;
let n = 0;
let count = 0;
let visited = 0;

export function setUp(side: i32): void {
  n = side;
  memory.grow((ARRAYS * ARRAY_BYTES) >> 16);
  layOutField(n);
}

/** Renumbers the list, and copies it to `CELLS` if it is the best so far. */
export function checkpoint(): void {
  count = renumber();
  visited = 0;
  if (length > bestLength) return;
  bestLength = length;
  bestCount = count;
  for (let i = 0; i < count; i++) {
    const cell = (ORDER[i] >> 2) - ORIGIN;
    CELLS[i] = (cell / ROW) * n + (cell % ROW);
  }
}

/** Starts from the first `flips` entries of `CELLS`. False if a cell is flipped more often than it has slots. */
export function start(flips: i32): bool {
  count = count > 0 ? renumber() : 0;
  for (let i = 0; i < count; i++) {
    TIME[ORDER[i]] = UNUSED;
    COST[ORDER[i]] = 0;
  }
  let last = HEAD;
  for (count = 0; count < flips; count++) {
    const flip = freeFlip(ORIGIN + (CELLS[count] / n) * ROW + (CELLS[count] % n));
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
