// Where a version falls short of the best that the project has had, case by case.
import { greatest, group, max, mean } from 'd3-array';
import { InputError, unknownName } from '../../problems/input-error.ts';
import type { Features } from '../../problems/problem.ts';
import type { Status } from '../core/result.ts';
import { loadResults } from '../load/load.ts';
import { lossOf } from '../stats/loss.ts';
import { type ResultRow, resultRows } from '../stats/result-set.ts';
import { keepJobs } from '../stats/select.ts';
import { filterResults } from '../stats/where.ts';
import type { KnownRun } from '../store/known-runs.ts';
import { isSubject, requireVersion } from '../store/versions.ts';
import { type BestEver, type Entry, type History, lastPlayed } from './history.ts';

/** One version on one case, over its repeats. */
export interface Loss {
  case: string;
  input: string;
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
  /** The run that they are read from, and the version's label in it. */
  run: KnownRun;
  label: string;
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

function lossOn(jobs: ResultRow[], best: BestEver | undefined, { manifest }: KnownRun): Loss {
  const [{ case: name, input = '', features }] = jobs;
  const { status } = jobs.find((job) => job.status !== 'ok') ?? jobs[0];
  const score = mean(jobs, (job) => (job.status === 'ok' ? job.score : undefined));
  const names = new Set(jobs.flatMap(({ measures }) => Object.keys(measures)));
  return {
    ...{ case: name, input, features, status, score, best },
    loss:
      status === 'ok' && score !== undefined ? lossOf(score, best?.score ?? score, manifest.problem.better) : Infinity,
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

/** The version's cases in the run in which it played most. */
export async function lossesOf(history: History, entry: Entry, options: LossOptions = {}): Promise<Losses> {
  const run = greatest(entry.runs.toReversed(), ({ jobs }) => jobs) as KnownRun;
  const records = history.recordsUnder(entry.rules);
  const all = await loadResults([run.folder]);
  const own = all.strategies.findIndex(
    ({ version, budget, work }) =>
      version === entry.version.variant.version && budget === entry.budget && work === entry.work,
  );
  const label = all.strategies[own].strategy;
  const set = keepJobs(all, (job) => all.jobs.strategy[job] === own, true);
  set.cases.best = set.cases.input.map((input) => records.get(input ?? '')?.score ?? null);
  const byCase = group(resultRows(filterResults(set, options.where ?? [], true)), (job) => job.case);
  const cases = [...byCase.values()].map((jobs) => lossOn(jobs, records.get(jobs[0].input ?? ''), run));
  return { entry, run, label, cases: sorted(cases, options.sort ?? 'loss') };
}
