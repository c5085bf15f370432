// A job is a version under a budget, on a case, with a random seed. However many files hold it, it counts once.
import { counted, whole } from '../core/wording.ts';
import type { JobColumns, ResultSet } from '../stats/result-set.ts';
import { forEachCase, keepJobs } from '../stats/select.ts';
import { isSameValue } from './case-index.ts';

type Order = (one: number, other: number) => number;

function byScore({ status, score, residue }: JobColumns): Order {
  return (one, other) =>
    status[one] - status[other] ||
    (isSameValue(score[one], score[other]) ? 0 : score[one] - score[other]) ||
    (residue === undefined ? 0 : residue[one] - residue[other]);
}

/** Calls `visit` with each job of `jobs` that `same` can't tell from one that `preferred` puts before it, and that one. */
function forEachTwin(jobs: number[], same: Order, preferred: Order, visit: (twin: number, kept: number) => void): void {
  jobs.sort((one, other) => same(one, other) || preferred(one, other));
  let kept = -1;
  for (const job of jobs) {
    if (kept < 0 || same(kept, job) !== 0) kept = job;
    else visit(job, kept);
  }
}

/**
 * Drops the further rows of each job: those with its seed, which `seeds` holds by job or else as NaN, and copies in
 * other files, which agree even in their time. The latest that had its core to itself stays. `set` is used up.
 */
export function withEachJobOnce(set: ResultSet, seeds: readonly number[] | undefined): ResultSet {
  if (seeds === undefined && set.runs.length < 2) return set;
  const { strategy, repeat, ms, run, starved } = set.jobs;
  const scoreOrder = byScore(set.jobs);
  const starts = set.runs.map(({ startedAt }) => Date.parse(startedAt ?? '') || 0);
  const preferred: Order = (one, other) =>
    (starved === undefined ? 0 : starved[one] - starved[other]) || starts[run[other]] - starts[run[one]];
  const asCopies: Order = (one, other) =>
    strategy[one] - strategy[other] ||
    repeat[one] - repeat[other] ||
    (isSameValue(ms[one], ms[other]) ? 0 : (ms[one] || 0) - (ms[other] || 0)) ||
    scoreOrder(one, other);
  const isTwin = new Uint8Array(run.length);
  let differing = 0;
  forEachCase(set, (jobs) => {
    const seeded = seeds === undefined ? [] : jobs.filter((job) => !Number.isNaN(seeds[job]));
    const bySeed: Order = (one, other) =>
      strategy[one] - strategy[other] || (seeds as number[])[one] - (seeds as number[])[other];
    forEachTwin(seeded, bySeed, preferred, (twin, kept) => {
      isTwin[twin] = 1;
      if (scoreOrder(twin, kept) !== 0 && !starved?.[twin]) differing++;
    });
    forEachTwin(
      jobs.filter((job) => isTwin[job] === 0),
      asCopies,
      preferred,
      (twin, kept) => {
        // Two seeds of one kind, which their sign shows, have told them apart already.
        const areSeeded = seeds !== undefined && seeds[twin] * seeds[kept] >= 0;
        if (run[twin] !== run[kept] && !areSeeded) isTwin[twin] = 1;
      },
    );
  });
  const total = counted(run.length, 'row');
  const once = keepJobs(set, (job) => isTwin[job] === 0, true);
  if (differing === 0) return once;
  const note = `${whole(differing)} of ${total} left out, as a later run played the same job, with the same random seed, to another result. For more evidence, use --repeats or another --rng-seed.`;
  return { ...once, notes: [...once.notes, note] };
}
