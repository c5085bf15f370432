export const SCORINGS = ['relative', 'rank', 'raw', 'log'] as const;

/** What strategies are ranked by: the mean ratio to the best, the mean rank, the mean score, or its geometric mean. */
export type Scoring = (typeof SCORINGS)[number];

/** Whether the objective is a normalized score, from 0 to 1,000,000. */
export function isNormalized(scoring: Scoring = 'relative'): boolean {
  return scoring === 'relative' || scoring === 'rank';
}
