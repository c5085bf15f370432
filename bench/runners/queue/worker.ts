// `stratbench worker`: lends this machine to every run on a server that it can play.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { hostname } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { InputError, messageOf } from '../../../problems/input-error.ts';
import type { Reporter } from '../../core/reporter.ts';
import { counted } from '../../core/wording.ts';
import { chooseThreads } from '../../session/plan.ts';
import { forgetPassword, parseAddress } from './address.ts';
import { Capacity } from './capacity.ts';
import { type Offer, Repertoire } from './catalog.ts';
import { type Machine, Shift } from './consumer.ts';
import { BEAT_MS, listings, readPosting, reportChannel } from './keys.ts';
import { hostName, type Report } from './messages.ts';
import { OutageWatch } from './outage.ts';
import { answered, connect, PARTING_MS } from './server.ts';

/** A restart of the server fails a command or two. More in a row mean that it refuses this worker. */
const MOST_TRIES = 10;

export interface WorkerOptions extends Offer {
  queue: string;
  /** Default: one a physical core. */
  threads?: string | number;
  /** For the `host` column. Default: this machine's name. */
  name?: string;
  /** Ends the worker. */
  signal: AbortSignal;
  reporter: Reporter;
}

/** The shifts of a worker, kept in step with the runs that the server lists. */
class Attendance {
  private readonly machine: Machine;
  private readonly id = randomUUID();
  private readonly runs = new Map<string, { shift: Shift; sitting: string }>();
  private isOver = false;

  constructor(machine: Machine) {
    this.machine = machine;
  }

  async beat(): Promise<void> {
    const listed = await listings(this.machine.redis);
    for (const [run, { shift, sitting }] of this.runs) {
      const now = listed.find((listing) => listing.run === run);
      // A run that is resumed is looked at again, as the cause of a refusal may have been mended.
      if (now === undefined || (now.sitting !== sitting && shift.refusal !== undefined)) await this.leave(run, shift);
      else this.runs.set(run, { shift, sitting: now.sitting });
    }
    for (const { run, sitting } of listed) if (!this.runs.has(run)) await this.join(run, sitting);
    await this.report(this.machine.capacity.threads);
  }

  async end(): Promise<void> {
    this.isOver = true;
    const shifts = [...this.runs.values()].map(({ shift }) => shift);
    const parting = Promise.all([...shifts.map((shift) => shift.end()), this.report(0)]);
    // Without the server, the locks lapse by themselves.
    if (this.machine.redis.status === 'ready') await answered(parting, PARTING_MS).catch(() => {});
    else parting.catch(() => {});
    this.runs.clear();
    for (const shift of shifts) shift.disconnect();
  }

  private async join(run: string, sitting: string): Promise<void> {
    const posting = await readPosting(this.machine.redis, run);
    if (posting === null || this.isOver) return;
    const shift = new Shift(this.machine, run);
    this.runs.set(run, { shift, sitting });
    shift
      .begin(posting)
      .then(() => this.report(this.machine.capacity.threads))
      // The next beat reports again.
      .catch(() => {});
  }

  private async leave(run: string, shift: Shift): Promise<void> {
    this.runs.delete(run);
    const isOnlyPlayer = shift.isPlaying && ![...this.runs.values()].some((other) => other.shift.isPlaying);
    if (shift.refusal === undefined) this.machine.reporter.message(`Run ${run} is over.`);
    await Promise.all([shift.end(), isOnlyPlayer && this.machine.capacity.dropAll()]);
  }

  private async report(threads: number): Promise<void> {
    const { redis, host } = this.machine;
    if (this.isOver && threads > 0) return;
    await Promise.all(
      [...this.runs.values()].map(({ shift: { isDecided, refusal }, sitting }) => {
        const report: Report = { id: this.id, host, threads, isDecided, refusal };
        return redis.publish(reportChannel(sitting), JSON.stringify(report));
      }),
    );
  }
}

async function attend(machine: Machine, server: string, signal: AbortSignal): Promise<void> {
  const attendance = new Attendance(machine);
  const outage = new OutageWatch(machine.reporter, server);
  const beatUntilStopped = async (): Promise<void> => {
    for (let errors = 0; !signal.aborted; await setTimeout(BEAT_MS)) {
      try {
        await attendance.beat();
        errors = 0;
      } catch (error) {
        if (++errors === MOST_TRIES)
          throw new Error(`the server at ${server} refuses this worker: ${messageOf(error)}`);
      }
      outage.heard();
    }
  };
  try {
    // A beat may be waiting for a server that is gone.
    await Promise.race([beatUntilStopped(), once(signal, 'abort')]);
  } finally {
    outage.stop();
    await Promise.all([attendance.end(), machine.capacity.dropAll()]);
  }
}

/** Plays until `signal` aborts. It takes the password out of this process's environment and title. */
export async function work(options: WorkerOptions): Promise<void> {
  const { name: host = hostname(), signal, reporter } = options;
  const address = parseAddress(options.queue);
  forgetPassword(address);
  if (address.password !== undefined) process.title = `stratbench worker --queue ${address.shown}`;
  if (!hostName.safeParse(host).success) throw new InputError(`--name must be one word, got "${host}"`);
  const threads = await chooseThreads(options.threads);
  const repertoire = await Repertoire.open(options);
  try {
    const redis = await connect(address);
    reporter.message(`${host} lends ${counted(threads, 'thread')} to ${address.shown}. Ctrl-C ends it.`);
    const machine = { redis, host, capacity: new Capacity(threads), repertoire, reporter };
    await attend(machine, address.shown, signal).finally(() => redis.disconnect());
  } finally {
    repertoire.close();
  }
}
