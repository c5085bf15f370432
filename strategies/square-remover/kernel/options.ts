// Rates the options of a batch of boards: for each chosen square, its best recipe. The boards of a layer are close
// relatives and face the same refill, so a plan is made once for all squares with the same surroundings.
//
// A mispredicted branch costs as much as half a preview, so the work goes in four passes that have almost none: each
// writes its next record always, and moves on past it only if it is wanted.
//
//   options   board × 256 + square          what `addOptions` lists
//   MEMO      hash of surroundings -> plan  1. recall: an option without a plan makes a new one, and a job
//   jobs      board, square, plan, recipes  2. match the recipes   3. preview them, one at a time
//   PLANS     gain × 2¹⁶ + move             4. offer each option's plan to the candidates
import { Board, colors } from './board';
import { MOVE_BITS, candidatesEnd, cut, Candidate, CANDIDATE_BYTES, acceptCandidates } from './candidates';
import { BOARD_BYTES, MEMO, PLAN_COUNT, PLANS } from './layout';
import { gatherPreview } from './preview';
import { gatheredWorth, INDICES_BYTES, originFor, recordedWorth } from './windows';
import { CHOSEN } from './prospects';
import { FIRST_DOUBLE, fittingRecipes, hashSurroundings, recipeAt } from './recipes';

@unmanaged
class Job {
  /** A bit for each recipe left to preview, counted from `firstRecipe`. */
  recipes: u64;
  board: Board;
  plan: u16;
  square: u8;
  firstRecipe: u8;
}

const JOB_BYTES = 16;
export const BATCH = 256;
/** A batch is closed after a board, which may add every square, and `listWord` writes a little beyond the end. */
const MOST_OPTIONS = BATCH + 256;
const MOST_RECIPES_A_SQUARE = 10;
const OPTIONS = memory.data(MOST_OPTIONS * 4, 16);
const PLAN_OF_OPTION = memory.data(MOST_OPTIONS * 4, 16);
const JOBS = memory.data(MOST_OPTIONS * MOST_RECIPES_A_SQUARE * JOB_BYTES, 16);
const NO_PLAN = i32.MIN_VALUE;

const MIX0: u64 = 0x9e3779b97f4a7c15;
const MIX1: u64 = 0xc2b2ae3d27d4eb4f;
const MIX2: u64 = 0xd6e8feb86659fd93;

let salt: u64 = 0;
let slotMask: u32 = 0;
let bitsNow = 0;
let planCount = 0;
export let previews: u32 = 0;
export let misses: u32 = 0;
export let looks: u32 = 0;

/** Forgets all plans, by changing the hash. */
export function forgetPlans(slotBits: i32): void {
  salt += MIX1;
  slotMask = ((1 << slotBits) - 1) << 2;
  bitsNow = slotBits;
  planCount = 0;
}

/** Appends one option to the `count` of the batch, and returns the new count. */
@inline
export function addOption(count: i32, board: i32, square: i32): i32 {
  store<u32>(count << 2, (board << 8) | square, OPTIONS);
  return count + 1;
}

@inline
function listTwo(offset: i32, first: i32, bits: u64): u64 {
  store<u32>(offset, first + <i32>ctz(bits), OPTIONS);
  bits &= bits - 1;
  store<u32>(offset, first + <i32>ctz(bits), OPTIONS + 4);
  return bits & (bits - 1);
}

/** Appends the squares of one word of `CHOSEN`, eight at a time whether there are so many or not. */
@inline
export function addChosen(count: i32, board: i32, word: i32): i32 {
  const first = (board << 8) + (word << 6);
  let bits = load<u64>(CHOSEN + (word << 3));
  let offset = count << 2;
  count += <i32>popcnt(bits);
  do {
    bits = listTwo(offset + 8, first, listTwo(offset, first, bits));
    bits = listTwo(offset + 24, first, listTwo(offset + 16, first, bits));
    offset += 32;
  } while (bits !== 0);
  return count;
}

@inline
function boardOf(layer: usize, option: u32): Board {
  return changetype<Board>(layer + (option >> 8) * BOARD_BYTES);
}

function hashOptions(layer: usize, count: i32): void {
  const seed = salt;
  for (let offset = 0; offset < count << 2; offset += 4) {
    const option = load<u32>(offset, OPTIONS);
    store<u32>(offset, <u32>(hashSurroundings(boardOf(layer, option), option & 0xff, seed) >> 32), PLAN_OF_OPTION);
  }
}

function recall(count: i32): usize {
  const slots = slotMask;
  let plans = planCount;
  let end = JOBS;
  for (let offset = 0; offset < count << 2; offset += 4) {
    const hash = load<u32>(offset, PLAN_OF_OPTION);
    const slot = hash & slots;
    const known = load<u32>(slot, MEMO);
    const isNew = (known ^ hash) > 0xffff;
    const entry = select<u32>((hash & 0xffff0000) | plans, known, isNew);
    store<u32>(slot, entry, MEMO);
    store<u32>(offset, entry, PLAN_OF_OPTION);
    store<u32>(end, load<u32>(offset, OPTIONS));
    plans += <i32>isNew;
    end += <i32>isNew * JOB_BYTES;
  }
  return end;
}

/** Gives each job its shortest recipes, and drops those that have none. */
function matchRecipes(layer: usize, end: usize): usize {
  let kept = JOBS;
  let plan = planCount;
  for (let address = JOBS; address < end; address += JOB_BYTES, plan++) {
    const option = load<u32>(address);
    const board = boardOf(layer, option);
    const fitting = fittingRecipes(board, option & 0xff);
    const singles = i64x2.extract_lane(fitting, 0);
    const hasNoSingle = -<i64>(singles === 0);
    const recipes = singles | (i64x2.extract_lane(fitting, 1) & hasNoSingle);
    store<i32>(plan << 2, NO_PLAN, PLANS);
    const job = changetype<Job>(kept);
    job.board = board;
    job.plan = <u16>plan;
    job.square = <u8>option;
    job.recipes = recipes;
    job.firstRecipe = <u8>(FIRST_DOUBLE & <i32>hasNoSingle);
    kept += <i32>(recipes !== 0) * JOB_BYTES;
  }
  planCount = plan;
  return kept;
}

/** A job that has recipes left after its first goes to the back of the queue. */
function splitJobs(end: usize): usize {
  for (let address = JOBS; address < end; address += JOB_BYTES) {
    const job = changetype<Job>(address);
    const rest = job.recipes & (job.recipes - 1);
    store<u64>(end, load<u64>(address, 8), 8);
    changetype<Job>(end).recipes = rest;
    end += <i32>(rest !== 0) * JOB_BYTES;
  }
  previews += <u32>(end - JOBS) / JOB_BYTES;
  return end;
}

const CHUNK = 16;
const GATHERED = memory.data(CHUNK * INDICES_BYTES, 16);

function gatherJobs(first: usize, end: usize, moveCost: i32): void {
  for (let address = first, indices = GATHERED; address < end; address += JOB_BYTES, indices += INDICES_BYTES) {
    const job = changetype<Job>(address);
    const index = <i32>job.firstRecipe + <i32>ctz(job.recipes);
    const recipe = recipeAt(index);
    const square = <i32>job.square;
    const origin = originFor(square + recipe.corner);
    const board = job.board;
    store<i32>(address, (index << 8) + square - ((recordedWorth(board, origin) + moveCost * recipe.swapCount) << 16));
    store<i32>(address, origin, 4);
    gatherPreview(indices, board, origin, square, recipe);
  }
}

@inline
function sumJobs(first: usize, end: usize, colorCount: i32): void {
  for (let address = first, indices = GATHERED; address < end; address += JOB_BYTES, indices += INDICES_BYTES) {
    const job = changetype<Job>(address);
    const worth = gatheredWorth(indices, job.board, load<i32>(address, 4), colorCount, false);
    const plan = <i32>job.plan << 2;
    store<i32>(plan, max(load<i32>(plan, PLANS), (worth << 16) + load<i32>(address)), PLANS);
  }
}

function previewJobs(end: usize, moveCost: i32): void {
  for (let first = JOBS; first < end; first += CHUNK * JOB_BYTES) {
    const last = min(end, first + CHUNK * JOB_BYTES);
    gatherJobs(first, last, moveCost);
    if (colors === 4) sumJobs(first, last, 4);
    else if (colors === 5) sumJobs(first, last, 5);
    else sumJobs(first, last, 6);
  }
}

function offerPlans(layer: usize, count: i32): void {
  const least = cut;
  let end = candidatesEnd;
  for (let offset = 0; offset < count << 2; offset += 4) {
    const option = load<u32>(offset, OPTIONS);
    const plan = load<i32>(<i32>load<u16>(offset, PLAN_OF_OPTION) << 2, PLANS);
    const value = boardOf(layer, option).value + (plan >> 16);
    changetype<Candidate>(end).value = value;
    changetype<Candidate>(end).move = ((option >> 8) << MOVE_BITS) | (plan & 0xffff);
    end += (<i32>(value >= least) & <i32>(plan !== NO_PLAN)) * CANDIDATE_BYTES;
  }
  acceptCandidates(end);
}

/** Rates the first `count` options and adds them to the candidates. */
export function rateOptions(layer: usize, count: i32, moveCost: i32): void {
  if (planCount + count > PLAN_COUNT) forgetPlans(bitsNow);
  hashOptions(layer, count);
  const jobsEnd = recall(count);
  looks += count;
  misses += <u32>(jobsEnd - JOBS) / JOB_BYTES;
  previewJobs(splitJobs(matchRecipes(layer, jobsEnd)), moveCost);
  offerPlans(layer, count);
}
