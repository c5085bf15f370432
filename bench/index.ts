// The package's API: what strategies and problems import, and the workbench for scripts.
export type { BatchOutcome } from './batch/batch.ts';
export { type RunOptions, run } from './batch/run.ts';
export type { Manifest } from './core/manifest.ts';
export type { Reporter } from './core/reporter.ts';
export type { Result, Status } from './core/result.ts';
export { formatComparison } from './format/comparison.ts';
export type { Format } from './format/formats.ts';
export { formatInstances } from './format/instances.ts';
export { formatLeaderboard } from './format/leaderboard.ts';
export { type LoadOptions, loadResults } from './load/load.ts';
export { type ReplayRequest, replay } from './pages/replay/record.ts';
export type { Recording } from './pages/replay/recording.ts';
export * from './project/api.ts';
export { resume } from './resume.ts';
export { type CaseTable, caseTable } from './stats/case-table.ts';
export { type CompareOptions, type Comparison, compare } from './stats/compare.ts';
export { convergence, ecdf, timeToTarget } from './stats/convergence.ts';
export { type InstanceTable, instanceTable } from './stats/instances.ts';
export { type Estimate, meanInterval } from './stats/interval.ts';
export { type Leaderboard, type LeaderboardOptions, leaderboard, type Standing } from './stats/leaderboard.ts';
export { normalizeCase } from './stats/normalize.ts';
export type { Pair } from './stats/pair.ts';
export { performanceProfile } from './stats/profile.ts';
export { type ResultRow, type ResultSet, resultRows, type StrategyChoice } from './stats/result-set.ts';
export { filterResults } from './stats/where.ts';
export { findJob } from './store/find-job.ts';
export { readManifest } from './store/manifest.ts';
export { readResults } from './store/read-results.ts';
export type { StudyOutcome } from './tune/study/driver.ts';
export { loadStudy } from './tune/summary/files.ts';
export { formatStudy } from './tune/summary/format.ts';
export type { ClassSummary, Effect, ProgressPoint, StudySummary, TrialSummary } from './tune/summary/summary.ts';
export { type TuneOptions, tune } from './tune/tune.ts';

import type { ReportOptions } from './pages/report/report.ts';

export type { ReportOptions };

/** Writes the report of runs' folders and results.csv files, as `stratbench report` does, and returns its files. */
export async function writeReport(paths: string | readonly string[], options: ReportOptions): Promise<string[]> {
  return (await import('./pages/report/report.ts')).writeReport(paths, options);
}
