import { existsSync } from 'node:fs';
import type { ResultSet } from '../stats/result-set.ts';
import { forEachCase, keepJobs } from '../stats/select.ts';
import { filterResults } from '../stats/where.ts';
import { countLines } from '../store/read-csv.ts';
import { readResults } from '../store/read-results.ts';
import { isSameValue } from './case-index.ts';
import { Collector } from './collector.ts';
import { checkRuns, type ReadFile, type RuleOptions, rulesOf } from './rules.ts';
import { openSources, type ResultsFile } from './sources.ts';

/**
 * Counts once each job that several files hold, as a run does that reused stored results. A job played again has
 * another time, and stays as one more repeat. `set` is used up.
 */
function withoutCopies(set: ResultSet): ResultSet {
  if (set.runs.length < 2) return set;
  const { strategy, repeat, ms, score, status, run } = set.jobs;
  const byJob = (one: number, other: number): number => strategy[one] - strategy[other] || repeat[one] - repeat[other];
  const byOutcome = (one: number, other: number): number =>
    status[one] - status[other] ||
    (isSameValue(ms[one], ms[other]) ? 0 : (ms[one] || 0) - (ms[other] || 0)) ||
    (isSameValue(score[one], score[other]) ? 0 : score[one] - score[other]);
  const order = (one: number, other: number): number => byJob(one, other) || byOutcome(one, other);
  const isCopy = new Uint8Array(run.length);
  forEachCase(set, (jobs) => {
    // The sort is stable, so the first of equal jobs comes from the earliest file.
    jobs.sort(order);
    let original = jobs[0];
    for (const job of jobs) {
      if (order(original, job) !== 0) original = job;
      else if (run[job] !== run[original]) isCopy[job] = 1;
    }
  });
  return keepJobs(set, (job) => isCopy[job] === 0, true);
}

export interface LoadOptions extends RuleOptions {
  /** Conditions as `--where` takes them, such as `n=8..11`. All must hold. */
  where?: string | readonly string[];
}

async function collect(source: ResultsFile, collector: Collector): Promise<ReadFile> {
  const features = new Set<string>();
  let isEmpty = true;
  collector.startFile(source.run?.manifest);
  // A run that was stopped at once has a manifest and nothing else.
  if (existsSync(source.file)) {
    await readResults(source.file, (result) => {
      collector.add(result);
      for (const feature in result.features) features.add(feature);
      isEmpty = false;
    });
  }
  return { ...source, features: [...features], isEmpty };
}

async function gather(sources: ResultsFile[], options: RuleOptions): Promise<ResultSet> {
  let lines = 0;
  for (const { file } of sources) lines += await countLines(file);
  const collector = new Collector(lines);
  const read: ReadFile[] = [];
  for (const source of sources) read.push(await collect(source, collector));
  const runs = sources.map(({ file, run }) => ({
    file,
    folder: run?.folder,
    startedAt: run?.manifest.startedAt,
    note: run?.manifest.note,
  }));
  const rules = await rulesOf(read, options);
  return { ...rules, runs, ...collector.finish(), notes: [...rules.notes, ...collector.notes()] };
}

/**
 * Reads runs' folders and results.csv files of one problem into one set. A job that several of them hold counts once.
 * Versions and budgets of a strategy stay apart, each under its own name.
 */
export async function loadResults(paths: string | readonly string[], options: LoadOptions = {}): Promise<ResultSet> {
  const sources = openSources([paths].flat());
  checkRuns(sources, options);
  return filterResults(withoutCopies(await gather(sources, options)), options.where ?? [], true);
}
