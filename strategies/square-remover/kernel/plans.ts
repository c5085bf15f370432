// Makes plans: for a square and its surroundings, the best of the shortest recipes.
//
// A mispredicted branch costs as much as a third of a preview, so the work goes in passes that have almost none. Each
// writes its next record always, and moves on past it only if it is wanted.
import { Board, colors } from './board';
import { boardAt } from './layers';
import { LARGEST_BATCH, PLANS } from './layout';
import { gatherPreview } from './preview';
import { FIRST_DOUBLE, recipeAt } from './recipes';
import { fittingRecipes } from './surroundings';
import { gatheredWorth, INDICES_BYTES, originFor, recordedWorth } from './windows';

/** A plan is one number, so that the greater is the better: gain × 2¹⁶ + recipe × 256 + square. */
export const GAIN_SHIFT = 16;
export const NO_PLAN = i32.MIN_VALUE;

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
  /** The plan that it would be, before the new worth of the patch is added to its gain. */
  draft: i32;
  origin: i32;
}

const JOB_BYTES = 16;
/** Three tiles in the square leave ten doubles at most, and two pairs eight. */
const MOST_RECIPES_A_SQUARE = 10;
const JOBS = memory.data((LARGEST_BATCH * MOST_RECIPES_A_SQUARE + 1) * JOB_BYTES, 16);
const PREVIEW_HEADER = 16;
const PREVIEW_BYTES = PREVIEW_HEADER + INDICES_BYTES;
/** Previews go in chunks that stay in the nearest cache. */
const CHUNK = 16;
const PREVIEWS = memory.data(CHUNK * PREVIEW_BYTES, 16);

/** Writes a job for each option that has a recipe, and returns the end of the jobs. */
function matchRecipes(options: usize, optionsEnd: usize, plan: i32): usize {
  let end = JOBS;
  for (; options < optionsEnd; options += 4, plan++) {
    const option = load<u32>(options);
    const board = boardAt(option >> 8);
    const fitting = fittingRecipes(board, option & 0xff);
    const singles = i64x2.extract_lane(fitting, 0);
    const noSingle = -(<i64>(singles === 0));
    const recipes = singles | (i64x2.extract_lane(fitting, 1) & noSingle);
    store<i32>(plan << 2, NO_PLAN, PLANS);
    const job = changetype<Job>(end);
    job.recipes = recipes;
    job.board = board;
    job.plan = <u16>plan;
    job.square = <u8>option;
    job.firstRecipe = <u8>(FIRST_DOUBLE & <i32>noSingle);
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
    const origin = originFor(square + recipe.corner);
    const loss = recordedWorth(board, origin) + moveCost * recipe.swapCount;
    changetype<Preview>(address).draft = (index << 8) + square - (loss << GAIN_SHIFT);
    changetype<Preview>(address).origin = origin;
    gatherPreview(address + PREVIEW_HEADER, board, origin, square, recipe);
  }
}

@inline
function finishPreviews(jobs: usize, end: usize, colorCount: i32): void {
  for (let address = PREVIEWS; jobs < end; jobs += JOB_BYTES, address += PREVIEW_BYTES) {
    const job = changetype<Job>(jobs);
    const preview = changetype<Preview>(address);
    const worth = gatheredWorth(address + PREVIEW_HEADER, job.board, preview.origin, colorCount, false);
    const plan = (<i32>job.plan) << 2;
    store<i32>(plan, max(load<i32>(plan, PLANS), preview.draft + (worth << GAIN_SHIFT)), PLANS);
  }
}

/** Makes a plan for each of a list of options, numbered from `firstPlan` on. Returns the number of previews. */
export function makePlans(options: usize, optionsEnd: usize, firstPlan: i32, moveCost: i32): i32 {
  const end = splitJobs(matchRecipes(options, optionsEnd, firstPlan));
  for (let chunk = JOBS; chunk < end; chunk += CHUNK * JOB_BYTES) {
    const chunkEnd = min(end, chunk + CHUNK * JOB_BYTES);
    gatherPreviews(chunk, chunkEnd, moveCost);
    // Each number of colours gets its own unrolled loop.
    if (colors === 4) finishPreviews(chunk, chunkEnd, 4);
    else if (colors === 5) finishPreviews(chunk, chunkEnd, 5);
    else finishPreviews(chunk, chunkEnd, 6);
  }
  return <i32>(end - JOBS) / JOB_BYTES;
}
