// One sitting of a batch or a study: from opening the runner until the work is done, fails, or is interrupted.

import { InputError, messageOf } from '../../problems/input-error.ts';
import type { Case } from '../core/case.ts';
import type { JobResult } from '../core/job.ts';
import { type Reporter, SILENT } from '../core/reporter.ts';
import type { Variant } from '../core/variant.ts';
import { counted } from '../core/wording.ts';
import { commandLine } from '../process/shell.ts';
import { InPlaceGuard } from '../project/frozen/in-place.ts';
import { requirePlayable } from '../project/stored.ts';
import { Pool } from '../runners/local/pool.ts';
import { chosenQueue, NO_QUEUE, parseAddress } from '../runners/queue/address.ts';
import { type CaseJobs, chooseThreads, type PlayCall, type Runner } from '../runners/runner.ts';
import type { RunFolder } from '../store/run-folder.ts';

const BUSY_MACHINE = 'The machine is busy: jobs wait for a core, and score less than they would alone.';

/** Where a run's jobs are played. */
async function openRunner(run: RunFolder, options: SessionOptions): Promise<Runner> {
  const queue = chosenQueue(options.queue, run.manifest);
  if (queue === undefined) {
    const { strategies, storedOnly } = run.manifest;
    const playing = strategies.filter((_, index) => !storedOnly?.includes(index));
    for (const variant of new Map(playing.map((one) => [one.code, one])).values())
      await requirePlayable(run.context, variant);
    return new Pool(await chooseThreads(options.threads, run.manifest.threads));
  }
  const { QueueRunner } = await import('../runners/queue/queue-runner.ts');
  try {
    return await QueueRunner.open(run, parseAddress(queue), options.reporter ?? SILENT);
  } catch (error) {
    const command = commandLine(['stratbench', 'resume', run.path, '--queue', NO_QUEUE]);
    throw Object.assign(error as Error, { message: `${messageOf(error)}\nTo go on without a server: ${command}` });
  }
}

export interface SessionOptions {
  /** Default: one a physical core, or on `resume` as many as before. */
  threads?: string | number;
  /** The URL of a Redis or Valkey server, through which other machines play the jobs. */
  queue?: string;
  /** Interrupts the run, which `resume` can then finish. */
  signal?: AbortSignal;
  /** Default: silence. */
  reporter?: Reporter;
}

export class Session {
  readonly run: RunFolder;
  readonly reporter: Reporter;
  private readonly runner: Runner;
  private readonly guard: InPlaceGuard;
  private readonly plays = new Set<Promise<void>>();
  private closing?: Promise<void>;
  private error?: Error;
  private starved = 0;
  private casesInRunner = 0;

  private constructor(run: RunFolder, runner: Runner, reporter: Reporter) {
    this.run = run;
    this.runner = runner;
    this.reporter = reporter;
    this.guard = new InPlaceGuard(run.context);
  }

  /**
   * Lets `work` play jobs. When this ends, all that was played is written and no process is left. If the session
   * ended early, it throws the cause with the way to go on.
   */
  static async hold(run: RunFolder, options: SessionOptions, work: (session: Session) => Promise<void>): Promise<void> {
    const { signal, reporter = SILENT } = options;
    const session = new Session(run, await openRunner(run, options), reporter);
    const fail = (error: unknown): void => session.fail(error);
    const interrupt = (): void => fail(new Error('interrupted'));
    run.onError = fail;
    signal?.addEventListener('abort', interrupt);
    try {
      if (signal?.aborted) interrupt();
      await work(session);
      await session.drain();
    } catch (error) {
      fail(error);
    }
    await session.stop();
    signal?.removeEventListener('abort', interrupt);
    reporter.finish();
    if (session.starved > 0) {
      const jobs = counted(session.starved, 'job');
      reporter.message(`Other load starved ${jobs} of a core at every try: marked in results.csv, and never reused.`);
    }
    try {
      run.flush();
    } catch (error) {
      session.error ??= error as Error;
    }
    if (session.error === undefined) return;
    if (session.error instanceof InputError) throw session.error;
    const advice = `What was recorded is kept. Go on with: ${commandLine(['stratbench', 'resume', run.path])}`;
    throw new Error(`${session.error.message}\n${advice}`, { cause: session.error });
  }

  /** How many jobs can be played at once. */
  get slots(): number {
    return this.runner.slots;
  }

  /** Set once nothing more will be played: after `stop`, an error or an interruption. */
  get isOver(): boolean {
    return this.closing !== undefined;
  }

  /** Whether it is over because of an error or an interruption. */
  get hasFailed(): boolean {
    return this.error !== undefined;
  }

  /** Resolves when another case is needed to keep every slot busy, or the session is over. */
  room(): Promise<void> {
    return this.runner.room();
  }

  /**
   * Plays a case with each variant, records each job, and then passes it to `onJob`. It never rejects: an error ends
   * the session. Once the session is over it resolves with jobs unplayed.
   */
  play(
    source: Case,
    repeat: number,
    variants: readonly Variant[],
    onJob: (job: JobResult, variant: Variant) => void,
  ): Promise<void> {
    if (this.isOver) return Promise.resolve();
    const record = (job: JobResult, variant: Variant): void => {
      if (this.isOver) return;
      this.run.record(job);
      if (job.result.isStarved && this.starved++ === 0) this.reporter.message(BUSY_MACHINE);
      onJob(job, variant);
    };
    const done = (): void => void this.plays.delete(playing);
    const playing = this.playChecked({ context: this.run.context, case: source, repeat, variants }, record).then(
      done,
      (error) => {
        done();
        this.fail(error);
      },
    );
    this.plays.add(playing);
    return playing;
  }

  /** Throws if a file that the variant reads is not as it was when the run began. */
  requireUnchanged(variant: Variant): void {
    if (this.guard.add(variant)) this.guard.check();
  }

  /** Resolves when all that was passed to `play` has ended. */
  async drain(): Promise<void> {
    while (this.plays.size > 0) await Promise.all(this.plays);
  }

  /** Ends the session without an error. Jobs in progress are dropped. */
  stop(): Promise<void> {
    this.closing ??= this.runner.close();
    this.guard.hurry();
    return this.closing;
  }

  /** Holds each result back until what is used in place has been found unchanged. */
  private async playChecked(caseJobs: CaseJobs, record: PlayCall['record']): Promise<void> {
    for (const variant of caseJobs.variants) this.guard.add(variant);
    if (this.guard.isEmpty) return this.runner.play(caseJobs, record);
    const held: Promise<void>[] = [];
    this.casesInRunner++;
    await this.runner.play(caseJobs, (job, variant) => {
      held.push(
        this.guard
          .confirm()
          .then(() => record(job, variant))
          .catch((error) => this.fail(error)),
      );
    });
    if (--this.casesInRunner === 0) this.guard.hurry();
    await Promise.all(held);
  }

  private fail(error: unknown): void {
    this.error ??= error instanceof Error ? error : new Error(messageOf(error));
    this.stop();
  }
}
