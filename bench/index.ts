// The package's API: what strategies and problems import, and the workbench for scripts.
export * from '../strategies/api.ts';
export type { BatchOutcome } from './batch/batch.ts';
export { type RunOptions, run } from './batch/run.ts';
export type { Reporter } from './core/reporter.ts';
export * from './pages/replay/api.ts';
export * from './pages/report/api.ts';
export * from './project/api.ts';
export * from './results-api.ts';
export { findJob } from './store/find-job.ts';
export { type Manifest, readManifest } from './store/manifest.ts';
export * from './tune/api.ts';
export { resume } from './tune/resume.ts';
