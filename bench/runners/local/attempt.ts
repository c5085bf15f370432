// One player's attempt at one case, up to its answer. These run in a worker.
import { messageOf } from '../../../problems/input-error.ts';
import { type Match, ProblemFault, type Verdict } from '../../../problems/problem.ts';
import { Random } from '../../../problems/random.ts';
import { Deadline } from '../../../strategies/deadline.ts';
import { OutOfBudget, type Strategy } from '../../../strategies/strategy.ts';
import type { LoadedCase } from '../../core/case.ts';
import { type Player, paramsFor } from '../../core/variant.ts';
import type { Slate } from '../../process/job-state.ts';
import type { Family } from '../../process/process-tree.ts';
import { type Ending, programVariables, runProgram } from '../../process/program.ts';
import { importSaved } from '../../project/code/snapshot.ts';
import type { Contest } from '../../project/setup.ts';
import { exportedStrategy, type ProgramSource } from '../../project/strategies.ts';
import { type Failure, GRACE_MS, OUT_OF_MEMORY, overBudget } from './protocol.ts';

/** What a worker lends to its jobs. */
export interface Bench {
  slate: Slate;
  family: Family;
  /** A folder for files that last as long as one job. */
  scratch: string;
}

export interface Job {
  contest: Contest;
  codeFolder: string;
  player: Player;
  loaded: LoadedCase;
  seed: number;
}

export interface Attempt {
  answer: string;
  ms: number;
  failure?: Pick<Failure, 'status' | 'reason'>;
  /** Set where a tester has scored the answer already. */
  verdict?: Verdict;
}

const imported = new Map<string, Strategy>();

async function strategyOf({ contest, codeFolder, player: { source } }: Job): Promise<Strategy> {
  if (source.kind !== 'file') return contest.strategies.find(({ name }) => name === source.name) as Strategy;
  const strategy =
    imported.get(source.bundle) ?? exportedStrategy(await importSaved(codeFolder, source.bundle), source.file);
  imported.set(source.bundle, strategy);
  return strategy;
}

/** Why a strategy threw. The stack goes to the log. */
export function failureOf(error: unknown, slate: Slate): Pick<Failure, 'status' | 'reason'> {
  const reason = messageOf(error);
  if (error instanceof OutOfBudget) return { status: 'timeout', reason };
  slate.write(`${error instanceof Error ? error.stack : reason}\n`);
  return { status: error instanceof RangeError && OUT_OF_MEMORY.test(reason) ? 'memory' : 'crash', reason };
}

/** The failure of a job that ended by itself, but too late. */
function lateness(ms: number, { budgetMs }: Player): Attempt['failure'] {
  return ms > budgetMs + GRACE_MS ? { status: 'timeout', reason: overBudget(budgetMs) } : undefined;
}

export async function attemptInProcess(job: Job, { slate }: Bench): Promise<Attempt> {
  const { contest, player, loaded } = job;
  // The strategy gets a copy of the case, so nothing that it does to it reaches the judge.
  const puzzle = contest.problem.parse(loaded.text);
  const params = { ...paramsFor(player, loaded.features) };
  const random = new Random('strategy', job.seed);
  const log = (line: string): void => slate.write(`${line}\n`);

  slate.begin('playing', player.budgetMs + GRACE_MS);
  const deadline = new Deadline(player);
  let returned: unknown;
  try {
    returned = await (await strategyOf(job)).solve(puzzle, { params, random, deadline, log });
  } catch (error) {
    return { answer: '', ms: deadline.elapsedMs(), failure: failureOf(error, slate) };
  }
  const ms = deadline.elapsedMs();
  const late = lateness(ms, player);
  if (late) return { answer: '', ms, failure: late };

  slate.begin('playing', player.budgetMs + 10_000);
  try {
    return { answer: `${contest.problem.formatAnswer(returned)}`, ms };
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
  return { status: OUT_OF_MEMORY.test(log) ? 'memory' : 'crash', reason };
}

/** The solver's own part in a match: the tester's time is not held against it. */
function attemptOfMatch(match: Match, ending: Ending, player: Player, slate: Slate): Attempt {
  const { stdout: answer, stopped } = ending;
  const stderr = slate.log();
  const { ms, log, exitCode = null } = match.end();
  slate.write(log);
  if (stopped && stopped.status !== 'timeout') return { answer, ms, failure: stopped };
  const late = lateness(ms, player);
  if (late) return { answer, ms, failure: late };
  if (stopped) throw new ProblemFault('the tester took too long besides the solver: raise its overheadMs');
  const verdict = match.verdict({ stdout: answer, stderr, exitCode: ending.exitCode });
  return verdict ? { answer, ms, verdict } : { answer, ms, failure: crashOf({ exitCode, signal: null }, log) };
}

export async function attemptProgram(job: Job, source: ProgramSource, bench: Bench): Promise<Attempt> {
  const { player, loaded } = job;
  const { tester, memoryMb } = job.contest.problem;
  const { command, folder } = source;
  bench.slate.begin('supervising', Number.POSITIVE_INFINITY);
  const match = tester?.begin({ solver: command, folder, caseText: loaded.text, seed: loaded.seed });
  const ending = await runProgram(
    {
      command: match?.command ?? command,
      folder,
      env: programVariables(player, paramsFor(player, loaded.features), job.seed),
      scratch: bench.scratch,
      input: loaded.text,
      budgetMs: player.budgetMs,
      overheadMs: tester?.overheadMs ?? 0,
      memoryMb,
    },
    bench.slate,
    bench.family,
  );
  if (match) return attemptOfMatch(match, ending, player, bench.slate);
  const { stdout: answer, ms, exitCode, stopped } = ending;
  return { answer, ms, failure: stopped ?? (exitCode === 0 ? undefined : crashOf(ending, bench.slate.log())) };
}
