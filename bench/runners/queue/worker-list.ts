import type { Reporter } from '../../core/reporter.ts';
import { counted } from '../../core/wording.ts';
import { BEAT_MS, LOCK_MS } from './keys.ts';
import type { Report } from './messages.ts';

// Time is counted in beats that the server answered, so neither an outage nor a sleeping laptop counts against workers.
const LOST_BEATS = LOCK_MS / BEAT_MS;
const CALL_BEATS = 3;
const FIRST_NOTICE_BEATS = 3000 / BEAT_MS;
const NOTICE_BEATS = 60_000 / BEAT_MS;
/** How long a run goes on while every worker refuses it: as a rule, and if one that played it may come back. */
const REFUSED_BEATS = 5000 / BEAT_MS;
const RETURN_BEATS = 60_000 / BEAT_MS;

/** The workers that a coordinator has heard from. It tells the user who comes, goes and refuses. */
export class WorkerList {
  private readonly reporter: Reporter;
  private readonly server: string;
  private readonly members = new Map<string, Report & { silentBeats: number }>();
  private beats = 0;
  private idleBeats = 0;
  private refusedBeats = 0;
  private hasLostWorker = false;
  /** The workers that play the run, and their threads together. */
  workers = 0;
  threads = 0;

  constructor(reporter: Reporter, server: string) {
    this.reporter = reporter;
    this.server = server;
  }

  /** Whether the workers that were running at the start have had the time to report. */
  get isCalled(): boolean {
    return this.beats >= CALL_BEATS;
  }

  hear(report: Report): void {
    const { id, host, threads, isDecided, refusal } = report;
    const known = this.members.get(id);
    if (threads === 0) {
      if (known) this.strike(known, 'has left');
    } else if (!isDecided) {
      this.refusedBeats = 0;
    } else {
      this.members.set(id, { ...report, silentBeats: 0 });
      if (known && known.refusal === refusal) return;
      this.reporter.message(
        refusal === undefined
          ? `Worker ${host} has joined with ${counted(threads, 'thread')}.`
          : `Worker ${host} refuses this run: ${refusal}`,
      );
    }
    this.count();
  }

  /** Returns an error once it is clear that no worker will play the run. */
  beat(): Error | undefined {
    this.beats++;
    for (const member of this.members.values()) {
      if (++member.silentBeats > LOST_BEATS)
        this.strike(member, 'is lost; any cases that it held go back to the queue');
    }
    this.count();
    this.idleBeats = this.workers === 0 ? this.idleBeats + 1 : 0;
    this.refusedBeats = this.workers === 0 && this.members.size > 0 ? this.refusedBeats + 1 : 0;
    if (this.refusedBeats > (this.hasLostWorker ? RETURN_BEATS : REFUSED_BEATS)) {
      const refusals = [...this.members.values()].map(({ host, refusal }) => `  ${host}: ${refusal}`);
      return new Error(['no worker can play this run:', ...new Set(refusals)].join('\n'));
    }
    if (this.idleBeats % NOTICE_BEATS === FIRST_NOTICE_BEATS) {
      this.reporter.message(
        `No worker is playing this run, so it waits. Start one with: stratbench worker --queue ${this.server}`,
      );
    }
    return undefined;
  }

  private strike({ id, host, refusal }: Report, how: string): void {
    this.members.delete(id);
    this.hasLostWorker ||= refusal === undefined;
    this.reporter.message(`Worker ${host} ${how}.`);
  }

  private count(): void {
    const playing = [...this.members.values()].filter(({ refusal }) => refusal === undefined);
    this.workers = playing.length;
    this.threads = playing.reduce((sum, { threads }) => sum + threads, 0);
  }
}
