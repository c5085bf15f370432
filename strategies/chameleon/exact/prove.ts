import { lowerBound } from '../../../problems/chameleon/lower-bound.ts';
import type { Field } from '../../../problems/chameleon/rules.ts';
import { lengthOf, type Plan } from '../plan.ts';
import type { Slice } from '../slice.ts';
import { Deepening } from './deepening.ts';
import { TABLE_MS_PER_ACTION, TABLE_N, Table } from './table.ts';

/** The lower bound is worked out without a look at the clock, so only when there is this long for each cell. */
const BOUND_ROOM_MS = 0.1;
/** Search is hopeless between bounds further apart than this, and beyond this length. */
const WIDEST_GAP = 26;
const LONGEST_PROOF = 400;
/** On a field that fits the table, depth-first search goes first for at most this long. */
const HEAD_START_MS = 50;

/** What is known of a picture: no answer is shorter than `floor`; and a plan of that length if one was found. */
export interface Proof {
  floor: number;
  plan?: Plan;
}

/** The judge's lower bound, or 0 if the slice is too short for it. */
export function boundInTime(picture: Field, slice: Slice): number {
  return slice.leftMs() > BOUND_ROOM_MS * picture.cells.length ? lowerBound(picture) : 0;
}

function isProvable({ n }: Field, floor: number, known: number): boolean {
  return n === TABLE_N || (known - floor <= WIDEST_GAP && known <= LONGEST_PROOF);
}

/** Raises a lower bound, `floor`, until it meets the `known` length or a shorter plan, or until the slice ends. */
export function prove(picture: Field, floor: number, known: number, slice: Slice): Proof {
  if (floor >= known || !isProvable(picture, floor, known)) return { floor };
  const fitsTable = picture.n === TABLE_N && slice.leftMs() > TABLE_MS_PER_ACTION * known;
  const deepening = new Deepening(picture, fitsTable ? slice.part(0.1, HEAD_START_MS) : slice);
  let limit = floor;
  for (; limit < known; limit++) {
    const plan = deepening.search(limit);
    if (plan !== undefined) return { floor: limit, plan };
    if (deepening.timedOut) break;
  }
  const plan = limit < known && fitsTable ? new Table().solve(picture, slice) : undefined;
  return plan === undefined ? { floor: limit } : { floor: lengthOf(picture, plan), plan };
}
