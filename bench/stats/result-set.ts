import { InputError, unknownName } from '../../problems/input-error.ts';
import type { Direction, Features } from '../../problems/problem.ts';
import type { Scoring } from '../store/manifest.ts';
import { type Result, STATUSES } from '../store/result.ts';
import { printable } from './words.ts';

/** What tells strategies apart: results that differ in any of these are never merged. */
export interface Identity {
  /** The `strategy` column. */
  strategy: string;
  version?: string;
  budget?: number;
  work?: number;
}

/** One version of a strategy under one budget: a row of the leaderboard. */
export interface Contestant extends Identity {
  /** Unique in its set: the label, with whatever tells it from others of that label. */
  name: string;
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
}

/** One entry a case in each column. */
export interface CaseColumns {
  name: string[];
  input: (string | null)[];
  features: Record<string, (number | string | null)[]>;
}

/** One entry a job in each column. A missing number is NaN, or null after a trip through JSON. */
export interface JobColumns {
  /** A place in `ResultSet.strategies`; `case` and `run` likewise. */
  strategy: number[];
  case: number[];
  run: number[];
  repeat: number[];
  /** A place in `STATUSES`. */
  status: number[];
  score: number[];
  ms: number[];
  measures: Record<string, number[]>;
}

/** The results of any number of runs of one problem, by column. It is plain data, and survives `JSON.stringify`. */
export interface ResultSet {
  problem?: string;
  better: Direction;
  scoring: Scoring;
  /** The contest's own time limit. */
  limitMs?: number;
  runs: RunRecord[];
  strategies: Contestant[];
  cases: CaseColumns;
  jobs: JobColumns;
  /** What a reader of any figure made from these results should know. */
  notes: string[];
}

/** A displayed name, a label, the start of a version, or a strategy's exact columns. */
export type StrategyChoice = string | Identity;

export const OK = STATUSES.indexOf('ok');
const SHORTEST_VERSION = 4;

export function mapColumns<From, To>(columns: Record<string, From>, map: (column: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, map(column)]));
}

/** The places in `set.strategies` that fit a choice. */
export function matchStrategies({ strategies }: ResultSet, choice: StrategyChoice): number[] {
  const tests: ((one: Contestant) => boolean)[] =
    typeof choice === 'string'
      ? [
          (one) => one.name === choice,
          (one) => one.strategy === choice,
          (one) => choice.length >= SHORTEST_VERSION && (one.version ?? '').startsWith(choice.replace(/^#/, '')),
        ]
      : [
          (one) =>
            (['strategy', 'version', 'budget', 'work'] as const).every(
              (column) => choice[column] === undefined || choice[column] === one[column],
            ),
        ];
  const found = tests.map((test) => [...strategies.keys()].filter((place) => test(strategies[place])));
  return found.find((places) => places.length > 0) ?? [];
}

/** The place in `set.strategies` of the one strategy that fits a choice. */
export function findStrategy(set: ResultSet, choice: StrategyChoice): number {
  const places = matchStrategies(set, choice);
  if (places.length === 1) return places[0];
  const asked = printable(typeof choice === 'string' ? choice : choice.strategy);
  const names = set.strategies.map(({ name }) => printable(name));
  if (places.length === 0) throw unknownName('strategy', asked, names);
  throw new InputError(`"${asked}" fits several strategies; choose from: ${places.map((at) => names[at]).join(', ')}`);
}

function entriesAt<Value>(columns: Record<string, (Value | null)[]>, place: number): Record<string, Value> {
  const entries: Record<string, Value> = {};
  for (const name in columns) {
    const value = columns[name][place];
    if (value !== null && !Number.isNaN(value)) entries[name] = value;
  }
  return entries;
}

export function featuresOf({ cases }: ResultSet, place: number): Features {
  return entriesAt(cases.features, place);
}

/** A job, with the displayed name of its strategy and the file that it came from. */
export interface ResultRow extends Omit<Result, 'host' | 'answerAt' | 'answerBytes'> {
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
      ms: Number.isFinite(jobs.ms[job]) ? jobs.ms[job] : undefined,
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

/** The places that occur in `column`, in order, and `column` with each place counted among those. */
function renumber(column: number[], count: number): { used: number[]; column: number[] } {
  const places = new Int32Array(count);
  for (const place of column) places[place] = 1;
  const used: number[] = [];
  for (let place = 0; place < count; place++) if (places[place] === 1) places[place] = used.push(place) - 1;
  return { used, column: column.map((place) => places[place]) };
}

/** A set with only the jobs that pass `keep`, and only the cases and strategies that those jobs have. */
export function keepJobs(set: ResultSet, keep: (job: number) => boolean): ResultSet {
  const kept: number[] = [];
  for (let job = 0; job < set.jobs.case.length; job++) if (keep(job)) kept.push(job);
  if (kept.length === set.jobs.case.length) return set;
  const ofJobs = (column: number[]): number[] => kept.map((job) => column[job]);
  const { measures, ...columns } = set.jobs;
  const jobs = { ...mapColumns(columns, ofJobs), measures: mapColumns(measures, ofJobs) } as JobColumns;
  const strategies = renumber(jobs.strategy, set.strategies.length);
  const cases = renumber(jobs.case, set.cases.name.length);
  const ofCases = <Value>(column: Value[]): Value[] => cases.used.map((place) => column[place]);
  return {
    ...set,
    strategies: strategies.used.map((place) => set.strategies[place]),
    cases: {
      name: ofCases(set.cases.name),
      input: ofCases(set.cases.input),
      features: mapColumns(set.cases.features, ofCases),
    },
    jobs: { ...jobs, strategy: strategies.column, case: cases.column },
  };
}
