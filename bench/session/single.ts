// One case at a time, in this process: `gen`, `solve` and `judge`.
import { spawnSync } from 'node:child_process';
import { InputError, messageOf } from '../../problems/input-error.ts';
import { ANY_CASE, type Problem, type Verdict } from '../../problems/problem.ts';
import { contextFor } from '../../strategies/play.ts';
import { OutOfBudget } from '../../strategies/strategy.ts';
import { jobSeed, type LoadedCase, loadCase, seedCase } from '../core/case.ts';
import { type CaseOptions, parseChoice } from '../core/case-options.ts';
import { parseSeed } from '../core/case-set.ts';
import { MAX_ANSWER_BYTES, MAX_CASE_BYTES, readInput, within } from '../core/text.ts';
import { paramsFor, type Variant } from '../core/variant.ts';
import { build, findSetup } from '../project/setup.ts';
import {
  type BudgetRequest,
  makeVariant,
  type ProgramSource,
  parseBudget,
  parseRngSeed,
  resolveStrategy,
} from '../project/strategies.ts';

interface ProblemRequest {
  problem: string;
  config?: string;
}

export async function generate(request: ProblemRequest & { seed: string; caseOptions: CaseOptions }): Promise<string> {
  const { problem } = await findSetup(request.problem, request.config);
  const choice = parseChoice(problem, request.caseOptions);
  return loadCase(problem, seedCase(parseSeed(problem, request.seed)), choice).text;
}

/** Reads a case from a file, or with `-` from stdin. */
export async function readCase(problem: Problem, file: string): Promise<LoadedCase> {
  const text = await readInput(file, MAX_CASE_BYTES, problem.isWhole);
  const name = file === '-' ? 'stdin' : file;
  return within(name, () => loadCase(problem, { name, text }, ANY_CASE));
}

export async function judge(request: ProblemRequest & { caseFile: string; answerFile: string }): Promise<Verdict> {
  const { problem } = await findSetup(request.problem, request.config);
  if (problem.tester)
    throw new InputError(`${problem.name} is scored by its tester while a program plays: use \`run\``);
  const { puzzle } = await readCase(problem, request.caseFile);
  return problem.judge(puzzle, await readInput(request.answerFile, MAX_ANSWER_BYTES));
}

/** As a submission, a program has no supervisor but the contest's own. */
async function answerOfProgram(variant: Variant, loaded: LoadedCase, seed: number): Promise<string> {
  const { programVariables } = await import('../process/program.ts');
  const { command, folder } = variant.source as ProgramSource;
  const { stdout, status, signal } = spawnSync(command, {
    shell: true,
    cwd: folder,
    env: { ...process.env, ...programVariables(variant, paramsFor(variant, loaded.features), seed) },
    input: loaded.text,
    stdio: ['pipe', 'pipe', 'inherit'],
    encoding: 'utf8',
    maxBuffer: MAX_ANSWER_BYTES,
  });
  if (status !== 0) throw new Error(`${variant.label} ended with ${signal ?? `exit status ${status}`}`);
  return stdout;
}

interface SolveRequest extends ProblemRequest, BudgetRequest {
  file?: string;
  strategy?: string;
  rngSeed?: string;
}

/** The answer in the contest's format. Under fixed work it is the one that `run` records. */
export async function solve(request: SolveRequest): Promise<string> {
  const setup = await findSetup(request.problem, request.config);
  const { problem, strategies, programs } = setup;
  const spec = request.strategy ?? strategies[0]?.name ?? Object.keys(programs)[0];
  if (spec === undefined) throw new InputError(`${problem.name} has no strategy of its own: give one with --strategy`);
  const resolved = await resolveStrategy(setup, spec);
  const variant = makeVariant(setup, resolved, parseBudget(problem, request));
  const rngSeed = parseRngSeed(request.rngSeed);
  if (resolved.strategy === undefined) build(setup);
  const loaded = await readCase(problem, request.file || '-');
  const seed = jobSeed(loaded, rngSeed);
  if (resolved.strategy === undefined) return answerOfProgram(variant, loaded, seed);

  const params = paramsFor(variant, loaded.features);
  const context = contextFor(resolved.strategy, { ...variant, params, rngSeed: seed, log: console.error });
  try {
    return problem.formatAnswer(await resolved.strategy.solve(problem.parse(loaded.text), context));
  } catch (error) {
    if (error instanceof InputError || error instanceof OutOfBudget) throw error;
    // The first frame of the stack is the place in the user's file.
    const place = error instanceof Error ? /^\s+at (.*)/m.exec(error.stack ?? '')?.[1] : undefined;
    throw new Error(`${variant.label} threw${place ? ` in ${place}` : ''}: ${messageOf(error)}`);
  }
}
