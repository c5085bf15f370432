export { type Config, defineConfig, type ProblemConfig } from './config.ts';
