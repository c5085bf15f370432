// What the pool and its supervisors say to each other. Chunks and their results cross a supervisor as JSON text, unread.

import type { Case } from '../../core/case.ts';
import type { Failure, JobResult, RunContext } from '../../core/job.ts';
import type { Trace } from '../../core/result.ts';
import type { Variant } from '../../core/variant.ts';
import type { Usage } from '../../process/command.ts';

/** Short jobs travel together, about this much playing time at once. */
export const CHUNK_MS = 40;
export interface ChunkJob {
  /** An index in the chunk's `variants`. */
  variant: number;
  case: Case;
  repeat: number;
  /** Set for a job that took its worker down. It is not played again; the next worker only fills in its row. */
  failure?: FatalFailure;
}

export interface Chunk {
  context: RunContext;
  variants: Variant[];
  jobs: ChunkJob[];
}

/** A job's result, with the time that it cost in all, and the `doubt` of its verdict. */
export type Timed = JobResult & { tookMs: number; doubt?: string };

export type Reply =
  /** `json` holds a `Timed` for each of the chunk's first jobs. A `spent` supervisor must not play again. */
  | { kind: 'played'; json: string; spent: boolean }
  /** The job at `index` took the worker down, and the results before it with it. */
  | { kind: 'failed'; index: number; failure: FatalFailure }
  /** The machine slept or the supervisor was suspended, so that the jobs did not get their time. */
  | { kind: 'stalled' }
  /** The supervisor itself ended. */
  | { kind: 'died'; how: string; output: string; ms: number }
  /** No job of this run can be played. */
  | { kind: 'error'; message: string; isInputError: boolean };

/** A job that took its worker down. */
export interface FatalFailure extends Failure {
  usage: Usage;
  log: string;
  trace?: Trace;
}

export const NO_USAGE: Usage = { ms: 0, lostMs: 0, cpuMs: 0 };

/** What V8 and the C++ runtime print as they end a process that has no memory left. */
export const OUT_OF_MEMORY = /out of memory|allocation failed|invalid (table size|size error)|bad_alloc/i;
