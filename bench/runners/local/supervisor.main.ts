// A supervisor is a child process with one piscina worker. Its main thread does nothing but watch the worker, so it can tell
// whose time ran out and whose memory grew, and it is free to clean up when its parent dies.

import { rmSync } from 'node:fs';
import { Piscina } from 'piscina';
import { messageOf } from '../../../problems/input-error.ts';
import { packageFile } from '../../../strategies/package-file.ts';
import { type Failure, GRACE_MS, overBudget, overMemory } from '../../core/job.ts';
import { isPast } from '../../core/timing.ts';
import { JobState, residentMb } from '../../process/job-state.ts';
import { kill, ProcessTree, readProc, TREE_VARIABLE } from '../../process/process-tree.ts';
import { WAKE_MS, wakeShell } from '../../process/shell.ts';
import { WaitClock } from '../../process/usage.ts';
import { type FatalFailure, NO_USAGE, type Reply } from './protocol.ts';

/** A gap this long between two looks at the clock means that the machine slept or the process was suspended. */
const STALL_MS = 500;
/** Room on the worker's heap for the workbench itself. */
const OWN_HEAP_MB = 64;
/** A supervisor that keeps more than this after its jobs is replaced, so that the next job does not pay for it. */
const MIN_LEFTOVER_MB = 128;

const memoryMb = Number(process.argv[2]);
const scratch = process.argv[3];
if (process.argv[4]) process.env.NODE_EXTRA_CA_CERTS = process.argv[4];
const state = new JobState();
const tree = new ProcessTree(Number(process.env[TREE_VARIABLE]));

function end(): void {
  tree.end(state.group);
  rmSync(scratch, { recursive: true, force: true });
  // A normal exit would wait for a worker that is stuck in a system call.
  kill(-process.pid);
}
process.on('disconnect', end);
if (!process.connected) end();

const pool = new Piscina({
  filename: packageFile('dist/worker.js'),
  minThreads: 1,
  maxThreads: 1,
  atomics: 'disabled',
  workerData: { state: state.buffer, scratch },
  resourceLimits: { maxOldGenerationSizeMb: memoryMb + OWN_HEAP_MB },
});
// A worker that fails between chunks shows at the next one.
pool.on('error', () => {});

/** Memory that was asked for, whether touched or not; 0 where the system does not say. */
const claimedMb = (): number => Number(/VmData:\s*(\d+)/.exec(readProc(process.pid, 'status'))?.[1] ?? 0) / 1024;
const baseline = pool
  .run(undefined, { name: 'ready' })
  .then((task: string) => ({ resident: residentMb(), claimed: claimedMb(), waits: new WaitClock(task) }));

function failureReply({ status, reason }: Failure, waits: WaitClock): Reply {
  const { index, phase, ms } = state.read();
  if (phase === 'loading')
    return { kind: 'error', message: `a case could not be loaded: ${reason}`, isInputError: false };
  const failure: FatalFailure =
    phase === 'judging'
      ? { status: 'invalid', reason: `the judge failed: ${reason}`, usage: NO_USAGE, log: state.log() }
      : { status, reason, usage: state.usage(ms, waits), log: state.log(), trace: state.trace.read() };
  return { kind: 'failed', index, failure };
}

async function supervise(chunk: string, mayStall: boolean): Promise<Reply> {
  const { resident, claimed, waits } = await baseline;
  const failed = (failure: Failure): Reply => failureReply(failure, waits);
  let lastLook = Date.now();
  const hasStalled = (): boolean => {
    const gap = Date.now() - lastLook;
    lastLook += gap;
    return gap > STALL_MS && !mayStall;
  };
  const look = (): Reply | undefined => {
    const { phase, ms, isOverdue, limitMs } = state.read();
    const usage = phase === 'playing' ? state.usage(ms, waits) : undefined;
    if (usage && residentMb() - resident > memoryMb) return failed(overMemory(memoryMb));
    if (hasStalled()) return { kind: 'stalled' };
    if (state.group !== 0) wakeShell(scratch);
    if (!isOverdue || (usage && !isPast(limitMs, usage))) return undefined;
    // Arrays that are allocated without end but never written to take no resident memory.
    if (claimedMb() - claimed > 2 * memoryMb) return failed(overMemory(memoryMb));
    return failed(overBudget(limitMs - GRACE_MS));
  };

  state.beginJob(0, Number.POSITIVE_INFINITY);
  let timer: NodeJS.Timeout | undefined;
  const intervention = new Promise<Reply>((resolve) => {
    timer = setInterval(() => {
      const reply = look();
      if (reply) resolve(reply);
    }, WAKE_MS);
  });
  const played = pool.run(chunk).then(
    (reply: Reply): Reply => {
      if (reply.kind !== 'played') return reply;
      if (hasStalled()) return { kind: 'stalled' };
      return { ...reply, spent: reply.spent || residentMb() - resident > Math.max(MIN_LEFTOVER_MB, memoryMb / 4) };
    },
    (error) =>
      error?.code === 'ERR_WORKER_OUT_OF_MEMORY'
        ? failed(overMemory(memoryMb))
        : failed({ status: 'crash', reason: messageOf(error) }),
  );
  return Promise.race([played, intervention]).finally(() => clearInterval(timer));
}

process.on('message', async ({ chunk, mayStall }: { chunk: string; mayStall: boolean }) => {
  const reply = await supervise(chunk, mayStall);
  // The callback takes the error of a parent that has just died; `end` follows.
  process.send?.(reply, () => {});
});
