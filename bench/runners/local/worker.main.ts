// The piscina worker: for each job it loads the case, lets the player play, and has the judge score the answer.
import { Console } from 'node:console';
import { hostname } from 'node:os';
import { Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { workerData } from 'node:worker_threads';
import { InputError, messageOf } from '../../../problems/input-error.ts';
import { type Problem, ProblemFault, type Verdict } from '../../../problems/problem.ts';
import { jobSeed, type LoadedCase, loadCase } from '../../core/case.ts';
import { FAILED_SCORE } from '../../core/result.ts';
import { allowanceColumns } from '../../core/variant.ts';
import { Slate } from '../../process/job-state.ts';
import { FAMILY_VARIABLE, Family } from '../../process/process-tree.ts';
import { SCRATCH_VARIABLE } from '../../process/scratch-folder.ts';
import { type Contest, contestOfRun, requireSameCode } from '../../project/setup.ts';
import type { Played } from '../../store/answers.ts';
import { type Attempt, attemptInProcess, attemptProgram, type Bench, failureOf } from './attempt.ts';
import { ORDER_MS, type Order, type OrderedJob, type Reply, type Timed } from './protocol.ts';

/** How long a problem's generator or judge may take for one case. */
const PROBLEM_LIMIT_MS = 600_000;
const LONGEST_REASON = 500;

const host = hostname();
const slate = new Slate(workerData.slate);
const bench: Bench = {
  slate,
  family: new Family(process.env[FAMILY_VARIABLE] as string),
  scratch: workerData.scratch,
};

process.env[SCRATCH_VARIABLE] = workerData.scratch;

// Whatever a strategy prints belongs to its job's log.
const toLog = new Writable({
  write(chunk, _encoding, done) {
    slate.write(chunk);
    done();
  },
});
globalThis.console = new Console(toLog) as typeof console;
for (const stream of [process.stdout, process.stderr]) stream.write = toLog.write.bind(toLog);

/** An error in a callback or an unawaited promise of the job in progress. */
let strayError: ((error: unknown) => void) | undefined;
process.on('uncaughtException', (error) => strayError?.(error));

let current: { key: string; contest: Contest } | undefined;

async function contestOf({ stage }: Order): Promise<Contest> {
  const key = JSON.stringify(stage.problem);
  if (current?.key !== key) {
    const contest = await contestOfRun(stage.problem, stage.codeFolder);
    requireSameCode(contest, stage.problem);
    current = { key, contest };
  }
  return current.contest;
}

function judged(problem: Problem, { puzzle }: LoadedCase, { answer, verdict: given }: Attempt): Verdict {
  slate.begin('judging', PROBLEM_LIMIT_MS);
  try {
    const verdict = given ?? problem.judge(puzzle, answer);
    if (!verdict.valid || Number.isFinite(verdict.score)) return verdict;
    return { valid: false, reason: `the judge's score is ${verdict.score}, which is no finite number` };
  } catch (error) {
    if (error instanceof ProblemFault) throw error;
    return { valid: false, reason: `the judge threw: ${failureOf(error, slate).reason}` };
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
      resolve({ answer: '', ms: slate.read().ms, failure: failureOf(error, slate) });
    };
  });
  const attempt = await Promise.race([stray, play().then((played) => setImmediate(played))]);
  isSpent ||= pendingWork() > before;
  return attempt;
}

async function playJob(order: Order, contest: Contest, job: OrderedJob, loaded: LoadedCase): Promise<Played> {
  const { codeFolder, rngSeed, problem } = order.stage;
  const player = order.players[job.player];
  const task = { contest, codeFolder, player, loaded, seed: jobSeed(loaded, rngSeed + job.repeat) };
  let attempt: Attempt;
  if (job.failure) attempt = { answer: '', ms: job.failure.ms, failure: job.failure };
  else if (player.source.kind === 'program') attempt = await attemptProgram(task, player.source, bench);
  else if (player.source.kind === 'file' || problem.config)
    attempt = await guarded(() => attemptInProcess(task, bench));
  else attempt = await attemptInProcess(task, bench);

  const { answer, failure } = attempt;
  const verdict: Verdict = failure
    ? { valid: false, reason: failure.reason }
    : judged(contest.problem, loaded, attempt);
  const log = job.failure?.log ?? slate.log();
  const data = contest.problem.dataIn?.(log);
  return {
    result: {
      strategy: player.label,
      case: job.case.name,
      features:
        data || verdict.features ? { ...data?.features, ...loaded.features, ...verdict.features } : loaded.features,
      status: verdict.valid ? 'ok' : (failure?.status ?? 'invalid'),
      score: verdict.valid ? verdict.score : FAILED_SCORE,
      ms: Math.round(attempt.ms * 1000) / 1000,
      measures: verdict.valid ? { ...data?.measures, ...verdict.measures } : {},
      repeat: job.repeat,
      ...allowanceColumns(player),
      version: player.version,
      host,
      input: loaded.input,
    },
    transcript: {
      answer,
      log,
      reason: verdict.valid ? undefined : String(verdict.reason).slice(0, LONGEST_REASON),
    },
  };
}

/** Plays an order's first jobs: all of them, unless they take much longer than the pool expected. */
async function playOrder(order: Order): Promise<Timed[]> {
  const contest = await contestOf(order);
  const played: Timed[] = [];
  const start = performance.now();
  let loaded: LoadedCase | undefined;
  for (const [index, job] of order.jobs.entries()) {
    const jobStart = performance.now();
    if (index > 0 && (isSpent || jobStart - start > 2 * ORDER_MS)) break;
    slate.beginJob(index, PROBLEM_LIMIT_MS);
    try {
      if (loaded === undefined || job.case.name !== order.jobs[index - 1].case.name) {
        loaded = loadCase(contest.problem, job.case, order.stage.choice);
      }
      const { result, transcript } = await playJob(order, contest, job, loaded);
      played.push({ result, transcript, tookMs: performance.now() - jobStart });
    } catch (error) {
      throw new InputError(`${contest.problem.name} fails on case ${job.case.name}: ${messageOf(error)}`);
    }
  }
  return played;
}

export default async function play(order: string): Promise<Reply> {
  try {
    return { kind: 'played', json: JSON.stringify(await playOrder(JSON.parse(order))), spent: isSpent };
  } catch (error) {
    return { kind: 'error', message: messageOf(error), isInputError: error instanceof InputError };
  } finally {
    slate.begin('loading', Number.POSITIVE_INFINITY);
  }
}

/** Answers once this file is loaded. */
export function ready(): void {}
