import normalCdf from '@stdlib/stats-base-dists-normal-cdf';

/** Up to this many differences the p-value is exact. */
const MAX_EXACT = 50;

export interface SignedRank {
  /** How many differences are not zero. */
  count: number;
  /** The sums of the ranks of the differences above and below zero. */
  above: number;
  below: number;
  /** Two-sided. */
  p: number;
}

/**
 * The chance of a rank sum of at most `sum` when each sign is a coin's toss. Tables of this distribution assume that
 * no ranks tie, and scores often do, so it is counted for the ranks at hand, which are whole once doubled.
 */
function exactTail(ranks: readonly number[], sum: number): number {
  const chances = new Float64Array(2 * sum + 1);
  chances[0] = 1;
  for (const rank of ranks) {
    for (let total = 2 * sum; total >= 0; total--) {
      chances[total] = (chances[total] + (total >= 2 * rank ? chances[total - 2 * rank] : 0)) / 2;
    }
  }
  return chances.reduce((tail, chance) => tail + chance);
}

/** Wilcoxon's signed-rank test of paired differences. Zeros are left out, and equal sizes share their mean rank. */
export function signedRank(differences: Float64Array): SignedRank {
  const sorted = differences.toSorted();
  // Sizes grow from the zeros in the middle outwards, so ranking merges the two halves.
  let down = sorted.findLastIndex((difference) => difference < 0);
  let up = sorted.findLastIndex((difference) => difference <= 0) + 1;
  const count = down + 1 + sorted.length - up;
  const ranks: number[] = [];
  let above = 0;
  let squares = 0;
  let sizes = 0;
  for (let ranked = 0; ranked < count; sizes++) {
    const size = Math.min(down >= 0 ? -sorted[down] : Infinity, up < sorted.length ? sorted[up] : Infinity);
    const [firstDown, firstUp] = [down, up];
    while (down >= 0 && sorted[down] === -size) down--;
    while (up < sorted.length && sorted[up] === size) up++;
    const tied = firstDown - down + up - firstUp;
    const rank = ranked + (tied + 1) / 2;
    above += rank * (up - firstUp);
    squares += rank * rank * tied;
    ranked += tied;
    if (count <= MAX_EXACT) ranks.push(...new Array<number>(tied).fill(rank));
  }
  const below = (count * (count + 1)) / 2 - above;
  const smaller = Math.min(above, below);
  // If all sizes tie, the sum moves in whole ranks, too coarsely for the normal curve without half a step's correction.
  const halfStep = sizes === 1 ? (count + 1) / 4 : 0;
  const tail =
    count <= MAX_EXACT
      ? exactTail(ranks, smaller)
      : normalCdf(smaller + halfStep, (above + below) / 2, Math.sqrt(squares) / 2);
  return { count, above, below, p: Math.min(1, 2 * tail) };
}

/** Holm's correction of p-values. Those of the `family` that are not given count as 1. */
export function holm(pValues: readonly number[], family: number = pValues.length): number[] {
  const corrected = [...pValues];
  let highest = 0;
  const smallestFirst = [...pValues.keys()].sort((one, other) => pValues[one] - pValues[other]);
  for (const [rejected, index] of smallestFirst.entries()) {
    highest = Math.max(highest, Math.min(1, pValues[index] * (family - rejected)));
    corrected[index] = highest;
  }
  return corrected;
}
