export const LOG_BYTES = 64 * 1024;
const CUT_NOTE = '[earlier output is cut]\n';

// The memory:  | index | phase | startedAt | endsAt | group | logLength | logIsCut | log ... |
const [INDEX, PHASE, STARTED_AT, ENDS_AT, GROUP, LOG_LENGTH, LOG_IS_CUT, FIELDS] = [0, 1, 2, 3, 4, 5, 6, 7];

const PHASES = ['loading', 'playing', 'supervising', 'judging'] as const;
export type Phase = (typeof PHASES)[number];

/** Milliseconds on a clock that all threads share. */
function now(): number {
  return Number(process.hrtime.bigint()) / 1e6;
}

/**
 * Memory that a worker shares with its supervisor: what it is doing, until when it may, and the end of the job's log.
 * The supervisor can read it while the worker spins, and after it has died.
 */
export class JobState {
  readonly buffer: SharedArrayBuffer;
  private readonly fields: Float64Array;
  private readonly bytes: Buffer;

  constructor(buffer = new SharedArrayBuffer(FIELDS * Float64Array.BYTES_PER_ELEMENT + LOG_BYTES)) {
    this.buffer = buffer;
    this.fields = new Float64Array(buffer, 0, FIELDS);
    this.bytes = Buffer.from(buffer, this.fields.byteLength);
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

  read(): { index: number; phase: Phase; ms: number; limitMs: number; isOverdue: boolean } {
    // The time is taken first and the limit last, so a phase that began meanwhile is never seen as overdue.
    const time = now();
    const [index, phase, startedAt, endsAt] = this.fields;
    const limitMs = Math.round(endsAt - startedAt);
    return { index, phase: PHASES[phase], ms: Math.max(0, time - startedAt), limitMs, isOverdue: time > endsAt };
  }

  /** The process group of the program being played, or 0. */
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
