// `stratbench worker`: lends this machine to every run on a server that it can play.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { hostname } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { InputError, messageOf } from '../../../problems/input-error.ts';
import type { Reporter } from '../../core/reporter.ts';
import { counted } from '../../core/wording.ts';
import { chooseThreads } from '../runner.ts';
import { forgetPassword, parseAddress } from './address.ts';
import { Capacity } from './capacity.ts';
import { Catalog, type Offer } from './catalog.ts';
import { Consumer, type Machine } from './consumer.ts';
import { BEAT_MS, listings, readRunSpec, reportChannel } from './keys.ts';
import { hostName, type Report } from './messages.ts';
import { answered, connect, OutageWatch, PARTING_MS } from './server.ts';

/** A restart of the server fails a command or two. More in a row mean that it refuses this worker. */
const MAX_TRIES = 10;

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

/** The consumers of a worker, kept in step with the runs that the server lists. */
class Subscriptions {
  private readonly machine: Machine;
  private readonly id = randomUUID();
  private readonly runs = new Map<string, { consumer: Consumer; coordinator: string }>();
  private isOver = false;

  constructor(machine: Machine) {
    this.machine = machine;
  }

  async beat(): Promise<void> {
    const listed = await listings(this.machine.redis);
    for (const [run, { consumer, coordinator }] of this.runs) {
      const now = listed.find((listing) => listing.run === run);
      // A run that is resumed is looked at again, as the cause of a refusal may have been mended.
      if (now === undefined || (now.coordinator !== coordinator && consumer.refusal !== undefined))
        await this.leave(run, consumer);
      else this.runs.set(run, { consumer, coordinator: now.coordinator });
    }
    for (const { run, coordinator } of listed) if (!this.runs.has(run)) await this.join(run, coordinator);
    await this.report(this.machine.capacity.threads);
  }

  async end(): Promise<void> {
    this.isOver = true;
    const consumers = [...this.runs.values()].map(({ consumer }) => consumer);
    const parting = Promise.all([...consumers.map((consumer) => consumer.end()), this.report(0)]);
    // Without the server, the locks lapse by themselves.
    if (this.machine.redis.status === 'ready') await answered(parting, PARTING_MS).catch(() => {});
    else parting.catch(() => {});
    this.runs.clear();
    for (const consumer of consumers) consumer.disconnect();
  }

  private async join(run: string, coordinator: string): Promise<void> {
    const runSpec = await readRunSpec(this.machine.redis, run);
    if (runSpec === null || this.isOver) return;
    const consumer = new Consumer(this.machine, run);
    this.runs.set(run, { consumer, coordinator });
    consumer
      .begin(runSpec)
      .then(() => this.report(this.machine.capacity.threads))
      // The next beat reports again.
      .catch(() => {});
  }

  private async leave(run: string, consumer: Consumer): Promise<void> {
    this.runs.delete(run);
    const isOnlyConsumer = consumer.isPlaying && ![...this.runs.values()].some((other) => other.consumer.isPlaying);
    if (consumer.refusal === undefined) this.machine.reporter.message(`Run ${run} is over.`);
    await Promise.all([consumer.end(), isOnlyConsumer && this.machine.capacity.dropAll()]);
  }

  private async report(threads: number): Promise<void> {
    const { redis, host } = this.machine;
    if (this.isOver && threads > 0) return;
    await Promise.all(
      [...this.runs.values()].map(({ consumer: { isDecided, refusal }, coordinator }) => {
        const report: Report = { id: this.id, host, threads, isDecided, refusal };
        return redis.publish(reportChannel(coordinator), JSON.stringify(report));
      }),
    );
  }
}

async function subscribe(machine: Machine, server: string, signal: AbortSignal): Promise<void> {
  const subscriptions = new Subscriptions(machine);
  const outage = new OutageWatch(machine.reporter, server);
  const beatUntilStopped = async (): Promise<void> => {
    for (let errors = 0; !signal.aborted; await setTimeout(BEAT_MS)) {
      try {
        await subscriptions.beat();
        errors = 0;
      } catch (error) {
        if (++errors === MAX_TRIES) throw new Error(`the server at ${server} refuses this worker: ${messageOf(error)}`);
      }
      outage.heard();
    }
  };
  try {
    // A beat may be waiting for a server that is gone.
    await Promise.race([beatUntilStopped(), once(signal, 'abort')]);
  } finally {
    outage.stop();
    await Promise.all([subscriptions.end(), machine.capacity.dropAll()]);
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
  const catalog = await Catalog.open(options);
  try {
    const redis = await connect(address);
    reporter.message(`${host} lends ${counted(threads, 'thread')} to ${address.shown}. Ctrl-C ends it.`);
    const machine = { redis, host, capacity: new Capacity(threads), catalog, reporter };
    await subscribe(machine, address.shown, signal).finally(() => redis.disconnect());
  } finally {
    catalog.close();
  }
}
