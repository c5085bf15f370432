// Plays one board a swap at a time, for the greedy and Monte Carlo strategies and for users' own.
import {
  Board,
  copyBoard,
  DIAGONAL,
  firstSquare,
  NO_SQUARE,
  partnerOf,
  readTape,
  removeSquare,
  ROW_STEP,
  size,
  swapTiles,
} from './board';
import { BOARD_BYTES, CELLS } from './layout';
import { chooseSquares, chosenWord, RARE_CONTACTS, WORD_CELLS } from './prospects';
import { FIRST_DOUBLE, recipeAt } from './recipes';
import { fittingDoubles, fittingSingles } from './surroundings';
import { refresh } from './windows';

const SWAP_CODES = 512;
/** A list of swaps as 16-bit numbers. */
export const SWAPS = memory.data(SWAP_CODES * 2, 16);
/** A bit for each swap that is in the list. */
const LISTED = memory.data(SWAP_CODES / 8, 16);
const TRIAL = memory.data(BOARD_BYTES, 16);

/** A linear congruential generator, which is good enough to break ties and shake a rollout. */
const NOISE_MULTIPLIER: u32 = 1664525;
const NOISE_INCREMENT: u32 = 1013904223;
const NOISE_AN_IDLE_TURN = 32;
const MAX_IDLE_TURNS = 100;

/** Turns in a row on which no square was within two swaps. */
let idleTurns = 0;
let trials = 0;
let noiseState: u32 = 1;

/** The number of swaps tried since the last call: the measure of work. */
export function takeTrials(): i32 {
  const count = trials;
  trials = 0;
  return count;
}

export function seedNoise(seed: u32): void {
  noiseState = seed;
}

/** A pseudo-random number from 0 to below `bound`, or 0. */
@inline
function noiseBelow(bound: i32): i32 {
  noiseState = noiseState * NOISE_MULTIPLIER + NOISE_INCREMENT;
  return <i32>(((noiseState >> 16) * <u32>bound) >> 16);
}

export function settle(board: Board): void {
  for (let square = firstSquare(board); square !== NO_SQUARE; square = firstSquare(board)) {
    board.tape = readTape(board.tape);
    removeSquare(board, square);
    refresh(board, square, square + DIAGONAL);
  }
}

/** Makes a swap, and returns the number of squares that it removes. */
export function play(board: Board, swap: i32): i32 {
  const before = board.score;
  swapTiles(board, swap, true);
  refresh(board, swap >> 1, partnerOf(swap));
  board.moves++;
  settle(board);
  return board.score - before;
}

/** Appends the first swap of each of a square's recipes, unless the list has it. Returns the new count. */
@inline
function listFirstSwaps(square: i32, recipes: u64, firstRecipe: i32, count: i32): i32 {
  for (; recipes !== 0; recipes &= recipes - 1) {
    const swap = 2 * square + recipeAt(firstRecipe + <i32>ctz(recipes)).firstSwap;
    const listed = load<u32>((swap >> 5) << 2, LISTED);
    store<u32>((swap >> 5) << 2, listed | (1 << swap), LISTED);
    store<u16>(count << 1, swap, SWAPS);
    count += <i32>(~listed >> swap) & 1;
  }
  return count;
}

/** Lists in `SWAPS` those that score, and with `reach` 2 those that begin a double elsewhere. Returns their number. */
export function listSwaps(board: Board, reach: i32): i32 {
  for (let offset = 0; offset < SWAP_CODES / 8; offset += 8) store<u64>(offset, 0, LISTED);
  chooseSquares(board, 0, reach === 1 ? RARE_CONTACTS : 0);
  let count = 0;
  for (let cell = 0; cell < CELLS; cell += WORD_CELLS) {
    for (let squares = chosenWord(cell); squares !== 0; squares &= squares - 1) {
      const square = cell + <i32>ctz(squares);
      const singles = fittingSingles(board, square);
      if (singles !== 0) count = listFirstSwaps(square, singles, 0, count);
      else count = listFirstSwaps(square, fittingDoubles(board, square), FIRST_DOUBLE, count);
    }
  }
  return count;
}

export function listAllSwaps(): i32 {
  let count = 0;
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < size; column++) {
      const cell = row * ROW_STEP + column;
      if (column < size - 1) store<u16>(count++ << 1, 2 * cell, SWAPS);
      if (row < size - 1) store<u16>(count++ << 1, 2 * cell + 1, SWAPS);
    }
  }
  return count;
}

/** The board's worth after a swap, plus `reward` for each square that it removes. */
export function tryOut(board: Board, swap: i32, reward: i32): i32 {
  const trial = changetype<Board>(TRIAL);
  copyBoard(trial, board);
  trials++;
  const squares = play(trial, swap);
  return trial.worth + reward * squares;
}

/**
 * The best swap within `reach` of scoring, after adding up to `noise` to each. Where there is none it looks further,
 * and in the end at all swaps with more noise on each such turn, so as not to go round in circles.
 */
export function bestSwap(board: Board, reach: i32, reward: i32, noise: i32): i32 {
  let count = listSwaps(board, reach);
  if (count === 0 && reach === 1) count = listSwaps(board, 2);
  idleTurns = count === 0 ? min(idleTurns + 1, MAX_IDLE_TURNS) : 0;
  if (count === 0) count = listAllSwaps();
  noise += idleTurns * NOISE_AN_IDLE_TURN;
  let best = 0;
  let bestValue = i32.MIN_VALUE;
  for (let index = 0; index < count; index++) {
    const swap = <i32>load<u16>(index << 1, SWAPS);
    const value = tryOut(board, swap, reward) + noiseBelow(noise);
    if (value <= bestValue) continue;
    best = swap;
    bestValue = value;
  }
  return best;
}
