import type { Direction } from '../../problems/problem.ts';
import { gainOf } from './normalize.ts';
import { OK, type ResultSet } from './result-set.ts';

/** Fractional scores this close, as a share of their size, are one value: the last digits depend on the order of a sum. */
const ROUNDING = 1e-9;

/** How far a score is behind another, in its own units: below 0 if it is ahead. */
export function shortfallOf(score: number, best: number, better: Direction): number {
  const isWhole = Number.isInteger(score) && Number.isInteger(best);
  return !isWhole && Math.abs(score - best) <= ROUNDING * Math.abs(best) ? 0 : gainOf(best - score, better) + 0;
}

/** The same in percent of `best`. Infinite if that is 0 and the score is not. */
export function lossOf(score: number, best: number, better: Direction): number {
  const shortfall = shortfallOf(score, best, better);
  return shortfall === 0 ? 0 : (100 * shortfall) / Math.abs(best);
}

/** For each case, its best-known value, or else the best valid score in the set, or else NaN. */
export function referenceScores({ cases, jobs, better }: ResultSet): Float64Array {
  const best = new Float64Array(cases.name.length).fill(Number.NaN);
  for (let job = 0; job < jobs.case.length; job++) {
    const index = jobs.case[job];
    if (jobs.status[job] === OK && !(gainOf(best[index] - jobs.score[job], better) >= 0)) best[index] = jobs.score[job];
  }
  return best.map((seen, index) => cases.best?.[index] ?? seen);
}
