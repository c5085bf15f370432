// One case at a time, in this process: `gen`, `solve` and `judge`.
import { spawnSync } from 'node:child_process';
import { InputError, messageOf } from '../../problems/input-error.ts';
import { ANY_CASE, type Problem, type Verdict } from '../../problems/problem.ts';
import { contextFor } from '../../strategies/play.ts';
import { OutOfBudget } from '../../strategies/strategy.ts';
import { jobSeed, type LoadedCase, loadCase, seedCase } from '../core/case.ts';
import { type CaseOptions, parseChoice } from '../core/case-options.ts';
import { parseSeed } from '../core/case-set.ts';
import { MOST_ANSWER_BYTES, MOST_CASE_BYTES, readInput, within } from '../core/text.ts';
import { type Player, paramsFor } from '../core/variant.ts';
import { build, findContest } from '../project/setup.ts';
import { findEntrant, type ProgramSource } from '../project/strategies.ts';
import { type AllowanceRequest, enter, parseAllowance, parseRngSeed } from '../project/variants.ts';

interface ProblemRequest {
  problem: string;
  config?: string;
}

export async function generate(request: ProblemRequest & { seed: string; caseOptions: CaseOptions }): Promise<string> {
  const { problem } = await findContest(request.problem, request.config);
  const choice = parseChoice(problem, request.caseOptions);
  return loadCase(problem, seedCase(parseSeed(problem, request.seed)), choice).text;
}

/** Reads a case from a file, or with `-` from stdin. */
export async function readCase(problem: Problem, file: string): Promise<LoadedCase> {
  const text = await readInput(file, MOST_CASE_BYTES, problem.isWhole);
  const name = file === '-' ? 'stdin' : file;
  return within(name, () => loadCase(problem, { name, text }, ANY_CASE));
}

export async function judge(request: ProblemRequest & { caseFile: string; answerFile: string }): Promise<Verdict> {
  const { problem } = await findContest(request.problem, request.config);
  if (problem.tester)
    throw new InputError(`${problem.name} is scored by its tester while a program plays: use \`run\``);
  const { puzzle } = await readCase(problem, request.caseFile);
  return problem.judge(puzzle, await readInput(request.answerFile, MOST_ANSWER_BYTES));
}

/** As a submission, a program has no supervisor but the contest's own. */
async function answerOfProgram(player: Player, loaded: LoadedCase, seed: number): Promise<string> {
  const { programVariables } = await import('../process/program.ts');
  const { command, folder } = player.source as ProgramSource;
  const { stdout, status, signal } = spawnSync(command, {
    shell: true,
    cwd: folder,
    env: { ...process.env, ...programVariables(player, paramsFor(player, loaded.features), seed) },
    input: loaded.text,
    stdio: ['pipe', 'pipe', 'inherit'],
    encoding: 'utf8',
    maxBuffer: MOST_ANSWER_BYTES,
  });
  if (status !== 0) throw new Error(`${player.label} ended with ${signal ?? `exit status ${status}`}`);
  return stdout;
}

interface SolveRequest extends ProblemRequest, AllowanceRequest {
  file?: string;
  strategy?: string;
  rngSeed?: string;
}

/** The answer in the contest's format. Under fixed work it is the one that `run` records. */
export async function solve(request: SolveRequest): Promise<string> {
  const contest = await findContest(request.problem, request.config);
  const { problem, strategies, programs } = contest;
  const spec = request.strategy ?? strategies[0]?.name ?? Object.keys(programs)[0];
  if (spec === undefined) throw new InputError(`${problem.name} has no strategy of its own: give one with --strategy`);
  const entrant = await findEntrant(contest, spec);
  const player = enter(contest, entrant, parseAllowance(problem, request));
  const rngSeed = parseRngSeed(request.rngSeed);
  if (entrant.strategy === undefined) build(contest);
  const loaded = await readCase(problem, request.file || '-');
  const seed = jobSeed(loaded, rngSeed);
  if (entrant.strategy === undefined) return answerOfProgram(player, loaded, seed);

  const params = paramsFor(player, loaded.features);
  const context = contextFor(entrant.strategy, { ...player, params, rngSeed: seed, log: console.error });
  try {
    return problem.formatAnswer(await entrant.strategy.solve(problem.parse(loaded.text), context));
  } catch (error) {
    if (error instanceof InputError || error instanceof OutOfBudget) throw error;
    // The first frame of the stack is the place in the user's file.
    const place = error instanceof Error ? /^\s+at (.*)/m.exec(error.stack ?? '')?.[1] : undefined;
    throw new Error(`${player.label} threw${place ? ` in ${place}` : ''}: ${messageOf(error)}`);
  }
}
