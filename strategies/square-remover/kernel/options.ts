// An option is a square that a board of the layer might remove next. The boards of a layer are close relatives and face
// the same refill, so one plan serves all options with the same 4×4 tiles around the same square; in a wide beam on a
// large board, nine in ten find theirs already made.
//
// MEMO maps a hash of those tiles to 16 more bits of it and the plan's number. A plan that does not fit does no harm:
// it names its own square, and layers.ts makes its swaps by the rules.
import { size } from './board';
import { acceptCandidates, best, Candidate, CANDIDATE_BYTES, candidatesEnd, cut, MOVE_BITS } from './candidates';
import { mix } from './hash';
import { boardIn, layer } from './layers';
import { LARGEST_BATCH, MEMO, PLAN_BITS, PLAN_BYTES, PLANS } from './layout';
import { GAIN_SHIFT, makePlans, NO_RECIPE } from './plans';
import { innerTiles } from './surroundings';

@unmanaged
class Option {
  /** Until `splitOptions`, a record stands for several options: a bit for each, counted from `id`. */
  squares: u64;
  /** The board's index in its layer × 256 + square. */
  id: u32;
  /** Its hash, and then its plan's number × 2, plus 1 if it is the first to need that plan. */
  key: u32;
}

const OPTION_BYTES = 16;
export const OPTIONS = memory.data((LARGEST_BATCH + 1) * OPTION_BYTES, 16);
const UNPLANNED = memory.data(LARGEST_BATCH * 4, 16);

const PLAN_MASK: u32 = (1 << PLAN_BITS) - 1;
/** About 32 slots for each board of a layer's width: a narrow beam keeps its memo in the nearest cache. */
const SLOT_BITS_A_BOARD = 5;
/** On larger boards a square's second recipe only adds a near twin of the first, which crowds the beam. */
const MAX_SIZE_FOR_RUNNER_UP = 8;
/** What the passes take for each item, in nanoseconds, roughly. Fixed work is counted by these. */
const OPTION_WORK = 6;
const PLAN_WORK = 9;
const PREVIEW_WORK = 28;

/** Sets the hashes of each round of plans apart from all earlier ones, so that MEMO is never cleared. */
let salt: u64 = 0;
let slotBits = 0;
let planCount = 0;

function forgetPlans(): void {
  salt = mix(salt + 1);
  planCount = 0;
}

/** Call before each layer. */
export function prepareOptions(width: i32): void {
  slotBits = min(PLAN_BITS, 32 - clz(width) + SLOT_BITS_A_BOARD);
  forgetPlans();
}

/** Appends an option for each bit of `squares` to the batch that ends at `end`, and returns its new end. */
@inline
export function addOptions(end: usize, firstId: u32, squares: u64): usize {
  changetype<Option>(end).squares = squares;
  changetype<Option>(end).id = firstId;
  return end + <i32>(squares !== 0) * OPTION_BYTES;
}

/** Leaves each record its first option, and queues the rest again. A loop over the bits would be mispredicted. */
function splitOptions(end: usize): usize {
  for (let address = OPTIONS; address < end; address += OPTION_BYTES) {
    const option = changetype<Option>(address);
    const squares = option.squares;
    const id = option.id;
    end = addOptions(end, id, squares & (squares - 1));
    option.id = id + <u32>ctz(squares);
  }
  return end;
}

function hashOptions(end: usize): void {
  const boards = layer;
  const seed = salt;
  for (let address = OPTIONS; address < end; address += OPTION_BYTES) {
    const option = changetype<Option>(address);
    const square = option.id & 0xff;
    option.key = <u32>(mix(innerTiles(boardIn(boards, option.id >> 8), square) + seed * (square + 1)) >> 32);
  }
}

/** Gives each option a plan's number, a new one if `MEMO` has none. */
function recall(end: usize): void {
  const shift = 32 - slotBits;
  let nextPlan = planCount;
  for (let address = OPTIONS; address < end; address += OPTION_BYTES) {
    const option = changetype<Option>(address);
    const slot = (option.key >> shift) << 2;
    const fresh = (option.key << PLAN_BITS) + nextPlan;
    const known = load<u32>(slot, MEMO);
    const isNew = (known ^ fresh) > PLAN_MASK;
    const entry = select<u32>(fresh, known, isNew);
    store<u32>(slot, entry, MEMO);
    option.key = 2 * (entry & PLAN_MASK) + <u32>isNew;
    nextPlan += <i32>isNew;
  }
}

/** Within `recall`, this would make each look at `MEMO` wait for the one before. Returns the number listed. */
function listUnplanned(end: usize): i32 {
  let count = 0;
  for (let address = OPTIONS; address < end; address += OPTION_BYTES) {
    const option = changetype<Option>(address);
    const isNew = option.key & 1;
    store<u32>(count << 2, option.id, UNPLANNED);
    count += isNew;
  }
  return count;
}

/** Makes a candidate of each option's best recipe, or with `rank` 1 of its runner-up. */
function offerRecipes(optionsEnd: usize, rank: i32): void {
  const boards = layer;
  const plans = PLANS + 4 * rank;
  const least = cut;
  let top = best;
  let end = candidatesEnd;
  for (let address = OPTIONS; address < optionsEnd; address += OPTION_BYTES) {
    const option = changetype<Option>(address);
    const board = option.id >> 8;
    const rated = load<i32>(plans + (option.key >> 1) * PLAN_BYTES);
    const value = boardIn(boards, board).value + (rated >> GAIN_SHIFT);
    changetype<Candidate>(end).value = value;
    changetype<Candidate>(end).move = (board << MOVE_BITS) | <u16>rated;
    top = max(top, value);
    end += (<i32>(value >= least) & <i32>(rated !== NO_RECIPE)) * CANDIDATE_BYTES;
  }
  acceptCandidates(end, top);
}

/** Rates the options of the batch and adds them to the candidates. Returns the work done. */
export function rateOptions(batchEnd: usize, moveCost: i32): i32 {
  const end = splitOptions(batchEnd);
  const count = <i32>((end - OPTIONS) / OPTION_BYTES);
  if (planCount + count > <i32>PLAN_MASK) forgetPlans();
  hashOptions(end);
  recall(end);
  const unplanned = listUnplanned(end);
  const previews = makePlans(UNPLANNED, UNPLANNED + (unplanned << 2), planCount, moveCost);
  planCount += unplanned;
  offerRecipes(end, 0);
  if (size <= MAX_SIZE_FOR_RUNNER_UP) offerRecipes(end, 1);
  return count * OPTION_WORK + unplanned * PLAN_WORK + previews * PREVIEW_WORK;
}
