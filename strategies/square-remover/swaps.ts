// A swap as one number: (row × 16 + column) × 2, plus 1 if the partner lies below instead of to the right.
import { MOVE_COUNT, type Swap } from '../../problems/square-remover/rules.ts';

export const ROW_STEP = 16;
const RIGHT = 1;

export function describeSwap(swap: number): Swap {
  const cell = swap >> 1;
  return { row: Math.floor(cell / ROW_STEP), column: cell % ROW_STEP, direction: RIGHT + (swap & 1) };
}

/** Whether a number is a swap of two cells on a board of size `n`. */
export function isSwap(swap: number, n: number): boolean {
  const { row, column } = describeSwap(swap);
  return swap === swap >>> 0 && swap < 2 * ROW_STEP * n && (swap & 1 ? row + 1 < n && column < n : column + 1 < n);
}

/** The contest's 30,000 integers. A line that is too short is filled up with swaps in the top left corner. */
export function toMoves(swaps: ArrayLike<number>): Uint8Array {
  const moves = new Uint8Array(3 * MOVE_COUNT);
  for (let move = 0; move < MOVE_COUNT; move++) {
    const { row, column, direction } = describeSwap(move < swaps.length ? swaps[move] : 0);
    moves[3 * move] = row;
    moves[3 * move + 1] = column;
    moves[3 * move + 2] = direction;
  }
  return moves;
}
