// What users' strategies and configs get when they import 'stratbench'.
export * from '../../../strategies/api.ts';
export * from '../api.ts';
