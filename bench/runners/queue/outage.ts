import type { Reporter } from '../../core/reporter.ts';
import { BEAT_MS } from './keys.ts';

const NOTICE_MS = 4000;

/** Notices when the server stops answering. Commands wait for a lost connection, so none of them would say so. */
export class OutageWatch {
  private readonly timer: NodeJS.Timeout;
  private readonly reporter: Reporter;
  private readonly server: string;
  /** Counted in ticks, so that the time in which this machine slept is left out. */
  private silentMs = 0;

  constructor(reporter: Reporter, server: string, onSilence: (ms: number) => void = () => {}) {
    this.reporter = reporter;
    this.server = server;
    this.timer = setInterval(() => {
      this.silentMs += BEAT_MS;
      if (this.silentMs === NOTICE_MS) reporter.message(`The server at ${server} does not answer; trying again.`);
      onSilence(this.silentMs);
    }, BEAT_MS);
  }

  /** Call it whenever the server has answered. */
  heard(): void {
    if (this.silentMs >= NOTICE_MS) this.reporter.message(`The server at ${this.server} answers again.`);
    this.silentMs = 0;
  }

  stop(): void {
    clearInterval(this.timer);
  }
}
