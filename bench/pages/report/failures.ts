// Reads the logs of failed jobs. A report holds a sample of them, so that it stays small enough to mail.
import { join } from 'node:path';
import { groups, sort } from 'd3-array';
import { InputError } from '../../../problems/input-error.ts';
import { type Result, RUN_FILES } from '../../core/result.ts';
import { OK, type ResultSet } from '../../stats/result-set.ts';
import { AnswerReader, jobKey } from '../../store/answers.ts';
import { readResults } from '../../store/read-results.ts';
import type { FailureLog } from './contents.ts';

const MAX_LOGS = 200;
const MAX_STUDY_LOGS = 10;
const LONGEST_LOG = 4000;

/** Takes from each kind in turn, so that a rare failure is not crowded out by a common one. */
export function sampleOf<Item>(items: readonly Item[], kindOf: (item: Item) => string): Item[] {
  const turns = groups(items, kindOf).flatMap(([, same]) => [...same.slice(0, MAX_LOGS).entries()]);
  return sort(turns, ([turn]) => turn)
    .slice(0, MAX_LOGS)
    .map(([, item]) => item);
}

function readFailure(answers: AnswerReader, result: Result): FailureLog {
  const { strategy, repeat, status, ms } = result;
  const job = { strategy, case: result.case, repeat, status, ms };
  try {
    const { reason, log } = answers.read(result);
    const cut = log.length > LONGEST_LOG ? `[${log.length - LONGEST_LOG} earlier characters left out]\n` : '';
    return { ...job, reason: reason?.slice(0, LONGEST_LOG), log: cut + log.slice(-LONGEST_LOG) };
  } catch (error) {
    // A run that was copied without its answers still has a report.
    if (error instanceof InputError) return job;
    throw error;
  }
}

/** A sample of the set's failures with their logs, by their job's index in it. */
export async function readFailures(set: ResultSet): Promise<Record<number, FailureLog>> {
  const { jobs, runs } = set;
  const failed = [...jobs.status.keys()].filter((job) => jobs.status[job] !== OK && runs[jobs.run[job]].folder);
  const sample = sampleOf(failed, (job) => `${jobs.strategy[job]} ${jobs.status[job]}`);
  const keyOf = (job: number): string =>
    jobKey({ ...set.strategies[jobs.strategy[job]], case: set.cases.name[jobs.case[job]], repeat: jobs.repeat[job] });
  const failures: Record<number, FailureLog> = {};
  for (const [run, ofRun] of groups(sample, (job) => jobs.run[job])) {
    const { file, folder = '' } = runs[run];
    const wanted = new Map(ofRun.map((job) => [keyOf(job), job]));
    const answers = new AnswerReader(folder);
    await readResults(file, (result) => {
      const job = result.status === 'ok' ? undefined : wanted.get(jobKey(result));
      if (job !== undefined) failures[job] = readFailure(answers, result);
    });
  }
  return failures;
}

/** The first few failures of each status in a study, with their logs. */
export async function readStudyFailures(folder: string): Promise<FailureLog[]> {
  const answers = new AnswerReader(folder);
  const failures: FailureLog[] = [];
  await readResults(join(folder, RUN_FILES.results), (result) => {
    if (result.status === 'ok') return;
    const alike = failures.filter(({ status }) => status === result.status);
    if (alike.length < MAX_STUDY_LOGS) failures.push(readFailure(answers, result));
  });
  return failures;
}
