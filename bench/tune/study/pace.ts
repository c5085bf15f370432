/** The pace is taken over at least this share of the time so far, and this many jobs a slot. */
const WINDOW_SHARE = 0.05;
const WINDOW_JOBS = 6;
/** The weight of the latest job in `jobMs`. */
const SMOOTHING = 0.2;

interface Mark {
  ms: number;
  jobs: number;
}

/** How fast jobs have been ending of late. */
export class Pace {
  /** A strategy's own time for one job at the full budget. */
  jobMs?: number;
  private jobs = 0;
  private older: Mark = { ms: 0, jobs: 0 };
  private newer: Mark = this.older;

  /** Leaves out the time that it took to start the processes. */
  startAt(ms: number): void {
    this.older = { ms, jobs: 0 };
    this.newer = this.older;
  }

  /** A job at a short budget counts as a `part` of one. */
  add(part: number, ms: number): void {
    this.jobs += part;
    this.jobMs = SMOOTHING * (ms / part) + (1 - SMOOTHING) * (this.jobMs ?? ms / part);
  }

  /** Jobs a millisecond, with every overhead included. Undefined until there is a result for each slot. */
  rate(nowMs: number, slots: number): number | undefined {
    const { jobs, newer } = this;
    if (nowMs - newer.ms >= WINDOW_SHARE * nowMs && jobs - newer.jobs >= WINDOW_JOBS * slots) {
      [this.older, this.newer] = [newer, { ms: nowMs, jobs }];
    }
    return jobs < slots ? undefined : (jobs - this.older.jobs) / Math.max(1, nowMs - this.older.ms);
  }
}
