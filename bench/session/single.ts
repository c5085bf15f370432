// One case at a time, in this process: `gen`, `solve` and `judge`.
import { statSync } from 'node:fs';
import { InputError, messageOf } from '../../problems/input-error.ts';
import { ANY_CASE, type Problem, type Verdict } from '../../problems/problem.ts';
import { contextFor } from '../../strategies/play.ts';
import { OutOfBudget } from '../../strategies/strategy.ts';
import { caseBytes, jobSeed, type LoadedCase, loadCase, seedCase } from '../core/case.ts';
import { readCaseFile } from '../core/case-files.ts';
import { type CaseOptions, parseChoice } from '../core/case-options.ts';
import { parseSeed } from '../core/seeds.ts';
import { MAX_ANSWER_BYTES, MAX_CASE_BYTES, readInput, within } from '../core/text.ts';
import { paramsFor, type Variant } from '../core/variant.ts';
import { JobState } from '../process/job-state.ts';
import { build, findSetup, type ProblemSetup } from '../project/setup.ts';
import {
  type BudgetRequest,
  makeVariant,
  parseBudget,
  parsePrograms,
  parseRngSeed,
  parseSpec,
  type ResolvedStrategy,
} from '../project/strategies.ts';
import type { Job } from '../runners/local/attempt.ts';
import { resolveAny } from './stored-strategy.ts';

interface ProblemRequest {
  problem: string;
  config?: string;
}

export async function generate(request: ProblemRequest & { seed: string; caseOptions: CaseOptions }): Promise<Buffer> {
  const { problem } = await findSetup(request.problem, request.config);
  const choice = parseChoice(problem, request.caseOptions);
  return caseBytes(loadCase(problem, seedCase(parseSeed(problem, request.seed)), choice).text);
}

/** Reads a case from a file, or with `-` from stdin. */
export async function readCase(problem: Problem, file: string): Promise<LoadedCase> {
  const isFile = file !== '-' && statSync(file, { throwIfNoEntry: false })?.isFile();
  const text = isFile ? readCaseFile(file) : await readInput(file, MAX_CASE_BYTES, problem.isWhole);
  const name = file === '-' ? 'stdin' : file;
  return within(name, () => loadCase(problem, { name, text }, ANY_CASE));
}

export async function judge(request: ProblemRequest & { caseFile: string; answerFile: string }): Promise<Verdict> {
  const { problem } = await findSetup(request.problem, request.config);
  if (problem.tester) {
    throw new InputError(`${problem.name} is scored by its tester while a program plays: use \`run\` or \`debug\``);
  }
  const { puzzle } = await readCase(problem, request.caseFile);
  return problem.judge(puzzle, await readInput(request.answerFile, MAX_ANSWER_BYTES));
}

export interface VariantRequest extends ProblemRequest, BudgetRequest {
  strategy?: string;
  exec?: string[];
  rngSeed?: string;
}

interface Chosen {
  setup: ProblemSetup;
  resolved: ResolvedStrategy;
  variant: Variant;
  rngSeed: number;
}

/** Without a name it is the program of `--exec`, the strongest strategy, or the config's first program. */
export async function chooseVariant(request: VariantRequest): Promise<Chosen> {
  const setup = await findSetup(request.problem, request.config);
  const { problem, strategies, programs } = setup;
  const given = parsePrograms(request.exec);
  const spec = request.strategy ?? given[0]?.name ?? strategies[0]?.name ?? Object.keys(programs)[0];
  if (spec === undefined) throw new InputError(`${problem.name} has no strategy of its own: name one`);
  const budget = parseBudget(problem, request);
  const rngSeed = parseRngSeed(request.rngSeed);
  const isRegistered = strategies.some(({ name }) => name === parseSpec(spec).name);
  if (setup.tools || !isRegistered) await build(setup, given);
  const resolved = await resolveAny(setup, spec, given);
  return { setup, resolved, variant: makeVariant(setup, resolved, budget), rngSeed };
}

export function jobOf({ setup, resolved, variant, rngSeed }: Chosen, caseName: string, loaded: LoadedCase): Job {
  const seed = jobSeed(loaded, rngSeed);
  return {
    setup,
    codeFolder: resolved.strategy ? '' : setup.codeFolder,
    variant,
    strategy: resolved.strategy,
    caseName,
    loaded,
    choice: ANY_CASE,
    seed,
  };
}

/** As a submission, a program has no limits but the contest's own, and no tester. */
async function answerOfProgram(job: Job): Promise<string> {
  const { attemptProgram } = await import('../runners/local/attempt-program.ts');
  const { withPresetFeatures } = await import('./case-features.ts');
  const setup = { ...job.setup, problem: { ...job.setup.problem, tester: false } };
  const watching = { onErrors: (bytes: Buffer) => process.stderr.write(bytes) };
  const { answer, failure } = attemptProgram(withPresetFeatures({ ...job, setup }), new JobState(), watching);
  if (failure) throw new Error(`${job.variant.label} failed: ${failure.reason}`);
  return answer;
}

/** The answer in the contest's format. Under fixed work it is the one that `run` records. */
export async function solve(request: VariantRequest & { file?: string }): Promise<string> {
  const chosen = await chooseVariant(request);
  const { setup, resolved, variant } = chosen;
  const { problem } = setup;
  const loaded = await readCase(problem, request.file || '-');
  const job = jobOf(chosen, request.file || 'stdin', loaded);
  if (resolved.strategy === undefined) return answerOfProgram(job);

  const params = paramsFor(variant, loaded.features);
  const context = contextFor(resolved.strategy, { ...variant, params, rngSeed: job.seed, log: console.error });
  try {
    return problem.formatAnswer(await resolved.strategy.solve(problem.parse(loaded.text), context));
  } catch (error) {
    if (error instanceof InputError || error instanceof OutOfBudget) throw error;
    // The first frame of the stack is the place in the user's file.
    const place = error instanceof Error ? /^\s+at (.*)/m.exec(error.stack ?? '')?.[1] : undefined;
    throw new Error(`${variant.label} threw${place ? ` in ${place}` : ''}: ${messageOf(error)}`);
  }
}
