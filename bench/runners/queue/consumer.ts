import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { type Job, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { messageOf } from '../../../problems/input-error.ts';
import type { JobResult } from '../../core/job.ts';
import type { Reporter } from '../../core/reporter.ts';
import { NOT_STARTED } from '../../project/tools/external-tools.ts';
import type { Capacity } from './capacity.ts';
import type { Catalog, RunCatalog } from './catalog.ts';
import { BEAT_MS, LOCK_MS, PREFIX } from './keys.ts';
import { checked, rowOf, runSpec, type TaskResult, task } from './messages.ts';

const RENEW_MS = LOCK_MS / 4;
const MAX_FETCHED = 64;
/** A restart of the server fails a request or two. More in a row mean that the queue can't be read. */
const MAX_TRIES = 5;

/** What all consumers of a worker share. */
export interface Machine {
  redis: Redis;
  host: string;
  capacity: Capacity;
  catalog: Catalog;
  reporter: Reporter;
}

/** A machine that lacks a program's interpreter fails its jobs faster than the others play, and would get them all. */
function requireStarted(played: JobResult[]): void {
  for (const { result, transcript } of played) {
    if (NOT_STARTED.includes(transcript.exitCode ?? 0))
      throw new Error(`${result.strategy} does not start there: ${transcript.reason}`);
  }
}

/** A worker's part in one run: it takes tasks while there is room, plays them, and returns their results. */
export class Consumer {
  /** Unset until the run's spec has been checked. */
  isDecided = false;
  /** Why this worker does not play the run. */
  refusal?: string;
  private readonly machine: Machine;
  private readonly run: string;
  private readonly held = new Set<Job>();
  private source?: Worker;
  private renewal?: NodeJS.Timeout;
  private jobsPerTask = 1;
  private isOver = false;

  constructor(machine: Machine, run: string) {
    this.machine = machine;
    this.run = run;
  }

  get isPlaying(): boolean {
    return this.held.size > 0;
  }

  /** Never rejects: what goes wrong becomes the refusal. */
  async begin(runSpecText: string): Promise<void> {
    const { redis, catalog, reporter } = this.machine;
    try {
      const read = checked(runSpec, 'the run', JSON.parse(runSpecText));
      const runCatalog = await catalog.runCatalog(read);
      if (this.isOver) return;
      reporter.message(`Playing run ${this.run} of ${read.problem}.`);
      this.source = new Worker(this.run, null, { connection: redis, prefix: PREFIX, lockDuration: LOCK_MS });
      this.source.on('error', () => {});
      this.renewal = setInterval(() => this.renewLocks(), RENEW_MS);
      this.takeUntilOver(runCatalog);
    } catch (error) {
      this.refuse(error);
    }
    this.isDecided = true;
  }

  /** Takes no more tasks, and gives back those in hand so that nobody waits for their locks to lapse. */
  async end(): Promise<void> {
    this.isOver = true;
    clearInterval(this.renewal);
    const returns = [...this.held].map((job) => job.moveToWait(job.token));
    this.held.clear();
    await Promise.allSettled(returns);
    this.disconnect();
  }

  /** Waits for nothing, as the server may be gone. */
  disconnect(): void {
    this.source?.close(true).catch(() => {});
  }

  private refuse(error: unknown): void {
    if (this.isOver) return;
    this.refusal = messageOf(error);
    this.machine.reporter.message(`Refusing run ${this.run}: ${this.refusal}`);
    this.end();
  }

  private renewLocks(): void {
    if (this.machine.redis.status !== 'ready') return;
    // A lock that has lapsed shows when the result is returned.
    for (const job of this.held) job.extendLock(job.token as string, LOCK_MS).catch(() => {});
  }

  private async takeUntilOver(runCatalog: RunCatalog): Promise<void> {
    const { capacity } = this.machine;
    for (let errors = 0; !this.isOver; ) {
      await capacity.room();
      try {
        const tookOne = await this.take(runCatalog, false);
        if (tookOne) {
          const more = Math.min(MAX_FETCHED, Math.ceil(capacity.wantedJobs / this.jobsPerTask));
          await Promise.all(Array.from({ length: more }, () => this.take(runCatalog, false)));
        }
        capacity.offer();
        // Other runs have the room while this one has nothing to play.
        if (!tookOne) await this.take(runCatalog, true);
        errors = 0;
      } catch (error) {
        capacity.offer();
        if (++errors === MAX_TRIES) this.refuse(error);
        await setTimeout(BEAT_MS);
      }
    }
  }

  /** Starts playing the next task, and returns whether there was one. With `block` it waits some seconds for one. */
  private async take(runCatalog: RunCatalog, block: boolean): Promise<boolean> {
    const job = this.isOver ? undefined : await this.source?.getNextJob(randomUUID(), { block });
    if (!job) return false;
    this.held.add(job);
    if (this.isOver) await this.end();
    else this.play(runCatalog, job).catch((error) => this.refuse(error));
    return true;
  }

  /** What it throws may be this machine's own fault, so the task goes to another. */
  private async play(runCatalog: RunCatalog, job: Job): Promise<void> {
    const { host, capacity, catalog, reporter } = this.machine;
    const caseJobs = runCatalog.caseJobsOf(checked(task, 'a task', job.data));
    this.jobsPerTask = caseJobs.variants.length;
    const played = await capacity.play(caseJobs);
    if (played === undefined) return;
    catalog.requireUnchanged();
    if (!runCatalog.guard.isEmpty) await runCatalog.guard.confirm();
    if (!this.held.has(job)) return;
    requireStarted(played);
    const taskResult: TaskResult = { host, rows: played.map(rowOf) };
    await job.moveToCompleted(taskResult, job.token as string, false).catch((error) => {
      if (!this.isOver) reporter.message(`The server did not take case ${caseJobs.case.name}: ${messageOf(error)}`);
    });
    this.held.delete(job);
  }
}
