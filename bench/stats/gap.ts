// What makes a gap real, for `compare`, `--stop-when-clear` and the tuner alike. A gap is one strategy's objective less
// another's on one case, and it is real if the mean gap is further from 0 than chance would put it between equals.
//
// Two tests of that mean must agree. The sign-flip test is exact between equal strategies, however heavy the tails. It
// is too bold where one strategy often wins a little and seldom loses much, which the likelihood test allows for.
import { type Estimate, LEVEL, meanInterval } from './interval.ts';
import { likelihoodP, likelihoodRatio } from './likelihood.ts';
import { signFlip } from './sign-flip.ts';

/** `better` and `worse` are always on the side of the mean. `tied` means that every gap is 0. */
export type Outcome = 'better' | 'worse' | 'tied' | 'unsettled';

export interface GapTest {
  outcome: Outcome;
  /** The mean gap, with its t interval. */
  difference: Estimate;
  /** The larger of the two tests' two-sided p-values. */
  p: number;
}

/** The outcome at another p, as after a correction for several tests. */
export function outcomeAt({ outcome, difference }: GapTest, p: number, level: number = LEVEL): Outcome {
  if (outcome === 'tied') return outcome;
  if (p > level) return 'unsettled';
  return difference.mean > 0 ? 'better' : 'worse';
}

/** Tests a number of cases that was fixed beforehand. Equals are called different with a chance of at most `level`. */
export function testGap(gaps: ArrayLike<number>, level: number = LEVEL): GapTest {
  const values = gaps instanceof Float64Array ? gaps : Float64Array.from(gaps);
  const difference = meanInterval(values, level) ?? { mean: 0 };
  const p = Math.max(signFlip(values), likelihoodP(values));
  const test: GapTest = { outcome: values.some(Boolean) ? 'unsettled' : 'tied', difference, p };
  return { ...test, outcome: outcomeAt(test, test.p, level) };
}

/** The fewest gaps that can be real at this level: if all k have one sign, p is 2 / 2^k. */
export function fewestCases(level: number = LEVEL): number {
  return Math.ceil(Math.log2(2 / level));
}

/** A stake for each size of gap, as a multiple of 1 / the first gap's size. Those near 1 weigh most. */
const POWERS = Array.from({ length: 41 }, (_, index) => index - 24);
const WEIGHTS = POWERS.map((power) => 1 / (4 + (power + 1) ** 2));
const WEIGHT_SUM = WEIGHTS.reduce((sum, weight) => sum + weight);

/**
 * The same question, asked after every case without raising the error rate.
 *
 * Between equals a gap d is as likely as -d, so for any stake s the product of 1 + tanh(s d) is a martingale, as is a
 * weighted mean over stakes. By Ville's inequality it ever reaches x with a chance of at most 1 / x. Given the gaps'
 * sizes it grows with their sum alone, so 1 / x also bounds the one-sided p of the sign-flip test. The likelihood ratio
 * must reach x too, so what is settled here is settled by `testGap`.
 */
export class SequentialGap {
  private readonly gaps: number[] = [];
  /** The likelihood takes a pass over all gaps, so after it fell short it rests until there are this many. */
  private nextLook = 0;
  private readonly level: number;
  private unit = 0;
  private sum = 0;
  /** For each stake s, Σ log cosh(s d). The product is exp(s Σd − this). */
  private readonly spent = new Float64Array(POWERS.length);

  constructor(level: number = LEVEL) {
    this.level = level;
  }

  get count(): number {
    return this.gaps.length;
  }

  /** Cases must not be ordered by their outcome. */
  add(gap: number): void {
    this.gaps.push(gap);
    if (gap === 0) return;
    this.unit ||= Math.abs(gap);
    this.sum += gap;
    let staked = (Math.abs(gap) / this.unit) * 2 ** POWERS[0];
    for (let i = 0; i < POWERS.length; i++, staked *= 2) {
      this.spent[i] += staked + Math.log1p(Math.exp(-2 * staked)) - Math.LN2;
    }
  }

  get outcome(): Exclude<Outcome, 'tied'> {
    let evidence = 0;
    let lead = (Math.abs(this.sum) / this.unit) * 2 ** POWERS[0];
    for (let i = 0; i < POWERS.length; i++, lead *= 2) evidence += WEIGHTS[i] * Math.exp(lead - this.spent[i]);
    // Either side might be named in error, so each gets half of the level.
    const needed = 2 / this.level;
    if (!(evidence / WEIGHT_SUM >= needed) || this.count < this.nextLook) return 'unsettled';
    if (likelihoodRatio(this.gaps) >= 2 * Math.log(needed)) return this.sum > 0 ? 'better' : 'worse';
    this.nextLook = this.count * 1.02;
    return 'unsettled';
  }
}
