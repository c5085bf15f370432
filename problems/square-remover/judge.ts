import type { Verdict } from '../problem.ts';
import { quote } from '../words.ts';
import { DIRECTIONS, Game, MOVE_COUNT, type Puzzle, partner, type Swap } from './rules.ts';

/** The swaps of an answer up to its first bad move, and what is wrong with that one. */
export interface Reading {
  swaps: Swap[];
  fault?: string;
}

const COUNT_RULE = `an answer holds exactly ${3 * MOVE_COUNT} integers, with no count first`;

const PARTS = ['row', 'column', 'direction'] as const;

/** The swap that begins at word `at`, or the reason why those words are none. */
function readSwap(words: string[], at: number, n: number): Swap | string {
  const values = [0, 0, 0];
  for (let part = 0; part < PARTS.length; part++) {
    const word = words[at + part];
    if (word === undefined) return `the answer ends before its ${PARTS[part]}; ${COUNT_RULE}`;
    const max = (PARTS[part] === 'direction' ? DIRECTIONS.length : n) - 1;
    const value = /^[+-]?\d+$/.test(word) ? Number(word) : Number.NaN;
    if (!(value >= 0 && value <= max)) {
      const hint = value === 3 * MOVE_COUNT ? `; ${COUNT_RULE}` : '';
      return `the ${PARTS[part]} must be a whole number from 0 to ${max}, got ${quote(word)}${hint}`;
    }
    values[part] = value;
  }
  const swap: Swap = { row: values[0], column: values[1], direction: values[2] };
  const { row, column } = partner(swap);
  if (row >= 0 && row < n && column >= 0 && column < n) return swap;
  return `going ${DIRECTIONS[swap.direction].name} from row ${swap.row}, column ${swap.column} leaves the board`;
}

export function readAnswer({ n }: Puzzle, answer: string): Reading {
  const trimmed = answer.trim();
  const words = trimmed === '' ? [] : trimmed.split(/\s+/, 3 * MOVE_COUNT + 1);
  const swaps: Swap[] = [];
  while (swaps.length < MOVE_COUNT) {
    const swap = readSwap(words, 3 * swaps.length, n);
    if (typeof swap === 'string') return { swaps, fault: `move ${swaps.length + 1}: ${swap}` };
    swaps.push(swap);
  }
  if (words.length === 3 * MOVE_COUNT) return { swaps };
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
