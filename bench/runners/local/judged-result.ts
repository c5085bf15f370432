// From an attempt to its row and its transcript.
import { hostname } from 'node:os';
import { ProblemFault, type Verdict } from '../../../problems/problem.ts';
import { isMachineFault, type JobResult, resultOf } from '../../core/job.ts';
import { FAILED_SCORE } from '../../core/result.ts';
import { isStarved } from '../../core/timing.ts';
import type { JobState } from '../../process/job-state.ts';
import { withDerived } from '../../project/tools/command-problem.ts';
import { type Attempt, failureOf, type Job } from './attempt.ts';

const LONGEST_REASON = 500;

const host = hostname();

function rounded(value: number, steps: number): number {
  return Math.round(value * steps) / steps;
}

function verdictOn({ setup, loaded }: Job, { answer, failure, verdict: given }: Attempt, state: JobState): Verdict {
  if (failure) return { valid: false, reason: failure.reason };
  try {
    const verdict = given ?? setup.problem.judge(loaded.puzzle, answer);
    if (!verdict.valid || Number.isFinite(verdict.score)) return verdict;
    return { valid: false, reason: `the judge's score is ${verdict.score}, which is no finite number` };
  } catch (error) {
    // What a judge that is a command says of an answer is never thrown.
    if (error instanceof ProblemFault || isMachineFault(error) || setup.tools) throw error;
    return { valid: false, reason: `the judge threw: ${failureOf(error, state).reason}` };
  }
}

export function judgedResult(job: Job, attempt: Attempt, repeat: number, state: JobState): JobResult {
  const { setup, variant, loaded } = job;
  const { answer, failure, usage } = attempt;
  const settings = setup.tools?.settings;
  const verdict = verdictOn(job, attempt, state);
  const log = state.log();
  const data = setup.problem.dataIn?.(attempt.data ?? log);
  const features =
    data || verdict.features ? { ...data?.features, ...loaded.features, ...verdict.features } : loaded.features;
  return {
    result: resultOf(variant, {
      case: job.caseName,
      features: settings?.derived ? withDerived(settings, features) : features,
      status: verdict.valid ? 'ok' : (failure?.status ?? 'invalid'),
      score: verdict.valid ? verdict.score : FAILED_SCORE,
      exactScore: verdict.valid ? verdict.exactScore : undefined,
      ms: rounded(usage.ms, 1000),
      cpuMs: rounded(usage.cpuMs, 1000),
      peakMb: usage.peakMb && rounded(usage.peakMb, 10),
      // Load changes no CPU time.
      isStarved: (settings?.scoredBy !== 'cpuTime' && isStarved(usage, variant)) || undefined,
      rngSeed: job.seed,
      measures: verdict.valid ? { ...data?.measures, ...verdict.measures } : {},
      repeat,
      host,
      input: loaded.input,
    }),
    transcript: {
      answer,
      log,
      exitCode: failure?.exitCode,
      reason: verdict.valid ? undefined : String(verdict.reason).slice(0, LONGEST_REASON),
      trace: state.trace.read(),
      files: attempt.files,
    },
  };
}
