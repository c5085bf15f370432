// Beam search with one layer for each square removed. All boards of a layer have used the same tiles of the tape, so
// luck on the tape cannot pass for merit; they differ in the moves spent. A board's value is its worth less their cost.
// A step is a recipe of one or two swaps, or no swap at all where a square is complete: a cascade takes several layers.
import { at, Board, copyBoard, firstSquare, NO_SQUARE, PLANE_BYTES, readTape, removeSquare, size, swapTiles } from './board';
import { Candidate, CANDIDATE_BYTES, candidateCount, candidatesEnd, clearCandidates, keepBest, MOVE_BITS, cut } from './candidates';
import { clearHistory, makeRoom, record, ROOT, withSwap } from './history';
import { BOARD_BYTES, CANDIDATES, CANDIDATES_A_SLOT, LAYER_BYTES, LAYERS, MOVE_COUNT, SEEN } from './layout';
import { addChosen, addOption, BATCH, forgetPlans, previews, rateOptions } from './options';
import { bestSwap, play } from './play';
import { preparePreviews } from './preview';
import { chooseSquares, prepareProspects } from './prospects';
import { Recipe, recipeAt } from './recipes';
import { cornerOf, refresh, refreshAll } from './windows';

const HASH_KEYS = memory.data(96, 16);
const GOLDEN: u64 = 0x9e3779b97f4a7c15;

export let layer: usize = LAYERS;
export let layerEnd: usize = LAYERS;
/** Boards built and moves previewed so far: the measure of work. They may wrap around. */
export let builds: u32 = 0;
export let p0 = 12;
export let p1 = 0;
export let p2 = 0;
export let doubled: u32 = 0;

let moveCost = 0;
/** The value that a board needed to enter this layer. */
let threshold = 0;

@inline
function valueOf(board: Board): i32 {
  return board.worth - moveCost * board.moves;
}

export function startBeam(root: Board): void {
  for (let offset: usize = 0; offset < 96; offset += 8) {
    const mixed = (<u64>offset + 1) * GOLDEN;
    store<u64>(HASH_KEYS + offset, (mixed ^ (mixed >> 29)) * GOLDEN);
  }
  clearHistory();
  const first = changetype<Board>(LAYERS);
  copyBoard(first, root);
  first.node = ROOT;
  first.square = firstSquare(first);
  layer = LAYERS;
  layerEnd = LAYERS + BOARD_BYTES;
  threshold = i32.MIN_VALUE >> 1;
}

/** Brings the layer up to date after the tables have changed. */
export function revalueLayer(): void {
  const before = valueOf(changetype<Board>(layer));
  for (let address = layer; address < layerEnd; address += BOARD_BYTES) refreshAll(changetype<Board>(address));
  threshold += valueOf(changetype<Board>(layer)) - before;
}

export function movesMade(): i32 {
  return changetype<Board>(layer).moves;
}

export function bestBoard(): Board {
  let best = changetype<Board>(layer);
  for (let address = layer; address < layerEnd; address += BOARD_BYTES) {
    if (valueOf(changetype<Board>(address)) > valueOf(best)) best = changetype<Board>(address);
  }
  return best;
}

/** Offers the moves of every board. The higher a board lies above the threshold, the costlier the moves that it tries. */
function expand(width: i32, margin: i32): void {
  clearCandidates();
  const nearFrom = threshold + margin;
  const cascadingFrom = nearFrom - p0 * 16;
  let count = 0;
  for (let address = layer, index = 0; address < layerEnd; index++) {
    const board = changetype<Board>(address);
    const value = (board.value = valueOf(board));
    if (board.square !== NO_SQUARE) {
      count = addOption(count, index, board.square);
    } else if (board.moves < MOVE_COUNT) {
      chooseSquares(board, <i32>(value >= nearFrom), <i32>(value >= cascadingFrom));
      count = addChosen(addChosen(count, index, 0), index, 1);
      if (size > 9) count = addChosen(count, index, 2);
      if (size > 13) count = addChosen(count, index, 3);
    }
    address += BOARD_BYTES;
    if (count < BATCH && address < layerEnd) continue;
    rateOptions(layer, count, moveCost);
    count = 0;
    if (candidateCount() >= width * CANDIDATES_A_SLOT) keepBest(width);
  }
  keepBest(width);
}

const FAILED = u32.MAX_VALUE;

/** Makes a recipe's swaps until a square is complete, and removes the one that the rules take first. */
@inline
function makeMove(board: Board, target: i32, recipe: Recipe): u32 {
  let square = board.square;
  let corner = square;
  let swaps: u32 = 0;
  for (let index = 0; square === NO_SQUARE; index++) {
    if (index === <i32>recipe.swapCount || board.moves === MOVE_COUNT) return FAILED;
    const swap = 2 * target + <i32>(index === 0 ? recipe.firstSwap : recipe.lastSwap);
    swapTiles(board, swap);
    board.moves++;
    swaps = withSwap(swaps, swap);
    square = firstSquare(board);
    if (square === NO_SQUARE) refresh(board, swap >> 1);
    corner = cornerOf(square, swap >> 1);
  }
  removeSquare(board, square);
  refresh(board, corner);
  board.square = firstSquare(board);
  return swaps;
}

@inline
function hashPlane(board: Board, plane: usize): v128 {
  const upper = i32x4.dot_i16x8_s(v128.load(at(board, plane)), v128.load(HASH_KEYS + plane));
  return i32x4.add(upper, i32x4.dot_i16x8_s(v128.load(at(board, plane), 16), v128.load(HASH_KEYS + plane, 16)));
}

/** Whether this layer has the same tiles already, for no more moves. `SEEN` forgets on a collision, and is never cleared. */
@inline
function isRepeat(board: Board, slotShift: u64): bool {
  const sums = i32x4.add(i32x4.add(hashPlane(board, 0), hashPlane(board, PLANE_BYTES)), hashPlane(board, 2 * PLANE_BYTES));
  const mixed = (<u64>i64x2.extract_lane(sums, 0) + <u64>board.tape) * GOLDEN;
  const hash = (mixed ^ (mixed >> 32) ^ <u64>i64x2.extract_lane(sums, 1)) * GOLDEN;
  const slot = <usize>(hash >> slotShift) << 3;
  const entry = (hash & ~0xffff) | <u64>board.moves;
  // Equal hashes leave the difference of the moves, which wraps around if the earlier board took more.
  if (entry - load<u64>(slot, SEEN) <= <u64>MOVE_COUNT) return true;
  store<u64>(slot, entry, SEEN);
  return false;
}

/** Turns the candidates into the next layer, unless none of them works. */
function buildLayer(tape: u32): bool {
  const next = layer === LAYERS ? LAYERS + LAYER_BYTES : LAYERS;
  const slotShift = <u64>(30 + clz(candidateCount() - 1));
  let end = next;
  for (let address = CANDIDATES; address < candidatesEnd; address += CANDIDATE_BYTES) {
    const move = changetype<Candidate>(address).move;
    const board = changetype<Board>(end);
    copyBoard(board, changetype<Board>(layer + (move >> MOVE_BITS) * BOARD_BYTES));
    const swaps = makeMove(board, move & 0xff, recipeAt((move >> 8) & 0x7f));
    board.tape = tape;
    if (swaps === FAILED || (isRepeat(board, slotShift) && end !== next)) continue;
    board.parent = move >> MOVE_BITS;
    record(board, swaps);
    end += BOARD_BYTES;
  }
  builds += candidateCount();
  if (end === next) return false;
  threshold = max(cut, i32.MIN_VALUE >> 1);
  layer = next;
  layerEnd = end;
  return true;
}

/** Where no board is within two swaps of a square, the best goes on alone by a swap that removes nothing. */
function stepAside(): bool {
  const board = changetype<Board>(layer);
  const best = bestBoard();
  copyBoard(board, best);
  board.parent = <i32>(at(best, 0) - layer) / BOARD_BYTES;
  layerEnd = layer + BOARD_BYTES;
  if (board.moves === MOVE_COUNT) return false;
  const swap = bestSwap(board, 2, moveCost, 0);
  play(board, swap);
  record(board, withSwap(0, swap));
  return true;
}

/**
 * Advances by one layer of at most `width` boards, at `cost` a move. Boards that lie `margin` above the layer's
 * threshold also try doubles. Returns the work done, in previews, or 0 once the moves are used up.
 */
export function advance(width: i32, cost: i32, margin: i32): i32 {
  const before = previews + 10 * builds + 8 * doubled;
  threshold -= (cost - moveCost) * changetype<Board>(layer).moves;
  moveCost = cost;
  width = makeRoom(layer, layerEnd, width);
  if (width < 1) return 0;
  const tape = readTape(changetype<Board>(layer).tape);
  preparePreviews();
  prepareProspects();
  forgetPlans(min(p2 > 0 ? <i32>p2 : 14, 38 - clz(width)));
  expand(width, margin);
  if (candidateCount() === 0) expand(width, i32.MIN_VALUE >> 2);
  if (!buildLayer(tape)) return stepAside() ? 500 : 0;
  return 20 + previews + 10 * builds + 8 * doubled - before;
}
