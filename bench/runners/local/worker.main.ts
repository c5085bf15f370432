// The piscina worker: for each job it loads the case, lets the variant play, and has the judge score the answer.

import { Console } from 'node:console';
import { hostname } from 'node:os';
import { Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { workerData } from 'node:worker_threads';
import { InputError, messageOf } from '../../../problems/input-error.ts';
import { type Problem, ProblemFault, type Verdict } from '../../../problems/problem.ts';
import { jobSeed, type LoadedCase, loadCase } from '../../core/case.ts';
import { type JobResult, resultOf } from '../../core/job.ts';
import { FAILED_SCORE } from '../../core/result.ts';
import { JobState } from '../../process/job-state.ts';
import { ProcessTree, TREE_VARIABLE } from '../../process/process-tree.ts';
import { SCRATCH_VARIABLE } from '../../process/scratch-folder.ts';
import { type ProblemSetup, requireSameCode, setupOfRun } from '../../project/setup.ts';
import { type Attempt, attemptInProcess, attemptProgram, failureOf, type WorkerContext } from './attempt.ts';
import { CHUNK_MS, type Chunk, type ChunkJob, type Reply, type Timed } from './protocol.ts';

/** How long a problem's generator or judge may take for one case. */
const PROBLEM_LIMIT_MS = 600_000;
const LONGEST_REASON = 500;

const host = hostname();
const state = new JobState(workerData.state);
const worker: WorkerContext = {
  state,
  tree: new ProcessTree(process.env[TREE_VARIABLE] as string),
  scratch: workerData.scratch,
};

process.env[SCRATCH_VARIABLE] = workerData.scratch;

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

function judged(problem: Problem, { puzzle }: LoadedCase, { answer, verdict: given }: Attempt): Verdict {
  state.begin('judging', PROBLEM_LIMIT_MS);
  try {
    const verdict = given ?? problem.judge(puzzle, answer);
    if (!verdict.valid || Number.isFinite(verdict.score)) return verdict;
    return { valid: false, reason: `the judge's score is ${verdict.score}, which is no finite number` };
  } catch (error) {
    if (error instanceof ProblemFault) throw error;
    return { valid: false, reason: `the judge threw: ${failureOf(error, state).reason}` };
  }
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
      resolve({ answer: '', ms: state.read().ms, failure: failureOf(error, state) });
    };
  });
  const attempt = await Promise.race([stray, play().then((played) => setImmediate(played))]);
  isSpent ||= pendingWork() > before;
  return attempt;
}

async function playJob(chunk: Chunk, setup: ProblemSetup, job: ChunkJob, loaded: LoadedCase): Promise<JobResult> {
  const { codeFolder, rngSeed, problem } = chunk.context;
  const variant = chunk.variants[job.variant];
  const task = { setup, codeFolder, variant, loaded, seed: jobSeed(loaded, rngSeed + job.repeat) };
  let attempt: Attempt;
  if (job.failure) attempt = { answer: '', ms: job.failure.ms, failure: job.failure };
  else if (variant.source.kind === 'program') attempt = await attemptProgram(task, variant.source, worker);
  else if (variant.source.kind === 'file' || problem.config)
    attempt = await guarded(() => attemptInProcess(task, worker));
  else attempt = await attemptInProcess(task, worker);

  const { answer, failure } = attempt;
  const verdict: Verdict = failure ? { valid: false, reason: failure.reason } : judged(setup.problem, loaded, attempt);
  const log = job.failure?.log ?? state.log();
  const data = setup.problem.dataIn?.(log);
  return {
    result: resultOf(variant, {
      case: job.case.name,
      features:
        data || verdict.features ? { ...data?.features, ...loaded.features, ...verdict.features } : loaded.features,
      status: verdict.valid ? 'ok' : (failure?.status ?? 'invalid'),
      score: verdict.valid ? verdict.score : FAILED_SCORE,
      ms: Math.round(attempt.ms * 1000) / 1000,
      measures: verdict.valid ? { ...data?.measures, ...verdict.measures } : {},
      repeat: job.repeat,
      host,
      input: loaded.input,
    }),
    transcript: {
      answer,
      log,
      exitCode: failure?.exitCode,
      reason: verdict.valid ? undefined : String(verdict.reason).slice(0, LONGEST_REASON),
    },
  };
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
      const { result, transcript } = await playJob(chunk, setup, job, loaded);
      played.push({ result, transcript, tookMs: performance.now() - jobStart });
    } catch (error) {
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

/** Answers once this file is loaded. */
export function ready(): void {}
