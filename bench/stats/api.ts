// What scripts and notebooks import to read and judge results.
export { readResults } from '../store/read-results.ts';
export type { Result, Status } from '../store/result.ts';
export { type CaseTable, caseTable } from './case-table.ts';
export { type CompareOptions, type Comparison, compare } from './compare.ts';
export { formatComparison } from './format-comparison.ts';
export { formatLeaderboard } from './format-leaderboard.ts';
export type { Format } from './formats.ts';
export { type Estimate, meanInterval } from './interval.ts';
export { type Leaderboard, type LeaderboardOptions, leaderboard, type Standing } from './leaderboard.ts';
export { type LoadOptions, loadResults } from './load.ts';
export { normalizeCase } from './normalize.ts';
export type { Pair } from './pair.ts';
export { type ResultRow, type ResultSet, resultRows, type StrategyChoice } from './result-set.ts';
export { filterResults } from './where.ts';
