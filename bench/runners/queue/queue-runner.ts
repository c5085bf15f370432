import { messageOf } from '../../../problems/input-error.ts';
import type { Reporter } from '../../core/reporter.ts';
import type { RunFolder } from '../../store/run-folder.ts';
import type { CaseJobs, PlayCall, Runner } from '../runner.ts';
import type { Address } from './address.ts';
import { BEAT_MS } from './keys.ts';
import { checked, jobResultOf, type TaskResult, taskResult } from './messages.ts';
import { type PendingTask, PendingTasks } from './pending-tasks.ts';
import { RunQueue } from './run-queue.ts';
import { answered, connect, OutageWatch, PARTING_MS } from './server.ts';
import { WorkerList } from './worker-list.ts';

/** How often results are asked for while none come. */
const POLL_MS = 50;
/** After the server has been silent for this long, the run is left to `resume`. */
const PATIENCE_MS = 30_000;
/** A refused command or an unreadable result ends the run when it has happened this many times running. */
const MAX_TRIES = 3;
/** A batch queues this many tasks more than the workers need. A study does not: it chooses better the later it does. */
const SPARE_TASKS = 32;
/** However large tasks are, each worker needs one in play and one to follow. */
const TASKS_A_WORKER = 2;

/** Has the workers of a queue play a run's tasks. One loop does all the talking, so its steps never cross. */
export class QueueRunner implements Runner {
  private readonly run: RunFolder;
  private readonly server: string;
  private readonly reporter: Reporter;
  private readonly queue: RunQueue;
  private readonly workerList: WorkerList;
  private readonly outage: OutageWatch;
  private readonly tasks = new PendingTasks();
  private readonly waitingForRoom: (() => void)[] = [];
  private unsent: PendingTask[] = [];
  private nextBeat = 0;
  private jobsThisBeat = 0;
  private jobsLastBeat = 0;
  private loop?: Promise<void>;
  private wake?: () => void;
  private failure?: Error;
  private isClosed = false;

  private constructor(run: RunFolder, queue: RunQueue, server: string, reporter: Reporter) {
    this.run = run;
    this.queue = queue;
    this.server = server;
    this.reporter = reporter;
    this.workerList = new WorkerList(reporter, server);
    this.outage = new OutageWatch(reporter, server, (ms) => {
      if (ms >= PATIENCE_MS) this.fail(new Error(`the server at ${server} has not answered for ${ms / 1000} s`));
    });
  }

  static async open(run: RunFolder, address: Address, reporter: Reporter): Promise<QueueRunner> {
    const queue = new RunQueue(await connect(address), run);
    const runner = new QueueRunner(run, queue, address.shown, reporter);
    try {
      const opening = queue.open((report) => runner.isOver || runner.workerList.hear(report));
      for (const task of await answered(opening, PATIENCE_MS)) runner.tasks.inherit(task);
    } catch (error) {
      runner.outage.stop();
      queue.disconnect();
      throw runner.serverError(error);
    }
    runner.loop = runner.exchangeUntilOver();
    return runner;
  }

  /** It changes as workers come and go. */
  get slots(): number {
    return Math.max(1, this.workerList.threads);
  }

  async room(): Promise<void> {
    // After a failure, the next `play` passes it on.
    if (!this.isOver && !this.hasRoom()) await new Promise<void>((resolve) => this.waitingForRoom.push(resolve));
  }

  play(caseJobs: CaseJobs, record: PlayCall['record']): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.isClosed || caseJobs.variants.length === 0) return resolve();
      if (this.failure) return reject(this.failure);
      this.unsent.push(this.tasks.add({ caseJobs, record, resolve, reject }));
      this.wake?.();
    });
  }

  /** Whether the run is finished or interrupted, its keys go. Only results that could not be written stay. */
  async close(): Promise<void> {
    this.isClosed = true;
    for (const pending of this.tasks.clear()) pending.resolve();
    this.wakeAll();
    this.outage.stop();
    try {
      await answered(this.loop as Promise<void>, PARTING_MS);
      if (this.flush()) await answered(this.queue.withdraw(), PATIENCE_MS);
    } catch (error) {
      if (!this.failure) this.reporter.message(`The run's keys stay on ${this.server}: ${messageOf(error)}`);
    }
    this.queue.disconnect();
  }

  private get isOver(): boolean {
    return this.isClosed || this.failure !== undefined;
  }

  /** Each thread needs a job in play and one waiting. Short jobs need as many more as end while one travels. */
  private hasRoom(): boolean {
    const isStudy = this.run.manifest.kind === 'study';
    // A study sizes its first round by the slots.
    if (isStudy && !this.workerList.isCalled) return false;
    const spare = isStudy ? 0 : SPARE_TASKS;
    const { byId, jobs } = this.tasks;
    return byId.size < TASKS_A_WORKER * this.workerList.workers + spare || jobs < 2 * this.slots + this.jobsLastBeat;
  }

  private wakeAll(): void {
    this.wake?.();
    for (const wake of this.waitingForRoom.splice(0)) wake();
  }

  private fail(error: Error): void {
    this.failure ??= error;
    for (const pending of this.tasks.clear()) pending.reject(this.failure);
    this.wakeAll();
  }

  private serverError(error: unknown): Error {
    return new Error(`the server at ${this.server} refuses the run: ${messageOf(error)}`);
  }

  /** Returns whether all that was recorded is on disk. */
  private flush(): boolean {
    try {
      this.run.flush();
      return true;
    } catch (error) {
      this.fail(error as Error);
      return false;
    }
  }

  private async exchangeUntilOver(): Promise<void> {
    for (let errors = 0; !this.isOver; ) {
      try {
        await this.exchange();
        errors = 0;
      } catch (error) {
        // A restart of the server fails the commands that were under way.
        this.queue.isDoubtful = true;
        this.nextBeat = 0;
        if (++errors === MAX_TRIES) this.fail(this.serverError(error));
      }
      this.outage.heard();
      if (this.hasRoom()) this.wakeAll();
      await this.rest();
    }
  }

  /** Until there is something to send, or it is time to ask again. The planner first adds all that there is room for. */
  private async rest(): Promise<void> {
    if (this.unsent.length === 0 && !this.isOver) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, POLL_MS);
        this.wake = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    }
    await new Promise(setImmediate);
  }

  private async exchange(): Promise<void> {
    if (performance.now() >= this.nextBeat) await this.beat();
    await this.queue.send(this.unsent.splice(0));
    const fetched = await this.queue.fetch((id) => this.tasks.byId.has(id));
    if (fetched.length === 0) return;
    for (const { id, returned } of fetched) {
      const pendingTask = this.tasks.byId.get(id);
      if (pendingTask) this.settle(pendingTask, returned);
    }
    if (this.flush()) await this.queue.remove(fetched.map(({ id }) => id));
  }

  private async beat(): Promise<void> {
    if (await this.queue.announce()) this.unsent = [...this.tasks.byId.values()];
    this.nextBeat = performance.now() + BEAT_MS;
    [this.jobsLastBeat, this.jobsThisBeat] = [this.jobsThisBeat, 0];
    const refusal = this.workerList.beat();
    if (refusal) this.fail(refusal);
  }

  /** The task's outcome, if it is sound. If not, the task is sent again. */
  private read(pendingTask: PendingTask, returned: unknown): TaskResult | undefined {
    const what = `the result of case ${pendingTask.task.case.name}`;
    try {
      const read = checked(taskResult, what, returned);
      if (read.rows.length === pendingTask.task.entries.length) return read;
      throw new Error(`${what} must have a row for each strategy, got ${read.rows.length} from ${read.host}`);
    } catch (error) {
      if (++pendingTask.badResults === MAX_TRIES) this.fail(error as Error);
      else this.reporter.message(`Playing it again, as ${messageOf(error)}`);
      this.unsent.push(pendingTask);
      return undefined;
    }
  }

  private settle(pendingTask: PendingTask, returned: unknown): void {
    const read = this.read(pendingTask, returned);
    if (read === undefined) return;
    this.tasks.remove(pendingTask);
    this.jobsThisBeat += pendingTask.task.entries.length;
    for (const { pending, indices } of pendingTask.claims) {
      const { caseJobs, record, resolve, reject } = pending;
      try {
        for (const [index, variant] of caseJobs.variants.entries()) {
          record(jobResultOf(caseJobs, variant, read.host, read.rows[indices[index]]), variant);
        }
        resolve();
      } catch (error) {
        reject(error);
      }
    }
  }
}
