import type { Direction } from '../../problems/problem.ts';
import type { Scoring } from '../core/scoring.ts';

/** The normalized score of the best answer to a case. */
export const FULL_MARKS = 1_000_000;

/** What a score is worth when it beats the baseline's by no finite ratio, as 0 beats 5 where lower is better. */
const BEYOND_RATIO = 2;
/** Under rank scoring, what a win over the baseline adds, and a loss takes away. */
const RANK_STEP = 0.5;

export interface ScoreRule {
  better: Direction;
  /** Default `relative`. Under `raw` and `log`, scores are normalized as under `relative`. */
  scoring?: Scoring;
  /** Under `raw` and `log`, the score that a failure counts as, unless a valid one is worse still. */
  failureScore?: number;
  /** The index of the score that the others are divided by, instead of the best. It must be valid. */
  baseline?: number;
}

/** A score turned so that more is better. */
export function gainOf(score: number, better: Direction): number {
  return better === 'higher' ? score : -score;
}

/** Yours / reference for gains above zero, and reference / yours for costs. Infinite past the end of either. */
function ratio(gain: number, reference: number): number {
  if (gain === reference) return 1;
  if (reference > 0) return Math.max(0, gain / reference);
  return gain < 0 ? Math.abs(reference / gain) : Number.POSITIVE_INFINITY;
}

// Each rule below turns gains into shares of full marks, in place. NaN, a failure, stays NaN.

function relativeToBest(gains: Float64Array): void {
  let best = Number.NEGATIVE_INFINITY;
  let floor = 0;
  for (const gain of gains) {
    if (gain > best) best = gain;
    if (gain < floor) floor = gain;
  }
  // Scores of both signs have no ratio, so they are measured from the worst of them instead of from zero.
  const origin = best > 0 ? floor : 0;
  for (let i = 0; i < gains.length; i++)
    if (!Number.isNaN(gains[i])) gains[i] = ratio(gains[i] - origin, best - origin);
}

function relativeToBaseline(gains: Float64Array, reference: number): void {
  let top = BEYOND_RATIO;
  for (let i = 0; i < gains.length; i++) {
    if (!Number.isNaN(gains[i])) gains[i] = ratio(gains[i], reference);
    if (Number.isFinite(gains[i])) top = Math.max(top, gains[i]);
  }
  for (let i = 0; i < gains.length; i++) gains[i] = Math.min(gains[i], top);
}

function rankAmongAll(gains: Float64Array): void {
  const bestFirst = gains
    .filter((gain) => !Number.isNaN(gain))
    .sort()
    .reverse();
  const shares = new Map<number, number>();
  for (let first = 0, last = 0; first < bestFirst.length; first = ++last) {
    while (bestFirst[last + 1] === bestFirst[first]) last++;
    shares.set(bestFirst[first], 1 - (first + last) / 2 / gains.length);
  }
  for (let i = 0; i < gains.length; i++) gains[i] = shares.get(gains[i]) ?? Number.NaN;
}

function rankAgainstBaseline(gains: Float64Array, reference: number): void {
  for (let i = 0; i < gains.length; i++) gains[i] = 1 + RANK_STEP * Math.sign(gains[i] - reference);
}

/**
 * The normalized scores of one case, from each strategy's raw score (undefined or NaN for a failure, which gets 0).
 * A better raw score never gets less, and no valid one gets less than 0.
 *
 * - `relative`: 1,000,000 × yours / best, or best / yours where lower is better. Negative scores are costs where
 *   higher is better, and gains where lower is. If both signs occur, the scale runs from the worst score to the best.
 * - `rank`: 1,000,000 × (1 − (strategies that did better + half of the others that tied) / all strategies).
 *
 * @param into Receives the result, for callers that go through many cases.
 */
export function normalizeCase(
  scores: ArrayLike<number | undefined>,
  { better, scoring, baseline }: ScoreRule,
  into: Float64Array = new Float64Array(scores.length),
): Float64Array {
  for (let i = 0; i < into.length; i++) into[i] = gainOf(scores[i] ?? Number.NaN, better);
  if (baseline === undefined) (scoring === 'rank' ? rankAmongAll : relativeToBest)(into);
  else (scoring === 'rank' ? rankAgainstBaseline : relativeToBaseline)(into, into[baseline]);
  for (let i = 0; i < into.length; i++) into[i] = FULL_MARKS * into[i] || 0;
  return into;
}
