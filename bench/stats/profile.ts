import { caseTable } from './case-table.ts';
import { FULL_MARKS } from './normalize.ts';
import type { ResultSet } from './result-set.ts';

/** More steps than this would not show in a figure. */
const MAX_STEPS = 200;
const MIN_CASES = 3;

export interface PerformanceProfile {
  cases: number;
  /** From each `ratio` on, the strategy is within that factor of the best on this `share` of the cases. */
  curves: { name: string; points: { ratio: number; share: number }[] }[];
}

/** The steps of the share of `total` values that are at most x, given those that are finite. The first step is always kept. */
export function cumulativeSteps(values: ArrayLike<number>, total: number): [x: number, share: number][] {
  const sorted = Float64Array.from(values).filter(Number.isFinite).sort();
  const steps: [number, number][] = [];
  let counted = Number.NEGATIVE_INFINITY;
  for (let count = 1; count <= sorted.length; count++) {
    const isLast = count === sorted.length;
    if (!isLast && (sorted[count] === sorted[count - 1] || count - counted < total / MAX_STEPS)) continue;
    steps.push([sorted[count - 1], count / total]);
    counted = count;
  }
  return steps;
}

/**
 * Dolan and Moré's performance profiles of the mean scores. A case that a strategy failed is never reached, and failed
 * repeats raise its ratio in proportion. Undefined for one strategy, under three cases, or scores of both signs.
 */
export function performanceProfile(set: ResultSet): PerformanceProfile | undefined {
  const table = caseTable({ ...set, scoring: 'relative' });
  const cases = table.cases.length;
  const has = (sign: number): boolean => table.score.some((row) => row.some((score) => sign * score > 0));
  if (set.strategies.length < 2 || cases < MIN_CASES || has(1) === has(-1)) return undefined;
  const curves = table.normalized.map((row, index) => {
    const points = cumulativeSteps(
      row.map((marks) => FULL_MARKS / marks),
      cases,
    ).map(([ratio, share]) => ({ ratio, share }));
    return {
      name: set.strategies[index].name,
      points: points[0]?.ratio === 1 ? points : [{ ratio: 1, share: 0 }, ...points],
    };
  });
  return { cases, curves };
}
