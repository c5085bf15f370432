import { readFileSync } from 'node:fs';
import { packageFile } from '../../package-file.ts';
import { EMPTY } from '../rewind.ts';
import { BAND_ROWS, type Board } from './board.ts';

/** The cursor's place is told apart from this far behind the front, and this far below the band, in these ranges. */
export const BEHIND = 3;
export const COLUMNS = 12;
export const BELOW = 2;
export const ROWS = BAND_ROWS + 2 * BELOW;
/** The stages from the front on whose black tokens are counted. */
export const NEAR_STAGES = 4;
export const REACHES = 12;
export const WINDOWS = 3 ** 9;

/**
 * Where each table starts among the weights. The estimate of a position, lower being better, is the sum of:
 *
 *     PATTERN  [tokens of a 3×3 window]        for every window; 0 for those without a black token
 *     CURSOR   [tokens around the cursor]
 *     PLACE    [row, column of the cursor]     relative to the front
 *     NEAR     [stage, its black tokens]       for the first stages from the front
 *     REACH    [steps to the front's token]
 *     STRAY    × those steps
 *     STAGE    × stages left
 */
export const PATTERN = 0;
export const CURSOR = PATTERN + WINDOWS;
export const PLACE = CURSOR + WINDOWS;
export const NEAR = PLACE + ROWS * COLUMNS;
export const REACH = NEAR + (NEAR_STAGES << BAND_ROWS);
export const STRAY = REACH + REACHES;
export const STAGE = STRAY + 1;
export const WEIGHT_COUNT = STAGE + 1;

export const WEIGHTS_FILE = ['strategies', 'chameleon', 'weights.bin'];

let shipped: Int16Array | undefined;

/** The shipped weights: 16-bit integers, low byte first. */
export function loadWeights(): Int16Array {
  shipped ??= new Int16Array(new Uint8Array(readFileSync(packageFile(...WEIGHTS_FILE))).buffer);
  return shipped;
}

/** How the sum over all windows changes if the token on `cell` is taken away. */
export function liftChange(board: Board, weights: Int16Array, cell: number): number {
  const change = EMPTY - board.tokens[cell];
  let sum = 0;
  for (let row = 1, digit = change; row >= -1; row--) {
    for (let column = 1; column >= -1; column--, digit *= 3) {
      const window = PATTERN + board.window(cell + row * board.stride + column);
      sum += weights[window + digit] - weights[window];
    }
  }
  return sum;
}

/** Receives the terms of the estimate: each is `amount` times the weight at `index`. */
export interface Terms {
  add(index: number, amount: number): void;
}

/** Stages that a unit of urgency is worth as much as this many steps. */
const URGENT_STAGE = 4;

/** Lists the terms other than `PATTERN`. `urgency`, normally 0, adds to the pull of the front. */
export function addFrontTerms(board: Board, terms: Terms, urgency = 0): void {
  const { cursor, front, stride, stages } = board;
  const { column, bottom, heading } = stages[front];
  const cursorRow = (cursor / stride) | 0;
  const up = bottom - cursorRow + BELOW;
  const along = (cursor - cursorRow * stride - column) * heading + BEHIND;
  const nearUp = Math.min(ROWS - 1, Math.max(0, up));
  const nearAlong = Math.min(COLUMNS - 1, Math.max(0, along));
  terms.add(CURSOR + board.window(cursor), 1);
  terms.add(PLACE + nearUp * COLUMNS + nearAlong, 1);
  const lowestBlack = 31 - Math.clz32(board.blacks[front] & -board.blacks[front]);
  const reach = Math.abs(up - BELOW - lowestBlack) + Math.abs(along - BEHIND);
  terms.add(REACH + Math.min(REACHES - 1, reach), 1);
  terms.add(STRAY, reach + urgency * (reach - URGENT_STAGE * front));
  terms.add(STAGE, stages.length - front);
  for (let ahead = 0; ahead < NEAR_STAGES; ahead++) {
    terms.add(NEAR + (ahead << BAND_ROWS) + board.blacks[front + ahead], 1);
  }
}
