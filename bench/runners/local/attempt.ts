// One variant's attempt at one case, up to its answer.

import { messageOf } from '../../../problems/input-error.ts';
import type { CaseChoice } from '../../../problems/problem.ts';
import { startContext } from '../../../strategies/play.ts';
import { OutOfBudget, type Strategy } from '../../../strategies/strategy.ts';
import type { LoadedCase } from '../../core/case.ts';
import { type CappedVariant, type Failure, GRACE_MS, isMachineFault, overBudget } from '../../core/job.ts';
import type { Transcript } from '../../core/result.ts';
import { isLate } from '../../core/timing.ts';
import { paramsFor } from '../../core/variant.ts';
import type { Usage } from '../../process/command.ts';
import type { JobState } from '../../process/job-state.ts';
import type { WaitClock } from '../../process/usage.ts';
import type { ProblemSetup } from '../../project/setup.ts';
import { strategyOf } from '../../project/stored.ts';
import type { ToolVerdict } from '../../project/tools/verdict.ts';
import { OUT_OF_MEMORY } from './protocol.ts';

export interface Job {
  setup: ProblemSetup;
  codeFolder: string;
  variant: CappedVariant;
  /** Set where it is loaded already. */
  strategy?: Strategy;
  caseName: string;
  loaded: LoadedCase;
  choice: CaseChoice;
  seed: number;
}

export interface Attempt {
  answer: string;
  usage: Usage;
  failure?: Failure;
  /** Set where the answer is scored already. */
  verdict?: ToolVerdict;
  /** A program's `[DATA]` lines. */
  data?: string;
  files?: Transcript['files'];
}

/** Why a strategy threw. The stack goes to the log. */
export function failureOf(error: unknown, state: JobState): Failure {
  const reason = messageOf(error);
  if (error instanceof OutOfBudget) return { status: 'timeout', reason };
  state.write(`${error instanceof Error ? error.stack : reason}\n`);
  return { status: error instanceof RangeError && OUT_OF_MEMORY.test(reason) ? 'memory' : 'crash', reason };
}

/** `waits` is the calling thread's. */
export async function attemptInProcess(
  job: Job,
  state: JobState,
  waits: WaitClock,
  isLimited = true,
): Promise<Attempt> {
  const { setup, variant, loaded } = job;
  // The strategy gets a copy of the case, so nothing that it does to it reaches the judge.
  const puzzle = setup.problem.parse(loaded.text);
  const params = paramsFor(variant, loaded.features);
  const log = (line: string): void => state.write(`${line}\n`);
  const trace = (score: number): void => {
    if (state.trace.improves(score)) state.trace.add(deadline.elapsedMs(), score);
  };

  state.beginPlaying(variant.budgetMs + GRACE_MS, waits);
  const context = startContext({ ...variant, params, rngSeed: job.seed, log, trace });
  const { deadline } = context;
  let returned: unknown;
  try {
    returned = await (job.strategy ?? (await strategyOf(setup, variant.source, job.codeFolder))).solve(puzzle, context);
  } catch (error) {
    if (isMachineFault(error)) throw error;
    return { answer: '', usage: state.usage(deadline.elapsedMs(), waits), failure: failureOf(error, state) };
  }
  const usage = state.usage(deadline.elapsedMs(), waits);
  if (isLimited && isLate(usage, variant)) return { answer: '', usage, failure: overBudget(variant.budgetMs) };

  state.begin('playing', variant.budgetMs + 10_000);
  try {
    return { answer: `${setup.problem.formatAnswer(returned)}`, usage };
  } catch (error) {
    const reason = `what it returned is no answer: ${messageOf(error)}`;
    return { answer: '', usage, failure: { status: 'invalid', reason } };
  }
}
