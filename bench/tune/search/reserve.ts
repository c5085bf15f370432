// How many jobs a search leaves for measuring its winner: more, the smaller the lead that there is to prove.
import type { BudgetLeft } from './plan.ts';
import type { Search } from './search.ts';
import type { Surrogate } from './surrogate.ts';

export const MAX_MEASURED_CASES = 20_000;
/** The least and the most of the jobs that are kept. */
const [MIN_SHARE, MAX_SHARE] = [0.06, 0.4];
/** The validation is sized to see the model's lead at this many standard errors, as that lead runs up to twice too high. */
const STANDARD_ERRORS = 7.5;
/** An interval from fewer jobs is very wide. */
const SOUND_JOBS = 24;
/** This share is for the ablation, which also gets what the validation hands back. */
const ABLATION_SHARE = 0.05;

/** The fewest jobs after which a validation may end early. */
export function leastValidationJobs({ spent, left }: BudgetLeft): number {
  return Math.max(SOUND_JOBS, MIN_SHARE * (spent + left));
}

/** The jobs that the ablation gets however long the validation takes. A small study has none to spare. */
export function ablationJobs({ spent, left }: BudgetLeft): number {
  const jobs = ABLATION_SHARE * (spent + left);
  return jobs >= SOUND_JOBS ? jobs : 0;
}

/** The variance of the gap between two good candidates on one case, as a share of the score. The model's own is tamed. */
function gapVariance({ rounds, rule }: Search, { ranking }: Surrogate): number {
  const good = new Set(ranking.slice(0, Math.ceil(ranking.length / 2)));
  let [squares, size, count] = [0, 0, 0];
  for (const { trials, bins, plan } of rounds) {
    const indices = [...trials.keys()].filter((at) => good.has(trials[at].point));
    for (const { plays, sums } of bins.slice(plan.replays?.length)) {
      for (const [place, at] of indices.slice(1).entries()) {
        squares += (sums[at] - sums[indices[place]]) ** 2 / plays;
        size += Math.abs(sums[at]) / plays;
        count++;
      }
    }
  }
  return squares / count / (rule.scoring === 'raw' ? (size / count) ** 2 : 1);
}

/** An even number of jobs, for the validation and the ablation. */
export function reserve(search: Search, view: Surrogate | undefined, budget: BudgetLeft): number {
  const { spent, left, heldOutCases, fewestCases } = budget;
  const lead = view === undefined ? 0 : view.unit * (view.merit(view.peak) - view.merit(search.defaults.point));
  const variance = view !== undefined && lead > 0 ? gapVariance(search, view) : Number.NaN;
  const needed = Number.isNaN(variance) ? Number.POSITIVE_INFINITY : (2 * STANDARD_ERRORS ** 2 * variance) / lead ** 2;
  const validation = Math.min(Math.max(needed, leastValidationJobs(budget)), 2 * heldOutCases, 2 * MAX_MEASURED_CASES);
  const jobs = Math.min(MAX_SHARE * (spent + left), validation + ABLATION_SHARE * (spent + left));
  return 2 * Math.max(fewestCases, Math.floor(jobs / 2));
}
