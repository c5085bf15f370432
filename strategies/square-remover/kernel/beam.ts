// Beam search with one layer for each square removed. All boards of a layer have used the same tiles of the tape, so
// luck on the tape cannot pass for merit; they differ in the moves spent. A board's value is its worth less their cost.
// A step is a recipe of one or two swaps, or of none where a square is complete: a cascade takes several layers.
import { Board, colors, firstSquare, NO_SQUARE, readTape, ROW_STEP, size } from './board';
import { best, candidateCount, clearCandidates, cut, keepBest } from './candidates';
import { MAX_CONTACTS } from './contacts';
import { clearHistory, makeRoom, record, ROOT, withSwap } from './history';
import { boardAt, buildLayer, keepOnly, layer, layerEnd } from './layers';
import { BATCH, BOARD_BYTES, CANDIDATES_A_BOARD, CELLS, MOVE_COUNT } from './layout';
import { prepareMarks } from './marks';
import { addOptions, OPTIONS, prepareOptions, rateOptions } from './options';
import { bestSwap, play, settle } from './play';
import { preparePreviews } from './preview';
import { chooseSquares, chosenWord, WORD_CELLS } from './prospects';
import { refreshAll } from './windows';

/** Below every value, with room to subtract. */
const LOWEST = i32.MIN_VALUE >> 1;
/** A contact makes up for this much height, times the number of colours: the rarer it is, the more it tells. */
const CONTACT_WORTH = 7;
/** What these take, in nanoseconds, roughly. Fixed work is counted by them. */
const LAYER_WORK = 1000;
const BOARD_WORK = 85;
const STEP_ASIDE_WORK = 10000;

let moveCost = 0;
let focus: f32 = 0;
let readyMargin = 0;
let doublesMargin = 0;
/** The values that were needed to enter this layer, and that led it. */
let threshold = 0;
let lead = 0;

@inline
function valueOf(board: Board): i32 {
  return board.worth - moveCost * board.moves;
}

/**
 * A board that lies `ready` above the cut tries all its ready squares, and lower ones ask for contacts. It must lie
 * `doubles` higher to try a double than a single. For `massWeight`, see `keepBest`.
 */
export function startBeam(root: Board, cost: i32, ready: i32, doubles: i32, massWeight: f32): void {
  moveCost = cost;
  readyMargin = ready;
  doublesMargin = doubles;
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

/** The contacts that a square needs when its board lies `shortfall` below those that try every square. */
@inline
function contactsFor(shortfall: i32): i32 {
  return min(max(0, shortfall) / (colors * CONTACT_WORTH), MAX_CONTACTS);
}

/** Leaves the best moves of the layer's boards as candidates, and returns the work done. */
function expand(width: i32, readyFrom: i32): i32 {
  clearCandidates();
  let work = 0;
  let count = 0;
  let end = OPTIONS;
  for (let address = layer, firstId = 0; address < layerEnd; firstId += CELLS) {
    const board = changetype<Board>(address);
    board.value = valueOf(board);
    if (board.square !== NO_SQUARE) {
      end = addOptions(end, firstId + board.square, 1);
      count++;
    } else if (board.moves < MOVE_COUNT) {
      // The higher a board stands, the less promising the squares that it tries.
      chooseSquares(board, contactsFor(readyFrom - board.value), contactsFor(readyFrom + doublesMargin - board.value));
      for (let cell = 0; cell < (size - 1) * ROW_STEP; cell += WORD_CELLS) {
        end = addOptions(end, firstId + cell, chosenWord(cell));
        count += <i32>popcnt(chosenWord(cell));
      }
    }
    address += BOARD_BYTES;
    if (count < BATCH && address < layerEnd) continue;
    work += rateOptions(end, moveCost);
    count = 0;
    end = OPTIONS;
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

/** Advances by a layer of at most `width` boards. Returns the work done, or 0 when the game is over. */
export function advance(width: i32): i32 {
  width = makeRoom(layer, layerEnd, width);
  if (width < 1) return 0;
  const tape = readTape(boardAt(0).tape);
  preparePreviews();
  prepareMarks();
  prepareOptions(width);
  // The leader tries all its ready squares in any case, which matters in a narrow beam.
  let work = expand(width, min(threshold + readyMargin, lead));
  if (candidateCount() === 0) work += expand(width, LOWEST);
  threshold = max(cut, LOWEST);
  lead = best;
  if (buildLayer(tape)) return work + LAYER_WORK + candidateCount() * BOARD_WORK;
  return stepAside() ? work + STEP_ASIDE_WORK : 0;
}
