import type { Argv } from 'yargs';
import type { Direction } from '../../problems/problem.ts';
import { SCORINGS, type Scoring } from '../core/scoring.ts';
import { FORMATS, type Format } from '../format/formats.ts';

/** What the commands that read results have in common. */
export interface ResultsSelection {
  runs: string[] | undefined;
  where: string[] | undefined;
  better: Direction | undefined;
  scoring: Scoring | undefined;
  'best-known': string | undefined;
}

export interface ResultsArguments extends ResultsSelection {
  format: Format;
}

export function withResultsSelection(yargs: Argv): Argv<ResultsSelection> {
  return yargs
    .positional('runs', {
      type: 'string',
      array: true,
      describe: "Runs' folders or results.csv files; by default the newest run started from this folder",
    })
    .option('where', {
      type: 'string',
      array: true,
      nargs: 1,
      describe:
        'Keep only some results, as in n=8..11, colors=4,6, ms>1900, loss>5 or strategy=beam,greedy; repeatable',
    })
    .option('better', {
      choices: ['higher', 'lower'] as const,
      describe: 'Which scores are better, for a CSV file with no manifest beside it',
    })
    .option('scoring', {
      choices: SCORINGS,
      describe:
        "Go by the ratio to the best, the rank, the mean score or its geometric mean; by default as the run's problem does",
    })
    .option('best-known', {
      type: 'string',
      requiresArg: true,
      describe: "A CSV file with the columns case and best, to measure the gap from; by default the problem's own",
    });
}

export function withResultsArguments(yargs: Argv): Argv<ResultsArguments> {
  return withResultsSelection(yargs).option('format', {
    choices: FORMATS,
    default: 'table' as Format,
    describe: 'How to print it',
  });
}
