import type { Deadline } from '../deadline.ts';

/** Time held back for spelling out the answer, also on a busy machine: this share of the budget, up to a limit. */
const RESERVE_SHARE = 0.45;
const MAX_RESERVE_MS = 150;

/** A part of a job's budget, from now on. It works alike under a clock and under fixed work. */
export class Slice {
  private readonly deadline: Deadline;
  private readonly start: number;
  private readonly end: number;

  private constructor(deadline: Deadline, end: number) {
    this.deadline = deadline;
    this.start = deadline.progress();
    this.end = end;
  }

  /** All that a job may spend on searching. */
  static of(deadline: Deadline): Slice {
    const reserve = deadline.work === undefined ? Math.min(RESERVE_SHARE, MAX_RESERVE_MS / deadline.budgetMs) : 0;
    return new Slice(deadline, 1 - reserve);
  }

  /** A share of what is left, but at most `mostMs`. */
  part(share: number, mostMs = Number.POSITIVE_INFINITY): Slice {
    const ms = Math.min(share * this.leftMs(), mostMs);
    return new Slice(this.deadline, Math.min(this.end, this.deadline.progress() + ms / this.totalMs()));
  }

  /** Milliseconds left, or units of fixed work. */
  leftMs(): number {
    return Math.max(0, this.end - this.deadline.progress()) * this.totalMs();
  }

  /** How much of the slice is used, from 0 to 1. */
  progress(): number {
    const now = this.deadline.progress();
    return now >= this.end ? 1 : (now - this.start) / (this.end - this.start);
  }

  /** Whether to stop now. If not, it spends `units` of fixed work, each worth about a millisecond. */
  expired(units: number): boolean {
    return this.deadline.progress() >= this.end || this.deadline.expired(units);
  }

  private totalMs(): number {
    return this.deadline.work ?? this.deadline.budgetMs;
  }
}
