import { type CaseChoice, defineProblem, type Range } from '../problem.ts';
import { Random } from '../random.ts';
import { quote, Words } from '../words.ts';
import { FAMILIES, PLAIN_FAMILIES } from './families.ts';
import { judge } from './judge.ts';
import { BLACK, isDrawable, MAX_N, MIN_N, type Picture } from './rules.ts';

const DEFAULT_SIDES: Range = [8, 16];
/** Given to generated cases and to files without a number: the first test whose points depend on the length. */
const DEFAULT_TEST = 11;

function measureDensity(cells: Uint8Array): number {
  return cells.filter((colour) => colour === BLACK).length / cells.length;
}

function generate(seed: number, { ranges, choices }: CaseChoice): Picture {
  const random = new Random('chameleon', seed);
  const n = random.between(...(ranges.n ?? DEFAULT_SIDES));
  const fitting = Object.keys(PLAIN_FAMILIES).filter((name) => !ranges.density || FAMILIES[name].densities);
  const family = random.pick(choices.family ?? fitting);
  const { densities, paint } = FAMILIES[family];
  const [low, high] = ranges.density ?? densities ?? [0, 0];
  const aim = Math.min(high, Math.max(low, Math.round(100 * (low + (high - low) * random.real())) / 100));
  const cells = paint(n, aim, random);
  if (!isDrawable({ n, cells })) cells[random.below(n * n)] ^= 1;
  return { n, cells, test: DEFAULT_TEST, family, density: densities ? aim : measureDensity(cells) };
}

function readRow(words: Words, row: number, n: number): number[] {
  const word = words.next(`row ${row} of ${n}`);
  if (/^\d+$/.test(word) && word.length < n) {
    throw words.error(`row ${row} of ${n} is missing: got the number ${quote(word)} in its place`);
  }
  const stray = /[^WBwb]/u.exec(word);
  if (stray !== null) throw words.error(`a cell must be W or B, got ${quote(stray[0])} in row ${row}`, stray.index);
  if (word.length !== n) throw words.error(`row ${row} must have ${n} cells, got ${word.length}`);
  return [...word.toUpperCase()].map((letter) => Number(letter === 'B'));
}

function parse(text: string): Picture {
  const words = new Words(text);
  const n = words.integer('N', MIN_N, MAX_N);
  const cells = new Uint8Array(n * n);
  for (let row = 0; row < n; row++) cells.set(readRow(words, row + 1, n), row * n);
  if (/^[WB]+$/i.test(words.peek() ?? '')) {
    words.next('a row');
    throw words.error(`the picture must have ${n} rows, got more`);
  }
  if (!isDrawable({ n, cells })) {
    throw words.error(
      'a perfect checkerboard cannot be drawn: the last action that changes a cell leaves two equal neighbours',
    );
  }
  const test = words.peek() === undefined ? DEFAULT_TEST : words.integer('the test number', 0, 2 ** 31 - 1);
  words.end('the test number');
  return { n, cells, test, family: 'file', density: measureDensity(cells) };
}

function format({ n, cells, test }: Picture): string {
  const letters = Array.from(cells, (colour) => (colour === BLACK ? 'B' : 'W')).join('');
  const rows = Array.from({ length: n }, (_, row) => letters.slice(row * n, (row + 1) * n));
  return `${n}\n${rows.join('\n')}\n${test}\n`;
}

export const chameleon = defineProblem<Picture, string>({
  name: 'chameleon',
  about: 'Draw a picture in the fewest actions with a cursor that takes the colour of its cell',
  better: 'lower',
  budgetMs: 30_000,
  memoryMb: 1024,
  options: {
    n: { kind: 'integer', min: MIN_N, max: MAX_N, about: `Side of the field (default ${DEFAULT_SIDES.join('..')})` },
    family: { kind: 'choice', values: Object.keys(FAMILIES), about: 'Kind of picture (default: any but mixed)' },
    density: {
      kind: 'real',
      min: 0,
      max: 1,
      about: 'Share of black cells; text, maze, near-checkerboard and mixed keep their own',
    },
  },
  generate,
  parse,
  format,
  // Rows hold no digits, so a second finished number is the test's, which ends the case.
  isWhole: (text) => /^\s*\d+\s\D*\d+\s/.test(text),
  features: ({ n, family, density }) => ({ n, family, density }),
  formatAnswer: (actions) => `${actions}\n`,
  judge,
});
