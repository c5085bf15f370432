// The beam's two layers of boards, and how the candidates of one become the next.
//
// Boards are built in chunks, by passes that each do one thing. A vector load right after a narrow store to the same
// rows would stall, and by the next pass the store is long done.
import {
  at,
  Board,
  bottomRightOf,
  colors,
  copyBoard,
  DIAGONAL,
  firstSquare,
  NO_SQUARE,
  partnerOf,
  PLANE_BYTES,
  removeSquare,
  swapTiles,
  topLeftOf,
} from './board';
import { Candidate, CANDIDATE_BYTES, candidatesEnd, MOVE_BITS } from './candidates';
import { hashRows, mix } from './hash';
import { record, withSwap } from './history';
import { BOARD_BYTES, CANDIDATES, LAYER_BYTES, LAYERS, MOVE_COUNT, VECTOR_BYTES } from './layout';
import { recipeAt } from './recipes';
import { gather, INDICES_BYTES, patchGain, patchOver, readPatch, refresh } from './windows';

/** As many as a 32-bit word has bits, to mark the boards that are dropped. */
const CHUNK = 32;
/** For each board of a chunk: its last swap, or else one within its square, and the patch that has changed. */
const LAST_SWAPS = memory.data(CHUNK * 2, 2);
const PATCHES = memory.data(CHUNK);
const GATHERED = memory.data(CHUNK * INDICES_BYTES, 16);

/** Equal boards are close relatives, which lie side by side in a layer, so a small table finds nearly all of them. */
const SEEN_BITS = 10;
/** A board's hash, with its moves in place of the low bits. */
const SEEN = memory.data(8 << SEEN_BITS, 8);
const MOVES_MASK: u64 = 0xffff;

export let layer: usize = LAYERS;
export let layerEnd: usize = LAYERS;

@inline
export function boardIn(boards: usize, index: i32): Board {
  return changetype<Board>(boards + index * BOARD_BYTES);
}

@inline
export function boardAt(index: i32): Board {
  return boardIn(layer, index);
}

/** Makes a copy of `board` the only one of the layer. */
export function keepOnly(board: Board): Board {
  copyBoard(boardAt(0), board);
  layerEnd = layer + BOARD_BYTES;
  return boardAt(0);
}

/** Makes the first swap of a double. One that scores by itself is no double: it is some other square's single. */
function prepareSquare(board: Board, swap: i32): bool {
  swapTiles(board, swap, true);
  if (firstSquare(board) !== NO_SQUARE) return false;
  refresh(board, swap >> 1, partnerOf(swap));
  return true;
}

/** Copies the parent of each candidate into `chunk` and makes the swaps. Returns the number of boards. */
function makeSwaps(candidates: usize, end: usize, chunk: usize, tape: u32): i32 {
  let count = 0;
  for (; candidates < end; candidates += CANDIDATE_BYTES) {
    const move = changetype<Candidate>(candidates).move;
    const parent = boardAt(move >> MOVE_BITS);
    const recipe = recipeAt((move & ((1 << MOVE_BITS) - 1)) >> 8);
    const isSettled = parent.square === NO_SQUARE;
    const swapCount = select<i32>(recipe.swapCount, 0, isSettled);
    if (parent.moves + swapCount > MOVE_COUNT) continue;
    const board = boardIn(chunk, count);
    const firstSwap = 2 * <i32>(move & 0xff) + recipe.firstSwap;
    const lastSwap = 2 * <i32>(move & 0xff) + recipe.lastSwap;
    copyBoard(board, parent);
    if (swapCount === 2 && !prepareSquare(board, firstSwap)) continue;
    swapTiles(board, lastSwap, swapCount !== 0);
    record(
      board,
      select<u32>(withSwap(select<u32>(withSwap(0, firstSwap), 0, swapCount === 2), lastSwap), 0, swapCount),
    );
    board.moves += swapCount;
    board.tape = tape;
    board.parent = move >> MOVE_BITS;
    board.value = changetype<Candidate>(candidates).value;
    store<u16>(count++ << 1, select<i32>(lastSwap, 2 * parent.square, isSettled), LAST_SWAPS);
  }
  return count;
}

/** Removes the square that the rules take first, which need not be the one aimed at. Marks boards that have none. */
function removeSquares(chunk: usize, count: i32): u32 {
  let failed: u32 = 0;
  for (let index = 0; index < count; index++) {
    const board = boardIn(chunk, index);
    const square = firstSquare(board);
    if (square === NO_SQUARE) {
      failed |= 1 << index;
      continue;
    }
    removeSquare(board, square);
    const swap = <i32>load<u16>(index << 1, LAST_SWAPS);
    const patch = patchOver(topLeftOf(square, swap >> 1), bottomRightOf(square + DIAGONAL, partnerOf(swap)));
    store<u8>(index, patch, PATCHES);
  }
  return failed;
}

@inline
function hashHalf(board: Board, half: i32): v128 {
  const rows = at(board, half);
  return hashRows(v128.load(rows), v128.load(rows, PLANE_BYTES), v128.load(rows, 2 * PLANE_BYTES), half);
}

/** A hash of the tiles and the tape. */
@inline
function hashOf(board: Board): u64 {
  const sums = i32x4.add(hashHalf(board, 0), hashHalf(board, VECTOR_BYTES));
  return mix(mix(i64x2.extract_lane(sums, 0) + <i64>board.tape) + i64x2.extract_lane(sums, 1));
}

export function hashBoard(board: Board): i32 {
  return <i32>(hashOf(board) >> 32);
}

/** Whether the layer has these tiles already, for no more moves. Left in, such twins multiply and fill the beam. */
@inline
function isRepeat(board: Board): bool {
  const hash = hashOf(board);
  const slot = (<usize>(hash >> (64 - SEEN_BITS))) << 3;
  const entry = (hash & ~MOVES_MASK) | <u64>board.moves;
  // Equal hashes leave the difference of the moves, which wraps around if the earlier board took more.
  if (entry - load<u64>(slot, SEEN) <= <u64>MOVE_COUNT) return true;
  store<u64>(slot, entry, SEEN);
  return false;
}

/** Gathers each board's changed patch, and marks the repeats. */
function gatherChanges(chunk: usize, count: i32): u32 {
  let repeats: u32 = 0;
  for (let index = 0; index < count; index++) {
    const board = boardIn(chunk, index);
    const patch = <i32>load<u8>(index, PATCHES);
    gather(GATHERED + index * INDICES_BYTES, readPatch(board, patch, 0, 0), readPatch(board, patch, 1, 2));
    if (isRepeat(board)) repeats |= 1 << index;
  }
  return repeats;
}

function finishBoards(chunk: usize, count: i32): void {
  const colorCount = colors;
  for (let index = 0; index < count; index++) {
    const board = boardIn(chunk, index);
    board.square = firstSquare(board);
    board.worth += patchGain(GATHERED + index * INDICES_BYTES, board, load<u8>(index, PATCHES), colorCount, true);
  }
}

/** Builds up to `CHUNK` candidates into `chunk`, and returns the number of boards that stay. */
function buildChunk(candidates: usize, end: usize, chunk: usize, tape: u32): i32 {
  let count = makeSwaps(candidates, end, chunk, tape);
  let dropped = removeSquares(chunk, count);
  dropped |= gatherChanges(chunk, count);
  finishBoards(chunk, count);
  while (dropped !== 0) {
    const index = 31 - clz(dropped);
    dropped ^= 1 << index;
    copyBoard(boardIn(chunk, index), boardIn(chunk, --count));
  }
  return count;
}

/** Turns the candidates into the next layer, whose tape stands at `tape`. Returns false if none of them works. */
export function buildLayer(tape: u32): bool {
  const next = layer === LAYERS ? LAYERS + LAYER_BYTES : LAYERS;
  let end = next;
  for (let first = CANDIDATES; first < candidatesEnd; first += CHUNK * CANDIDATE_BYTES) {
    end += buildChunk(first, min(candidatesEnd, first + CHUNK * CANDIDATE_BYTES), end, tape) * BOARD_BYTES;
  }
  if (end === next) return false;
  layer = next;
  layerEnd = end;
  return true;
}
