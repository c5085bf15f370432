// Reads the logs of failed jobs. A report holds a sample of them, so that it stays small enough to mail.
import { join } from 'node:path';
import { groups, sort } from 'd3-array';
import { InputError } from '../../../problems/input-error.ts';
import { type Result, RUN_FILES } from '../../core/result.ts';
import { repeatCommand } from '../../session/failure-note.ts';
import { OK, plainLabel, type ResultSet } from '../../stats/result-set.ts';
import { AnswerReader, jobKey } from '../../store/answers.ts';
import type { KnownRun } from '../../store/known-runs.ts';
import { readManifest } from '../../store/manifest.ts';
import { readResults } from '../../store/read-results.ts';
import type { FailureKind, FailureLog, JobAddress } from './contents.ts';
import { addressOf } from './job-address.ts';

const MAX_LOGS = 200;
const LONGEST_LOG = 4000;

/** Takes from each kind in turn, so that a rare failure is not crowded out by a common one. */
export function sampleOf<Item>(items: readonly Item[], kindOf: (item: Item) => string): Item[] {
  const turns = groups(items, kindOf).flatMap(([, same]) => [...same.slice(0, MAX_LOGS).entries()]);
  return sort(turns, ([turn]) => turn)
    .slice(0, MAX_LOGS)
    .map(([, item]) => item);
}

/** Reads the failures of one run, in the order of its rows. */
function failureReader({ folder, manifest }: KnownRun): (result: Result) => FailureLog {
  const answers = new AnswerReader(folder);
  return (result) => {
    const { strategy, version, budget, work, repeat, ms } = result;
    const job = { run: folder, strategy, version, budget, work, case: result.case, repeat };
    const facts = { job, ms, repeat: repeatCommand(manifest, result) };
    try {
      const { reason, log } = answers.read(result);
      const cut = log.length > LONGEST_LOG ? `[${log.length - LONGEST_LOG} earlier characters left out]\n` : '';
      return { ...facts, reason: reason?.slice(0, LONGEST_LOG), log: cut + log.slice(-LONGEST_LOG) };
    } catch (error) {
      // A run that was copied without its answers still has a report.
      if (error instanceof InputError) return facts;
      throw error;
    }
  };
}

/** A version has another label in a run where it is the baseline. */
const keyOf = (job: JobAddress): string => jobKey({ ...job, strategy: plainLabel(job) });

/** A sample of the set's failures with their logs, by their job's index in it. */
export async function readFailures(set: ResultSet): Promise<Record<number, FailureLog>> {
  const { jobs, runs } = set;
  const failed = [...jobs.status.keys()].filter((job) => jobs.status[job] !== OK && runs[jobs.run[job]].folder);
  const sample = sampleOf(failed, (job) => `${jobs.strategy[job]} ${jobs.status[job]}`);
  const failures: Record<number, FailureLog> = {};
  for (const [run, ofRun] of groups(sample, (job) => jobs.run[job])) {
    const { file, folder = '' } = runs[run];
    const wanted = new Map(ofRun.map((job) => [keyOf(addressOf(set, job)), job]));
    const read = failureReader({ folder, manifest: readManifest(folder) });
    await readResults(file, (result) => {
      const job = result.status === 'ok' ? undefined : wanted.get(keyOf(result));
      if (job !== undefined) failures[job] = read(result);
    });
  }
  return failures;
}

/** A study's failures by trial and status: all are counted, and a sample is listed. */
export async function readStudyFailures(run: KnownRun): Promise<FailureKind[]> {
  const failed: Result[] = [];
  await readResults(join(run.folder, RUN_FILES.results), (result) => {
    if (result.status !== 'ok') failed.push(result);
  });
  const kindOf = ({ status, strategy }: Result): string => `${status} ${strategy}`;
  const sample = new Set(sampleOf(failed, kindOf));
  const read = failureReader(run);
  return groups(failed, kindOf).map(([, same]) => ({
    strategy: same[0].strategy,
    status: same[0].status,
    count: same.length,
    listed: same.filter((result) => sample.has(result)).map(read),
  }));
}
