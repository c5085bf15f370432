// The piscina worker: for each job it loads the case, lets the variant play, and has the judge score the answer.

import { Console } from 'node:console';
import { tmpdir } from 'node:os';
import { Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { workerData } from 'node:worker_threads';
import { InputError, messageOf } from '../../../problems/input-error.ts';
import { jobSeed, type LoadedCase, loadCase } from '../../core/case.ts';
import { isMachineFault, MachineFault } from '../../core/job.ts';
import { fitsPreset } from '../../core/variant.ts';
import { superviseCommands } from '../../process/command.ts';
import { JobState, residentMb } from '../../process/job-state.ts';
import { SCRATCH_VARIABLE } from '../../process/private-folder.ts';
import { ProcessTree, TREE_VARIABLE } from '../../process/process-tree.ts';
import { ownTask, WaitClock } from '../../process/usage.ts';
import { type ProblemSetup, requireSameCode, setupOfRun } from '../../project/setup.ts';
import { type Attempt, attemptInProcess, failureOf, type Job } from './attempt.ts';
import { attemptProgram } from './attempt-program.ts';
import { judgedResult } from './judged-result.ts';
import { CHUNK_MS, type Chunk, type ChunkJob, type Reply, type Timed } from './protocol.ts';

/** How long a problem's generator or judge may take for one case. */
const PROBLEM_LIMIT_MS = 600_000;

const state = new JobState(workerData.state);
const waits = new WaitClock(ownTask());
/** What the process holds before any job. */
const ownMb = residentMb();

process.env[SCRATCH_VARIABLE] = workerData.scratch;
superviseCommands(state, new ProcessTree(Number(process.env[TREE_VARIABLE])), workerData.scratch);

// Whatever a strategy prints belongs to its job's log.
const toLog = new Writable({
  write(chunk, _encoding, done) {
    state.write(chunk);
    done();
  },
});
globalThis.console = new Console(toLog) as typeof console;
for (const stream of [process.stdout, process.stderr]) stream.write = toLog.write.bind(toLog);

/** An error in a callback or an unawaited promise of the job in progress. */
let strayError: ((error: unknown) => void) | undefined;
process.on('uncaughtException', (error) => strayError?.(error));

let current: { key: string; setup: ProblemSetup } | undefined;

async function setupOf({ context }: Chunk): Promise<ProblemSetup> {
  const key = JSON.stringify(context.problem);
  if (current?.key !== key) {
    const setup = await setupOfRun(context.problem, context.codeFolder);
    requireSameCode(setup, context.problem);
    current = { key, setup };
  }
  return current.setup;
}

/** Set once a job has left timers or the like behind, which must not strike a later job. */
let isSpent = false;

/** How many timers, sockets and child processes may yet call back. */
function pendingWork(): number {
  return process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout' || kind.endsWith('Wrap')).length;
}

/** Plays users' code, and waits a turn of the event loop for its unawaited promises to fail. */
async function guarded(play: () => Promise<Attempt>): Promise<Attempt> {
  const before = pendingWork();
  const stray = new Promise<Attempt>((resolve) => {
    strayError = (error) => {
      isSpent = true;
      resolve({ answer: '', usage: state.usage(state.read().ms, waits), failure: failureOf(error, state) });
    };
  });
  const attempt = await Promise.race([stray, play().then((played) => setImmediate(played))]);
  isSpent ||= pendingWork() > before;
  return attempt;
}

async function attempt(job: Job, { failure }: ChunkJob): Promise<Attempt> {
  const { source } = job.variant;
  if (source.kind === 'program' && !failure) return attemptProgram(job, state);
  const play = (): Promise<Attempt> => attemptInProcess(job, state, waits);
  const played = failure
    ? { answer: '', usage: failure.usage, failure }
    : await (source.kind === 'file' || job.setup.record.config ? guarded(play) : play());
  const { usage } = played;
  usage.peakMb &&= Math.max(0, usage.peakMb - ownMb);
  return played;
}

async function playJob(
  chunk: Chunk,
  setup: ProblemSetup,
  planned: ChunkJob,
  loaded: LoadedCase,
): Promise<Omit<Timed, 'tookMs'>> {
  const { codeFolder, rngSeed, choice } = chunk.context;
  const variant = chunk.variants[planned.variant];
  const seed = jobSeed(loaded, rngSeed + planned.repeat);
  const job = { setup, codeFolder, variant, caseName: planned.case.name, loaded, choice, seed };
  state.trace.begin(setup.problem.better);
  const attempted = await attempt(job, planned);
  state.begin('judging', PROBLEM_LIMIT_MS);
  const played = judgedResult(job, attempted, planned.repeat, state);
  if (planned.failure) Object.assign(played.transcript, { log: planned.failure.log, trace: planned.failure.trace });

  // A feature that only playing reveals may put the case into a class with parameters of its own.
  const { features } = played.result;
  const presetOf = (known: typeof features): unknown => variant.presets?.find((preset) => fitsPreset(preset, known));
  if (planned.failure || presetOf(features) === presetOf(loaded.features))
    return { ...played, doubt: attempted.verdict?.doubt };
  state.beginJob(state.read().index, PROBLEM_LIMIT_MS);
  return playJob(chunk, setup, planned, { ...loaded, features });
}

/** Plays a chunk's first jobs: all of them, unless they take much longer than the pool expected. */
async function playChunk(chunk: Chunk): Promise<Timed[]> {
  const setup = await setupOf(chunk);
  const played: Timed[] = [];
  const start = performance.now();
  let loaded: LoadedCase | undefined;
  for (const [index, job] of chunk.jobs.entries()) {
    const jobStart = performance.now();
    if (index > 0 && (isSpent || jobStart - start > 2 * CHUNK_MS)) break;
    state.beginJob(index, PROBLEM_LIMIT_MS);
    try {
      if (loaded === undefined || job.case.name !== chunk.jobs[index - 1].case.name) {
        loaded = loadCase(setup.problem, job.case, chunk.context.choice);
      }
      const { result, transcript, doubt } = await playJob(chunk, setup, job, loaded);
      played.push({ result, transcript, doubt, tookMs: performance.now() - jobStart });
    } catch (error) {
      if (isMachineFault(error)) {
        const where =
          error instanceof MachineFault ? '' : `, in ${tmpdir()}: make room there, or set TMPDIR to another folder`;
        throw new MachineFault(`this machine failed on case ${job.case.name}: ${messageOf(error)}${where}`);
      }
      throw new InputError(`${setup.problem.name} fails on case ${job.case.name}: ${messageOf(error)}`);
    }
  }
  return played;
}

export default async function play(chunk: string): Promise<Reply> {
  try {
    return { kind: 'played', json: JSON.stringify(await playChunk(JSON.parse(chunk))), spent: isSpent };
  } catch (error) {
    return { kind: 'error', message: messageOf(error), isInputError: error instanceof InputError };
  } finally {
    state.begin('loading', Number.POSITIVE_INFINITY);
  }
}

/** Answers once this file is loaded, with this thread's folder of /proc. */
export function ready(): string {
  return ownTask();
}
