/** The pace is taken over at least this share of the time so far, and this many jobs a slot. */
const WINDOW_SHARE = 0.05;
const WINDOW_JOBS = 6;

interface Mark {
  ms: number;
  jobs: number;
}

/** How fast jobs have been ending of late, with every overhead included. */
export class Pace {
  private jobs = 0;
  private older: Mark = { ms: 0, jobs: 0 };
  private newer: Mark = this.older;

  /** A job at a short budget counts as a part of one. */
  add(jobs: number): void {
    this.jobs += jobs;
  }

  /** Jobs a millisecond. Undefined until there is a result for each slot. */
  rate(nowMs: number, slots: number): number | undefined {
    const { jobs, newer } = this;
    if (nowMs - newer.ms >= WINDOW_SHARE * nowMs && jobs - newer.jobs >= WINDOW_JOBS * slots) {
      [this.older, this.newer] = [newer, { ms: nowMs, jobs }];
    }
    return jobs < slots ? undefined : (jobs - this.older.jobs) / (nowMs - this.older.ms);
  }
}
