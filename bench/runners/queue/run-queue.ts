// A run's part of the server, as its coordinator uses it.
import { randomUUID } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { type Queue, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { shortHash } from '../../core/hash.ts';
import type { RunFolder } from '../../store/run-folder.ts';
import { LOCK_MS, list, PREFIX, post, queueOf, reportChannel, withdraw, withdrawAbandoned } from './keys.ts';
import { PROTOCOL, portableRulesOf, type Report, type RunSpec, report, specOf, type Task, task } from './messages.ts';

/** Lapsed locks are looked for this often. It takes two looks to free a task. */
const STALL_CHECK_MS = LOCK_MS / 4;
/** Results are fetched this many at a time, which bounds the memory that they take. */
const MAX_FETCHED = 256;

function runSpecOf({ manifest: { problem, strategies, storedOnly }, context }: RunFolder): RunSpec {
  const entries = strategies.filter((_, index) => !storedOnly?.includes(index)).map(specOf);
  const { choice, rngSeed } = context;
  return {
    protocol: PROTOCOL,
    problem: problem.name,
    code: portableRulesOf(problem),
    memoryMb: problem.memoryMb,
    choice,
    rngSeed,
    entries,
  };
}

function readReport(text: string): Report | undefined {
  try {
    return report.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export class RunQueue {
  private readonly redis: Redis;
  private readonly listener: Redis;
  private readonly queue: Queue;
  /** Takes no jobs. The coordinator alone frees lapsed locks, as that writes keys which must not outlast the run. */
  private readonly stallChecker: Worker;
  private readonly runSpec: RunSpec;
  private readonly coordinator = randomUUID();
  /** Whether the server may lack something that it was sent. */
  isDoubtful = true;

  constructor(redis: Redis, run: RunFolder) {
    // The path is part of the name, so that a copy of the folder is a run of its own.
    const name = shortHash(JSON.stringify([run.manifest.startedAt, run.manifest.host, realpathSync(run.path)]));
    this.redis = redis.on('ready', () => {
      this.isDoubtful = true;
    });
    this.listener = redis.duplicate().on('error', () => {});
    this.queue = queueOf(redis, name);
    this.stallChecker = new Worker(name, null, { connection: redis, prefix: PREFIX, stalledInterval: STALL_CHECK_MS });
    this.stallChecker.on('error', () => {});
    this.runSpec = runSpecOf(run);
  }

  /** Returns the tasks that an earlier coordinator left on the server, played or not. */
  async open(onReport: (report: Report) => void): Promise<Task[]> {
    this.listener.on('message', (_channel, text) => {
      const heard = readReport(text);
      if (heard) onReport(heard);
    });
    await this.listener.subscribe(reportChannel(this.coordinator));
    await withdrawAbandoned(this.redis, this.queue.name);
    // A removal that was cut short leaves the queue paused.
    if (await this.queue.isPaused()) await this.queue.resume();
    await this.stallChecker.startStalledCheckTimer();
    const jobs = await this.queue.getJobs(['waiting', 'active', 'completed']);
    return jobs.flatMap((job) => task.safeParse(job?.data).data ?? []);
  }

  /** Keeps the run listed. Returns whether all its tasks must be sent again, as after a restart of the server. */
  async announce(): Promise<boolean> {
    // Only a connection that asks something notices that its other end is gone.
    if (this.listener.status === 'ready') this.listener.ping().catch(() => {});
    const wasUnknown = await list(this.redis, this.queue.name, this.coordinator);
    if (!(wasUnknown || this.isDoubtful)) return false;
    this.isDoubtful = false;
    await post(this.redis, this.queue.name, this.runSpec);
    return true;
  }

  /** A task that the server has already, played or not, stays as it is. */
  async send(tasks: { id: string; task: Task }[]): Promise<void> {
    if (tasks.length === 0) return;
    await this.queue.addBulk(tasks.map(({ id, task: data }) => ({ name: 'task', data, opts: { jobId: id } })));
  }

  /** What workers returned for the wanted tasks, unchecked. It stays on the server until `remove`. */
  async fetch(isWanted: (id: string) => boolean): Promise<{ id: string; returned: unknown }[]> {
    const ids = (await this.queue.getRanges(['completed'], 0, -1, true)).filter(isWanted).slice(0, MAX_FETCHED);
    return Promise.all(ids.map(async (id) => ({ id, returned: (await this.queue.getJob(id))?.returnvalue })));
  }

  async remove(ids: string[]): Promise<void> {
    await Promise.all(ids.map((id) => this.queue.remove(id)));
  }

  async withdraw(): Promise<void> {
    await this.stallChecker.close(true);
    await withdraw(this.redis, this.queue);
  }

  /** Waits for nothing, as the server may be gone. */
  disconnect(): void {
    for (const closing of [this.stallChecker.close(true), this.queue.close()]) closing.catch(() => {});
    this.listener.disconnect();
    this.redis.disconnect();
  }
}
