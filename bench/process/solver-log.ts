import type { JobState } from './job-state.ts';

const TRACE_LINE = /^\[TRACE\]\s+(\S+)\s+(\S+)\s*$/;
const DATA_KEY = /^\s*\[DATA\]\s*([^\s=]+)\s*=/;
/** A longer line is no trace or datum, and goes to the log before it has ended. */
const LONGEST_LINE = 4096;
const MAX_DATA_KEYS = 200;

/** Sorts a program's stderr as it comes: `[TRACE]` lines go to the job's trace, and all others to its log. */
export class SolverLog {
  private readonly state: JobState;
  private readonly dataLines = new Map<string, string>();
  /** The line that has not ended yet, a byte a character. */
  private rest = '';

  constructor(state: JobState) {
    this.state = state;
  }

  add(bytes: Buffer): void {
    const text = this.rest + bytes.toString('latin1');
    const end = text.lastIndexOf('\n') + 1;
    const whole = text.length - end > LONGEST_LINE ? text.length : end;
    this.rest = text.slice(whole);
    this.sort(text.slice(0, whole));
  }

  /** Returns the last `[DATA]` line of each key, however much followed it. A killed program's last line may be cut. */
  end(wasKilled: boolean): string {
    if (wasKilled) this.state.write(Buffer.from(this.rest, 'latin1'));
    else this.sort(this.rest);
    this.rest = '';
    return Buffer.from([...this.dataLines.values()].join('\n'), 'latin1').toString();
  }

  private sort(text: string): void {
    const isMarked = text.includes('[TRACE]') || text.includes('[DATA]');
    const kept = isMarked ? text.split(/(?<=\n)/).filter((line) => !this.take(line)) : [text];
    this.state.write(Buffer.from(kept.join(''), 'latin1'));
  }

  /** True if the line has no place in the log. */
  private take(line: string): boolean {
    const [, ms, score] = TRACE_LINE.exec(line) ?? [];
    if (Number(ms) >= 0 && Number.isFinite(Number(score))) {
      this.state.trace.add(Number(ms), Number(score));
      return true;
    }
    const key = DATA_KEY.exec(line)?.[1];
    if (key && (this.dataLines.has(key) || this.dataLines.size < MAX_DATA_KEYS)) this.dataLines.set(key, line);
    return false;
  }
}
