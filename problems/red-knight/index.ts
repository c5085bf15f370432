import { type CaseChoice, defineProblem } from '../problem.ts';
import { Random } from '../random.ts';
import { Words } from '../words.ts';
import { judge } from './judge.ts';
import { distance, type Path, type Query, type Square } from './rules.ts';

const MIN_N = 5;
const MAX_N = 200;
/** Three random pairs of squares in four have no path, so this share of cases is drawn again until one has. */
const FORCED_REACHABLE = 0.75;

function generate(seed: number, { ranges }: CaseChoice): Query {
  const random = new Random('red-knight', seed);
  const n = random.between(...(ranges.n ?? [MIN_N, MAX_N]));
  const square = (): Square => ({ row: random.below(n), column: random.below(n) });
  const mustReach = random.real() < FORCED_REACHABLE;
  for (;;) {
    const [start, end] = [square(), square()];
    const moves = distance(start, end);
    if (moves > 0 && (Number.isFinite(moves) || !mustReach)) return { n, start, end };
  }
}

function parse(text: string): Query {
  const words = new Words(text);
  const n = words.integer('n', MIN_N, MAX_N);
  const square = (which: string): Square => ({
    row: words.integer(`the ${which} row`, 0, n - 1),
    column: words.integer(`the ${which} column`, 0, n - 1),
  });
  const [start, end] = [square('start'), square('end')];
  if (distance(start, end) === 0) throw words.error('the start and the end must differ');
  words.end('the end column');
  return { n, start, end };
}

export const redKnight = defineProblem<Query, Path>({
  name: 'red-knight',
  about: "Find a six-move knight's first shortest path",
  better: 'higher',
  budgetMs: 1000,
  memoryMb: 1536,
  options: { n: { kind: 'integer', min: MIN_N, max: MAX_N, about: 'Side of the board' } },
  generate,
  parse,
  format: ({ n, start, end }) => `${n}\n${start.row} ${start.column} ${end.row} ${end.column}\n`,
  isWhole: (text) => /^\s*(\S+\s+){5}/.test(text),
  features: ({ n, start, end }) => ({ n, reachable: Number.isFinite(distance(start, end)) ? 'yes' : 'no' }),
  formatAnswer: (path) => (path === null ? 'Impossible\n' : `${path.length}\n${path.map((m) => m.name).join(' ')}\n`),
  judge,
});
