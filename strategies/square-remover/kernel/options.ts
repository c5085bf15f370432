// An option is a square that a board of the layer might remove next: board × 256 + square. The boards of a layer are
// close relatives and face the same refill, so one plan serves all options with the same surroundings; in a wide beam
// on a large board, nine in ten find theirs already made.
//
// MEMO maps a hash of the surroundings to 16 more bits of it and the plan's number. A plan that does not fit does no
// harm: it names its own square, and layers.ts makes its swaps by the rules.
import { acceptCandidates, Candidate, CANDIDATE_BYTES, candidatesEnd, cut, MOVE_BITS } from './candidates';
import { mix } from './hash';
import { boardIn, layer } from './layers';
import { LARGEST_BATCH, MEMO, PLAN_BITS, PLANS } from './layout';
import { GAIN_SHIFT, makePlans, NO_PLAN } from './plans';
import { CHOSEN } from './prospects';
import { hashSurroundings } from './surroundings';

const PLAN_MASK = (1 << PLAN_BITS) - 1;
/** About 64 slots for each board of a layer's width: a narrow beam keeps its memo in the nearest cache. */
const SLOT_BITS_A_BOARD = 6;
/** What the passes take for each item, in nanoseconds, roughly. Fixed work is counted by these. */
const OPTION_WORK = 6;
const PLAN_WORK = 11;
const PREVIEW_WORK = 32;

const OPTIONS = memory.data(LARGEST_BATCH * 4, 16);
/** For each option its hash, and then its entry of MEMO. */
const ENTRIES = memory.data(LARGEST_BATCH * 4, 16);
const UNPLANNED = memory.data(LARGEST_BATCH * 4, 16);

/** Sets the hashes of each round of plans apart from all earlier ones, so that MEMO is never cleared. */
let salt: u64 = 0;
let slotMask: u32 = 0;
let planCount = 0;

function forgetPlans(): void {
  salt = mix(salt + 1);
  planCount = 0;
}

/** Call before each layer. */
export function prepareOptions(width: i32): void {
  slotMask = ((1 << min(PLAN_BITS, 32 - clz(width) + SLOT_BITS_A_BOARD)) - 1) << 2;
  forgetPlans();
}

/** Appends one option to the `count` of the batch, and returns the new count. */
@inline
export function addOption(count: i32, board: i32, square: i32): i32 {
  store<u32>(count << 2, (board << 8) | square, OPTIONS);
  return count + 1;
}

@inline
function addTwo(offset: i32, first: i32, squares: u64): u64 {
  store<u32>(offset, first + <i32>ctz(squares), OPTIONS);
  squares &= squares - 1;
  store<u32>(offset, first + <i32>ctz(squares), OPTIONS + 4);
  return squares & (squares - 1);
}

/** Appends the squares of one word of `CHOSEN`. It writes eight at a time, so that the loop seldom turns twice. */
@inline
export function addChosen(count: i32, board: i32, word: i32): i32 {
  const first = (board << 8) + (word << 6);
  let squares = load<u64>(CHOSEN + (word << 3));
  let offset = count << 2;
  count += <i32>popcnt(squares);
  do {
    squares = addTwo(offset + 8, first, addTwo(offset, first, squares));
    squares = addTwo(offset + 24, first, addTwo(offset + 16, first, squares));
    offset += 32;
  } while (squares !== 0);
  return count;
}

function hashOptions(count: i32): void {
  const boards = layer;
  for (let offset = 0; offset < count << 2; offset += 4) {
    const option = load<u32>(offset, OPTIONS);
    v128.store32_lane(ENTRIES + offset, hashSurroundings(boardIn(boards, option >> 8), option & 0xff), 0);
  }
}

/** Gives each option a plan's number. Lists those that take a new one in `UNPLANNED`, and returns how many they are. */
function recall(count: i32): i32 {
  const slots = slotMask;
  const seed = salt;
  const firstPlan = planCount;
  let unplanned = 0;
  for (let offset = 0; offset < count << 2; offset += 4) {
    const option = load<u32>(offset, OPTIONS);
    const hash = <u32>(mix(seed + ((<u64>load<u32>(offset, ENTRIES)) << 8) + (option & 0xff)) >> 32);
    const known = load<u32>(hash & slots, MEMO);
    const isNew = (known ^ hash) > <u32>PLAN_MASK;
    const entry = select<u32>((hash & ~PLAN_MASK) | (firstPlan + unplanned), known, isNew);
    store<u32>(hash & slots, entry, MEMO);
    store<u32>(offset, entry, ENTRIES);
    store<u32>(unplanned << 2, option, UNPLANNED);
    unplanned += <i32>isNew;
  }
  return unplanned;
}

function offerPlans(count: i32): void {
  const boards = layer;
  const least = cut;
  let end = candidatesEnd;
  for (let offset = 0; offset < count << 2; offset += 4) {
    const board = load<u32>(offset, OPTIONS) >> 8;
    const plan = load<i32>((<i32>load<u16>(offset, ENTRIES)) << 2, PLANS);
    const value = boardIn(boards, board).value + (plan >> GAIN_SHIFT);
    changetype<Candidate>(end).value = value;
    changetype<Candidate>(end).move = (board << MOVE_BITS) | <u16>plan;
    end += (<i32>(value >= least) & <i32>(plan !== NO_PLAN)) * CANDIDATE_BYTES;
  }
  acceptCandidates(end);
}

/** Rates the `count` options of the batch and adds them to the candidates. Returns the work done. */
export function rateOptions(count: i32, moveCost: i32): i32 {
  if (planCount + count > PLAN_MASK) forgetPlans();
  hashOptions(count);
  const unplanned = recall(count);
  const previews = makePlans(UNPLANNED, UNPLANNED + (unplanned << 2), planCount, moveCost);
  planCount += unplanned;
  offerPlans(count);
  return count * OPTION_WORK + unplanned * PLAN_WORK + previews * PREVIEW_WORK;
}
