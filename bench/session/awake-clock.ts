// A clock that stands still while the process is stopped or the machine sleeps.
import { processCpuMs } from '../process/job-state.ts';

const TICK_MS = 100;
/** A tick may come this late on a busy machine, beyond the time that this process was computing. */
const LATE_MS = 900;

let last: { ms: number; cpuMs: number } | undefined;
let suspendedMs = 0;

/** As `performance.now()`, less the time spent suspended since the first call. */
export function awakeNow(): number {
  const ms = performance.now();
  // It is asked after every job, and the processor time costs a system call.
  if (last !== undefined && ms - last.ms < TICK_MS / 2) return ms - suspendedMs;
  const now = { ms, cpuMs: processCpuMs() };
  if (last === undefined) setInterval(awakeNow, TICK_MS).unref();
  else {
    // A long computation also delays the tick, but shows as processor time.
    const idleMs = now.ms - last.ms - (now.cpuMs - last.cpuMs);
    if (idleMs > TICK_MS + LATE_MS) suspendedMs += idleMs - TICK_MS;
  }
  last = now;
  return now.ms - suspendedMs;
}

/** Calls `action` once `awakeNow()` has reached `atMs`. The returned function cancels it. */
export function whenAwake(atMs: number, action: () => void): () => void {
  const check = (): void => {
    const leftMs = atMs - awakeNow();
    if (leftMs > 0) timer = setTimeout(check, leftMs);
    else action();
  };
  let timer = setTimeout(check);
  return () => clearTimeout(timer);
}
