// The one quantity that the leaderboard, the verdict and the tuner go by. More of it is always better.
import type { Manifest } from '../core/manifest.ts';
import { type Result, residueOf } from '../core/result.ts';
import { isNormalized } from '../core/scoring.ts';
import { gainOf, normalizeCase, type ScoreRule } from './normalize.ts';

/** Under log scoring, a failure is this many times worse than the case's worst valid score. */
export const LOG_PENALTY = 10;
/** Scores closer than this share of their size are told apart by their exact digits. */
const NEAR = 1e-12;

/** A job's raw score (undefined or NaN for a failure), or its row. */
export type JobScore = number | undefined | Pick<Result, 'status' | 'score' | 'exactScore'>;
/** For each strategy, its job on one case, or its repeats. */
export type CaseScores = ArrayLike<JobScore | readonly JobScore[]>;

/** The rule of a run. Where the score is CPU time, any failure costs the seconds that a timeout does (PAR-k). */
export function ruleOf({ problem, strategies }: Pick<Manifest, 'problem' | 'strategies'>): ScoreRule {
  const { better, scoring, penalty } = problem;
  const longestMs = strategies.reduce((longest, { budgetMs }) => Math.max(longest, budgetMs), 0);
  return { better, scoring, failureScore: penalty && (penalty * longestMs) / 1000 };
}

/** What one strategy's jobs on the case add up to. */
class Tally {
  jobs = 0;
  valid = 0;
  sum = 0;
  /** The first valid score, and the sum of each one's exact distance from it. */
  first = 0;
  distance = 0;
  positive = 0;
  logSum = 0;

  clear(): void {
    this.jobs = this.valid = this.sum = this.first = this.distance = this.positive = this.logSum = 0;
  }

  get validShare(): number {
    return this.valid / this.jobs || 0;
  }

  /** Its mean score less another's, to the last digit. */
  above(other: Tally): number {
    return this.first - other.first + (this.distance / this.valid - other.distance / other.valid);
  }
}

/** Scores one case after another: `clear`, `add` each job, then `finish`. A strategy with no job has failed. */
export class CaseScorer {
  /** By strategy: the mean raw score of its valid jobs, or NaN. */
  readonly score: Float64Array;
  /** That mean, normalized, times the share of its jobs that were valid. */
  readonly normalized: Float64Array;
  /** The normalized score, or the mean score or logarithm, negated where lower is better. All 0 if all failed. */
  readonly objective: Float64Array;
  /** What must be added to `objective`, and would be lost to rounding there. All 0 unless a score passes 2⁵³. */
  readonly fine: Float64Array;
  /** The objective of a failure; NaN if no job was valid. */
  failure = 0;
  private readonly rule: ScoreRule;
  private readonly tallies: Tally[];
  private lowest = 0;
  private highest = 0;
  private leastPositive = 0;

  constructor(strategies: number, rule: ScoreRule) {
    this.rule = rule;
    this.tallies = Array.from({ length: strategies }, () => new Tally());
    [this.score, this.normalized, this.objective, this.fine] = [0, 1, 2, 3].map(() => new Float64Array(strategies));
    this.clear();
  }

  clear(): void {
    for (const tally of this.tallies) tally.clear();
    this.lowest = this.leastPositive = Number.POSITIVE_INFINITY;
    this.highest = Number.NEGATIVE_INFINITY;
  }

  /** `score` is NaN for a failure, and `residue` what rounding took from it. */
  add(strategy: number, score: number, residue = 0): void {
    const tally = this.tallies[strategy];
    tally.jobs++;
    if (Number.isNaN(score)) return;
    if (tally.valid++ === 0) tally.first = score;
    tally.sum += score;
    tally.distance += score - tally.first + residue;
    if (score < this.lowest) this.lowest = score;
    if (score > this.highest) this.highest = score;
    if (this.rule.scoring !== 'log' || score <= 0) return;
    tally.positive++;
    tally.logSum += Math.log(score);
    this.leastPositive = Math.min(this.leastPositive, score);
  }

  jobsOf(strategy: number): number {
    return this.tallies[strategy].jobs;
  }

  finish(): this {
    const { tallies, score, normalized, objective, rule } = this;
    const isHuge = Math.max(-this.lowest, this.highest) > Number.MAX_SAFE_INTEGER;
    for (let i = 0; i < tallies.length; i++) score[i] = tallies[i].sum / tallies[i].valid;
    normalizeCase(isHuge && rule.scoring === 'rank' ? this.exactPlaces() : score, rule, normalized);
    for (let i = 0; i < tallies.length; i++) normalized[i] *= tallies[i].validShare;
    this.failure = 0;
    if (isNormalized(rule.scoring)) objective.set(normalized);
    else if (this.lowest > this.highest && rule.failureScore === undefined) this.scoreNone();
    else if (rule.scoring === 'raw') this.scoreRaw();
    else this.scoreLog();
    this.fine.fill(0);
    if (isHuge && rule.scoring !== 'rank') this.refine();
    return this;
  }

  /** Scores a whole case at once. */
  scoreAll(scores: CaseScores): this {
    this.clear();
    for (let strategy = 0; strategy < scores.length; strategy++) {
      for (const job of [scores[strategy]].flat()) {
        if (typeof job !== 'object') this.add(strategy, job ?? Number.NaN);
        else this.add(strategy, job.status === 'ok' ? job.score : Number.NaN, residueOf(job));
      }
    }
    return this.finish();
  }

  private scoreNone(): void {
    this.failure = Number.NaN;
    this.objective.fill(0);
  }

  /** A failure forfeits the case where scores are gains, and doubles the worst of them where they are costs. */
  private scoreRaw(): void {
    const { better, failureScore } = this.rule;
    const worst = better === 'higher' ? this.lowest : -this.highest;
    if (failureScore !== undefined) this.failure = Math.min(worst, gainOf(failureScore, better));
    // Twice a cost of 0 would be a perfect answer.
    else this.failure = better === 'lower' && worst === 0 ? -1 : Math.min(0, 2 * worst);
    for (const [i, { sum, valid, jobs }] of this.tallies.entries()) {
      this.objective[i] = valid === 0 ? this.failure : (gainOf(sum, better) + (jobs - valid) * this.failure) / jobs;
    }
  }

  /** A score of 0 or less has no logarithm, and counts as a tenth of the case's least positive one. */
  private scoreLog(): void {
    const { better, failureScore } = this.rule;
    const step = Math.log(LOG_PENALTY);
    const floor = (Number.isFinite(this.leastPositive) ? Math.log(this.leastPositive) : 0) - step;
    const gainIn = (score: number): number => gainOf(score > 0 ? Math.log(score) : floor, better);
    const worst = gainIn(better === 'higher' ? this.lowest : this.highest);
    this.failure = failureScore === undefined ? worst - step : Math.min(worst, gainIn(failureScore));
    for (const [i, { logSum, positive, valid, jobs }] of this.tallies.entries()) {
      const total = gainOf(logSum + (valid - positive) * floor, better) + (jobs - valid) * this.failure;
      this.objective[i] = valid === 0 ? this.failure : total / jobs;
    }
  }

  /** Small numbers in the order of the exact mean scores. */
  private exactPlaces(): number[] {
    const { tallies } = this;
    return tallies.map((one) => (one.valid === 0 ? Number.NaN : tallies.filter((to) => one.above(to) > 0).length));
  }

  /** Strategies whose scores all but agree get the same `objective`, and their whole gap goes into `fine`. */
  private refine(): void {
    const { tallies, score, objective, rule } = this;
    for (const [i, tally] of tallies.entries()) {
      const size = Math.abs(score[i]);
      const twin = tallies.findIndex(
        (other, j) => other.validShare === tally.validShare && Math.abs(score[j] - score[i]) < NEAR * size,
      );
      if (twin < 0 || twin === i) continue;
      const share = tally.validShare;
      const slope = rule.scoring === 'raw' ? share : (rule.scoring === 'log' ? share : objective[twin]) / size;
      objective[i] = objective[twin];
      this.fine[i] = this.fine[twin] + slope * gainOf(tally.above(tallies[twin]), rule.better);
    }
  }
}

/** Each strategy's objective on one case. Its mean over cases ranks, and its differences go to `testGap`. */
export function caseObjective(scores: CaseScores, rule: ScoreRule): Float64Array {
  return new CaseScorer(scores.length, rule).scoreAll(scores).objective;
}

/** By how much the first of two strategies leads the second on one case, to the last digit of their scores. */
export function caseGap(scores: CaseScores, rule: ScoreRule): number {
  const { objective, fine } = new CaseScorer(2, rule).scoreAll(scores);
  return objective[0] - objective[1] + (fine[0] - fine[1]);
}
