import { type CaseChoice, defineProblem, type Range } from '../problem.ts';
import { quote, Words } from '../words.ts';
import { JavaRandom } from './java-random.ts';
import { judge } from './judge.ts';
import { MAX_COLORS, MAX_N, MIN_COLORS, MIN_N, type Moves, type Puzzle, TAPE_MODULUS } from './rules.ts';

const MAX_START_SEED = TAPE_MODULUS - 1;

/** Without a choice of `n` or `colors`, seed K gives the official tester's case K. */
function generate(seed: number, { ranges }: CaseChoice): Puzzle {
  const random = new JavaRandom(seed);
  const between = ([low, high]: Range): number => low + random.nextInt(high - low + 1);
  const colors = between(ranges.colors ?? [MIN_COLORS, MAX_COLORS]);
  const n = between(ranges.n ?? [MIN_N, MAX_N]);
  const startSeed = between([1, MAX_START_SEED]);
  const row = (): string => Array.from({ length: n }, () => random.nextInt(colors)).join('');
  return { colors, n, board: Array.from({ length: n }, row), startSeed };
}

function parseRow(words: Words, number: number, n: number, colors: number): string {
  const name = `row ${number} of ${n}`;
  const row = words.next(name);
  if (words.peek() === undefined && /^\d+$/.test(row)) {
    const missing = number < n ? 'rows are missing' : 'a row or the start seed is missing';
    throw words.error(`the text ends too early: ${missing} (N is ${n}, and ${number} words follow it)`);
  }
  const stray = new RegExp(`[^0-${colors - 1}]`, 'u').exec(row);
  if (stray !== null) {
    throw words.error(`${name}: a tile must be a colour from 0 to ${colors - 1}, got ${quote(stray[0])}`, stray.index);
  }
  if (row.length !== n) throw words.error(`${name} must have ${n} tiles, got ${row.length} in ${quote(row)}`);
  return row;
}

function parse(text: string): Puzzle {
  const words = new Words(text);
  const colors = words.integer('the number of colours', MIN_COLORS, MAX_COLORS);
  const n = words.integer('N', MIN_N, MAX_N);
  const board = Array.from({ length: n }, (_, index) => parseRow(words, index + 1, n, colors));
  const startSeed = words.integer(`the start seed (after ${n} rows)`, 1, MAX_START_SEED);
  words.end(`${n} rows and the start seed`);
  return { colors, n, board, startSeed };
}

/** True once white space follows the start seed, or an N that `parse` will refuse. */
function isWhole(text: string): boolean {
  const ended = text
    .trimStart()
    .split(/\s+/, MAX_N + 4)
    .slice(0, -1);
  if (ended.length < 2) return false;
  const n = Number(ended[1]);
  return !(n >= MIN_N && n <= MAX_N) || ended.length >= n + 3;
}

export const squareRemover = defineProblem<Puzzle, Moves>({
  name: 'square-remover',
  about: 'Clear as many 2×2 squares of one colour as 10,000 swaps can',
  better: 'higher',
  budgetMs: 30_000,
  memoryMb: 1024,
  firstSeed: 1,
  options: {
    n: { kind: 'integer', min: MIN_N, max: MAX_N, about: 'Side of the board' },
    colors: { kind: 'integer', min: MIN_COLORS, max: MAX_COLORS, about: 'Number of colours' },
  },
  generate,
  parse,
  format: ({ colors, n, board, startSeed }) => `${[colors, n, ...board, startSeed].join('\n')}\n`,
  isWhole,
  features: ({ n, colors }) => ({ n, colors }),
  formatAnswer: (moves) => `${Array.from(moves).join('\n')}\n`,
  judge,
});
