// One variant's attempt at one case, up to its answer. These run in a worker.

import { messageOf } from '../../../problems/input-error.ts';
import { ProblemFault, type TesterRun, type Verdict } from '../../../problems/problem.ts';
import { startContext } from '../../../strategies/play.ts';
import { OutOfBudget, type Strategy } from '../../../strategies/strategy.ts';
import type { LoadedCase } from '../../core/case.ts';
import { type Failure, GRACE_MS, overBudget } from '../../core/job.ts';
import { paramsFor, type Variant } from '../../core/variant.ts';
import type { JobState } from '../../process/job-state.ts';
import type { ProcessTree } from '../../process/process-tree.ts';
import { type Ending, programVariables, runProgram } from '../../process/program.ts';
import { importSaved } from '../../project/code/snapshot.ts';
import type { ProblemSetup } from '../../project/setup.ts';
import { exportedStrategy, type ProgramSource } from '../../project/strategies.ts';
import { OUT_OF_MEMORY } from './protocol.ts';

/** What a worker lends to its jobs. */
export interface WorkerContext {
  state: JobState;
  tree: ProcessTree;
  /** A folder for files that last as long as one job. */
  scratch: string;
}

export interface Job {
  setup: ProblemSetup;
  codeFolder: string;
  variant: Variant;
  loaded: LoadedCase;
  seed: number;
}

export interface Attempt {
  answer: string;
  ms: number;
  failure?: Failure;
  /** Set where a tester has scored the answer already. */
  verdict?: Verdict;
}

const imported = new Map<string, Strategy>();

async function strategyOf({ setup, codeFolder, variant: { source } }: Job): Promise<Strategy> {
  if (source.kind !== 'file') return setup.strategies.find(({ name }) => name === source.name) as Strategy;
  const strategy =
    imported.get(source.bundle) ?? exportedStrategy(await importSaved(codeFolder, source.bundle), source.file);
  imported.set(source.bundle, strategy);
  return strategy;
}

/** Why a strategy threw. The stack goes to the log. */
export function failureOf(error: unknown, state: JobState): Failure {
  const reason = messageOf(error);
  if (error instanceof OutOfBudget) return { status: 'timeout', reason };
  state.write(`${error instanceof Error ? error.stack : reason}\n`);
  return { status: error instanceof RangeError && OUT_OF_MEMORY.test(reason) ? 'memory' : 'crash', reason };
}

/** The failure of a job that ended by itself, but too late. */
function lateness(ms: number, { budgetMs }: Variant): Attempt['failure'] {
  return ms > budgetMs + GRACE_MS ? overBudget(budgetMs) : undefined;
}

export async function attemptInProcess(job: Job, { state }: WorkerContext): Promise<Attempt> {
  const { setup, variant, loaded } = job;
  // The strategy gets a copy of the case, so nothing that it does to it reaches the judge.
  const puzzle = setup.problem.parse(loaded.text);
  const params = paramsFor(variant, loaded.features);
  const log = (line: string): void => state.write(`${line}\n`);

  state.begin('playing', variant.budgetMs + GRACE_MS);
  const context = startContext({ ...variant, params, rngSeed: job.seed, log });
  const { deadline } = context;
  let returned: unknown;
  try {
    returned = await (await strategyOf(job)).solve(puzzle, context);
  } catch (error) {
    return { answer: '', ms: deadline.elapsedMs(), failure: failureOf(error, state) };
  }
  const ms = deadline.elapsedMs();
  const late = lateness(ms, variant);
  if (late) return { answer: '', ms, failure: late };

  state.begin('playing', variant.budgetMs + 10_000);
  try {
    return { answer: `${setup.problem.formatAnswer(returned)}`, ms };
  } catch (error) {
    return {
      answer: '',
      ms,
      failure: { status: 'invalid', reason: `what it returned is no answer: ${messageOf(error)}` },
    };
  }
}

function crashOf({ exitCode, signal }: Pick<Ending, 'exitCode' | 'signal'>, log: string): Attempt['failure'] {
  const lastLine = log.trimEnd().split('\n').at(-1);
  const reason = `it ended with ${signal ?? `exit status ${exitCode}`}${lastLine ? `: ${lastLine}` : ''}`;
  return { status: OUT_OF_MEMORY.test(log) ? 'memory' : 'crash', reason, exitCode: exitCode ?? undefined };
}

/** The solver's own part in a match: the tester's time is not held against it. */
function attemptOfTester(match: TesterRun, ending: Ending, variant: Variant, state: JobState): Attempt {
  const { stdout: answer, stopped } = ending;
  const stderr = state.log();
  const { ms, log, exitCode = null } = match.end();
  state.write(log);
  if (stopped && stopped.status !== 'timeout') return { answer, ms, failure: stopped };
  const late = lateness(ms, variant);
  if (late) return { answer, ms, failure: late };
  if (stopped) throw new ProblemFault('the tester took too long besides the solver: raise its overheadMs');
  const verdict = match.verdict({ stdout: answer, stderr, exitCode: ending.exitCode });
  return verdict ? { answer, ms, verdict } : { answer, ms, failure: crashOf({ exitCode, signal: null }, log) };
}

export async function attemptProgram(job: Job, source: ProgramSource, worker: WorkerContext): Promise<Attempt> {
  const { variant, loaded } = job;
  const { tester, memoryMb } = job.setup.problem;
  const { command, folder } = source;
  worker.state.begin('supervising', Number.POSITIVE_INFINITY);
  const match = tester?.begin({ solver: command, folder, caseText: loaded.text, seed: loaded.seed });
  const ending = await runProgram(
    {
      command: match?.command ?? command,
      folder,
      env: programVariables(variant, paramsFor(variant, loaded.features), job.seed),
      scratch: worker.scratch,
      input: loaded.text,
      budgetMs: variant.budgetMs,
      overheadMs: tester?.overheadMs ?? 0,
      memoryMb,
    },
    worker.state,
    worker.tree,
  );
  if (match) return attemptOfTester(match, ending, variant, worker.state);
  const { stdout: answer, ms, exitCode, stopped } = ending;
  return { answer, ms, failure: stopped ?? (exitCode === 0 ? undefined : crashOf(ending, worker.state.log())) };
}
