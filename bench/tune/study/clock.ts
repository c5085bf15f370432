import type { Result } from '../../core/result.ts';
import { awakeNow, whenAwake } from '../../session/awake-clock.ts';

/** The time that counts against a study's limit: the time that it is awake, or the seconds that its jobs report. */
export class StudyClock {
  private readonly offsetMs: number;
  private readonly measure?: string;
  private reportedMs = 0;

  /** `offsetMs` is what it reads when `awakeNow` reads 0, and `measure` names what the jobs report. */
  constructor(offsetMs: number, measure?: string) {
    this.offsetMs = offsetMs;
    this.measure = measure;
  }

  now(): number {
    return this.measure === undefined ? this.offsetMs + awakeNow() : this.reportedMs;
  }

  /** Notes a job's end, and gives its own time. */
  add({ status, score, measures, ms = 0 }: Result): number {
    if (this.measure === undefined) return ms;
    const seconds = this.measure === 'score' && status === 'ok' ? score : measures[this.measure];
    const jobMs = seconds > 0 ? 1000 * seconds : ms;
    this.reportedMs += jobMs;
    return jobMs;
  }

  /** Calls `action` at that time, unless only the ends of jobs move the clock. The returned function cancels it. */
  at(ms: number, action: () => void): (() => void) | undefined {
    return this.measure === undefined ? whenAwake(ms - this.offsetMs, action) : undefined;
  }
}
