import { InputError, unknownName } from '../../problems/input-error.ts';
import type { Direction, Features } from '../../problems/problem.ts';
import { printable } from '../core/printable.ts';
import { exactScoreOf, type Result, STATUSES } from '../core/result.ts';
import type { Scoring } from '../core/scoring.ts';
import { formatDuration } from '../core/values.ts';
import { counted, listed } from '../core/wording.ts';
import { gainOf } from './normalize.ts';

/** What tells strategies apart: results that differ in any of these are never merged. */
export interface Identity {
  /** The `strategy` column. */
  strategy: string;
  version?: string;
  budget?: number;
  work?: number;
}

/** One version of a strategy under one budget: a row of the leaderboard. */
export interface NamedVariant extends Identity {
  /** Unique in its set: the label, with whatever tells it from others of that label. */
  name: string;
  /** Its version's name in its project, such as `v7`. */
  shortName?: string;
  /** Under fixed work, the time after which a job counted as stuck. */
  limitMs?: number;
  /** The note of the run that first played it. */
  note?: string;
  hosts: string[];
  /** Set if its first jobs all failed, which makes a run give it up. */
  dropped?: boolean;
}

export interface RunRecord {
  /** The results.csv that was read. */
  file: string;
  /** Unset for a CSV file with no manifest beside it. */
  folder?: string;
  startedAt?: string;
  note?: string;
  /** For a batch: the jobs that it holds, and all that it will have in the end. */
  done?: number;
  planned?: number;
}

/** One entry a case in each column. */
export interface CaseColumns {
  name: string[];
  input: (string | null)[];
  features: Record<string, (number | string | null)[]>;
  /** The best-known values, if any were given. */
  best?: (number | null)[];
}

/** One entry a job in each column. A missing number is NaN, or null after a trip through JSON. */
export interface JobColumns {
  /** An index in `ResultSet.strategies`; `case` and `run` likewise. */
  strategy: number[];
  case: number[];
  run: number[];
  repeat: number[];
  /** An index in `STATUSES`. */
  status: number[];
  score: number[];
  ms: number[];
  /** These are there only if some job has one. `residue` is what rounding took from `score`, and `starved` is 1 or 0. */
  residue?: number[];
  starved?: number[];
  cpuMs?: number[];
  peakMb?: number[];
  /** A time in milliseconds and then a score, for each point of the job's trace. Loaded only on request. */
  trace?: (number[] | null)[];
  measures: Record<string, number[]>;
}

/** The results of any number of runs of one problem, by column. It is plain data, and survives `JSON.stringify`. */
export interface ResultSet {
  problem?: string;
  better: Direction;
  scoring: Scoring;
  /** What a failure counts as under `raw` and `log`, if the problem says. */
  failureScore?: number;
  /** The contest's own time limit. */
  limitMs?: number;
  /** How many points the traces keep for each doubling of their time, if they were thinned. */
  traceDetail?: number;
  runs: RunRecord[];
  strategies: NamedVariant[];
  cases: CaseColumns;
  jobs: JobColumns;
  /** What a reader of any figure made from these results should know. */
  notes: string[];
}

/** A displayed name (its note may be left off), a label, a version's short name or the start of its hash, or a strategy's exact columns. */
export type StrategyChoice = string | Identity;

export const OK = STATUSES.indexOf('ok');
const SHORTEST_VERSION = 4;

export function mapColumns<From, To>(columns: Record<string, From>, map: (column: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, map(column)]));
}

/** A run labels an earlier version `mine.ts@kqzvbdfghj`. It is the same strategy as `mine.ts` in that version. */
export function plainLabel({ strategy, version }: Identity): string {
  const suffix = `@${version}`;
  return strategy.endsWith(suffix) ? strategy.slice(0, -suffix.length) : strategy;
}

/** The indices in `set.strategies` that fit a choice. */
export function matchStrategies({ strategies }: ResultSet, choice: StrategyChoice): number[] {
  if (typeof choice !== 'string') {
    const asked = { ...choice, strategy: plainLabel(choice) };
    const fits = (one: Identity): boolean =>
      plainLabel(one) === asked.strategy &&
      (['version', 'budget', 'work'] as const).every((column) => (asked[column] ?? one[column]) === one[column]);
    return [...strategies.keys()].filter((index) => fits(strategies[index]));
  }
  const tests: ((one: NamedVariant) => boolean)[] = [
    ({ name }) => name === choice,
    ({ strategy }) => strategy === choice,
    (one) => [one.shortName, one.version].some((tag) => tag && choice === `${plainLabel(one)}@${tag}`),
    ({ shortName }) => shortName === choice,
    ({ name }) => name.startsWith(`${choice} (`) || name.startsWith(`${choice}@`),
    ({ version }) => choice.length >= SHORTEST_VERSION && (version ?? '').startsWith(choice),
  ];
  const found = tests.map((test) => [...strategies.keys()].filter((index) => test(strategies[index])));
  return found.find((indices) => indices.length > 0) ?? [];
}

/** The index in `set.strategies` of the one strategy that fits a choice. */
export function findStrategy(set: ResultSet, choice: StrategyChoice): number {
  const indices = matchStrategies(set, choice);
  if (indices.length === 1) return indices[0];
  const asked = printable(typeof choice === 'string' ? choice : choice.strategy);
  const names = set.strategies.map(({ name }) => printable(name));
  if (indices.length === 0) throw unknownName('strategy', asked, names);
  throw new InputError(`"${asked}" fits several strategies; choose from: ${indices.map((at) => names[at]).join(', ')}`);
}

function entriesAt<Value>(columns: Record<string, (Value | null)[]>, index: number): Record<string, Value> {
  const entries: Record<string, Value> = {};
  for (const name in columns) {
    const value = columns[name][index];
    if (value !== null && !Number.isNaN(value)) entries[name] = value;
  }
  return entries;
}

export function featuresOf({ cases }: ResultSet, index: number): Features {
  return entriesAt(cases.features, index);
}

function numberAt(column: number[] | undefined, job: number): number | undefined {
  return Number.isFinite(column?.[job]) ? column?.[job] : undefined;
}

/** By how much one job's score is better than another's, to the last digit. A valid job leads a failed one by 1. */
export function compareJobs({ jobs, better }: ResultSet, one: number, other: number): number {
  const { status, score, residue } = jobs;
  if (status[one] !== OK || status[other] !== OK) return Number(status[one] === OK) - Number(status[other] === OK);
  return gainOf(score[one] - score[other] + (residue === undefined ? 0 : residue[one] - residue[other]), better);
}

/** A job's score with all its digits. */
export function scoreDigits({ score, residue }: JobColumns, job: number): string {
  return String(residue?.[job] ? BigInt(score[job]) + BigInt(residue[job]) : score[job]);
}

/** A job, with the displayed name of its strategy and the file that it came from. */
export interface ResultRow extends Omit<Result, 'host' | 'rngSeed' | 'answerAt' | 'answerBytes'> {
  name: string;
  file: string;
}

/** The jobs of a set, one object at a time. */
export function* resultRows(set: ResultSet): Generator<ResultRow> {
  const { jobs, cases } = set;
  for (let job = 0; job < jobs.case.length; job++) {
    const { name, strategy, version, budget, work } = set.strategies[jobs.strategy[job]];
    yield {
      name,
      strategy,
      case: cases.name[jobs.case[job]],
      features: featuresOf(set, jobs.case[job]),
      status: STATUSES[jobs.status[job]],
      score: jobs.score[job],
      exactScore: jobs.residue?.[job] ? exactScoreOf(scoreDigits(jobs, job)) : undefined,
      ms: numberAt(jobs.ms, job),
      cpuMs: numberAt(jobs.cpuMs, job),
      peakMb: numberAt(jobs.peakMb, job),
      isStarved: jobs.starved?.[job] ? true : undefined,
      measures: entriesAt(jobs.measures, job),
      repeat: jobs.repeat[job],
      budget,
      work,
      version,
      input: cases.input[jobs.case[job]] ?? undefined,
      file: set.runs[jobs.run[job]].file,
    };
  }
}

/** Says what, besides the strategies themselves, may have moved their scores. */
export function fairnessNotes({ strategies, limitMs, jobs }: ResultSet): string[] {
  const notes: string[] = [];
  const counts = strategies.map(() => 0);
  for (const [job, isStarved] of jobs.starved?.entries() ?? []) counts[jobs.strategy[job]] += isStarved;
  const starved = strategies.flatMap(({ name }, index) =>
    counts[index] > 0 ? `${counted(counts[index], 'job')} of ${name}` : [],
  );
  if (starved.length > 0) {
    notes.push(
      `Marked as starved, since other load kept them from their core: ${listed(starved)}. They may have done worse for it: play them again on a quiet machine, or leave their cases out with --where starved=0.`,
    );
  }
  const timed = strategies.filter(({ work }) => work === undefined);
  const hosts = [...new Set(timed.flatMap((one) => one.hosts))].sort();
  if (hosts.length > 1) {
    notes.push(`Timed results come from different hosts (${listed(hosts)}): a faster machine scores more.`);
  }
  const budgets = [...new Set(timed.flatMap(({ budget }) => budget ?? []))].sort((one, other) => one - other);
  if (budgets.length > 1) notes.push(`The budgets differ: ${listed(budgets.map(formatDuration))}.`);
  if (budgets.length > 0 && timed.length < strategies.length) {
    notes.push('Some strategies had a time budget and others a fixed amount of work.');
  }
  const over = timed.filter(({ budget }) => budget !== undefined && limitMs !== undefined && budget > limitMs);
  if (over.length > 0 && limitMs !== undefined) {
    notes.push(
      `Given more than the problem's limit of ${formatDuration(limitMs)}: ${listed(over.map(({ name }) => name))}.`,
    );
  }
  return notes;
}
