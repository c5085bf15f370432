// The work of the `show` and `compare` commands.
import { existsSync } from 'node:fs';
import { InputError } from '../../problems/input-error.ts';
import { printable } from '../core/printable.ts';
import { formatCaseTests } from '../format/case-tests.ts';
import { formatComparison } from '../format/comparison.ts';
import type { Format } from '../format/formats.ts';
import { formatInstances } from '../format/instances.ts';
import { formatLeaderboard } from '../format/leaderboard.ts';
import { loadResults } from '../load/load.ts';
import { chosenRuns, chosenVersions, studyAt, withoutStudies } from '../load/sources.ts';
import { type CompareOptions, compare } from '../stats/compare.ts';
import { instanceTable } from '../stats/instances.ts';
import { type LeaderboardOptions, leaderboard } from '../stats/leaderboard.ts';
import type { ResultSet } from '../stats/result-set.ts';
import type { ResultsArguments } from './results-flags.ts';

type ShowArguments = ResultsArguments & LeaderboardOptions & { 'per-case'?: boolean };

function load(runs: string[], args: ResultsArguments): Promise<ResultSet> {
  const named = chosenVersions(runs);
  return loadResults(named?.runs ?? withoutStudies(runs), { ...args, versions: named?.versions, traces: true });
}

/** CSV keeps every character for the program that reads it, unless that is a terminal; its remarks go to stderr. */
function print(text: string, format: Format, remarks: string[]): void {
  const isCsv = format === 'csv';
  process.stdout.write(isCsv && process.stdout.isTTY ? text.split('\n').map(printable).join('\n') : text);
  if (isCsv) for (const remark of remarks) console.error(printable(remark));
}

async function printStudy(folder: string, args: ShowArguments): Promise<void> {
  const flag = (['by', 'where', 'baseline', 'scoring', 'better', 'best-known', 'per-case'] as const).find(
    (name) => args[name] !== undefined,
  );
  if (flag !== undefined) throw new InputError(`${folder} is a tuning study, whose summary takes no --${flag}`);
  const { formatStudy } = await import('../tune/summary/format.ts');
  const { loadStudy } = await import('../tune/summary/files.ts');
  print(formatStudy(loadStudy(folder), args.format), args.format, []);
}

export async function printLeaderboard(args: ShowArguments): Promise<void> {
  const runs = chosenRuns(args);
  const study = runs.length === 1 && existsSync(runs[0]) ? studyAt(runs[0]) : undefined;
  if (study !== undefined) return printStudy(study, args);
  const set = await load(runs, args);
  if (args['per-case']) {
    const table = instanceTable(set);
    return print(formatInstances(table, args.format), args.format, table.notes);
  }
  const board = leaderboard(set, args);
  print(formatLeaderboard(board, args.format), args.format, board.notes);
}

export async function printComparison(args: ResultsArguments & CompareOptions): Promise<void> {
  const runs = chosenRuns(args);
  const comparison = compare(await load(runs, args), args);
  print((args.perCase ? formatCaseTests : formatComparison)(comparison, args.format), args.format, [
    ...comparison.notes,
    ...comparison.verdict,
  ]);
}
