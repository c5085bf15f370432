import { InputError } from '../../../problems/input-error.ts';
import type { Player } from '../../core/variant.ts';
import type { Played } from '../../store/answers.ts';
import type { Runner, Unit } from '../runner.ts';
import { type Failure, ORDER_MS, type Order, OUT_OF_MEMORY, overMemory, type Reply, type Timed } from './protocol.ts';
import { Host } from './supervisor.ts';

/** What even the shortest job costs to send and record. */
const LEAST_JOB_MS = 0.04;
/** The weight of the latest job in a player's expected time. */
const SMOOTHING = 0.1;
/** After this many stalls in one job, the machine is taken to be slow, not asleep. */
const MOST_STALLS = 20;

interface Ticket {
  unit: Unit;
  jobsLeft: number;
  record(job: Played, player: Player): void;
  resolve(): void;
  reject(error: unknown): void;
}

interface Waiting {
  ticket: Ticket;
  player: Player;
  /** Its expected time, up to a whole order's. */
  costMs: number;
  deaths: number;
  stalls: number;
  failure?: Failure;
}

function orderOf(jobs: Waiting[]): Order {
  const players = [...new Set(jobs.map(({ player }) => player))];
  return {
    stage: jobs[0].ticket.unit.stage,
    players,
    jobs: jobs.map(({ ticket: { unit }, player, failure }) => ({
      player: players.indexOf(player),
      case: unit.case,
      repeat: unit.repeat,
      failure,
    })),
  };
}

/** Plays jobs on this machine, in their order, each slot in a supervised host process. */
export class Pool implements Runner {
  readonly slots: number;
  private readonly queue: Waiting[] = [];
  private queuedMs = 0;
  private readonly paces = new WeakMap<Player, { ms: number; successes: number }>();
  private readonly hosts = new Set<Host>();
  private readonly idleHosts: Host[] = [];
  private readonly ordersInPlay = new Set<Promise<void>>();
  private waitingForRoom: (() => void)[] = [];
  private isDispatchDue = false;
  private isClosed = false;

  constructor(threads: number) {
    this.slots = threads;
  }

  async room(): Promise<void> {
    if (!this.hasRoom()) await new Promise<void>((resolve) => this.waitingForRoom.push(resolve));
  }

  play(unit: Unit, record: Ticket['record']): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.isClosed || unit.players.length === 0) return resolve();
      const ticket = { unit, jobsLeft: unit.players.length, record, resolve, reject };
      for (const player of unit.players) {
        const costMs = this.expectedMs(player);
        this.queue.push({ ticket, player, costMs, deaths: 0, stalls: 0 });
        this.queuedMs += costMs;
      }
      // The caller first fills the queue, so that short jobs leave together.
      if (!this.isDispatchDue) setImmediate(() => this.dispatch());
      this.isDispatchDue = true;
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    for (const { ticket } of this.queue.splice(0)) ticket.resolve();
    this.dispatch();
    await Promise.all([...[...this.hosts].map((host) => this.retire(host)), ...this.ordersInPlay]);
  }

  private hasRoom(): boolean {
    return this.isClosed || this.queue.length === 0 || this.queuedMs < this.slots * ORDER_MS;
  }

  /** Orders grow only as a player succeeds, so one that always fails is found out after a few jobs. */
  private expectedMs(player: Player): number {
    const { ms, successes } = this.paces.get(player) ?? { ms: 0, successes: 0 };
    return Math.min(ORDER_MS, Math.max(ms, ORDER_MS / (1 + successes), LEAST_JOB_MS));
  }

  private dispatch(): void {
    this.isDispatchDue = false;
    while (this.queue.length > 0 && this.ordersInPlay.size < this.slots) {
      const jobs = this.takeOrder();
      const playing: Promise<void> = this.send(jobs).then((reply) => {
        this.ordersInPlay.delete(playing);
        this.settle(jobs, reply);
      });
      this.ordersInPlay.add(playing);
    }
    if (this.hasRoom()) for (const wake of this.waitingForRoom.splice(0)) wake();
  }

  private takeOrder(): Waiting[] {
    const { stage } = this.queue[0].ticket.unit;
    let [count, costMs] = [1, this.queue[0].costMs];
    for (; count < this.queue.length; costMs += this.queue[count++].costMs) {
      if (costMs + this.queue[count].costMs > ORDER_MS || this.queue[count].ticket.unit.stage !== stage) break;
    }
    this.queuedMs -= costMs;
    return this.queue.splice(0, count);
  }

  private async send(jobs: Waiting[]): Promise<Reply> {
    const order = orderOf(jobs);
    const { memoryMb } = order.stage.problem;
    let host = this.idleHosts.pop();
    if (!(host?.isAlive && host.memoryMb === memoryMb)) {
      if (host) this.retire(host);
      host = new Host(memoryMb);
      this.hosts.add(host);
    }
    const reply = await host.play(order, jobs[0].stalls >= MOST_STALLS);
    if (reply.kind === 'played' && !reply.spent) this.idleHosts.push(host);
    else await this.retire(host);
    return reply;
  }

  private async retire(host: Host): Promise<void> {
    await host.end();
    this.hosts.delete(host);
  }

  /** Puts back the jobs that have no result, starts the next order, and only then records. */
  private settle(jobs: Waiting[], reply: Reply): void {
    const played: Timed[] = reply.kind === 'played' ? JSON.parse(reply.json) : [];
    const error = this.isClosed ? undefined : this.blame(jobs, reply);
    const unplayed = jobs.slice(played.length);
    if (error === undefined && !this.isClosed) {
      this.queue.unshift(...unplayed);
      for (const { costMs } of unplayed) this.queuedMs += costMs;
    }
    this.dispatch();
    if (this.isClosed) for (const { ticket } of jobs) ticket.resolve();
    else if (error) for (const { ticket } of jobs) ticket.reject(error);
    else for (const [index, job] of played.entries()) this.record(jobs[index], job);
  }

  /** Notes on the jobs what went wrong with their order. Returns an error if playing on is pointless. */
  private blame(jobs: Waiting[], reply: Reply): Error | undefined {
    const [first] = jobs;
    if (reply.kind === 'error') return new (reply.isInputError ? InputError : Error)(reply.message);
    if (reply.kind === 'stalled') first.stalls++;
    if (reply.kind === 'failed') jobs[reply.index].failure = reply.failure;
    if (reply.kind !== 'died') return undefined;

    // Nobody can say which of several jobs it was, so each is played alone.
    for (const job of jobs) job.costMs = ORDER_MS;
    if (jobs.length > 1) return undefined;
    const { how, output: log, ms } = reply;
    if (first.failure && ++first.deaths > 3) return new Error(`workers keep ending with ${how}\n${log}`.trimEnd());
    const { memoryMb } = first.ticket.unit.stage.problem;
    if (OUT_OF_MEMORY.test(log)) first.failure ??= { status: 'memory', reason: overMemory(memoryMb), ms, log };
    // A host that dies once may have been killed from outside, which is not the job's fault.
    else if (first.deaths++ > 0)
      first.failure ??= { status: 'crash', reason: `its process ended with ${how}`, ms, log };
    return undefined;
  }

  private record({ ticket, player }: Waiting, { result, transcript, tookMs }: Timed): void {
    const pace = this.paces.get(player) ?? { ms: 0, successes: 0 };
    pace.ms += SMOOTHING * (Math.min(tookMs, 10 * ORDER_MS) - pace.ms);
    if (result.status === 'ok') pace.successes++;
    this.paces.set(player, pace);
    try {
      ticket.record({ result, transcript }, player);
    } catch (error) {
      ticket.reject(error);
    }
    if (--ticket.jobsLeft === 0) ticket.resolve();
  }
}
