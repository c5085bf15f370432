// Beam search with one layer for each square removed. All boards of a layer have used the same tiles of the tape, so
// luck on the tape cannot pass for merit; they differ in the moves spent. A board's value is its worth less their cost.
// A step is a recipe of one or two swaps, or of none where a square is complete: a cascade takes several layers.
import { Board, colors, firstSquare, NO_SQUARE, readTape, size } from './board';
import { best, candidateCount, clearCandidates, cut, keepBest } from './candidates';
import { clearHistory, makeRoom, record, ROOT, withSwap } from './history';
import { boardAt, buildLayer, keepOnly, layer, layerEnd } from './layers';
import { BATCH, BOARD_BYTES, CANDIDATES_A_BOARD, MOVE_COUNT } from './layout';
import { addChosen, addOption, prepareOptions, rateOptions } from './options';
import { bestSwap, play, settle } from './play';
import { preparePreviews } from './preview';
import { chooseSquares, NEAR, prepareProspects } from './prospects';
import { refreshAll } from './windows';

/** Below every value, with room to subtract. */
const LOWEST = i32.MIN_VALUE >> 1;
/** A board must lie this far above the cut to try the ready squares that start no cascade: half a nat. */
const READY_MARGIN = 32;
/** Boards this near to the best try all ready squares, or all near ones, in any case. It matters in a narrow beam. */
const READY_LEAD = 192;
const NEAR_LEAD = 96;
/** What these take, in nanoseconds, roughly. Fixed work is counted by them. */
const LAYER_WORK = 1000;
const BOARD_WORK = 90;
const STEP_ASIDE_WORK = 10000;

let moveCost = 0;
let focus: f32 = 0;
let margin = 0;
/** The values that were needed to enter this layer, and that led it. */
let threshold = 0;
let lead = 0;

@inline
function valueOf(board: Board): i32 {
  return board.worth - moveCost * board.moves;
}

/** Boards that lie `doublesMargin` above a layer's cut try all doubles. For `massWeight`, see `keepBest`. */
export function startBeam(root: Board, cost: i32, doublesMargin: i32, massWeight: f32): void {
  moveCost = cost;
  margin = doublesMargin;
  focus = massWeight;
  threshold = lead = LOWEST;
  clearHistory();
  const first = keepOnly(root);
  first.node = ROOT;
  first.square = firstSquare(first);
}

/** For training: brings the layer up to date with new tables and a new cost of a move. */
export function revalueLayer(cost: i32): void {
  const before = valueOf(boardAt(0));
  moveCost = cost;
  for (let address = layer; address < layerEnd; address += BOARD_BYTES) refreshAll(changetype<Board>(address));
  threshold += valueOf(boardAt(0)) - before;
  lead += valueOf(boardAt(0)) - before;
}

/** By some board of the layer; the others are within a few. */
export function movesMade(): i32 {
  return boardAt(0).moves;
}

export function bestBoard(): Board {
  let found = boardAt(0);
  for (let address = layer; address < layerEnd; address += BOARD_BYTES) {
    if (valueOf(changetype<Board>(address)) > valueOf(found)) found = changetype<Board>(address);
  }
  return found;
}

/** Adds the options of a settled board: the higher it stands, the less promising the squares that it tries. */
@inline
function addOptions(count: i32, board: Board, index: i32, readyFrom: i32, nearFrom: i32): i32 {
  chooseSquares(board, <i32>(board.value >= readyFrom) + <i32>(board.value >= nearFrom), NEAR);
  count = addChosen(addChosen(count, index, 0), index, 1);
  // A word holds four rows of squares.
  if (size > 9) count = addChosen(count, index, 2);
  return size > 13 ? addChosen(count, index, 3) : count;
}

/** Leaves the best moves of the layer's boards as candidates, and returns the work done. */
function expand(width: i32, readyFrom: i32, nearFrom: i32): i32 {
  clearCandidates();
  let work = 0;
  let count = 0;
  for (let address = layer, index = 0; address < layerEnd; index++) {
    const board = changetype<Board>(address);
    board.value = valueOf(board);
    if (board.square !== NO_SQUARE) count = addOption(count, index, board.square);
    else if (board.moves < MOVE_COUNT) count = addOptions(count, board, index, readyFrom, nearFrom);
    address += BOARD_BYTES;
    if (count < BATCH && address < layerEnd) continue;
    work += rateOptions(count, moveCost);
    count = 0;
    if (candidateCount() >= width * CANDIDATES_A_BOARD) keepBest(width, focus);
  }
  keepBest(width, focus);
  return work;
}

/** Where no board is within two swaps of a square, the best goes on alone by one swap. False if none is left. */
function stepAside(): bool {
  const parent = <i32>(changetype<usize>(bestBoard()) - layer) / BOARD_BYTES;
  const board = keepOnly(boardAt(parent));
  board.parent = parent;
  settle(board);
  board.square = NO_SQUARE;
  threshold = lead = LOWEST;
  if (board.moves === MOVE_COUNT) return false;
  const swap = bestSwap(board, 2, moveCost, 0);
  play(board, swap);
  record(board, withSwap(0, swap));
  return true;
}

/** Ready squares number about N² / colours³ times a constant. Where they are few, even a narrow beam needs doubles. */
function hasFewSingles(): bool {
  return size * size <= colors * colors * colors;
}

/** Advances by a layer of at most `width` boards. Returns the work done, or 0 when the game is over. */
export function advance(width: i32): i32 {
  width = makeRoom(layer, layerEnd, width);
  if (width < 1) return 0;
  const tape = readTape(boardAt(0).tape);
  preparePreviews();
  prepareProspects();
  prepareOptions(width);
  const nearFrom = hasFewSingles() ? min(threshold + margin, lead - NEAR_LEAD) : threshold + margin;
  let work = expand(width, min(threshold + READY_MARGIN, lead - READY_LEAD), nearFrom);
  if (candidateCount() === 0) work += expand(width, LOWEST, LOWEST);
  threshold = max(cut, LOWEST);
  lead = best;
  if (buildLayer(tape)) return work + LAYER_WORK + candidateCount() * BOARD_WORK;
  return stepAside() ? work + STEP_ASIDE_WORK : 0;
}
