// The annealer's random choices.
import { ROW } from '../memory';
import { SLOTS, usedSlots } from './flips';

let state: u64 = 1;

export function seed(value: u32): void {
  state = value;
}

/** A whole number from 0 to `count` − 1, from the high half of Knuth's linear congruential generator. */
@inline export function below(count: i32): i32 {
  state = state * 6364136223846793005 + 1442695040888963407;
  return i32(((state >> 32) * <u64>count) >> 32);
}

/** Steps to the cells around a cell, nearest first. */
const OFFSETS = memory.data<i32>([
  1, -1, ROW, -ROW,
  ROW + 1, ROW - 1, 1 - ROW, -1 - ROW,
  2, -2, 2 * ROW, -2 * ROW,
  0,
  ROW + 2, ROW - 2, 2 - ROW, -2 - ROW, 2 * ROW + 1, 2 * ROW - 1, 1 - 2 * ROW, -1 - 2 * ROW,
  3, -3, 3 * ROW, -3 * ROW,
]);
/** How many of the offsets reach a side, a corner, two steps and three. */
export const BESIDE = 4;
export const AROUND = 8;
export const TWO_STEPS = 12;
const THREE_STEPS = 25;

@inline export function offset(index: i32): i32 {
  return load<i32>(OFFSETS + (<usize>index << 2));
}

/** One of the flips of a cell, apart from the slots given as bits; or -1 if there is none. */
@inline export function anyFlipOf(cell: i32, excludedSlots: i32 = 0): i32 {
  const slots = usedSlots(cell) & ~excludedSlots;
  const first = below(SLOTS);
  return slots == 0 ? -1 : SLOTS * cell + ((first + ctz((slots | (slots << SLOTS)) >> first)) & (SLOTS - 1));
}

/** How many of the offsets lie within some steps, or within three if that is fewer. */
@inline export function offsetsWithin(steps: i32): i32 {
  return select(BESIDE, select(TWO_STEPS + 1, THREE_STEPS, steps == 2), steps < 2);
}

/** A flip of one of the cells within some steps of a flip's cell; or -1. */
@inline export function flipWithin(flip: i32, steps: i32): i32 {
  return anyFlipOf((flip >> 2) + offset(below(offsetsWithin(steps))));
}
