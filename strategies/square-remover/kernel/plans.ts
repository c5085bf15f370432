// Makes plans: for a square and its surroundings, the two best of the shortest recipes.
//
// A mispredicted branch costs as much as a third of a preview, so the work goes in passes that have almost none. Each
// writes its next record always, and moves on past it only if it is wanted.
import { Board, colors } from './board';
import { boardIn, layer } from './layers';
import { LARGEST_BATCH, PLAN_BYTES, PLANS } from './layout';
import { gatherPreview } from './preview';
import { FIRST_DOUBLE, recipeAt } from './recipes';
import { fittingDoubles, fittingSingles } from './surroundings';
import { INDICES_BYTES, patchGain, patchOver } from './windows';

/** A plan is two rated recipes, the better first. Each is one number: gain × 2¹⁶ + recipe × 256 + square. */
export const GAIN_SHIFT = 16;
export const NO_RECIPE = i32.MIN_VALUE;

/** The previews that a plan still needs. */
@unmanaged
class Job {
  /** A bit for each recipe, counted from `firstRecipe`. */
  recipes: u64;
  board: Board;
  plan: u16;
  square: u8;
  firstRecipe: u8;
}

/** A job's first recipe, gathered and waiting for its lookups. Its patch's indices follow it. */
@unmanaged
class Preview {
  /** The rated recipe, before the gain of its patch is added. */
  draft: i32;
  patch: i32;
  board: Board;
  plan: usize;
}

const JOB_BYTES = 16;
/** Three tiles in the square leave ten doubles at most, and two pairs eight. */
const MAX_RECIPES_A_SQUARE = 10;
const JOBS = memory.data((LARGEST_BATCH * MAX_RECIPES_A_SQUARE + 1) * JOB_BYTES, 16);
const PREVIEW_HEADER = 16;
const PREVIEW_BYTES = PREVIEW_HEADER + INDICES_BYTES;
/** Previews go in chunks that stay in the nearest cache. */
const CHUNK = 32;
const PREVIEWS = memory.data(CHUNK * PREVIEW_BYTES, 16);

/** Writes a job for each option that has a recipe, and returns the end of the jobs. */
function matchRecipes(options: usize, optionsEnd: usize, plan: i32): usize {
  const boards = layer;
  let end = JOBS;
  for (; options < optionsEnd; options += 4, plan++) {
    const option = load<u32>(options);
    const board = boardIn(boards, option >> 8);
    const singles = fittingSingles(board, option & 0xff);
    const recipes = singles !== 0 ? singles : fittingDoubles(board, option & 0xff);
    store<i32>(plan * PLAN_BYTES, NO_RECIPE, PLANS);
    store<i32>(plan * PLAN_BYTES, NO_RECIPE, PLANS + 4);
    const job = changetype<Job>(end);
    job.recipes = recipes;
    job.board = board;
    job.plan = <u16>plan;
    job.square = <u8>option;
    job.firstRecipe = <u8>(singles !== 0 ? 0 : FIRST_DOUBLE);
    end += <i32>(recipes !== 0) * JOB_BYTES;
  }
  return end;
}

/** Queues a job again for the recipes after its first, so that each job means one preview. */
function splitJobs(end: usize): usize {
  for (let address = JOBS; address < end; address += JOB_BYTES) {
    const recipes = changetype<Job>(address).recipes;
    const rest = recipes & (recipes - 1);
    store<u64>(end, load<u64>(address, 8), 8);
    changetype<Job>(end).recipes = rest;
    end += <i32>(rest !== 0) * JOB_BYTES;
  }
  return end;
}

function gatherPreviews(jobs: usize, end: usize, moveCost: i32): void {
  for (let address = PREVIEWS; jobs < end; jobs += JOB_BYTES, address += PREVIEW_BYTES) {
    const job = changetype<Job>(jobs);
    const board = job.board;
    const square = <i32>job.square;
    const index = <i32>job.firstRecipe + <i32>ctz(job.recipes);
    const recipe = recipeAt(index);
    const patch = patchOver(square + recipe.topLeft, square + recipe.bottomRight);
    const preview = changetype<Preview>(address);
    preview.draft = (index << 8) + square - ((moveCost * recipe.swapCount) << GAIN_SHIFT);
    preview.patch = patch;
    preview.board = board;
    preview.plan = PLANS + <i32>job.plan * PLAN_BYTES;
    gatherPreview(address + PREVIEW_HEADER, board, patch, square, recipe);
  }
}

function finishPreviews(count: i32): void {
  const colorCount = colors;
  for (let address = PREVIEWS; address < PREVIEWS + count * PREVIEW_BYTES; address += PREVIEW_BYTES) {
    const preview = changetype<Preview>(address);
    const gain = patchGain(address + PREVIEW_HEADER, preview.board, preview.patch, colorCount, false);
    const rated = preview.draft + (gain << GAIN_SHIFT);
    const plan = preview.plan;
    const leader = load<i32>(plan);
    store<i32>(plan, max(leader, rated));
    store<i32>(plan, max(load<i32>(plan, 4), min(leader, rated)), 4);
  }
}

/** Makes a plan for each of a list of options, numbered from `firstPlan` on. Returns the number of previews. */
export function makePlans(options: usize, optionsEnd: usize, firstPlan: i32, moveCost: i32): i32 {
  const end = splitJobs(matchRecipes(options, optionsEnd, firstPlan));
  for (let chunk = JOBS; chunk < end; chunk += CHUNK * JOB_BYTES) {
    const chunkEnd = min(end, chunk + CHUNK * JOB_BYTES);
    gatherPreviews(chunk, chunkEnd, moveCost);
    finishPreviews(<i32>(chunkEnd - chunk) / JOB_BYTES);
  }
  return <i32>(end - JOBS) / JOB_BYTES;
}
