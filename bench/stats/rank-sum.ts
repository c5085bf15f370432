import normalCdf from '@stdlib/stats-base-dists-normal-cdf';

/** Up to this many values in both samples together, the p-value is exact. */
const MAX_EXACT = 40;

/** The ranks of some items from 1, by `compare`; equal ones share their mean rank. `ties` is Σ(t³ − t) over each t equals. */
export function ranksBy(
  count: number,
  compare: (one: number, other: number) => number,
): { ranks: number[]; ties: number } {
  const ranks = new Array<number>(count).fill(0);
  const order = ranks.map((_, index) => index).sort(compare);
  let ties = 0;
  for (let first = 0, end = 1; first < count; first = end++) {
    while (end < count && compare(order[first], order[end]) === 0) end++;
    for (let at = first; at < end; at++) ranks[order[at]] = (first + end + 1) / 2;
    ties += (end - first) ** 3 - (end - first);
  }
  return { ranks, ties };
}

/** The chance that `drawn` of these ranks, picked at random, add up to at most `sum`. Doubled, they are whole. */
function exactTail(ranks: readonly number[], drawn: number, sum: number): number {
  const width = 2 * sum + 1;
  const ways = new Float64Array((drawn + 1) * width);
  ways[0] = 1;
  let all = 1;
  for (const [index, rank] of ranks.entries()) {
    if (index < drawn) all *= (ranks.length - index) / (index + 1);
    for (let count = Math.min(drawn, index + 1); count > 0; count--) {
      const [to, from] = [count * width, (count - 1) * width - 2 * rank];
      for (let total = 2 * rank; total < width; total++) ways[to + total] += ways[from + total];
    }
  }
  return ways.subarray(drawn * width).reduce((tail, count) => tail + count) / all;
}

export interface RankSum {
  /** Vargha and Delaney's A: the chance that a value of the first sample ranks above one of the second, with ties as half. */
  effect: number;
  /** Two-sided. */
  p: number;
}

/** The Mann-Whitney test of two independent samples. `compare` is above 0 if its first item ranks higher. */
export function rankSum<Item>(
  first: readonly Item[],
  second: readonly Item[],
  compare: (one: Item, other: Item) => number,
): RankSum {
  const items = [...first, ...second];
  const count = items.length;
  const { ranks, ties } = ranksBy(count, (one, other) => compare(items[one], items[other]));
  const pairs = first.length * second.length;
  const least = (size: number): number => (size * (size + 1)) / 2;
  const won = ranks.slice(0, first.length).reduce((sum, rank) => sum + rank) - least(first.length);
  const [lower, lowerWon] = won < pairs / 2 ? [first.length, won] : [second.length, pairs - won];
  const deviation = Math.sqrt((pairs / 12) * (count + 1 - ties / (count * (count - 1))));
  const tail =
    count <= MAX_EXACT
      ? exactTail(ranks, lower, lowerWon + least(lower))
      : normalCdf(lowerWon + 0.5, pairs / 2, deviation);
  return { effect: won / pairs, p: Math.min(1, 2 * tail) };
}

/** The fewest repeats of each of two strategies that can differ at this level. */
export function fewestRepeats(level: number): number {
  let repeats = 1;
  for (let orders = 2; 2 / orders > level; orders *= 4 - 2 / repeats) repeats++;
  return repeats;
}
