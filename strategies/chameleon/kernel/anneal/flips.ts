// An answer as a list of flips: the actions that change a cell's colour. All else follows from their order.
//
// A cell has four slots for its flips, and flip `4 * cell + slot` happens at TIME[flip]. A cell's colour at some time
// is its first colour, turned once for each earlier flip: one vector compare.
import { BLOCK, CELLS, Ints, n, ORIGIN, ROW, ROW_BITS } from '../memory';

export const SLOTS = 4;
export const UNUSED = i32.MAX_VALUE;
/** The ends of the list. They take slots of the margin, and no time is ever stored for them. */
export const HEAD = 0;
export const TAIL = 1;
/** The distance between the times of neighbours in the list after `renumber`. */
export const TICK = 1 << 15;
/** The cost of a flip whose cell has no neighbour of the new colour. */
export const IMPOSSIBLE = 1000;

const LEFT = 1;
const RIGHT = 2;
const UP = 4;
const DOWN = 8;

@inline export const TIME = changetype<Ints>(1 * BLOCK);
@inline export const NEXT = changetype<Ints>(2 * BLOCK);
@inline export const PREVIOUS = changetype<Ints>(3 * BLOCK);
/** The actions from the flip before to this one. */
@inline export const COST = changetype<Ints>(4 * BLOCK);
/** By cell: the sides on which it has a neighbour; 0 in the margin. */
@inline export const SIDES = changetype<Ints>(5 * BLOCK);
/** The flips in order, as of the last `renumber`. */
@inline export const ORDER = changetype<Ints>(6 * BLOCK);

export function layOutField(): void {
  for (let flip = 0; flip < SLOTS * CELLS; flip++) TIME[flip] = UNUSED;
  memory.fill(changetype<usize>(COST), 0, 4 * SLOTS * CELLS);
  memory.fill(changetype<usize>(SIDES), 0, 4 * CELLS);
  for (let row = 0; row < n; row++) {
    for (let column = 0; column < n; column++) {
      const across = (column > 0 ? LEFT : 0) | (column < n - 1 ? RIGHT : 0);
      SIDES[ORIGIN + row * ROW + column] = across | (row > 0 ? UP : 0) | (row < n - 1 ? DOWN : 0);
    }
  }
}

/** One bit for each slot of a cell whose flip comes before `time`. */
@inline export function slotsBefore(cell: i32, time: i32): i32 {
  return i32x4.bitmask(i32x4.lt_s(v128.load(changetype<usize>(TIME) + (<usize>cell << 4)), i32x4.splat(time)));
}

@inline export function usedSlots(cell: i32): i32 {
  return slotsBefore(cell, UNUSED);
}

/** 1 if a cell is black just before `time`. */
@inline export function colourAt(cell: i32, time: i32): i32 {
  return (popcnt(slotsBefore(cell, time)) & 1) ^ i32(cell == ORIGIN);
}

@inline export function cellOf(flip: i32): i32 {
  return select(ORIGIN, flip >> 2, flip == HEAD);
}

/** The fewest actions from one flip to another that follows it at once, whatever the colours. */
@inline export function leastCost(from: i32, to: i32): i32 {
  const a = cellOf(from);
  const b = to >> 2;
  const steps = abs((a & (ROW - 1)) - (b & (ROW - 1))) + abs((a >> ROW_BITS) - (b >> ROW_BITS));
  return select(0, select(steps, 2, steps), to == TAIL);
}

/**
 * The actions that flip `cell` at `time`, starting on the cell `from`. The cursor walks to a neighbour that has the new
 * colour and paints from there: no detour if that neighbour is on the near side, and two more actions otherwise.
 * `isLate` says that the flip is itself among those before `time`.
 */
@inline export function flipCost(from: i32, cell: i32, time: i32, isLate: bool = false): i32 {
  const sideways = colourAt(cell - 1, time) * LEFT + colourAt(cell + 1, time) * RIGHT;
  const black = sideways + colourAt(cell - ROW, time) * UP + colourAt(cell + ROW, time) * DOWN;
  const sources = (black ^ -(colourAt(cell, time) ^ i32(isLate))) & SIDES[cell];
  const across = (from & (ROW - 1)) - (cell & (ROW - 1));
  const down = (from >> ROW_BITS) - (cell >> ROW_BITS);
  const near = i32(across < 0) * LEFT + i32(across > 0) * RIGHT + i32(down < 0) * UP + i32(down > 0) * DOWN;
  return abs(across) + abs(down) + select(0, select(2, IMPOSSIBLE, sources), sources & near);
}

export function costOf(flip: i32): i32 {
  return flipCost(cellOf(PREVIOUS[flip]), flip >> 2, TIME[flip]);
}

@inline export function timeOf(flip: i32): i32 {
  return select(0, TIME[flip], flip == HEAD);
}

/** What a flip would cost right after another, if all other flips kept their times. */
export function costAfter(after: i32, flip: i32): i32 {
  const time = timeOf(after) + 1;
  return flip == TAIL ? 0 : flipCost(cellOf(after), flip >> 2, time, TIME[flip] < time);
}

/** The time that is free after a flip, up to the next one. */
@inline export function gapAfter(flip: i32): i32 {
  return select(TICK, TIME[NEXT[flip]] - timeOf(flip), NEXT[flip] == TAIL);
}

/** An unused flip of a cell of the field, or -1. */
export function freeFlip(cell: i32): i32 {
  const slot = ctz(~usedSlots(cell));
  return slot < SLOTS && SIDES[cell] != 0 ? SLOTS * cell + slot : -1;
}

/** Spreads the times evenly again and fills `ORDER`. Returns the number of flips. */
export function renumber(): i32 {
  let count = 0;
  for (let flip = NEXT[HEAD]; flip != TAIL; flip = NEXT[flip]) {
    ORDER[count++] = flip;
    TIME[flip] = count * TICK;
  }
  return count;
}
