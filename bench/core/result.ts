import type { Features } from '../../problems/problem.ts';

export const STATUSES = ['ok', 'invalid', 'timeout', 'memory', 'crash'] as const;
export type Status = (typeof STATUSES)[number];

/** The score of every job that is not `ok`. A valid answer may score this too: only the status marks a failure. */
export const FAILED_SCORE = -1;

/** One row of results.csv. The optional fields may be missing from a file that another tool wrote. */
export interface Result {
  /** The name as typed, or the label of a program. */
  strategy: string;
  /** The seed or the file name. */
  case: string;
  features: Features;
  status: Status;
  score: number;
  /** All digits of a score that `score` can hold only rounded. */
  exactScore?: string;
  /** The strategy's own time. */
  ms?: number;
  /** The processor time of its own threads and processes. */
  cpuMs?: number;
  peakMb?: number;
  /** Set if other load kept it from its core each time that it was played. Such a result is never reused. */
  isStarved?: boolean;
  /** The seed of the job's randomness. */
  rngSeed?: number;
  measures: Record<string, number>;
  /** Counted from 0. */
  repeat: number;
  /** In milliseconds; unset under fixed work. */
  budget?: number;
  work?: number;
  /** A hash of the strategy's code and parameters. */
  version?: string;
  host?: string;
  /** A hash of the case's text: the same seed gives another case under other generator options. */
  input?: string;
  /** Where answers.jsonl.gz holds the job's answer and log. */
  answerAt?: number;
  answerBytes?: number;
}

/** A strategy's own claims of its best score so far, in the order of time. */
export type Trace = [ms: number, score: number][];

/** What a job leaves besides its row. */
export interface Transcript {
  answer: string;
  log: string;
  /** Why the job failed, in one line. */
  reason?: string;
  trace?: Trace;
  /** The files that it left in its folder, in base64, by path. */
  files?: Record<string, string>;
  /** The exit status of a program that crashed. It is not stored. */
  exitCode?: number;
}

/**
 * The columns of results.csv are: the leading ones, the case's features, the middle ones, the judge's measures, and
 * the trailing ones. A column's place thus tells whether it is a feature or a measure.
 */
export const LEADING_COLUMNS = ['strategy', 'case'] as const;
export const MIDDLE_COLUMNS = ['status', 'score', 'ms'] as const;
const FORMAT_1_TRAILING = [
  'repeat',
  'budget',
  'work',
  'version',
  'host',
  'input',
  'answer_at',
  'answer_bytes',
] as const;
export const TRAILING_COLUMNS = [...FORMAT_1_TRAILING, 'cpu_ms', 'peak_mb', 'rng_seed', 'starved'] as const;

/**
 * The trailing columns of a first line, up to its line feed, if it is as we write it or as format 1 had it. A
 * spreadsheet's seldom is.
 */
export function ownTrailingColumns(line: string): readonly string[] | undefined {
  if (!line.startsWith(`${LEADING_COLUMNS},`) || !line.includes(`,${MIDDLE_COLUMNS},`)) return undefined;
  return [TRAILING_COLUMNS, FORMAT_1_TRAILING].find((columns) => line.endsWith(`,${columns}`));
}

/** The `exactScore` of a score that was spelt in plain digits: unset if a number prints the same. */
export function exactScoreOf(digits: string): string | undefined {
  const whole = /^\+?(-?\d{16,})(\.0*)?$/.exec(digits)?.[1];
  const exact = whole && String(BigInt(whole));
  return exact === String(Number(digits)) ? undefined : exact;
}

/** What rounding took from a score: the true one is `score` plus this. */
export function residueOf({ score, exactScore }: Pick<Result, 'score' | 'exactScore'>): number {
  if (Math.abs(score) <= Number.MAX_SAFE_INTEGER) return 0;
  const whole = /^-?\d+(?![\d.]*e)/i.exec(exactScore ?? String(score));
  return whole === null ? 0 : Number(BigInt(whole[0]) - BigInt(score));
}

/** The files of a run's folder. */
export const RUN_FILES = {
  manifest: 'manifest.json',
  results: 'results.csv',
  leaderboard: 'leaderboard.csv',
  answers: 'answers.jsonl.gz',
  cases: 'cases.json.gz',
  code: 'code',
} as const;
