import { existsSync } from 'node:fs';
import { InputError } from '../../problems/input-error.ts';
import type { Result } from '../core/result.ts';
import { listed } from '../core/wording.ts';
import { withBestKnown } from '../stats/best-known.ts';
import type { ResultSet, RunRecord } from '../stats/result-set.ts';
import { keepJobs } from '../stats/select.ts';
import { filterResults } from '../stats/where.ts';
import { jobKey } from '../store/answers.ts';
import { readBestKnown } from '../store/read-best-known.ts';
import { countLines } from '../store/read-csv.ts';
import { readResults } from '../store/read-results.ts';
import { Collector } from './collector.ts';
import { progressOf, unfinishedNote } from './progress.ts';
import { checkRuns, type ReadFile, type RuleOptions, rulesOf } from './rules.ts';
import { withEachJobOnce } from './same-job.ts';
import { openSources, type ResultsFile } from './sources.ts';
import { detailFor, loadTraces } from './traces.ts';

export interface LoadOptions extends RuleOptions {
  /** Conditions as `--where` takes them, such as `n=8..11`. All must hold. */
  where?: string | readonly string[];
  /** A CSV file with the columns `case` and `best`. Default: the values that the runs' problem gave. */
  bestKnown?: string;
  /** Keeps only the versions with these hashes. */
  versions?: readonly string[];
  /** Set to load the jobs' traces too. */
  traces?: boolean;
  /** Points to keep of a trace for each doubling of its time. Default: fewer, the more jobs there are. */
  traceDetail?: number;
  /** Set by a batch that has played its last job, but has yet to write its leaderboard. */
  isConcluding?: boolean;
}

async function collect(source: ResultsFile, add: (result: Result) => void): Promise<ReadFile> {
  const features = new Set<string>();
  let isEmpty = true;
  // A run that was stopped at once has a manifest and nothing else.
  if (existsSync(source.file)) {
    await readResults(source.file, (result) => {
      add(result);
      for (const feature in result.features) features.add(feature);
      isEmpty = false;
    });
  }
  return { ...source, features: [...features], isEmpty };
}

/**
 * What tells a job's random seed from another's. Among runs it is the run's seed plus the repeat, which format 1 has
 * too. A bare file may have the seed itself, so beside one the sum stands in only for that, below 0.
 */
function seedOf({ version, rngSeed, repeat }: Result, { run }: ResultsFile, areAllRuns: boolean): number {
  if (version === undefined) return Number.NaN;
  const ofRun = run === undefined ? Number.NaN : -1 - (run.manifest.rngSeed ?? 0) - repeat;
  return areAllRuns ? ofRun : (rngSeed ?? ofRun);
}

async function gather(sources: ResultsFile[], options: LoadOptions): Promise<ResultSet> {
  let lines = 0;
  for (const { file } of sources) lines += await countLines(file);
  const collector = new Collector(lines);
  const areAllRuns = sources.every(({ run }) => run !== undefined);
  // A run never holds a job twice, but a file that was put together by hand may.
  const seeds = areAllRuns && sources.length === 1 ? undefined : new Array<number>(lines);
  const traceDetail = options.traces ? (options.traceDetail ?? detailFor(lines)) : undefined;
  const read: ReadFile[] = [];
  const runs: RunRecord[] = [];
  for (const source of sources) {
    const { file, run } = source;
    collector.startFile(run?.manifest);
    const traces = traceDetail && run !== undefined ? await loadTraces(run.folder, traceDetail) : undefined;
    const add = (result: Result): void => {
      const job = collector.add(result, traces?.size ? traces.get(jobKey(result)) : undefined);
      if (seeds !== undefined) seeds[job] = seedOf(result, source, areAllRuns);
    };
    read.push(await collect(source, add));
    const progress = progressOf(source, collector.played(), options.isConcluding);
    runs.push({ file, folder: run?.folder, startedAt: run?.manifest.startedAt, note: run?.manifest.note, ...progress });
  }
  const rules = await rulesOf(read, options);
  const notes = [...runs.flatMap(unfinishedNote), ...rules.notes, ...collector.notes()];
  return withEachJobOnce({ ...rules, traceDetail, runs, ...collector.finish(), notes }, seeds);
}

async function addBestKnown(set: ResultSet, sources: ResultsFile[], file: string | undefined): Promise<ResultSet> {
  if (file === undefined) {
    const manifests = sources
      .flatMap(({ run }) => run?.manifest ?? [])
      .sort((one, other) => one.startedAt.localeCompare(other.startedAt));
    const recorded = manifests.map(({ problem }) => problem.bestKnown).filter(Boolean);
    const known = recorded.length === 0 ? set : withBestKnown(set, Object.assign({}, ...recorded));
    return known.cases.best?.some((best) => best !== null) ? known : set;
  }
  const values = await readBestKnown(file);
  const known = withBestKnown(set, values);
  if (set.cases.name.length > 0 && known.cases.best?.every((best) => best === null)) {
    throw new InputError(
      `${file} names none of the cases: it has ${listed(Object.keys(values))}, and the results have ${listed(set.cases.name)}`,
    );
  }
  return known;
}

/**
 * Reads runs' folders and results.csv files of one problem into one set. A job that several of them hold counts once.
 * Versions and budgets of a strategy stay apart, each under its own name.
 */
export async function loadResults(paths: string | readonly string[], options: LoadOptions = {}): Promise<ResultSet> {
  const sources = openSources([paths].flat());
  checkRuns(sources, options);
  const set = await addBestKnown(await gather(sources, options), sources, options.bestKnown);
  const isNamed = set.strategies.map(({ version }) => options.versions?.includes(version ?? '') ?? true);
  const named = isNamed.every(Boolean) ? set : keepJobs(set, (job) => isNamed[set.jobs.strategy[job]], true);
  return filterResults(named, options.where ?? [], true);
}
