import { MB } from '../core/text.ts';
import type { Usage } from './command.ts';
import { TRACE_NUMBERS, TraceRecorder } from './trace.ts';
import type { WaitClock } from './usage.ts';

const LOG_BYTES = 64 * 1024;
const CUT_NOTE = '[earlier output is cut]\n';

// The memory:  | these fields | trace ... | log ... |
const [INDEX, PHASE, STARTED_AT, ENDS_AT, GROUP, LOG_LENGTH, LOG_IS_CUT] = [0, 1, 2, 3, 4, 5, 6];
const [WAITED_BEFORE, CPU_BEFORE, PEAK_MB, FIELDS] = [7, 8, 9, 10];
const NUMBERS_BYTES = (FIELDS + TRACE_NUMBERS) * Float64Array.BYTES_PER_ELEMENT;
/** A shorter job has lost nothing that matters, and asking would cost a good part of it. */
const MIN_MEASURED_MS = 5;
/** Processor time and waits are told this finely, so that a row of tiny jobs shares one reading. */
const RESOLUTION_MS = 0.5;

const PHASES = ['loading', 'playing', 'supervising', 'judging'] as const;
export type Phase = (typeof PHASES)[number];

/** Milliseconds on a clock that all threads share. */
function now(): number {
  return Number(process.hrtime.bigint()) / 1e6;
}

export function processCpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export function residentMb(): number {
  return process.memoryUsage.rss() / MB;
}

/**
 * Memory that a worker shares with its supervisor: what it is doing, until when it may, the job's trace and its log.
 * The supervisor can read it while the worker spins, and after it has died.
 */
export class JobState {
  readonly buffer: SharedArrayBuffer;
  readonly trace: TraceRecorder;
  private readonly fields: Float64Array;
  private readonly bytes: Buffer;
  private readAt = Number.NEGATIVE_INFINITY;

  constructor(buffer = new SharedArrayBuffer(NUMBERS_BYTES + LOG_BYTES)) {
    this.buffer = buffer;
    this.fields = new Float64Array(buffer, 0, FIELDS);
    this.trace = new TraceRecorder(new Float64Array(buffer, this.fields.byteLength, TRACE_NUMBERS));
    this.bytes = Buffer.from(buffer, NUMBERS_BYTES);
  }

  beginJob(index: number, limitMs: number): void {
    this.begin('loading', limitMs);
    this.fields[INDEX] = index;
    this.fields[LOG_LENGTH] = 0;
    this.fields[LOG_IS_CUT] = 0;
  }

  begin(phase: Phase, limitMs: number): void {
    const start = now();
    this.fields[ENDS_AT] = start + limitMs;
    this.fields[STARTED_AT] = start;
    this.fields[PHASE] = PHASES.indexOf(phase);
  }

  /** Begins a strategy's turn in the worker, whose clock `waits` is. */
  beginPlaying(limitMs: number, waits: WaitClock): void {
    if (performance.now() - this.readAt > RESOLUTION_MS) {
      this.readAt = performance.now();
      this.fields[WAITED_BEFORE] = waits.ms();
      this.fields[CPU_BEFORE] = processCpuMs();
    }
    this.fields[PEAK_MB] = 0;
    this.begin('playing', limitMs);
  }

  /** What the strategy has used after this long. The peak is the whole process's, as far as the calls have seen it. */
  usage(ms: number, waits: WaitClock): Usage {
    if (ms < RESOLUTION_MS) return { ms, lostMs: 0, cpuMs: ms };
    const cpuMs = processCpuMs() - this.fields[CPU_BEFORE];
    if (ms < MIN_MEASURED_MS) return { ms, lostMs: 0, cpuMs: Math.min(ms, cpuMs) };
    this.fields[PEAK_MB] = Math.max(this.fields[PEAK_MB], residentMb());
    const lostMs = Math.max(0, Math.min(waits.ms() - this.fields[WAITED_BEFORE], ms - cpuMs));
    return { ms, lostMs, cpuMs, peakMb: this.fields[PEAK_MB] };
  }

  read(): { index: number; phase: Phase; ms: number; limitMs: number; isOverdue: boolean } {
    // The time is taken first and the limit last, so a phase that began meanwhile is never seen as overdue.
    const time = now();
    const [index, phase, startedAt, endsAt] = this.fields;
    const limitMs = Math.round(endsAt - startedAt);
    return { index, phase: PHASES[phase], ms: Math.max(0, time - startedAt), limitMs, isOverdue: time > endsAt };
  }

  /** The process group of the command that the worker waits for, or 0. */
  get group(): number {
    return this.fields[GROUP];
  }

  set group(pid: number) {
    this.fields[GROUP] = pid;
  }

  /** Adds to the log. When it is full, its older half goes. */
  write(output: string | Uint8Array): void {
    const half = LOG_BYTES / 2;
    const whole = typeof output === 'string' ? Buffer.from(output) : output;
    const added = whole.subarray(-half);
    let length = this.fields[LOG_LENGTH];
    if (added.length < whole.length || length + added.length > LOG_BYTES) {
      const kept = added.length < whole.length ? 0 : half;
      this.bytes.copyWithin(0, length - kept, length);
      length = kept;
      this.fields[LOG_IS_CUT] = 1;
    }
    this.bytes.set(added, length);
    this.fields[LOG_LENGTH] = length + added.length;
  }

  log(): string {
    return (this.fields[LOG_IS_CUT] ? CUT_NOTE : '') + this.bytes.toString('utf8', 0, this.fields[LOG_LENGTH]);
  }
}
