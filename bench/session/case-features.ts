// A case's features before a study plays it. Those that `[DATA]` lines report take a job of their own.
import type { Features } from '../../problems/problem.ts';
import { type Case, jobSeed, loadCase } from '../core/case.ts';
import { shortHash } from '../core/hash.ts';
import type { RunContext } from '../core/job.ts';
import type { Variant } from '../core/variant.ts';
import { JobState } from '../process/job-state.ts';
import type { ProblemSetup } from '../project/setup.ts';
import { CaseCache } from '../project/tools/case-cache.ts';
import { withDerived } from '../project/tools/command-problem.ts';
import { dataIn } from '../project/tools/output.ts';
import type { Job } from '../runners/local/attempt.ts';
import { attemptProgram } from '../runners/local/attempt-program.ts';
import { judgedResult } from '../runners/local/judged-result.ts';

class AllReported extends Error {}

/** Ends its job as soon as the log has all the features. */
class ReportingState extends JobState {
  readonly features: Features = {};
  private readonly names: readonly string[];

  constructor(names: readonly string[]) {
    super();
    this.names = names;
  }

  override write(output: string | Uint8Array): void {
    Object.assign(this.features, dataIn(Buffer.from(output).toString(), this.names).features);
    if (this.names.every((name) => name in this.features)) throw new AllReported();
  }
}

function reportedFeatures(job: Job): Features {
  const declared = job.setup.tools?.settings.features ?? [];
  const state = new ReportingState(declared.filter((name) => !(name in job.loaded.features)));
  try {
    return judgedResult(job, attemptProgram(job, state), 0, state).result.features;
  } catch (error) {
    if (error instanceof AllReported) return state.features;
    throw error;
  }
}

/** Whether some of the terms, such as those of `--by`, may name a feature that only playing tells. */
export function needsPlay({ tools }: ProblemSetup, terms: readonly string[]): boolean {
  const { features = [], derived = {}, firstWords = [] } = tools?.settings ?? {};
  const words = new Set(terms.flatMap((term) => term.toLowerCase().split(/[\s,:=/]+/)));
  const names = features.length > 0 ? [...features, ...Object.keys(derived)] : [];
  return names.some((name) => words.has(name.toLowerCase()) && !firstWords.includes(name));
}

/** The job with the features that its variant's presets go by. */
export function withPresetFeatures(job: Job): Job {
  const { setup, variant, loaded } = job;
  const terms = (variant.presets ?? []).flatMap(({ when }) => Object.keys(when));
  if (setup.tools === undefined || variant.source.kind !== 'program' || !needsPlay(setup, terms)) return job;
  const features = withDerived(setup.tools.settings, { ...reportedFeatures(job), ...loaded.features });
  return { ...job, loaded: { ...loaded, features } };
}

/** Gives the function from a case to its features. Where `terms` need it, the variant plays each case once. */
export function featureFinder(
  setup: ProblemSetup,
  variant: Variant,
  { codeFolder, choice }: Pick<RunContext, 'codeFolder' | 'choice'>,
  terms: readonly string[],
): (source: Case) => Features {
  const { problem, tools } = setup;
  if (tools === undefined || variant.source.kind !== 'program' || !needsPlay(setup, terms)) {
    return (source) => loadCase(problem, source, choice).features;
  }
  const cache = new CaseCache(tools.folder);
  const folder = shortHash(`features ${tools.settings.features} ${variant.version} ${tools.code?.id}`);
  return (source) => {
    const loaded = loadCase(problem, source, choice);
    const job = { setup, codeFolder, variant, caseName: source.name, loaded, choice, seed: jobSeed(loaded, 0) };
    const file = `${folder}/${shortHash(`${source.name} ${loaded.input}`)}.json`;
    const reported = JSON.parse(cache.caseOf(file, () => JSON.stringify(reportedFeatures(job))));
    return withDerived(tools.settings, { ...reported, ...loaded.features });
  };
}
