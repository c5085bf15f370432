import type { CaseOption, Direction, Features } from '../../../problems/problem.ts';

/** How a judge or a tester marks an invalid answer. Any one of them is enough. */
export interface InvalidMarkers {
  /** Default: -1, and where lower is better also 0. Give `[]` if every score is a real one. */
  score?: number | readonly number[];
  /** A score that is real when it stands alone, and marks an invalid answer when the tool prints a reason with it. */
  explainedScore?: number;
  /** Default: none, so that any status but 0 means a broken tool and stops the run. */
  exitStatus?: number | readonly number[];
  /** Sought in each line of stdout and stderr. */
  pattern?: RegExp;
}

/** A problem made of a contest's own tools. Commands start in a private copy of the config's folder. */
export interface CommandSettings {
  name: string;
  about?: string;
  /** Which raw scores are better. */
  better: Direction;
  /** The contest's time limit. Default 2000. */
  budgetMs?: number;
  /** For all processes of the solver together. Default 1024. */
  memoryMb?: number;
  /** The solver's stack. Default: as in your shell, usually 8. */
  stackMb?: number;
  /** The lowest seed that the tools take. Default 0. */
  firstSeed?: number;
  /** A command that makes one case, given `{seed}`, or `{seeds}`: a file that holds the seed. */
  generator?: string;
  /** The folder that the generator writes its case into. Default: `in` with `{seeds}`, or else it prints the case. */
  writes?: string;
  /** Flags of the generator, which gets those that were given as `{options}`. A list names numbers of any size. */
  options?: readonly string[] | Record<string, CaseOption>;
  /** In place of a generator, a folder of ready cases: seed 7 is the file with the number 7, such as 0007.txt. */
  cases?: string;
  /** The default of `--cases`: a folder, a list or a pattern of files with any names. */
  instances?: string;
  /** A command that scores the file `{answer}` for the file `{case}`, and prints `Score = N`. */
  judge?: string;
  /** In place of a judge, a command that starts `{solver}` itself. It gets `{seed}`, or the case on stdin or as `{case}`. */
  tester?: string;
  /** In place of a judge: the `Score = N` that the solver prints, or its CPU time in seconds. */
  scoredBy?: 'solver' | 'cpuTime';
  /** Under `scoredBy: 'cpuTime'`, a job that passes its budget scores this many budgets (PAR-k). Default 10. */
  penalty?: number;
  /** The solver's exit statuses, besides 0, that are no crash. Default: none; under a TopCoder tester, any. */
  acceptExit?: readonly number[] | 'any';
  /** A command that draws `{answer}` for `{case}` into an HTML, SVG or PNG file. Default: the judge. */
  visualizer?: string;
  /** Finds the score in a line of output, as the group `score` or else the first. Other named groups are data. Default: `Score = N`. */
  score?: RegExp;
  invalid?: InvalidMarkers;
  /** Names for the first words of a case, which become features: `['n', 'm']`. */
  firstWords?: readonly string[];
  /** The keys of `[DATA] key = value` lines that describe the case. Other numbers are measures of the answer. */
  features?: readonly string[];
  /** Features that follow from the others: `{ turns: ({ T, N }) => T / N }`. */
  derived?: Record<string, (features: Record<string, number>) => Features[string]>;
  /** Files that count as the tools' code, though no command leads to them. */
  watch?: readonly string[];
  /** The time that a generator or a judge may take. Default 60000. */
  toolLimitMs?: number;
  /** The time that a tester may take besides the solver's budget. Default 5000. */
  overheadMs?: number;
}

export type Role = 'generator' | 'judge' | 'tester' | 'visualizer';

/** Whether the tester takes its solver as TopCoder's do. */
export function isTopCoder({ tester = '' }: CommandSettings): boolean {
  return /-ex(ec)?\s+["']?\{solver\}/.test(tester);
}

/** Whether the judge only passes on a score that the solver printed. */
export function repeatsAnswer({ judge = '' }: CommandSettings): boolean {
  return /^\s*cat \{answer\}\s*$/.test(judge);
}

export function acceptsExit(settings: CommandSettings | undefined, status: number | null): boolean {
  const accepted = settings?.acceptExit ?? (settings && isTopCoder(settings) ? 'any' : []);
  return status === 0 || accepted === 'any' || accepted.includes(status as number);
}
