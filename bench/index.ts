// The package's API: what strategies and problems import, and the workbench for scripts.
export * from '../strategies/api.ts';
