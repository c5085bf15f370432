// What scripts and notebooks import to read and judge results.

export type { Result, Status } from './core/result.ts';
export { formatComparison } from './format/comparison.ts';
export type { Format } from './format/formats.ts';
export { formatLeaderboard } from './format/leaderboard.ts';
export { type LoadOptions, loadResults } from './load/load.ts';
export { type CaseTable, caseTable } from './stats/case-table.ts';
export { type CompareOptions, type Comparison, compare } from './stats/compare.ts';
export { type Estimate, meanInterval } from './stats/interval.ts';
export { type Leaderboard, type LeaderboardOptions, leaderboard, type Standing } from './stats/leaderboard.ts';
export { normalizeCase } from './stats/normalize.ts';
export type { Pair } from './stats/pair.ts';
export { type ResultRow, type ResultSet, resultRows, type StrategyChoice } from './stats/result-set.ts';
export { filterResults } from './stats/where.ts';
export { readResults } from './store/read-results.ts';
