// The learned estimate of a position (see layout.ts), and its gradient for training.
import { BLOCK, ROW, ROW_BITS, Shorts } from '../memory';
import { apply, BLACKS, BOTTOMS, CARRY, cursor, EMPTY, front, HEADINGS, stageCount, stepOf } from './board';
import { BLACK, shapeAt, TOKENS, undo, windowAt } from './board';
import { BAND_ROWS, BEHIND, BELOW, COLUMNS, CURSOR, NEAR, NEAR_STAGES, PATTERN, PLACE, REACH, REACHES } from './layout';
import { CORNER, ROWS, SHAPE, STAGE, STRAY, WINDOWS } from './layout';
import { moveOf, visit } from './tree';

export const WEIGHTS_ADDRESS = 30 * BLOCK;
/** A 32-bit float for each weight. */
export const GRADIENT_ADDRESS = 32 * BLOCK;
@inline const WEIGHTS = changetype<Shorts>(WEIGHTS_ADDRESS);
/** Under urgency, a stage is worth this many steps towards the front. */
const URGENT_STAGE = 4;

@inline function rowChange(centre: i32, digit: i32): i32 {
  const right = PATTERN + windowAt(centre + 1);
  const middle = PATTERN + windowAt(centre);
  const left = PATTERN + windowAt(centre - 1);
  const after = WEIGHTS[right + digit] + WEIGHTS[middle + 3 * digit] + WEIGHTS[left + 9 * digit];
  return after - WEIGHTS[right] - WEIGHTS[middle] - WEIGHTS[left];
}

@inline function shapeChange(corner: i32, bit: i32): i32 {
  return WEIGHTS[SHAPE + (shapeAt(corner) ^ bit)] - WEIGHTS[SHAPE + shapeAt(corner)];
}

@inline function shapeRowChange(corner: i32, bit: i32): i32 {
  const near = shapeChange(corner, bit) + shapeChange(corner - 1, 2 * bit);
  return near + shapeChange(corner - 2, 4 * bit) + shapeChange(corner - 3, 8 * bit);
}

/** How the sum over all windows changes if the cursor's token is taken away. */
export function liftChange(): i32 {
  const digit = EMPTY - TOKENS[cursor];
  let change = rowChange(cursor + ROW, digit) + rowChange(cursor, 27 * digit) + rowChange(cursor - ROW, 729 * digit);
  if (TOKENS[cursor] != BLACK) return change;
  for (let up = 0; up < 4; up++) change += shapeRowChange(cursor - up * ROW, 1 << (4 * up));
  return change;
}

function addGradient(index: i32, amount: f32): void {
  const address = <usize>(GRADIENT_ADDRESS + 4 * index);
  store<f32>(address, load<f32>(address) + amount);
}

@inline function term(index: i32, amount: i32, error: f32): i32 {
  if (error != 0) addGradient(index, error * <f32>amount);
  return WEIGHTS[index] * amount;
}

/** The terms of two windows of `CORNER`, which lie to the left and the right of `middle`. */
@inline function cornerTerms(first: i32, middle: i32, error: f32): i32 {
  return term(first + windowAt(middle - 1), 1, error) + term(first + WINDOWS + windowAt(middle + 1), 1, error);
}

/**
 * The sum of the terms other than `PATTERN` and `SHAPE`. `urgency` adds to the pull of the front. An `error` goes into the
 * gradient; the search passes a constant 0, which compiles that away.
 */
@inline export function frontTerms(urgency: i32, error: f32): i32 {
  const up = (BOTTOMS[front] >> ROW_BITS) - (cursor >> ROW_BITS);
  const along = ((cursor & (ROW - 1)) - (BOTTOMS[front] & (ROW - 1))) * HEADINGS[front];
  const place = min(ROWS - 1, max(0, up + BELOW)) * COLUMNS + min(COLUMNS - 1, max(0, along + BEHIND));
  const reach = abs(up - ctz(BLACKS[front])) + abs(along);
  let sum = term(CURSOR + windowAt(cursor), 1, error) + term(PLACE + place, 1, error);
  sum += term(REACH + min(REACHES - 1, reach), 1, error) + term(STAGE, stageCount - front, error);
  sum += term(STRAY, reach + urgency * (reach - URGENT_STAGE * front), error);
  sum += cornerTerms(CORNER, cursor - ROW, error) + cornerTerms(CORNER + 2 * WINDOWS, cursor + ROW, error);
  for (let ahead = 0; ahead < NEAR_STAGES; ahead++) {
    sum += term(NEAR + (ahead << BAND_ROWS) + BLACKS[front + ahead], 1, error);
  }
  return sum;
}

/** Adds `amount` for each window of either size over the cursor's cell or `other`, its neighbour. */
function addWindows(other: i32, amount: f32): void {
  const last = max(cursor, other);
  const rows = abs(cursor - other) == ROW ? 5 : 4;
  const columns = 9 - rows;
  for (let up = 0; up < rows; up++) {
    for (let left = 0; left < columns; left++) {
      const corner = last - up * ROW - left;
      addGradient(SHAPE + shapeAt(corner), amount);
      if (up < rows - 1 && left < columns - 1) addGradient(PATTERN + windowAt(corner + ROW + 1), amount);
    }
  }
}

/** Adds a node to the gradient. The windows that its move changed count for its whole subtree's error, `inherited`. */
export function addError(depth: i32, index: i32, error: f32, inherited: f32): void {
  const move = moveOf(depth, index);
  visit(depth, index);
  frontTerms(0, error);
  if (!(move & CARRY)) return;
  addWindows(cursor - stepOf(move), inherited);
  undo(move);
  addWindows(cursor + stepOf(move), -inherited);
  apply(move);
}
