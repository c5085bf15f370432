// What users' strategies and configs get when they import 'stratbench'.

export * from '../../strategies/api.ts';
export { type Config, defineConfig, type ProblemConfig } from './config.ts';
export { iraceProblem } from './irace-problem.ts';
export { commandProblem } from './tools/command-problem.ts';
export type { CommandSettings } from './tools/settings.ts';
