// Fisher's permutation test of a mean paired difference. Between equal strategies each difference is as likely to have
// either sign, whatever its size, so p is the share of all choices of signs whose sum is as far from 0 as the one seen.
import normalCdf from '@stdlib/stats-base-dists-normal-cdf';

/** Up to this many differences, p is exact. */
const MAX_EXACT = 20;
/** Past that, the signs of this many of the largest are counted out, and the sum of any others is taken to be normal. */
const MAX_COUNTED = 100;
/** The counted sums are rounded to about this many steps. */
const STEPS = 4096;

/** A step of at least `span / STEPS`. If it can, it divides `smallest`, so that the multiples of that stay exact. */
function stepFor(span: number, smallest: number): number {
  const finest = span / STEPS;
  return smallest >= finest ? smallest / Math.floor(smallest / finest) : finest;
}

/** The chance of each sum up to `most` when each of `sizes`, which ascend, is taken at a coin's toss. */
function sumChances(sizes: readonly number[], most: number): Float64Array {
  const ways = new Float64Array(most + 1);
  ways[0] = 2 ** -sizes.length;
  let reach = 0;
  for (const size of sizes) {
    reach = Math.min(most, reach + size);
    for (let sum = reach; sum >= size; sum--) ways[sum] += ways[sum - size];
  }
  return ways;
}

const total = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0);

/** The sums of all subsets, ascending. */
function subsetSums(sizes: readonly number[]): Float64Array {
  const sums = new Float64Array(2 ** sizes.length);
  for (const [bit, size] of sizes.entries()) for (let i = 0; i < 1 << bit; i++) sums[(1 << bit) + i] = sums[i] + size;
  return sums.sort();
}

/** The share of the subsets of `sizes` that add up to at most `most`, by pairing those of each half. */
function exactTail(sizes: readonly number[], most: number): number {
  const half = sizes.length >> 1;
  const [left, right] = [sizes.slice(0, half), sizes.slice(half)].map(subsetSums);
  let [subsets, fitting] = [0, right.length];
  for (const sum of left) {
    // Equal sums may differ by rounding.
    while (fitting > 0 && sum + right[fitting - 1] > most * (1 + 1e-12)) fitting--;
    subsets += fitting;
  }
  return subsets / 2 ** sizes.length;
}

/** The differences of the largest sizes, smallest first, and the others. Zeros have no sign, and are left out. */
function splitBySize(differences: Float64Array): { largest: number[]; others: Float64Array } {
  const sorted = differences.toSorted();
  const largest: number[] = [];
  let [from, to] = [0, sorted.length];
  while (largest.length < MAX_COUNTED && from < to && (sorted[from] !== 0 || sorted[to - 1] !== 0)) {
    largest.push(-sorted[from] >= sorted[to - 1] ? sorted[from++] : sorted[--to]);
  }
  return { largest: largest.reverse(), others: sorted.subarray(from, to) };
}

/** The two-sided p-value. */
export function signFlip(differences: Float64Array): number {
  const side = Math.sign(differences.reduce((sum, difference) => sum + difference, 0));
  if (side === 0) return 1;
  // A sum is as far out as the one seen if its losses, the sizes that go against it, add up to no more.
  const isLoss = (difference: number): boolean => side * difference < 0;
  const { largest, others } = splitBySize(differences);
  let [otherLosses, otherSum, otherSquares, otherLeast] = [0, 0, 0, Number.POSITIVE_INFINITY];
  for (const difference of others) {
    const size = Math.abs(difference);
    if (isLoss(difference)) otherLosses += size;
    if (size > 0 && size < otherLeast) otherLeast = size;
    otherSum += size;
    otherSquares += size * size;
  }
  const losses = otherLosses + total(largest.filter(isLoss).map(Math.abs));
  if (losses === 0) return Math.min(1, 2 ** (1 - differences.filter(Boolean).length));
  if (largest.length <= MAX_EXACT) return Math.min(1, 2 * exactTail(largest.map(Math.abs), losses));

  const step = stepFor(Math.min(losses, total(largest.map(Math.abs))), Math.abs(largest[0]));
  const inSteps = (difference: number): number => Math.round(Math.abs(difference) / step);
  const seen = total(largest.filter(isLoss).map(inSteps)) + otherLosses / step;
  const sizes = largest.map(inSteps);
  // The others' sum moves by no less than the least of them, and half of that corrects the normal curve.
  const othersFit = (room: number): number =>
    otherSum === 0 ? 1 : normalCdf(room * step + otherLeast / 2, otherSum / 2, Math.sqrt(otherSquares) / 2);
  const chances = sumChances(sizes, Math.min(Math.round(seen), total(sizes)));
  return Math.min(1, 2 * chances.reduce((tail, chance, sum) => tail + (chance && chance * othersFit(seen - sum)), 0));
}
