// Where a version falls short of the best that the project has had, case by case.
import { greatest, group, max, mean } from 'd3-array';
import { InputError, unknownName } from '../../problems/input-error.ts';
import type { Features } from '../../problems/problem.ts';
import type { Status } from '../core/result.ts';
import { kindOf } from '../core/variant.ts';
import { loadResults } from '../load/load.ts';
import { lossOf } from '../stats/loss.ts';
import { type ResultRow, resultRows } from '../stats/result-set.ts';
import { keepJobs } from '../stats/select.ts';
import { filterResults } from '../stats/where.ts';
import type { KnownRun } from '../store/known-runs.ts';
import { type IndexedRun, JOB, JOB_LENGTH } from '../store/run-index.ts';
import { isSubject, requireVersion } from '../store/versions.ts';
import { type BestEver, type Entry, type History, lastPlayed } from './history.ts';

export const NATURAL_ORDER = new Intl.Collator('en', { numeric: true });

/** One version on one case, over its repeats. */
export interface Loss {
  case: string;
  input: string;
  /** A run that has the case under this name. */
  run: KnownRun;
  features: Features;
  /** That of a failed job, if there is one. */
  status: Status;
  /** The mean of the valid jobs. */
  score?: number;
  /** In percent of the best ever. Infinite if a job failed. */
  loss: number;
  /** The longest. */
  ms?: number;
  measures: Record<string, number>;
  best?: BestEver;
}

export interface Losses {
  entry: Entry;
  /** The worst first. */
  cases: Loss[];
}

export interface LossOptions {
  where?: readonly string[];
  /** `loss` (the default), `ms`, `score`, a measure or a feature. The largest comes first, or with `-` the least. */
  sort?: string;
}

/** The named version under the budget that it played last, or else what the newest batch was about. */
export function chooseEntry({ entries, versions }: History, name?: string): Entry {
  const version = name === undefined ? undefined : requireVersion(versions, name);
  const lastAsSubject = ({ runs, version: { variant } }: Entry): number =>
    max(runs, ({ manifest }) =>
      manifest.strategies.some((one) => one.version === variant.version && isSubject(manifest, one))
        ? Date.parse(manifest.startedAt)
        : 0,
    ) ?? 0;
  const candidates = entries.filter((entry) => (version ?? entry.version) === entry.version);
  const when = version ? lastPlayed : lastAsSubject;
  const entry = greatest(candidates, (one, other) => when(one) - when(other) || one.relative - other.relative);
  if (entry === undefined)
    throw new InputError(`no batch that was started here has results${name ? ` of ${name}` : ''}`);
  return entry;
}

function lossOn(jobs: ResultRow[], best: BestEver | undefined, run: KnownRun): Loss {
  const [{ case: name, input = '', features }] = jobs;
  const { better } = run.manifest.problem;
  const { status } = jobs.find((job) => job.status !== 'ok') ?? jobs[0];
  const score = mean(jobs, (job) => (job.status === 'ok' ? job.score : undefined));
  const names = new Set(jobs.flatMap(({ measures }) => Object.keys(measures)));
  return {
    ...{ case: name, input, run, features, status, score, best },
    loss: status === 'ok' && score !== undefined ? lossOf(score, best?.score ?? score, better) : Infinity,
    ms: max(jobs, ({ ms }) => ms),
    measures: Object.fromEntries([...names].map((key) => [key, mean(jobs, ({ measures }) => measures[key]) as number])),
  };
}

function sorted(cases: Loss[], sort: string): Loss[] {
  const asked = sort.replace(/^-/, '');
  const columns = cases.map(
    ({ features, measures, loss, ms, score }): Partial<Features> => ({ ...features, ...measures, loss, ms, score }),
  );
  const names = [...new Set(columns.flatMap(Object.keys))];
  const name =
    names.find((known) => known === asked) ?? names.find((known) => known.toLowerCase() === asked.toLowerCase());
  if (name === undefined && cases.length > 0) throw unknownName('column', asked, names);
  const sign = asked === sort ? -1 : 1;
  const value = (index: number): number | string => columns[index][name ?? ''] ?? sign * Infinity;
  const order = (one: number, other: number): number =>
    Number(value(one) > value(other)) - Number(value(one) < value(other));
  return [...cases.keys()].sort((one, other) => sign * order(one, other)).map((index) => cases[index]);
}

/** One seed gives other cases under other generator settings, and two seeds may give the same text. */
function caseKey({ case: name, input = name }: Pick<ResultRow, 'case' | 'input'>): string {
  return `${input} ${name}`;
}

function firstRunsOfCases({ index }: History, runs: readonly KnownRun[]): Map<string, KnownRun> {
  const found = new Map<string, KnownRun>();
  for (const run of runs.toReversed()) {
    const { jobs } = index.runs.get(run.folder) as IndexedRun;
    for (let at = JOB.case; at < jobs.length; at += JOB_LENGTH) {
      found.set(caseKey({ case: index.cases.name[jobs[at]], input: index.cases.input[jobs[at]] }), run);
    }
  }
  return found;
}

/** All cases that the version has played under its budget. */
export async function lossesOf(history: History, entry: Entry, options: LossOptions = {}): Promise<Losses> {
  const runs = entry.runs.filter(({ jobs }) => jobs > 0);
  const records = history.recordsUnder(entry.rules);
  const all = await loadResults(runs.map(({ folder }) => folder));
  const kind = kindOf({ ...entry, version: entry.version.variant.version });
  const isOwn = all.strategies.map((strategy) => kindOf(strategy) === kind);
  const set = keepJobs(all, (job) => isOwn[all.jobs.strategy[job]] && !all.jobs.starved?.[job], true);
  set.cases.best = set.cases.input.map((input) => records.get(input ?? '')?.score ?? null);
  const runOf = firstRunsOfCases(history, runs);
  const byCase = group(resultRows(filterResults(set, options.where ?? [], true)), caseKey);
  // The history does not know the cases past its limit.
  const cases = [...byCase].flatMap(([key, jobs]) => {
    const run = runOf.get(key);
    return run === undefined ? [] : lossOn(jobs, records.get(jobs[0].input ?? ''), run);
  });
  cases.sort((one, other) => NATURAL_ORDER.compare(one.case, other.case));
  return { entry, cases: sorted(cases, options.sort ?? 'loss') };
}
