import type { JobResult } from '../../core/job.ts';
import { Pool } from '../local/pool.ts';
import type { CaseJobs } from '../runner.ts';

/** Each thread has about this much work fetched ahead, to cover the way to the server and back. */
const AHEAD_MS = 100;
/** Beside a job this long that way is nothing, and a job fetched ahead might be kept from an idle machine. */
const LONG_JOB_MS = 5000;
const SHORTEST_JOB_MS = 1;
/** The weight of the latest job in the expected time. */
const SMOOTHING = 0.2;

/** A worker's pool, which all runs share, and how many more jobs it should take. */
export class Capacity {
  readonly threads: number;
  private pool: Pool;
  private jobsInHand = 0;
  private jobMs?: number;
  private readonly waiting: (() => void)[] = [];

  constructor(threads: number) {
    this.threads = threads;
    this.pool = new Pool(threads);
  }

  get wantedJobs(): number {
    const jobMs = this.jobMs ?? LONG_JOB_MS;
    const ahead = jobMs < LONG_JOB_MS ? Math.ceil((this.threads * AHEAD_MS) / Math.max(jobMs, SHORTEST_JOB_MS)) : 0;
    return this.threads + ahead - this.jobsInHand;
  }

  /** Resolves when a job is wanted. Those who wait are served in turn, so that runs share the machine. */
  async room(): Promise<void> {
    if (this.wantedJobs <= 0 || this.waiting.length > 0) await new Promise<void>((wake) => this.waiting.push(wake));
  }

  /** Lets the next one in, if there is room. Call it when `room` was not used up, or may not be soon. */
  offer(): void {
    if (this.wantedJobs > 0) this.waiting.shift()?.();
  }

  /** The task's jobs in the order of its variants, or undefined if they were dropped. */
  async play(caseJobs: CaseJobs): Promise<JobResult[] | undefined> {
    const { variants } = caseJobs;
    const played: (JobResult | undefined)[] = variants.map(() => undefined);
    let left = variants.length;
    this.jobsInHand += left;
    try {
      await this.pool.play(caseJobs, (job, variant) => {
        if (left === 0) return;
        played[variants.findIndex((one, index) => one === variant && !played[index])] = job;
        const ms = job.result.ms ?? 0;
        this.jobMs = this.jobMs === undefined ? ms : this.jobMs + SMOOTHING * (ms - this.jobMs);
        left--;
        this.release(1);
      });
      return left === 0 ? (played as JobResult[]) : undefined;
    } finally {
      this.release(left);
      left = 0;
    }
  }

  /** Ends all jobs in progress and their processes. New tasks may follow. */
  async dropAll(): Promise<void> {
    const old = this.pool;
    this.pool = new Pool(this.threads);
    await old.close();
  }

  private release(jobs: number): void {
    this.jobsInHand -= jobs;
    this.offer();
  }
}
