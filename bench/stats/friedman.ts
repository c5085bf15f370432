// Friedman's test and Nemenyi's critical difference, as in Demšar's "Statistical Comparisons of Classifiers over
// Multiple Data Sets". They go by each case's order alone, so they may disagree with the mean, and decide no verdict.
import chiSquareCdf from '@stdlib/stats-base-dists-chisquare-cdf';
import normalCdf from '@stdlib/stats-base-dists-normal-cdf';
import { type CaseTable, duel } from './case-table.ts';
import { LEVEL } from './interval.ts';
import { ranksBy } from './rank-sum.ts';
import type { ResultSet } from './result-set.ts';

export interface Friedman {
  /** Corrected for ties, and χ² with one degree of freedom fewer than there are strategies. */
  statistic: number;
  p: number;
  /** Two mean ranks differ if they are further apart than this, and p is at most 5%. */
  criticalDifference: number;
  /** Best first. The best on a case has rank 1. */
  ranks: { name: string; meanRank: number }[];
  /** The longest runs of `ranks` whose strategies are not told apart. */
  groups: string[][];
}

const STEP = 0.1;
const REACH = 9;

/** The chance that `count` standard normal values span at most `range`, by the trapezoid rule over the lowest. */
function rangeCdf(range: number, count: number): number {
  let sum = 0;
  for (let z = -REACH; z <= REACH; z += STEP) {
    sum += Math.exp((-z * z) / 2) * (normalCdf(z + range, 0, 1) - normalCdf(z, 0, 1)) ** (count - 1);
  }
  return (count * sum * STEP) / Math.sqrt(2 * Math.PI);
}

/** The studentized range that `count` equals pass with a chance of `LEVEL`. */
function criticalRange(count: number): number {
  let [low, high] = [0, REACH];
  while (high - low > 1e-8) {
    const middle = (low + high) / 2;
    if (rangeCdf(middle, count) < 1 - LEVEL) low = middle;
    else high = middle;
  }
  return low;
}

function groupsWithin(ranks: Friedman['ranks'], distance: number): string[][] {
  const ends = ranks.map((first) => ranks.findLastIndex(({ meanRank }) => meanRank - first.meanRank <= distance));
  return ends.flatMap((end, start) =>
    end > start && end !== ends[start - 1] ? [ranks.slice(start, end + 1).map(({ name }) => name)] : [],
  );
}

/** Undefined for fewer than three strategies or two cases. */
export function friedman(set: ResultSet, table: CaseTable): Friedman | undefined {
  const [count, cases] = [set.strategies.length, table.cases.length];
  if (count < 3 || cases < 2) return undefined;
  const sums = new Float64Array(count);
  let allTies = 0;
  for (let column = 0; column < cases; column++) {
    const { ranks, ties } = ranksBy(count, (one, other) => duel(set, table, column, other, one));
    for (let i = 0; i < count; i++) sums[i] += ranks[i];
    allTies += ties;
  }
  const spread = sums.reduce((total, sum) => total + (sum - (cases * (count + 1)) / 2) ** 2, 0);
  const statistic = spread && (12 * spread) / (cases * count * (count + 1) - allTies / (count - 1));
  const p = 1 - chiSquareCdf(statistic, count - 1);
  const criticalDifference = criticalRange(count) * Math.sqrt((count * (count + 1)) / (12 * cases));
  const ranks = set.strategies
    .map(({ name }, index) => ({ name, meanRank: sums[index] / cases }))
    .sort((one, other) => one.meanRank - other.meanRank || one.name.localeCompare(other.name, 'en'));
  return {
    statistic,
    p,
    criticalDifference,
    ranks,
    groups: groupsWithin(ranks, p <= LEVEL ? criticalDifference : count),
  };
}
