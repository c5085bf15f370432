// Tuning, for scripts.
export type { StudyOutcome } from './study/driver.ts';
export { formatStudy } from './summary/format.ts';
export { loadStudy } from './summary/load.ts';
export type { ClassSummary, Effect, ProgressPoint, StudySummary, TrialSummary } from './summary/summary.ts';
export { type TuneOptions, tune } from './tune.ts';
