// The package's API: what strategies and problems import, and the workbench for scripts.
export * from '../strategies/api.ts';
export * from './config/api.ts';
export * from './replay/api.ts';
export * from './report/api.ts';
export type { BatchOutcome } from './run/batch.ts';
export type { Reporter } from './run/reporter.ts';
export { resume } from './run/resume.ts';
export { type RunOptions, run } from './run/run.ts';
export * from './stats/api.ts';
export { findJob } from './store/find-job.ts';
export { type Manifest, readManifest } from './store/manifest.ts';
export * from './tune/api.ts';
