// The estimate for searches outside the kernel, which show it one position after another.
import { EXCHANGE, fromField, n, ORIGIN, ROW, ROW_BITS } from '../memory';
import { apply, BLACK, CARRY, cursor, EMPTY, findFront, isWon, layOutBoard, MERGE, setCursor, setToken } from './board';
import { front, stageCount, stepOf, TOKENS, undo } from './board';
import { frontTerms, liftChange } from './estimate';
import { nearHash, scramble } from './search';

/** About how much the estimate falls with each action of good play. */
const UNITS_PER_ACTION: f64 = 105;
/**
 * Added for each stage that is left. The learned pull of the front is too weak to bring a lone black token through
 * white ones, and a search without the band search's urgency would move white tokens about for ever.
 */
const ACTIONS_PER_STAGE: f64 = 2;

/** The board's sum over all windows, and the hash of its black tokens. */
let windows = 0;
let blacks = 0;

export function clearPosition(): void {
  layOutBoard(n, n);
  windows = blacks = 0;
}

/** Takes the tokens in `EXCHANGE`, of which one must be black. It is quick when they differ little from the last. */
export function showPosition(): void {
  for (let row = 0, index = 0; row < n; row++) {
    for (let cell = ORIGIN + row * ROW; cell < ORIGIN + row * ROW + n; cell++) {
      const token = EXCHANGE[index++];
      if (token == TOKENS[cell]) continue;
      if ((token ^ TOKENS[cell]) & BLACK) blacks ^= scramble(cell);
      setCursor(cell);
      windows += liftChange();
      setToken(cell, token);
      windows -= liftChange();
    }
  }
  findFront();
}

export function positionHash(cell: i32): i32 {
  setCursor(fromField(cell));
  return nearHash(blacks);
}

/** Once the game is won, all that is left is the walk to the top left. */
function actionsLeft(windowSum: i32): f64 {
  if (isWon()) return ((cursor - ORIGIN) >> ROW_BITS) + ((cursor - ORIGIN) & (ROW - 1));
  return <f64>(windowSum + frontTerms(0, 0)) / UNITS_PER_ACTION + ACTIONS_PER_STAGE * <f64>(stageCount - 1 - front);
}

/** About how many actions are still needed with the cursor on a cell. */
export function estimateAt(cell: i32): f64 {
  setCursor(fromField(cell));
  return actionsLeft(windows);
}

/** The same after a legal carry of that cell's token. */
export function estimateAfter(cell: i32, direction: i32): f64 {
  setCursor(fromField(cell));
  const merges = TOKENS[cursor + stepOf(direction)] != EMPTY;
  const move = direction | CARRY | select(MERGE, 0, merges);
  const lifted = windows + liftChange();
  apply(move);
  const left = actionsLeft(merges ? lifted : lifted - liftChange());
  undo(move);
  return left;
}
