// What the pool and its hosts say to each other. Orders and their results cross a host as JSON text, unread.
import type { Case } from '../../core/case.ts';
import type { Status } from '../../core/result.ts';
import type { Player } from '../../core/variant.ts';
import type { Played } from '../../store/answers.ts';
import type { Stage } from '../runner.ts';

/** Short jobs travel together, about this much playing time at once. */
export const ORDER_MS = 40;
/** A job may pass its budget by this much, as a timer's jitter or a pause for garbage is not its fault. */
export const GRACE_MS = 50;

export interface Failure {
  status: Exclude<Status, 'ok'>;
  reason: string;
  ms: number;
  log: string;
}

export interface OrderedJob {
  /** A place in the order's `players`. */
  player: number;
  case: Case;
  repeat: number;
  /** Set for a job that took its worker down. It is not played again; the next worker only fills in its row. */
  failure?: Failure;
}

export interface Order {
  stage: Stage;
  players: Player[];
  jobs: OrderedJob[];
}

/** A job's result, with the time that it cost in all. */
export type Timed = Played & { tookMs: number };

export type Reply =
  /** `json` holds a `Timed` for each of the order's first jobs. A `spent` host must not play again. */
  | { kind: 'played'; json: string; spent: boolean }
  /** The job at `index` took the worker down, and the results before it with it. */
  | { kind: 'failed'; index: number; failure: Failure }
  /** The machine slept or the host was suspended, so that the jobs did not get their time. */
  | { kind: 'stalled' }
  /** The host itself ended. */
  | { kind: 'died'; how: string; output: string; ms: number }
  /** No job of this run can be played. */
  | { kind: 'error'; message: string; isInputError: boolean };

export function overBudget(budgetMs: number): string {
  return `it passed its budget of ${budgetMs} ms`;
}

export function overMemory(memoryMb: number): string {
  return `it passed its memory limit of ${memoryMb} MB`;
}

/** What V8 and the C++ runtime say when memory runs out. */
export const OUT_OF_MEMORY =
  /out of memory|allocation failed|invalid (array|table) (length|size)|invalid size error|invalid string length|bad_alloc/i;
