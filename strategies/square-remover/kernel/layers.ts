// The beam's two layers of boards, and how the candidates of one become the next.
import {
  at,
  Board,
  copyBoard,
  cornerOf,
  firstSquare,
  NO_SQUARE,
  PLANE_BYTES,
  removeSquare,
  swapTiles,
} from './board';
import { Candidate, CANDIDATE_BYTES, candidatesEnd, MOVE_BITS } from './candidates';
import { finishHash, hashRows } from './hash';
import { record, withSwap } from './history';
import { BOARD_BYTES, CANDIDATES, LAYER_BYTES, LAYERS, MOVE_COUNT, VECTOR_BYTES } from './layout';
import { Recipe, recipeAt } from './recipes';
import { refresh } from './windows';

/** Equal boards are close relatives, which lie side by side in a layer, so a small table finds nearly all of them. */
const SEEN_BITS = 10;
/** A board's hash, with its moves in place of the low bits. */
const SEEN = memory.data(8 << SEEN_BITS, 8);
const MOVES_MASK: u64 = 0xffff;
const FAILED = u32.MAX_VALUE;

export let layer: usize = LAYERS;
export let layerEnd: usize = LAYERS;

@inline
export function boardAt(index: i32): Board {
  return changetype<Board>(layer + index * BOARD_BYTES);
}

/** Makes a copy of `board` the only one of the layer. */
export function keepOnly(board: Board): Board {
  copyBoard(boardAt(0), board);
  layerEnd = layer + BOARD_BYTES;
  return boardAt(0);
}

/**
 * Makes a recipe's swaps until a square is complete, and removes the one that the rules take first, which need not be
 * the `target`. Returns the swaps for the history, or `FAILED`.
 */
@inline
function makeMove(board: Board, target: i32, recipe: Recipe): u32 {
  let square = board.square;
  let corner = square;
  let swaps: u32 = 0;
  for (let made = 0; square === NO_SQUARE; made++) {
    if (made === <i32>recipe.swapCount || board.moves === MOVE_COUNT) return FAILED;
    const swap = 2 * target + <i32>(made === 0 ? recipe.firstSwap : recipe.lastSwap);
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
function hashHalf(board: Board, half: i32): v128 {
  const rows = at(board, half);
  return hashRows(v128.load(rows), v128.load(rows, PLANE_BYTES), v128.load(rows, 2 * PLANE_BYTES), half);
}

/** Whether the layer has these tiles already, for no more moves. Left in, such twins multiply and fill the beam. */
@inline
function isRepeat(board: Board): bool {
  const hash = finishHash(i32x4.add(hashHalf(board, 0), hashHalf(board, VECTOR_BYTES)), board.tape);
  const slot = (<usize>(hash >> (64 - SEEN_BITS))) << 3;
  const entry = (hash & ~MOVES_MASK) | <u64>board.moves;
  // Equal hashes leave the difference of the moves, which wraps around if the earlier board took more.
  if (entry - load<u64>(slot, SEEN) <= <u64>MOVE_COUNT) return true;
  store<u64>(slot, entry, SEEN);
  return false;
}

/** Turns the candidates into the next layer, whose tape stands at `tape`. Returns false if none of them works. */
export function buildLayer(tape: u32): bool {
  const next = layer === LAYERS ? LAYERS + LAYER_BYTES : LAYERS;
  let end = next;
  for (let address = CANDIDATES; address < candidatesEnd; address += CANDIDATE_BYTES) {
    const candidate = changetype<Candidate>(address);
    const move = candidate.move;
    const board = changetype<Board>(end);
    copyBoard(board, boardAt(move >> MOVE_BITS));
    board.tape = tape;
    board.parent = move >> MOVE_BITS;
    board.value = candidate.value;
    const swaps = makeMove(board, move & 0xff, recipeAt((move & ((1 << MOVE_BITS) - 1)) >> 8));
    if (swaps === FAILED || (isRepeat(board) && end !== next)) continue;
    record(board, swaps);
    end += BOARD_BYTES;
  }
  if (end === next) return false;
  layer = next;
  layerEnd = end;
  return true;
}
