// The beam's steps for one board at a time, for users' own searches. A step is a rated recipe (plans.ts), and removes
// one square. On a board that has none it is a plain swap: gain × 2¹⁶ + PLAIN_SWAP + swap.
import {
  Board,
  colors,
  DIAGONAL,
  firstSquare,
  NO_SQUARE,
  partnerOf,
  readTape,
  removeSquare,
  size,
  swapTiles,
} from './board';
import { withSwap } from './history';
import { keepOnly } from './layers';
import { CELLS, MOVE_COUNT, PLAN_BYTES, PLANS } from './layout';
import { prepareMarks } from './marks';
import { GAIN_SHIFT, makePlans, NO_RECIPE } from './plans';
import { listAllSwaps, SWAPS, tryOut } from './play';
import { preparePreviews } from './preview';
import { chooseSquares, chosenWord, WORD_CELLS } from './prospects';
import { recipeAt } from './recipes';
import { refresh } from './windows';

const PLAIN_SWAP = 1 << 15;
/** A board asks for fewer and fewer contacts until it has this many squares. A double needs more than a single. */
const ENOUGH_SQUARES = 7;
const DOUBLE_CONTACTS = 3;

export const STEPS = memory.data(2 * CELLS * 4, 4);
const SQUARES = memory.data(CELLS * 4, 4);

/** The boards of a layer stand at one place of the tape, so it is seldom read. Nothing here settles a board. */
let preparedTape: u32 = 0;
let nextTape: u32 = 0;

function prepareRefill(board: Board): void {
  if (board.tape === preparedTape) return;
  preparedTape = board.tape;
  nextTape = readTape(board.tape);
  preparePreviews();
  prepareMarks();
}

/** About what leaves enough squares: from 1 on a small board of many colours to 5 on a large one of few. */
function firstContacts(): i32 {
  return (size + 8 - 2 * colors) / 3;
}

function listSquares(board: Board, contacts: i32): i32 {
  chooseSquares(board, max(0, contacts), contacts + DOUBLE_CONTACTS);
  let count = 0;
  for (let cell = 0; cell < CELLS; cell += WORD_CELLS) {
    for (let squares = chosenWord(cell); squares !== 0; squares &= squares - 1) {
      store<i32>(count++ << 2, cell + <i32>ctz(squares), SQUARES);
    }
  }
  return count;
}

/** Lists the best recipe of each of `squareCount` squares, if the board has the moves left for it. */
function listRecipes(board: Board, squareCount: i32, moveCost: i32): i32 {
  keepOnly(board);
  makePlans(SQUARES, SQUARES + (squareCount << 2), 0, moveCost);
  let count = 0;
  for (let plan = 0; plan < squareCount; plan++) {
    const step = load<i32>(plan * PLAN_BYTES, PLANS);
    store<i32>(count << 2, step, STEPS);
    count += <i32>(step !== NO_RECIPE && board.moves + recipeAt((step >> 8) & 0xff).swapCount <= MOVE_COUNT);
  }
  return count;
}

function listPlainSwaps(board: Board, moveCost: i32): i32 {
  const count = listAllSwaps();
  for (let index = 0; index < count; index++) {
    const swap = <i32>load<u16>(index << 1, SWAPS);
    const gain = tryOut(board, swap, 0) - board.worth - moveCost;
    store<i32>(index << 2, (gain << GAIN_SHIFT) + PLAIN_SWAP + swap, STEPS);
  }
  return count;
}

/** Lists a board's most promising steps in `STEPS`, and returns their number: 0 only at the end of the game. */
export function listSteps(board: Board, moveCost: i32): i32 {
  prepareRefill(board);
  const complete = firstSquare(board);
  if (complete !== NO_SQUARE) {
    store<i32>(SQUARES, complete);
    return listRecipes(board, 1, moveCost);
  }
  if (board.moves === MOVE_COUNT) return 0;
  for (let contacts = firstContacts(); contacts >= -DOUBLE_CONTACTS; contacts--) {
    const squareCount = listSquares(board, contacts);
    if (squareCount < ENOUGH_SQUARES && contacts > -DOUBLE_CONTACTS) continue;
    const count = listRecipes(board, squareCount, moveCost);
    if (count > 0) return count;
  }
  return listPlainSwaps(board, moveCost);
}

function makeSwap(board: Board, swap: i32, swaps: u32): u32 {
  swapTiles(board, swap, true);
  refresh(board, swap >> 1, partnerOf(swap));
  board.moves++;
  return withSwap(swaps, swap);
}

/** Makes a listed step, and returns its swaps as history.ts packs them. A first swap that scores is the only one. */
export function makeStep(board: Board, step: i32): u32 {
  if (step & PLAIN_SWAP) return makeSwap(board, step & (PLAIN_SWAP - 1), 0);
  const recipe = recipeAt((step >> 8) & 0xff);
  let swaps: u32 = 0;
  if (recipe.swapCount > 0) swaps = makeSwap(board, 2 * (step & 0xff) + recipe.firstSwap, swaps);
  if (recipe.swapCount > 1 && firstSquare(board) === NO_SQUARE) {
    swaps = makeSwap(board, 2 * (step & 0xff) + recipe.lastSwap, swaps);
  }
  const square = firstSquare(board);
  prepareRefill(board);
  removeSquare(board, square);
  refresh(board, square, square + DIAGONAL);
  board.tape = nextTape;
  return swaps;
}
