/** How much a job may spend: time, or with `work` a counted amount that repeats exactly. */
export interface Budget {
  /** With `work`, only the time after which the job counts as stuck. */
  budgetMs: number;
  work?: number;
}

/** The share of the budget that `progress` holds back for writing the answer, and the bounds on it. */
const RESERVE_SHARE = 0.02;
const MIN_RESERVE_MS = 5;
const MAX_RESERVE_MS = 200;

/** A strategy's only clock. It starts when it is made. */
export class Deadline {
  readonly budgetMs: number;
  /**
   * Set when the job has fixed work instead of a clock: the answer must then not depend on time. Built-in strategies
   * size their unit so that it takes about a millisecond.
   */
  readonly work: number | undefined;
  private readonly now: () => number;
  private readonly start: number;
  private readonly usableMs: number;
  private spent = 0;

  constructor({ budgetMs, work }: Budget, now: () => number = () => performance.now()) {
    this.budgetMs = budgetMs;
    this.work = work;
    this.now = now;
    this.start = now();
    const reserve = Math.min(MAX_RESERVE_MS, Math.max(MIN_RESERVE_MS, budgetMs * RESERVE_SHARE));
    this.usableMs = Math.max(budgetMs - reserve, budgetMs / 2);
  }

  elapsedMs(): number {
    return this.now() - this.start;
  }

  /** Time until the budget itself ends, with nothing held back. Not for use under fixed work. */
  remainingMs(): number {
    return this.budgetMs - this.elapsedMs();
  }

  /** How much of the budget is used, from 0 to 1: by the clock, or by the units passed to `expired`. */
  progress(): number {
    return Math.min(1, this.work === undefined ? this.elapsedMs() / this.usableMs : this.spent / this.work);
  }

  /** Whether to stop now. Under fixed work each call spends `units`, so `while (!expired())` turns `work` times. */
  expired(units = 1): boolean {
    if (this.progress() >= 1) return true;
    this.spent += units;
    return false;
  }
}
