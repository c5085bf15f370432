// The work of the `show` and `compare` commands.
import type { ResultsArguments } from './arguments.ts';
import { type CompareOptions, compare } from './compare.ts';
import { formatComparison } from './format-comparison.ts';
import { formatLeaderboard } from './format-leaderboard.ts';
import type { Format } from './formats.ts';
import { type LeaderboardOptions, leaderboard } from './leaderboard.ts';
import { loadResults } from './load.ts';
import { chosenRuns } from './sources.ts';
import { printable } from './words.ts';

/** CSV keeps every character for the program that reads it, unless that is a terminal; its remarks go to stderr. */
function print(text: string, format: Format, remarks: string[]): void {
  const isCsv = format === 'csv';
  process.stdout.write(isCsv && process.stdout.isTTY ? text.split('\n').map(printable).join('\n') : text);
  if (isCsv) for (const remark of remarks) console.error(printable(remark));
}

export async function printLeaderboard(args: ResultsArguments & LeaderboardOptions): Promise<void> {
  const board = leaderboard(await loadResults(chosenRuns(args), args), args);
  print(formatLeaderboard(board, args.format), args.format, board.notes);
}

export async function printComparison(args: ResultsArguments & CompareOptions): Promise<void> {
  const comparison = compare(await loadResults(chosenRuns(args), args), args);
  print(formatComparison(comparison, args.format), args.format, [...comparison.notes, ...comparison.verdict]);
}
