import type { ParamValues } from '../../../strategies/params.ts';
import type { Point } from '../space.ts';
import type { Fits } from './surrogate.ts';

/** In their order. `screen` is the search at a short budget. */
export const STAGES = ['screen', 'search', 'final', 'validation'] as const;
export type Stage = (typeof STAGES)[number];

/** A candidate, with all its results pooled. */
export interface Trial {
  /** 0 is the defaults. */
  id: number;
  /** Only those that are tuned. */
  params: ParamValues;
  point: Point;
  /** The last stage that it entered. */
  stage: Stage;
  jobs: number;
  failures: number;
  /** Of the valid scores. */
  scoreSum: number;
}

/** A decision to play some candidates on the same new cases. The journal holds these. */
export interface RoundPlan {
  stage: Stage;
  /** The leader first; in the validation, the defaults follow it. */
  candidates: ParamValues[];
  cases: number;
  fits?: Fits;
  /** How far the model puts the leader ahead of the defaults, as a share of the score. */
  lead?: number;
}

/** A round keeps its cases apart up to this many, and pools further ones, so that its size is bounded. */
const MAX_BINS = 8;

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((one, other) => one - other);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** How far each candidate is behind the best on one case, as a share of that case's usual score.
 * A failure, NaN, counts as the worst valid answer here, and is charged apart. */
function shortfalls(gains: readonly number[]): number[] {
  const valid = gains.filter((gain) => !Number.isNaN(gain));
  const sizes = valid.map(Math.abs);
  const usual = median(sizes) || Math.max(...sizes, Number.MIN_VALUE);
  const best = Math.max(...valid);
  const failed = valid.length > 0 ? (best - Math.min(...valid)) / usual : 0;
  return gains.map((gain) => (Number.isNaN(gain) ? failed : (best - gain) / usual));
}

/** Some of a round's cases: how often they were played, and each candidate's total shortfall. */
export interface Bin {
  plays: number;
  sums: number[];
}

/** Candidates racing on the same cases. A case counts only once all of them have played it. */
export class Round {
  readonly plan: RoundPlan;
  readonly trials: readonly Trial[];
  readonly failures: number[];
  /** How many cases, counting repeats, all candidates have played. */
  plays = 0;
  private readonly allBins: Bin[];

  constructor(plan: RoundPlan, trials: readonly Trial[]) {
    this.plan = plan;
    this.trials = trials;
    this.failures = trials.map(() => 0);
    this.allBins = Array.from({ length: Math.min(MAX_BINS, plan.cases) }, () => ({
      plays: 0,
      sums: trials.map(() => 0),
    }));
  }

  get bins(): Bin[] {
    return this.allBins.filter(({ plays }) => plays > 0);
  }

  /** Takes the scores on the round's case number `index`, turned so that more is better. */
  add(index: number, gains: readonly number[]): void {
    const bin = this.allBins[index % this.allBins.length];
    this.plays++;
    bin.plays++;
    for (const [at, shortfall] of shortfalls(gains).entries()) {
      bin.sums[at] += shortfall;
      if (Number.isNaN(gains[at])) this.failures[at]++;
    }
  }
}
