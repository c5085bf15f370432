import { hostname } from 'node:os';
import { join, resolve } from 'node:path';
import { InputError } from '../../problems/input-error.ts';
import type { Problem } from '../../problems/problem.ts';
import { type LoadedCase, loadCase } from '../core/case.ts';
import { type Result, RUN_FILES } from '../core/result.ts';
import { identityOf, kindOf } from '../core/variant.ts';
import { setupOfRun } from '../project/setup.ts';
import { withDerived } from '../project/tools/command-problem.ts';
import type { CommandSettings } from '../project/tools/settings.ts';
import { AnswerReader } from '../store/answers.ts';
import { type KnownRun, knownRuns } from '../store/known-runs.ts';
import { readResults } from '../store/read-results.ts';
import type { RunFolder } from '../store/run-folder.ts';
import type { Progress } from './progress.ts';

type CaseFacts = Pick<LoadedCase, 'input' | 'features'>;

function isJudgedAlike(problem: Problem, { puzzle }: LoadedCase, stored: Result, answer: string): boolean {
  if (problem.tester) return false;
  // No judge has seen the answer of a job that crashed or passed a limit.
  if (stored.status !== 'ok' && stored.status !== 'invalid') return true;
  const verdict = problem.judge(puzzle, answer);
  return verdict.valid ? stored.status === 'ok' && verdict.score === stored.score : stored.status === 'invalid';
}

/** The config may have declared a feature since the result was stored. */
function withFeaturesOfToday(stored: Result, loaded: CaseFacts, settings?: CommandSettings): Result {
  if (settings === undefined) return stored;
  const measures = Object.entries(stored.measures);
  const isFeature = ([name]: [string, number]): boolean => settings.features?.includes(name) ?? false;
  const features = { ...Object.fromEntries(measures.filter(isFeature)), ...stored.features, ...loaded.features };
  return {
    ...stored,
    features: withDerived(settings, features),
    measures: Object.fromEntries(measures.filter((one) => !isFeature(one))),
  };
}

/**
 * Copies into the run the stored results of its missing jobs: those of the same code, parameters, case, random seed,
 * budget, memory limit and host. Where the tools may have changed, only those that today's judge scores the same.
 * Returns how many there were.
 */
export async function reuseResults(run: RunFolder, progress: Progress, isQueued: boolean): Promise<number> {
  const { strategies, repeats, rngSeed, problem: record } = run.manifest;
  const { problem, tools } = await setupOfRun(record, run.context.codeFolder);
  const kinds = strategies.map((variant) => kindOf(identityOf(variant)));
  const host = hostname();
  const load = (index: number): LoadedCase => loadCase(problem, run.cases.at(index), run.cases.choice);
  const facts = new Map<number, CaseFacts>();
  const factsOf = (index: number): CaseFacts => {
    const { input, features } = facts.get(index) ?? load(index);
    facts.set(index, { input, features });
    return { input, features };
  };

  const copyFrom = ({ folder, manifest }: KnownRun): Promise<void> => {
    const answers = new AnswerReader(folder);
    const hasSameRules = manifest.problem.code === record.code && manifest.problem.tools?.reach === record.tools?.reach;
    return readResults(join(folder, RUN_FILES.results), (stored) => {
      const index = run.cases.indexOf(stored.case);
      const repeat = manifest.rngSeed + stored.repeat - rngSeed;
      if (stored.host !== host || index < 0 || repeat < 0 || repeat >= repeats) return;
      // A study cuts hopeless jobs short, and their scores are only bounds.
      if (stored.isStarved || stored.measures.capped || !answers.has(stored)) return;
      for (const [variantIndex, kind] of kinds.entries()) {
        if (
          kind !== kindOf(stored) ||
          progress.isDone(index, repeat, variantIndex) ||
          stored.input !== factsOf(index).input
        )
          continue;
        // Other machines play the rest of the case, and a time here is not a time there.
        if (isQueued && stored.work === undefined && progress.isPlaying(variantIndex)) continue;
        // Under fixed work, a timeout came from a time limit, which may have been another one.
        if (stored.work !== undefined && stored.status === 'timeout') continue;
        const transcript = answers.read(stored);
        if (!hasSameRules && !isJudgedAlike(problem, load(index), stored, transcript.answer)) continue;
        const result = {
          ...withFeaturesOfToday(stored, factsOf(index), tools?.settings),
          strategy: strategies[variantIndex].label,
          repeat,
        };
        run.record({ result, transcript });
        progress.add(result, variantIndex);
      }
    });
  };

  const before = progress.recorded;
  const isWanted = (stored: string): boolean =>
    kinds.some((kind, index) => kind === stored && !progress.isComplete(index));
  for (const known of knownRuns()) {
    const isUseful =
      known.manifest.problem.memoryMb === record.memoryMb &&
      known.manifest.strategies.some((variant) => isWanted(kindOf(identityOf(variant))));
    if (!isUseful || resolve(known.folder) === resolve(run.path) || progress.recorded === progress.planned) continue;
    // What a damaged run can't supply is played.
    await copyFrom(known).catch((error) => {
      if (!(error instanceof InputError)) throw error;
    });
  }
  run.flush();
  return progress.recorded - before;
}
