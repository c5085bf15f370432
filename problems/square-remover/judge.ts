import type { Verdict } from '../problem.ts';
import { quote, Words } from '../words.ts';
import { DIRECTIONS, Game, MOVE_COUNT, type Puzzle, partner, type Swap } from './rules.ts';

/** The swaps of an answer up to its first bad move, and what is wrong with that one. */
export interface Reading {
  swaps: Swap[];
  fault?: string;
}

const COUNT_RULE = `an answer holds exactly ${3 * MOVE_COUNT} integers, with no count first`;

/** The next swap, or the reason why the next words are none. */
function readSwap(words: Words, n: number): Swap | string {
  const swap: Swap = { row: 0, column: 0, direction: 0 };
  for (const part of ['row', 'column', 'direction'] as const) {
    if (words.peek() === undefined) return `the answer ends before its ${part}; ${COUNT_RULE}`;
    const word = words.next(part);
    const max = (part === 'direction' ? DIRECTIONS.length : n) - 1;
    swap[part] = /^[+-]?\d+$/.test(word) ? Number(word) : Number.NaN;
    if (!(swap[part] >= 0 && swap[part] <= max)) {
      const hint = swap[part] === 3 * MOVE_COUNT ? `; ${COUNT_RULE}` : '';
      return `the ${part} must be a whole number from 0 to ${max}, got ${quote(word)}${hint}`;
    }
  }
  const { row, column } = partner(swap);
  if (row >= 0 && row < n && column >= 0 && column < n) return swap;
  return `going ${DIRECTIONS[swap.direction].name} from row ${swap.row}, column ${swap.column} leaves the board`;
}

export function readAnswer({ n }: Puzzle, answer: string): Reading {
  const words = new Words(answer);
  const swaps: Swap[] = [];
  while (swaps.length < MOVE_COUNT) {
    const swap = readSwap(words, n);
    if (typeof swap === 'string') return { swaps, fault: `move ${swaps.length + 1}: ${swap}` };
    swaps.push(swap);
  }
  if (words.peek() === undefined) return { swaps };
  return { swaps, fault: `move ${MOVE_COUNT + 1} is one too many: ${COUNT_RULE}` };
}

export function judge(puzzle: Puzzle, answer: string): Verdict {
  const { swaps, fault } = readAnswer(puzzle, answer);
  if (fault !== undefined) return { valid: false, reason: fault };
  const game = new Game(puzzle);
  game.settle();
  for (const swap of swaps) {
    game.swap(swap);
    game.settle();
  }
  return { valid: true, score: game.score };
}
