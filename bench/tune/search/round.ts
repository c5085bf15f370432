import type { ParamValues } from '../../../strategies/params.ts';
import type { ScoreRule } from '../../stats/normalize.ts';
import type { Fit } from '../model/model.ts';
import type { Point } from '../space.ts';

/** In their order. `screen` is the search at a short budget. */
export const STAGES = ['screen', 'search', 'final', 'validation', 'ablation'] as const;
export type Stage = (typeof STAGES)[number];

/** A candidate, with all its results pooled. */
export interface Trial {
  /** 0 is the defaults. */
  id: number;
  /** Only those that are tuned and active. */
  params: ParamValues;
  point: Point;
  /** The last stage that it entered. */
  stage: Stage;
  jobs: number;
  failures: number;
  /** Of the valid scores. */
  scoreSum: number;
}

/** An earlier case: the number of its round within the search, and its index there. */
export type CaseRef = [round: number, index: number];

/** A decision to play some candidates on the same new cases. The journal holds these. */
export interface RoundPlan {
  stage: Stage;
  /** The leader first; in the validation, the defaults follow it. An ablation goes from the defaults to the leader. */
  candidates: ParamValues[];
  cases: number;
  /** Its first cases are not new, but these. */
  replays?: CaseRef[];
  /** A validation may end after this many cases, once its outcome is beyond doubt. */
  minCases?: number;
  /** For a validation: the share of the score that the challenger is expected to lose to disasters, beyond the defaults. */
  hazard?: number;
  /** Where the fit of the next round's model starts. */
  fits?: { scores: Fit };
}

/** A round keeps its cases apart up to this many, and pools further ones, so that its size is bounded. */
export const MAX_BINS = 8;

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((one, other) => one - other);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** A score is wild if it is this many times worse than its case's usual one, and this many spreads from it. */
export const WILD_FACTOR = 4;
const WILD_SPREADS = 8;
/** Keeps the logarithm of a worthless answer finite. */
const MIN_SHARE = 1e-3;

/** What each valid gain on one case adds to the problem's objective: itself under `raw`, else its share of the best. */
function objectiveOf(valid: readonly number[], scoring: ScoreRule['scoring']): (gain: number) => number {
  if (scoring === 'raw') return (gain) => gain;
  const [worst, best] = [Math.min(...valid), Math.max(...valid)];
  const usual = median(valid.map(Math.abs)) || Math.max(best, -worst, Number.MIN_VALUE);
  const share = (gain: number): number =>
    worst > 0 ? gain / best : best < 0 ? best / gain : 1 + (gain - best) / usual;
  return scoring === 'log' ? (gain) => Math.log(Math.max(MIN_SHARE, share(gain))) : share;
}

/** Some of a round's cases: how often they were played, and each candidate's total of the objective. */
export interface RoundBin {
  plays: number;
  sums: number[];
}

/** One candidate's disasters in a round. */
export interface Mishaps {
  failures: number;
  wild: number;
  /** What the wild scores took from its objective. */
  wildLoss: number;
}

/** Candidates racing on the same cases. A case counts only once all of them have played it. */
export class Round {
  readonly plan: RoundPlan;
  readonly trials: readonly Trial[];
  readonly mishaps: Mishaps[];
  /** How many cases, counting repeats, all candidates have played. */
  plays = 0;
  /** On how many of them some candidate had a disaster. */
  harshPlays = 0;
  /** On how many all of them failed. */
  wipeouts = 0;
  /** Of the cases' usual scores, where those are not 0. */
  readonly signs = new Set<number>();
  private readonly scoring: ScoreRule['scoring'];
  private readonly allBins: RoundBin[];

  constructor(plan: RoundPlan, trials: readonly Trial[], scoring: ScoreRule['scoring']) {
    this.plan = plan;
    this.trials = trials;
    this.scoring = scoring;
    this.mishaps = trials.map(() => ({ failures: 0, wild: 0, wildLoss: 0 }));
    this.allBins = Array.from({ length: Math.min(MAX_BINS, plan.cases) }, () => ({
      plays: 0,
      sums: trials.map(() => 0),
    }));
  }

  get bins(): RoundBin[] {
    return this.allBins.filter(({ plays }) => plays > 0);
  }

  /** The size of the usual score on each case that is played, by its index. Empty if the round pools its cases. */
  caseSizes(): [index: number, size: number][] {
    const played = this.plan.cases > MAX_BINS ? [] : [...this.allBins.entries()].filter(([, { plays }]) => plays > 0);
    return played.map(([index, { plays, sums }]) => [index, Math.abs(median(sums)) / plays]);
  }

  /** Takes the scores on the round's case number `index`, turned so that more is better. NaN is a failure. */
  add(index: number, gains: readonly number[]): void {
    this.plays++;
    const valid = gains.filter((gain) => !Number.isNaN(gain));
    for (const [at, gain] of gains.entries()) if (Number.isNaN(gain)) this.mishaps[at].failures++;
    const hasWild = valid.length > 0 && this.addScores(this.allBins[index % this.allBins.length], gains, valid);
    if (valid.length === 0) this.wipeouts++;
    if (hasWild || valid.length < gains.length) this.harshPlays++;
  }

  /** A failure counts as a middling answer here, and is charged apart. True if a score is wild. */
  private addScores(bin: RoundBin, gains: readonly number[], valid: readonly number[]): boolean {
    const objective = objectiveOf(valid, this.scoring);
    const middle = median(valid);
    const spread = median(valid.map((gain) => Math.abs(gain - middle)));
    // Where most candidates come to grief on the same case, only the defaults show it.
    const usual = Math.max(middle, ...gains.filter((gain, at) => this.trials[at].id === 0 && !Number.isNaN(gain)));
    const wildBelow = Math.min(usual > 0 ? usual / WILD_FACTOR : usual * WILD_FACTOR, usual - WILD_SPREADS * spread);
    const isWild = (gain: number): boolean => gain < wildBelow && this.scoring !== 'rank';
    if (middle !== 0) this.signs.add(Math.sign(middle));
    bin.plays++;
    for (const [at, gain] of gains.entries()) {
      bin.sums[at] += objective(Number.isNaN(gain) ? middle : gain);
      if (!isWild(gain)) continue;
      this.mishaps[at].wild++;
      this.mishaps[at].wildLoss += objective(usual) - objective(gain);
    }
    return gains.some(isWild);
  }
}
