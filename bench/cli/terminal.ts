// The terminal's side of a long command: progress on stderr, and Ctrl-C.
import { SingleBar } from 'cli-progress';
import prettyMs from 'pretty-ms';
import { EXIT_UNFINISHED } from '../../problems/input-error.ts';
import { printableLines } from '../core/printable.ts';
import type { Reporter } from '../core/reporter.ts';
import { awakeNow } from '../session/awake-clock.ts';

const REDRAW_MS = 200;
/** Without a terminal, a line is printed after this time, and then at gaps that grow up to the longest. */
const FIRST_LINE_MS = 2000;
const LONGEST_GAP_MS = 60_000;

class TerminalReporter implements Reporter {
  private bar?: SingleBar;
  private timer?: NodeJS.Timeout;
  private start = { time: 0, done: 0 };
  private latest = { time: 0, done: 0, total: 0, label: '' };
  private nextLineMs = FIRST_LINE_MS;
  private onFirstReport?: () => void;
  readonly row = process.stderr.isTTY ? (text: string): void => this.message(text) : undefined;

  constructor(onFirstReport: () => void) {
    this.onFirstReport = onFirstReport;
  }

  message(text: string): void {
    this.begin();
    this.bar?.stop();
    this.bar = undefined;
    process.stderr.write(`${printableLines(text)}\n`);
  }

  progress(done: number, total: number, label = ''): void {
    this.latest = { time: awakeNow(), done, total, label };
    if (this.timer) return;
    this.begin();
    this.start = this.latest;
    this.timer = setInterval(() => this.draw(), REDRAW_MS);
  }

  finish(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    this.bar?.stop();
    this.bar = undefined;
  }

  private begin(): void {
    this.onFirstReport?.();
    this.onFirstReport = undefined;
  }

  private status(): string {
    const { time, done, total, label } = this.latest;
    const msEach = (time - this.start.time) / (done - this.start.done);
    const leftMs = Math.max(1000, msEach * (total - done) - (awakeNow() - time));
    const left = Number.isFinite(leftMs) ? `, ${prettyMs(leftMs, { secondsDecimalDigits: 0 })} left` : '';
    return `${label || `${done}/${total} jobs`}${left}`;
  }

  private draw(): void {
    const { done, total } = this.latest;
    const elapsedMs = awakeNow() - this.start.time;
    if (process.stderr.isTTY) {
      if (this.bar === undefined) {
        this.bar = new SingleBar({
          format: '{bar} {status}',
          barsize: 30,
          clearOnComplete: true,
          linewrap: true,
          barCompleteChar: '█',
          barIncompleteChar: '░',
        });
        this.bar.start(total, done, { status: this.status() });
      }
      this.bar.setTotal(total);
      this.bar.update(done, { status: this.status() });
    } else if (elapsedMs >= this.nextLineMs) {
      this.nextLineMs = elapsedMs + Math.min(elapsedMs, LONGEST_GAP_MS);
      this.message(this.status());
    }
  }
}

/**
 * A reporter on stderr, and a signal that Ctrl-C aborts. A second Ctrl-C ends the process at once. So does one before
 * the first report: nothing needs cleaning up yet, and a user's file that spins as it loads would never let a handler run.
 */
export function terminal(): { reporter: Reporter; signal: AbortSignal } {
  const controller = new AbortController();
  // Node undoes `nohup`, whose mark is that no output goes to a terminal.
  const outlivesTerminal = !process.stdout.isTTY && !process.stderr.isTTY;
  if (outlivesTerminal) process.on('SIGHUP', () => {});
  const catchSignals = (): void => {
    for (const name of ['SIGINT', 'SIGTERM', ...(outlivesTerminal ? [] : ['SIGHUP'])]) {
      process.on(name, () => (controller.signal.aborted ? process.exit(EXIT_UNFINISHED) : controller.abort()));
    }
  };
  return { reporter: new TerminalReporter(catchSignals), signal: controller.signal };
}
