// The seam between those who plan jobs (a batch, a study) and those who play them (this machine's pool, a queue).

import type { Case } from '../core/case.ts';
import type { JobResult, RunContext } from '../core/job.ts';
import { parseWhole } from '../core/values.ts';
import type { Variant } from '../core/variant.ts';
import { physicalCores, usableCores } from '../process/cores.ts';

/** Holds the queue's password, which no runner passes on to what it plays. */
export const PASSWORD_VARIABLE = 'STRATBENCH_QUEUE_PASSWORD';

/** One case, and the variants to play it once each. */
export interface CaseJobs {
  context: RunContext;
  case: Case;
  repeat: number;
  variants: readonly Variant[];
}

/** A call of `play` that has not ended. */
export interface PlayCall {
  caseJobs: CaseJobs;
  record(job: JobResult, variant: Variant): void;
  resolve(): void;
  reject(error: unknown): void;
}

export interface Runner {
  /** How many jobs can be played at once. */
  readonly slots: number;
  /** Resolves when another case is needed to keep every slot busy, or when the runner has closed. */
  room(): Promise<void>;
  /**
   * Plays a case, and passes each of its jobs to `record` exactly once. A job that fails has a result like any other.
   * It rejects only if the run can't go on, or if `record` throws. After `close` it resolves, with jobs unrecorded.
   */
  play(caseJobs: CaseJobs, record: (job: JobResult, variant: Variant) => void): Promise<void>;
  /** Ends the jobs in progress and every process that they started. */
  close(): Promise<void>;
}

const MAX_THREADS = 1024;

/** The given number of threads; or else as many as `before`, or one a physical core, as far as there are cores for them. */
export async function chooseThreads(given?: string | number, before?: number): Promise<number> {
  if (given !== undefined) return parseWhole('--threads', given, 1, MAX_THREADS);
  const wanted = before ?? (await physicalCores());
  return Math.min(usableCores(), wanted);
}
