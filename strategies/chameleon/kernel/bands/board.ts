// The backward game, one action at a time, along a snake of bands from the bottom of the field to its top left.
// A stage is one column of one band. The front is the first stage that still holds a black token.
import { BLOCK, Bytes, CELLS, EXCHANGE, fromField, Ints, MARGIN, n, ROW, Shorts, toField } from '../memory';
import { BAND_ROWS } from './layout';

export const BLACK = 1;
export const EMPTY = 2;
/** How many stages behind the front a black token may be carried. */
const SETBACK = 3;
const OUTSIDE = -1 << 15;
const MAX_STAGES = 2048;

/** A move is a direction (0 left, 1 up, 2 right, 3 down) plus these flags. */
export const CARRY = 4;
export const MERGE = 8;
export const MOVE_BITS = 4;
export const ILLEGAL = -1;

const BOARD = 15 * BLOCK;
/** By cell; the margin is white. A triple is a cell with its left and right neighbours, as a number in base 3. */
@inline export const TOKENS = changetype<Bytes>(BOARD);
@inline const TRIPLES = changetype<Bytes>(BOARD + CELLS);
@inline const STAGE_OF = changetype<Shorts>(BOARD + 2 * CELLS);
/** A cell's bit in `BLACKS`: 1 in the bottom row of its band, 2 in the next, and so on. */
@inline const BIT_OF = changetype<Shorts>(BOARD + 4 * CELLS);
/** By stage: its black tokens, its bottom cell, and 1 or -1 for a sweep to the right or the left. */
@inline export const BLACKS = changetype<Ints>(BOARD + 6 * CELLS);
@inline export const BOTTOMS = changetype<Ints>(BOARD + 6 * CELLS + 4 * MAX_STAGES);
@inline export const HEADINGS = changetype<Ints>(BOARD + 6 * CELLS + 8 * MAX_STAGES);
/** By cell: the black tokens of the 4×4 window that has it as its top left, a bit each, row by row. */
const SHAPES: usize = BOARD + 6 * CELLS + 12 * MAX_STAGES;
const STEPS = memory.data<i32>([-1, -ROW, 1, ROW]);

export let stageCount = 0;
export let front = 0;
export let cursor = 0;

@inline export function setCursor(cell: i32): void {
  cursor = cell;
}

@inline export function stepOf(move: i32): i32 {
  return load<i32>(STEPS + (<usize>(move & 3) << 2));
}

/** The 3×3 tokens around a cell, row by row, as a number in base 3 with the top left as its lowest digit. */
@inline export function windowAt(centre: i32): i32 {
  return TRIPLES[centre - ROW] + 27 * TRIPLES[centre] + 729 * TRIPLES[centre + ROW];
}

@inline export function shapeAt(corner: i32): i32 {
  return load<u16>(SHAPES + (<usize>corner << 1));
}

/** Turns a cell's bit in the 16 shapes over it, four at a time. */
@inline function toggleBlack(cell: i32): void {
  const address = SHAPES + (<usize>(cell - 3 * ROW - 3) << 1);
  const bits: u64 = 0x0001_0002_0004_0008;
  store<u64>(address, load<u64>(address) ^ (bits << 12));
  store<u64>(address, load<u64>(address, 2 * ROW) ^ (bits << 8), 2 * ROW);
  store<u64>(address, load<u64>(address, 4 * ROW) ^ (bits << 4), 4 * ROW);
  store<u64>(address, load<u64>(address, 6 * ROW) ^ bits, 6 * ROW);
}

@inline function put(cell: i32, token: i32): void {
  const change = token - TOKENS[cell];
  if (change & BLACK) toggleBlack(cell);
  TOKENS[cell] = token;
  TRIPLES[cell + 1] += change;
  TRIPLES[cell] += 3 * change;
  TRIPLES[cell - 1] += 9 * change;
}

/** The top band's first column comes last, with a stage for each cell, which draws the last token to the top. */
function layOutStages(rows: i32, columns: i32): void {
  const bands = (rows + BAND_ROWS - 1) / BAND_ROWS;
  stageCount = 0;
  for (let band = bands - 1; band >= 0; band--) {
    const top = (band * rows) / bands;
    const bottom = ((band + 1) * rows) / bands - 1;
    for (let along = 0; along < columns; along++) {
      const column = band & 1 ? along : columns - 1 - along;
      for (let row = bottom; row >= top; row--) {
        if (row == bottom || (band == 0 && column == 0)) {
          BOTTOMS[stageCount] = fromField(bottom * n + column);
          HEADINGS[stageCount++] = band & 1 ? 1 : -1;
        }
        STAGE_OF[fromField(row * n + column)] = stageCount - 1;
        BIT_OF[fromField(row * n + column)] = 1 << (bottom - row);
      }
    }
  }
}

/** Makes the board white, to be played on its first rows and columns. */
export function layOutBoard(rows: i32, columns: i32): void {
  memory.fill(BOARD, 0, 8 * CELLS + 12 * MAX_STAGES);
  for (let cell = 0; cell < ROW * (n + 2 * MARGIN); cell++) STAGE_OF[cell] = OUTSIDE;
  layOutStages(rows, columns);
}

/** The front is out of date until `findFront`. */
export function setToken(cell: i32, token: i32): void {
  if ((token ^ TOKENS[cell]) & BLACK) BLACKS[STAGE_OF[cell]] ^= BIT_OF[cell];
  put(cell, token);
}

export function findFront(): void {
  for (front = 0; BLACKS[front] == 0; ) front++;
}

/** Lays out a board with the tokens in `EXCHANGE`, of which one must be black. Returns a black one's cell in the front. */
export function setBoard(rows: i32, columns: i32): i32 {
  layOutBoard(rows, columns);
  for (let row = 0; row < rows; row++) {
    for (let index = row * n; index < row * n + columns; index++) setToken(fromField(index), EXCHANGE[index]);
  }
  findFront();
  return toField(BOTTOMS[front] - ROW * (31 - clz(BLACKS[front])));
}

@inline export function isWon(): bool {
  return front == stageCount - 1;
}

@inline export function canWalk(direction: i32): bool {
  return STAGE_OF[cursor + stepOf(direction)] != OUTSIDE;
}

/** The move that carries the cursor's token in a direction that it can walk, or `ILLEGAL`. */
@inline export function carryTo(direction: i32): i32 {
  const token = TOKENS[cursor];
  const to = cursor + stepOf(direction);
  if (token == EMPTY || (token == BLACK && STAGE_OF[to] < front - SETBACK)) return ILLEGAL;
  if (TOKENS[to] == EMPTY) return direction | CARRY;
  return TOKENS[to] == token ? direction | CARRY | MERGE : ILLEGAL;
}

/** Copies the token of `from` to `to`, and leaves `left` behind. */
@inline function shift(from: i32, to: i32, left: i32): void {
  const token = TOKENS[from];
  put(to, token);
  put(from, left);
  if (token == BLACK) {
    BLACKS[STAGE_OF[to]] |= BIT_OF[to];
    if (left == EMPTY) BLACKS[STAGE_OF[from]] &= ~BIT_OF[from];
    front = min(front, STAGE_OF[to]);
    while (BLACKS[front] == 0) front++;
  }
}

@inline export function apply(move: i32): void {
  const from = cursor;
  cursor += stepOf(move);
  if (move & CARRY) shift(from, cursor, EMPTY);
}

@inline export function undo(move: i32): void {
  const from = cursor;
  cursor -= stepOf(move);
  if (move & CARRY) shift(from, cursor, select(TOKENS[from], EMPTY, move & MERGE));
}
