// A job is one variant on one case.
import type { CaseChoice } from '../../problems/problem.ts';
import type { ProblemRecord } from './manifest.ts';
import { FAILED_SCORE, type Result, type Status, type Transcript } from './result.ts';
import { identityOf, type Variant } from './variant.ts';

/** A job may pass its budget by this much, as a timer's jitter or a pause for garbage is not its fault. */
export const GRACE_MS = 50;

/** What all jobs of a run share. */
export interface RunContext {
  problem: ProblemRecord;
  choice: CaseChoice;
  rngSeed: number;
  /** Holds the snapshots that `problem` and the variants name. */
  codeFolder: string;
}

/** Where CPU time is the score, a job is cut short once it has used `capMs`. The cap is no part of the version. */
export type CappedVariant = Variant & { capMs?: number };

/** The machine has failed, as by a full disk. It stops the run, as no strategy or tool is to blame. */
export class MachineFault extends Error {}

const MACHINE_CODES = ['ENOSPC', 'EDQUOT', 'EFBIG', 'EIO', 'ENFILE'];

export function isMachineFault(error: unknown): boolean {
  return error instanceof MachineFault || MACHINE_CODES.includes((error as NodeJS.ErrnoException)?.code ?? '');
}

export interface Failure {
  status: Exclude<Status, 'ok'>;
  reason: string;
  /** Set if a program ended with it. */
  exitCode?: number;
}

export function overBudget(budgetMs: number): Failure {
  return { status: 'timeout', reason: `it passed its budget of ${budgetMs} ms` };
}

export function overMemory(memoryMb: number): Failure {
  return { status: 'memory', reason: `it passed its memory limit of ${memoryMb} MB` };
}

/** A finished job. */
export interface JobResult {
  result: Result;
  transcript: Transcript;
}

/** The row of a variant's job. */
export function resultOf(variant: Variant, found: Omit<Result, 'strategy' | 'version' | 'budget' | 'work'>): Result {
  return Object.assign(found, identityOf(variant), { score: found.status === 'ok' ? found.score : FAILED_SCORE });
}

/** A run gives up a variant whose first jobs, this many, all fail. */
export const FAILURES_TO_DROP = 10;

/** Follows a variant's jobs in the order of results.csv. */
export class DropRule {
  private failures = 0;
  private hasSucceeded = false;

  add(status: Status): void {
    if (status === 'ok') this.hasSucceeded = true;
    else if (!this.hasSucceeded) this.failures++;
  }

  get isDropped(): boolean {
    return this.failures >= FAILURES_TO_DROP;
  }
}
