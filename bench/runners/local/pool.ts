import { InputError, messageOf } from '../../../problems/input-error.ts';
import { overMemory } from '../../core/job.ts';
import type { ProblemRecord } from '../../core/manifest.ts';
import { fillsBudget } from '../../core/timing.ts';
import type { Variant } from '../../core/variant.ts';
import type { CaseJobs, PlayCall, Runner } from '../runner.ts';
import {
  CHUNK_MS,
  type Chunk,
  type FatalFailure,
  NO_USAGE,
  OUT_OF_MEMORY,
  type Reply,
  type Timed,
} from './protocol.ts';
import { type Needs, Supervisor, spareSupervisors } from './supervisor.ts';

/** What even the shortest job costs to send and record. */
const MIN_JOB_MS = 0.04;
/** The weight of the latest job in a variant's expected time. */
const SMOOTHING = 0.1;
/** After this many stalls in one job, the machine is taken to be slow, not asleep. */
const MAX_STALLS = 20;
/** A job that was starved of its core is played again this often, unless so many in a row show that the load lasts. */
const MAX_REPLAYS = 2;
const LASTING_LOAD = 6;
/** A tester that has left this many jobs without a score, and scored none, is taken to be misread. */
const MAX_DOUBTED = 20;

interface PendingJob {
  pending: PlayCall & { jobsLeft: number };
  variant: Variant;
  /** Its expected time, up to a whole chunk's. */
  costMs: number;
  deaths: number;
  stalls: number;
  replays: number;
  failure?: FatalFailure;
}

function problemOf({ pending }: PendingJob): ProblemRecord {
  return pending.caseJobs.context.problem;
}

function chunkOf(jobs: PendingJob[]): Chunk {
  const variants = [...new Set(jobs.map(({ variant }) => variant))];
  return {
    context: jobs[0].pending.caseJobs.context,
    variants,
    jobs: jobs.map(({ pending: { caseJobs }, variant, failure }) => ({
      variant: variants.indexOf(variant),
      case: caseJobs.case,
      repeat: caseJobs.repeat,
      failure,
    })),
  };
}

function needsOf({ context: { problem }, variants }: Chunk): Needs {
  const hasOwnRules = problem.config !== undefined && problem.tools === undefined;
  const hasOwnStrategy = variants.some(({ source }) => source.kind !== 'program' && source.bundle !== undefined);
  return { memoryMb: problem.memoryMb, hasUsersCode: hasOwnRules || hasOwnStrategy };
}

/** Plays jobs on this machine, in their order, each slot in a supervisor process of its own. */
export class Pool implements Runner {
  readonly slots: number;
  private readonly queue: PendingJob[] = [];
  private queuedMs = 0;
  private readonly paces = new WeakMap<Variant, { ms: number; successes: number }>();
  private readonly supervisors = new Set<Supervisor>();
  private readonly idleSupervisors: Supervisor[] = [];
  private readonly chunksInPlay = new Set<Promise<void>>();
  private waitingForRoom: (() => void)[] = [];
  private isDispatchDue = false;
  private isClosed = false;
  private starvedInRow = 0;
  /** Results that wait for their tester to score another job, and the code of the problems whose tools have. */
  private readonly doubted: [PendingJob, Timed][] = [];
  private readonly proven = new Set<string>();

  constructor(threads: number) {
    this.slots = threads;
  }

  async room(): Promise<void> {
    if (!this.hasRoom()) await new Promise<void>((resolve) => this.waitingForRoom.push(resolve));
  }

  play(caseJobs: CaseJobs, record: PlayCall['record']): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.isClosed || caseJobs.variants.length === 0) return resolve();
      const pending = { caseJobs, jobsLeft: caseJobs.variants.length, record, resolve, reject };
      for (const variant of caseJobs.variants) {
        const costMs = this.expectedMs(variant);
        this.queue.push({ pending, variant, costMs, deaths: 0, stalls: 0, replays: 0 });
        this.queuedMs += costMs;
      }
      // The caller first fills the queue, so that short jobs leave together.
      if (!this.isDispatchDue) setImmediate(() => this.dispatch());
      this.isDispatchDue = true;
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    for (const { pending } of this.queue.splice(0)) pending.resolve();
    for (const [{ pending }] of this.doubted.splice(0)) pending.resolve();
    this.dispatch();
    await Promise.all([...[...this.supervisors].map((supervisor) => this.retire(supervisor)), ...this.chunksInPlay]);
  }

  private hasRoom(): boolean {
    return this.isClosed || this.queue.length === 0 || this.queuedMs < this.slots * CHUNK_MS;
  }

  /** Chunks grow only as a variant succeeds, so one that always fails is found out after a few jobs. */
  private expectedMs(variant: Variant): number {
    const { ms, successes } = this.paces.get(variant) ?? { ms: 0, successes: 0 };
    return Math.min(CHUNK_MS, Math.max(ms, CHUNK_MS / (1 + successes), MIN_JOB_MS));
  }

  private dispatch(): void {
    this.isDispatchDue = false;
    while (this.queue.length > 0 && this.chunksInPlay.size < this.slots) {
      const jobs = this.takeChunk();
      const playing: Promise<void> = this.send(jobs)
        .catch((error): Reply => ({ kind: 'error', message: messageOf(error), isInputError: false }))
        .then((reply) => {
          this.chunksInPlay.delete(playing);
          this.settle(jobs, reply);
        });
      this.chunksInPlay.add(playing);
    }
    if (this.hasRoom()) for (const wake of this.waitingForRoom.splice(0)) wake();
  }

  private takeChunk(): PendingJob[] {
    const { context } = this.queue[0].pending.caseJobs;
    let [count, costMs] = [1, this.queue[0].costMs];
    for (; count < this.queue.length; costMs += this.queue[count++].costMs) {
      if (costMs + this.queue[count].costMs > CHUNK_MS || this.queue[count].pending.caseJobs.context !== context) break;
    }
    this.queuedMs -= costMs;
    return this.queue.splice(0, count);
  }

  private async send(jobs: PendingJob[]): Promise<Reply> {
    const chunk = chunkOf(jobs);
    const needs = needsOf(chunk);
    let supervisor = this.idleSupervisors.pop() ?? spareSupervisors.pop();
    if (!supervisor?.canServe(needs)) {
      if (supervisor) this.retire(supervisor);
      supervisor = new Supervisor(needs);
    }
    this.supervisors.add(supervisor);
    const reply = await supervisor.play(chunk, jobs[0].stalls >= MAX_STALLS);
    if (reply.kind === 'played' && !reply.spent) this.idleSupervisors.push(supervisor);
    else await this.retire(supervisor);
    return reply;
  }

  private async retire(supervisor: Supervisor): Promise<void> {
    await supervisor.end();
    this.supervisors.delete(supervisor);
  }

  /** Puts back the jobs that have no result, starts the next chunk, and only then records. */
  private settle(jobs: PendingJob[], reply: Reply): void {
    const played: Timed[] = reply.kind === 'played' ? JSON.parse(reply.json) : [];
    const error = this.isClosed ? undefined : this.blame(jobs, reply);
    const unplayed = new Set(jobs.filter((job, at) => at >= played.length || this.wantsReplay(job, played[at])));
    if (error === undefined && !this.isClosed) {
      this.queue.unshift(...unplayed);
      for (const { costMs } of unplayed) this.queuedMs += costMs;
    }
    this.dispatch();
    if (this.isClosed) for (const { pending } of jobs) pending.resolve();
    else if (error) for (const { pending } of jobs) pending.reject(error);
    else for (const [index, job] of jobs.entries()) if (!unplayed.has(job)) this.admit(job, played[index]);
    if (this.doubted.length > 0) this.settleDoubts();
  }

  private admit(job: PendingJob, timed: Timed): void {
    if (timed.result.status === 'ok') this.proven.add(problemOf(job).code);
    if (timed.doubt === undefined) this.record(job, timed);
    else this.doubted.push([job, timed]);
  }

  private settleDoubts(): void {
    const isHopeless = this.chunksInPlay.size === 0 || this.doubted.length >= MAX_DOUBTED;
    for (const [job, timed] of this.doubted.splice(0)) {
      const { code, name } = problemOf(job);
      if (this.proven.has(code)) this.record(job, timed);
      else if (!isHopeless) this.doubted.push([job, timed]);
      else job.pending.reject(new InputError(`${name} fails on case ${timed.result.case}: ${timed.doubt}`));
    }
  }

  private wantsReplay(job: PendingJob, { result }: Timed): boolean {
    if (!result.isStarved) {
      if (fillsBudget(result.ms ?? 0, job.variant)) this.starvedInRow = 0;
      return false;
    }
    if (++this.starvedInRow > LASTING_LOAD || job.replays++ >= MAX_REPLAYS) return false;
    job.failure = undefined;
    return true;
  }

  /** Notes on the jobs what went wrong with their chunk. Returns an error if playing on is pointless. */
  private blame(jobs: PendingJob[], reply: Reply): Error | undefined {
    const [first] = jobs;
    if (reply.kind === 'error') return new (reply.isInputError ? InputError : Error)(reply.message);
    if (reply.kind === 'stalled') first.stalls++;
    if (reply.kind === 'failed') jobs[reply.index].failure = reply.failure;
    if (reply.kind !== 'died') return undefined;

    // Nobody can say which of several jobs it was, so each is played alone.
    for (const job of jobs) job.costMs = CHUNK_MS;
    if (jobs.length > 1) return undefined;
    const { how, output: log, ms } = reply;
    const usage = { ...NO_USAGE, ms };
    if (first.failure && ++first.deaths > 3) return new Error(`workers keep ending with ${how}\n${log}`.trimEnd());
    const { memoryMb } = problemOf(first);
    if (OUT_OF_MEMORY.test(log)) first.failure ??= { ...overMemory(memoryMb), usage, log };
    // A supervisor that dies once may have been killed from outside, which is not the job's fault.
    else if (first.deaths++ > 0)
      first.failure ??= { status: 'crash', reason: `its process ended with ${how}`, usage, log };
    return undefined;
  }

  private record({ pending, variant }: PendingJob, { result, transcript, tookMs }: Timed): void {
    const pace = this.paces.get(variant) ?? { ms: 0, successes: 0 };
    pace.ms += SMOOTHING * (Math.min(tookMs, 10 * CHUNK_MS) - pace.ms);
    if (result.status === 'ok') pace.successes++;
    this.paces.set(variant, pace);
    try {
      pending.record({ result, transcript }, variant);
    } catch (error) {
      pending.reject(error);
    }
    if (--pending.jobsLeft === 0) pending.resolve();
  }
}
