// A board and the rules that change it.
//
//   byte 0     the fields of `Board`
//        32    plane 0   16 rows of 16 bits: bit `column` of row `row` is bit 0 of that tile's code
//        64    plane 1   A tile's code is its colour + 2.
//        96    plane 2   Cells off the board hold 0.
//        128   windows   7 rows of 8 16-bit numbers: the sum of each 4×4 window's table entries (windows.ts)
//
// A cell is row × 16 + column. A swap is cell × 2, plus 1 if the partner lies below instead of to the right.
import { BOARD_BYTES, VECTOR_BYTES } from './layout';

const FIELDS_BYTES = 32;
export const PLANE_BYTES = 32;
export const ROW_BYTES = 2;
export const WINDOWS_OFFSET = 3 * PLANE_BYTES;
export const FIRST_CODE = 2;
export const ROW_STEP = 16;
/** From a square's top left cell to its bottom right. */
export const DIAGONAL = ROW_STEP + 1;
export const NO_SQUARE = -1;

/** The bits of a 2×2 square in two neighbouring rows that are read as one number. */
const SQUARE_BITS: u32 = 0x00030003;
const TAPE_MULTIPLIER: u64 = 48271;
const TAPE_MODULUS: u64 = 2147483647;

/** The planes and windows after the fields are reached through `at`. */
@unmanaged
export class Board {
  /** Of all windows together. */
  worth: i32;
  /** Swaps made. */
  moves: i32;
  /** Squares removed. */
  score: i32;
  /** The tape's number for the next tile. */
  tape: u32;
  /** The rest serves the beam: the last step of the board's history, and its parent's index in the layer before. */
  node: i32;
  parent: i32;
  /** The complete square that goes next, or `NO_SQUARE`. */
  square: i32;
  /** As previewed, until the beam expands the board and puts in the exact value. */
  value: i32;
}

export let size = 0;
export let colors = 0;

/** The cells that are the top left of a 2×2 square, as a plane. */
export const SQUARE_CELLS = memory.data(32, 16);

export function lowBits(count: i32): i32 {
  return (1 << count) - 1;
}

export function setShape(n: i32, colorCount: i32): void {
  size = n;
  colors = colorCount;
  for (let row = 0; row < n - 1; row++) store<u16>(SQUARE_CELLS + row * ROW_BYTES, <u16>lowBits(n - 1));
}

/** The address `offset` bytes after the start of plane 0. */
@inline
export function at(board: Board, offset: usize): usize {
  return changetype<usize>(board) + offset + FIELDS_BYTES;
}

@inline
export function rowOf(cell: i32): i32 {
  return cell >> 4;
}

@inline
export function columnOf(cell: i32): i32 {
  return cell & 15;
}

/** The top left of the smallest box around two cells. */
@inline
export function topLeftOf(first: i32, second: i32): i32 {
  return min(first & ~15, second & ~15) | min(columnOf(first), columnOf(second));
}

@inline
export function bottomRightOf(first: i32, second: i32): i32 {
  return first + second - topLeftOf(first, second);
}

/** A swap's cell is the top left of its two, and this is the other. */
@inline
export function partnerOf(swap: i32): i32 {
  return (swap >> 1) + 1 + (swap & 1) * (ROW_STEP - 1);
}

@inline
function copyFive(to: usize, from: usize): void {
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
  v128.store(to, v128.load(from, 32), 32);
  v128.store(to, v128.load(from, 48), 48);
  v128.store(to, v128.load(from, 64), 64);
}

/** Unrolled, because `memory.copy` calls out of WebAssembly. */
@inline
export function copyBoard(to: Board, from: Board): void {
  copyFive(changetype<usize>(to), changetype<usize>(from));
  copyFive(changetype<usize>(to) + BOARD_BYTES / 3, changetype<usize>(from) + BOARD_BYTES / 3);
  copyFive(changetype<usize>(to) + (2 * BOARD_BYTES) / 3, changetype<usize>(from) + (2 * BOARD_BYTES) / 3);
}

export function colorAt(board: Board, cell: i32): i32 {
  let code = 0;
  for (let plane = 0; plane < 3; plane++) {
    code |= ((<i32>load<u16>(at(board, plane * PLANE_BYTES + rowOf(cell) * ROW_BYTES)) >> columnOf(cell)) & 1) << plane;
  }
  return code - FIRST_CODE;
}

/** Puts a tile on an empty cell. */
export function putTile(board: Board, cell: i32, color: i32): void {
  for (let plane = 0; plane < 3; plane++) {
    const row = at(board, plane * PLANE_BYTES + rowOf(cell) * ROW_BYTES);
    store<u16>(row, <i32>load<u16>(row) | ((((color + FIRST_CODE) >> plane) & 1) << columnOf(cell)));
  }
}

@inline
function swapBits(rows: usize, first: u32, distance: u32): void {
  const bits = load<u32>(rows);
  const differ = (bits ^ (bits >> distance)) & first;
  store<u32>(rows, bits ^ differ ^ (differ << distance));
}

/** Without `isReal` it changes nothing, which spares the caller a branch. */
@inline
export function swapTiles(board: Board, swap: i32, isReal: bool): void {
  const rows = at(board, rowOf(swap >> 1) * ROW_BYTES);
  const first = (<u32>isReal) << columnOf(swap >> 1);
  const distance: u32 = 1 + (swap & 1) * (ROW_STEP - 1);
  swapBits(rows, first, distance);
  swapBits(rows + PLANE_BYTES, first, distance);
  swapBits(rows + 2 * PLANE_BYTES, first, distance);
}

/** For eight rows of one plane: the cells whose 2×2 square holds both a 0 and a 1. */
@inline
function mixedSquares(rows: usize): v128 {
  const upper = v128.load(rows);
  const down = v128.xor(upper, v128.load(rows, ROW_BYTES));
  return v128.or(v128.or(down, i16x8.shr_u(down, 1)), v128.xor(upper, i16x8.shr_u(upper, 1)));
}

@inline
function squaresOfHalf(board: Board, half: usize): v128 {
  const rows = at(board, half);
  const mixed = v128.or(
    v128.or(mixedSquares(rows), mixedSquares(rows + PLANE_BYTES)),
    mixedSquares(rows + 2 * PLANE_BYTES),
  );
  return v128.andnot(v128.load(SQUARE_CELLS + half), mixed);
}

/** The first set bit, or 128. */
@inline
function firstBit(bits: v128): i32 {
  const low = <i32>ctz(i64x2.extract_lane(bits, 0));
  return low + (<i32>ctz(i64x2.extract_lane(bits, 1)) & -(low >> 6));
}

/** The top left cell of the topmost, then leftmost, square of one colour, or `NO_SQUARE`. */
@inline
export function firstSquare(board: Board): i32 {
  const upper = firstBit(squaresOfHalf(board, 0));
  // Without a branch: 128 in the upper half means to add the lower half's bit, and one past the end becomes -1.
  if (size <= 9) return upper | -(upper >> 7);
  const cell = upper + (firstBit(squaresOfHalf(board, VECTOR_BYTES)) & -(upper >> 7));
  return cell | -(cell >> 8);
}

/** The next four tiles of the tape, for each plane as two rows of a board. */
export const REFILL = memory.data(12, 4);

/** Reads four tiles into `REFILL`, and returns the tape's number after them. */
export function readTape(tape: u32): u32 {
  // All three planes gather in one word, each two bits further along.
  let planes: u64 = 0;
  for (let tile = 0; tile < 4; tile++) {
    const code = <u64>(tape % <u32>colors) + FIRST_CODE;
    planes |= ((code & 1) | ((code & 2) << 1) | ((code & 4) << 2)) << ((tile & 1) + (tile >> 1) * ROW_STEP);
    tape = <u32>((<u64>tape * TAPE_MULTIPLIER) % TAPE_MODULUS);
  }
  for (let plane = 0; plane < 3; plane++) store<u32>(REFILL + plane * 4, <u32>(planes >> (2 * plane)) & SQUARE_BITS);
  return tape;
}

@inline
function refillPlane(rows: usize, column: i32, plane: usize): void {
  const kept = load<u32>(rows + plane * PLANE_BYTES) & ~(SQUARE_BITS << column);
  store<u32>(rows + plane * PLANE_BYTES, kept | (load<u32>(REFILL + plane * 4) << column));
}

/** Scores a square and fills it from `REFILL`. */
@inline
export function removeSquare(board: Board, square: i32): void {
  const rows = at(board, rowOf(square) * ROW_BYTES);
  refillPlane(rows, columnOf(square), 0);
  refillPlane(rows, columnOf(square), 1);
  refillPlane(rows, columnOf(square), 2);
  board.score++;
}
