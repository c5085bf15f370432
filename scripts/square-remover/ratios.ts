// Prints the mean and the least per-case ratio of runs to the best 2014 program, by strategy, budget and board class:
//   npx tsx scripts/square-remover/ratios.ts RUN_OR_CSV...
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { type Result, RUN_FILES } from '../../bench/core/result.ts';
import { readResults } from '../../bench/store/read-results.ts';
import { InputError, messageOf } from '../../problems/input-error.ts';
import { packageFile } from '../../strategies/package-file.ts';

interface Rated {
  result: Result;
  ratio: number;
}

const SIZES = [
  [8, 9],
  [10, 12],
  [13, 16],
];

const CLASSES: { name: string; holds(result: Result): boolean }[] = [
  { name: 'all', holds: () => true },
  ...SIZES.map(([least, greatest]) => ({
    name: `N ${least} to ${greatest}`,
    holds: ({ features }: Result) => Number(features.n) >= least && Number(features.n) <= greatest,
  })),
  ...[4, 5, 6].map((colors) => ({
    name: `${colors} colours`,
    holds: ({ features }: Result) => Number(features.colors) === colors,
  })),
];

async function resultsIn(path: string): Promise<Result[]> {
  const results: Result[] = [];
  await readResults(statSync(path).isDirectory() ? join(path, RUN_FILES.results) : path, (row) => results.push(row));
  return results;
}

/** A seed is another case where `--n` or `--colors` changed its draw. */
function caseKey({ case: seed, features }: Result): string {
  return JSON.stringify([seed, Number(features.n), Number(features.colors)]);
}

function entrantOf({ strategy, budget, work }: Result): string {
  return `${strategy} | ${budget === undefined ? `work ${work ?? 'unknown'}` : `${budget / 1000} s`}`;
}

function rowOf(entrant: string, boards: string, rated: Rated[]): string {
  const mean = rated.reduce((sum, { ratio }) => sum + ratio, 0) / rated.length;
  const least = rated.reduce((worst, next) => (next.ratio < worst.ratio ? next : worst));
  const cells = [
    entrant,
    boards,
    rated.length,
    mean.toFixed(3),
    `${least.ratio.toFixed(3)} (seed ${least.result.case})`,
  ];
  return `| ${cells.join(' | ')} |`;
}

async function ratioTable(paths: string[]): Promise<string> {
  if (paths.length === 0) throw new InputError("name at least one run's folder or results.csv");
  const reference = await resultsIn(packageFile('runs', 'reference', 'square-remover-2014'));
  const scores = new Map(reference.map((result) => [caseKey(result), result.score]));
  const rated = (await Promise.all(paths.map(resultsIn))).flat().flatMap((result) => {
    const score = scores.get(caseKey(result));
    return score === undefined ? [] : [{ result, ratio: result.status === 'ok' ? result.score / score : 0 }];
  });
  if (rated.length === 0) throw new InputError("no result is for one of the official tester's seeds 1 to 30");
  const rows = [...new Set(rated.map(({ result }) => entrantOf(result)))].flatMap((entrant) =>
    CLASSES.flatMap(({ name, holds }) => {
      const members = rated.filter(({ result }) => entrantOf(result) === entrant && holds(result));
      return members.length > 0 ? [rowOf(entrant, name, members)] : [];
    }),
  );
  return ['| Strategy | Budget | Boards | Jobs | Mean ratio | Least |', '|---|---|---|--:|--:|--:|', ...rows].join(
    '\n',
  );
}

try {
  console.log(await ratioTable(process.argv.slice(2)));
} catch (error) {
  console.error(`ratios.ts: ${messageOf(error)}`);
  process.exitCode = 2;
}
