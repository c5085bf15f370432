// Prints a run's lengths beside other solvers', as a Markdown table for each strategy. The second CSV has a column
// `file`, which names the case, and a column `<solver>_actions` for each solver.
import { InputError } from '../../problems/input-error.ts';
import { readCsv, runScript } from './input.ts';

type Row = Record<string, string>;

const SUFFIX = '_actions';

function printRow(cells: (string | number)[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

/** A failed job has a negative score, and counts as infinitely long. */
function printTable(strategy: string, results: Row[], others: Map<string, Row>, columns: string[]): void {
  const header = ['case', strategy, ...columns.flatMap((column) => [column.slice(0, -SUFFIX.length), 'ratio'])];
  printRow(header);
  printRow(header.map((_, index) => (index === 0 ? '---' : '--:')));
  const ratios = results.map(({ case: name, score }) => {
    const length = Number(score) < 0 ? Number.POSITIVE_INFINITY : Number(score);
    const theirs = columns.map((column) => Number(others.get(name)?.[column]));
    printRow([name, length, ...theirs.flatMap((other) => [other, (length / other).toFixed(3)])]);
    return theirs.map((other) => length / other);
  });
  const summary = (label: string, of: (values: number[]) => number): void =>
    printRow([label, '', ...columns.flatMap((_, index) => ['', of(ratios.map((row) => row[index])).toFixed(3)])]);
  summary('mean', (values) => values.reduce((sum, value) => sum + value) / values.length);
  summary('worst', (values) => Math.max(...values));
  console.log();
}

await runScript(() => {
  const [resultsPath, othersPath] = process.argv.slice(2);
  if (othersPath === undefined)
    throw new InputError('usage: tsx scripts/chameleon/beside.ts RUN/results.csv OTHERS.csv');
  const rows = readCsv(othersPath, ['file']);
  const others = new Map(rows.map((row) => [row.file, row]));
  const columns = Object.keys(rows[0]).filter((column) => column.endsWith(SUFFIX));
  if (columns.length === 0) throw new InputError(`${othersPath} must have a column whose name ends in ${SUFFIX}`);
  const results = readCsv(resultsPath, ['strategy', 'case', 'score'])
    .filter((row) => others.has(row.case))
    .sort((a, b) => a.case.localeCompare(b.case));
  if (results.length === 0) throw new InputError(`no case of ${resultsPath} is a file of ${othersPath}`);
  for (const strategy of new Set(results.map((row) => row.strategy))) {
    printTable(
      strategy,
      results.filter((row) => row.strategy === strategy),
      others,
      columns,
    );
  }
});
