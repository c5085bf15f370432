import type { Direction } from '../../problems/problem.ts';
import type { Trace } from '../core/result.ts';

/** Time is cut into spans that each end this many times later than the one before. A span keeps its last point. */
const SPAN_GROWTH = 1.04;
/** Enough spans for days. */
const MAX_POINTS = 512;

// The memory:  | length | ms, score | ms, score | ...
export const TRACE_NUMBERS = 1 + 2 * MAX_POINTS;

function spanOf(ms: number): number {
  return Math.floor(Math.log1p(ms) / Math.log(SPAN_GROWTH));
}

/** Keeps a job's claims of a better score, within a bound, in memory that outlasts the job's thread. */
export class TraceRecorder {
  private readonly numbers: Float64Array;
  private sign = 1;
  private best = Number.NEGATIVE_INFINITY;

  constructor(numbers: Float64Array) {
    this.numbers = numbers;
  }

  begin(better: Direction): void {
    this.numbers[0] = 0;
    this.sign = better === 'higher' ? 1 : -1;
    this.best = Number.NEGATIVE_INFINITY;
  }

  improves(score: number): boolean {
    return this.sign * score > this.best && Number.isFinite(score);
  }

  add(ms: number, score: number): void {
    if (!this.improves(score) || !Number.isFinite(ms)) return;
    const { numbers } = this;
    const length = numbers[0];
    const lastMs = length > 0 ? numbers[2 * length - 1] : 0;
    const at = Math.max(ms, lastMs);
    // The first point stays, as it tells when there was an answer at all.
    const replaces = length === MAX_POINTS || (length > 1 && spanOf(at) === spanOf(lastMs));
    const next = replaces ? length : length + 1;
    numbers[2 * next - 1] = at;
    numbers[2 * next] = score;
    numbers[0] = next;
    this.best = this.sign * score;
  }

  read(): Trace | undefined {
    const { numbers } = this;
    if (numbers[0] === 0) return undefined;
    return Array.from({ length: numbers[0] }, (_, index) => [
      Math.round(numbers[2 * index + 1] * 1000) / 1000,
      numbers[2 * index + 2],
    ]);
  }
}
