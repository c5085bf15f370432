import type { ResultSet } from '../stats/result-set.ts';
import { forEachCase, keepJobs } from '../stats/select.ts';
import { isSameValue } from './case-index.ts';

/**
 * Counts once each job that several files hold, as a run does that reused stored results. A job played again has
 * another time, and stays as one more repeat. `set` is used up.
 */
export function withoutCopies(set: ResultSet): ResultSet {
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
