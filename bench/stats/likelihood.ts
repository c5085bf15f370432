// Owen's empirical likelihood for a mean of 0. It reweights the cases seen until their mean is 0, and asks how unlikely
// that makes the sample. So it knows that a large loss which came once in thirty cases may come once in ten.
import chiSquareCdf from '@stdlib/stats-base-dists-chisquare-cdf';

const MAX_STEPS = 200;

/** Twice the log of the likelihood ratio: the greatest 2 Σ log(1 + λd) over λ. Infinite if all differences have one sign. */
export function likelihoodRatio(differences: ArrayLike<number>): number {
  let [least, most] = [0, 0];
  for (let i = 0; i < differences.length; i++) {
    least = Math.min(least, differences[i]);
    most = Math.max(most, differences[i]);
  }
  if (least === 0 || most === 0) return least === most ? 0 : Number.POSITIVE_INFINITY;
  // Newton's method on a concave function, kept within the range where each term has a logarithm.
  let [low, stake, high] = [-1 / most, 0, -1 / least];
  for (let step = 0; step < MAX_STEPS; step++) {
    let [slope, curvature] = [0, 0];
    for (let i = 0; i < differences.length; i++) {
      const term = differences[i] / (1 + stake * differences[i]);
      slope += term;
      curvature += term * term;
    }
    if (slope * slope < 1e-14 * curvature) break;
    if (slope > 0) low = stake;
    else high = stake;
    const next = stake + slope / curvature;
    stake = next > low && next < high ? next : (low + high) / 2;
  }
  let sum = 0;
  for (let i = 0; i < differences.length; i++) sum += Math.log1p(stake * differences[i]);
  return 2 * Math.max(0, sum);
}

/** The two-sided p-value. */
export function likelihoodP(differences: ArrayLike<number>): number {
  return 1 - chiSquareCdf(likelihoodRatio(differences), 1);
}
