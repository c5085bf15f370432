// A program's attempt at one case, for the pool, `solve` and `debug` alike.
import type { Verdict } from '../../../problems/problem.ts';
import { caseBytes } from '../../core/case.ts';
import { caseText } from '../../core/case-files.ts';
import { type Failure, GRACE_MS, MachineFault, overBudget, overMemory } from '../../core/job.ts';
import { MAX_ANSWER_BYTES, MB } from '../../core/text.ts';
import { isLate } from '../../core/timing.ts';
import { paramsFor } from '../../core/variant.ts';
import { type Ending, type Launch, type Limits, runCommand } from '../../process/command.ts';
import type { JobState } from '../../process/job-state.ts';
import type { PrivateFolder } from '../../process/private-folder.ts';
import { caseFileName, programPlaceholders, programVariables } from '../../process/program.ts';
import { SolverLog } from '../../process/solver-log.ts';
import { type TempFiles, withTempFiles } from '../../process/temp-files.ts';
import { fillIn } from '../../process/template.ts';
import { programFolders } from '../../project/frozen/play.ts';
import { hiddenVariables } from '../../project/frozen/variables.ts';
import { commandOfJob } from '../../project/irace-problem.ts';
import type { ProgramSource } from '../../project/strategies.ts';
import { ErrorText, NOT_STARTED } from '../../project/tools/external-tools.ts';
import { acceptsExit, repeatsAnswer } from '../../project/tools/settings.ts';
import { playThroughTester, type TesterEnding } from '../../project/tools/tester-run.ts';
import { reportOf, verdictOf } from '../../project/tools/verdict.ts';
import type { Attempt, Job } from './attempt.ts';
import { OUT_OF_MEMORY } from './protocol.ts';

/** Of the files that a job leaves in its folder, so much is kept. */
const MAX_LEFT_BYTES = MB;
const DEFAULT_PENALTY = 10;
/** Where CPU time is the score, a solver that only sleeps is ended after this many budgets. */
const SLEEP_FACTOR = 2;
const MERGED_STREAMS = /\s2>&1\s*$/;
const FULL_DISK = /No space left on device|Disk quota exceeded/;

/** For a person who watches one job: it has no limits of time or memory. */
export interface Watching {
  onErrors(bytes: Buffer): void;
  /** Changes the solver's command. */
  wrap?(command: string, files: TempFiles): string;
}

function limitsOf({ setup, variant }: Job): Limits {
  const { budgetMs, capMs = budgetMs } = variant;
  const limits = { ms: budgetMs + GRACE_MS, memoryMb: setup.problem.memoryMb, outputBytes: MAX_ANSWER_BYTES };
  if (setup.tools?.settings.scoredBy !== 'cpuTime') return limits;
  return { ...limits, ms: SLEEP_FACTOR * limits.ms, cpuMs: Math.min(capMs, budgetMs) };
}

function crashOf({ exitCode, signal }: Ending, log: string): Failure {
  const lastLine = log.trimEnd().split('\n').at(-1);
  const reason = `it ended with ${signal ?? `exit status ${exitCode}`}${lastLine ? `: ${lastLine}` : ''}`;
  return { status: OUT_OF_MEMORY.test(log) ? 'memory' : 'crash', reason, exitCode: exitCode ?? undefined };
}

/** PAR-k: the CPU seconds, or k budgets. A job that is cut at its cap scores what it has used by then. */
function timeVerdict({ setup, variant }: Job, { cpuMs, passed }: Ending): Verdict & { valid: true } {
  const { budgetMs, capMs = budgetMs } = variant;
  const { penalty = DEFAULT_PENALTY } = setup.tools?.settings ?? {};
  const seconds = Math.max(1, Math.round(cpuMs)) / 1000;
  if (passed === undefined && cpuMs <= budgetMs) return { valid: true, score: seconds, measures: { solved: 1 } };
  if (passed === 'cpuMs' && capMs < budgetMs)
    return { valid: true, score: seconds, measures: { solved: 0, capped: 1 } };
  return { valid: true, score: (penalty * budgetMs) / 1000, measures: { solved: 0 } };
}

/** `stderr` is set where the solver's own score counts. */
function outcomeOf(job: Job, ending: TesterEnding, answer: string, stderr: string, state: JobState): Partial<Attempt> {
  const { setup, variant, loaded } = job;
  const { tools, problem } = setup;
  const { passed, exitCode } = ending;
  const scoredBy = tools?.settings.scoredBy;
  if (passed === 'memoryMb') return { failure: overMemory(problem.memoryMb) };
  if (passed === 'outputBytes') {
    return { failure: { status: 'invalid', reason: `it printed more than the limit of ${MAX_ANSWER_BYTES / MB} MB` } };
  }
  if (passed)
    return scoredBy === 'cpuTime' ? { verdict: timeVerdict(job, ending) } : { failure: overBudget(variant.budgetMs) };
  if (problem.tester) return ending.verdict ? { verdict: ending.verdict } : { failure: crashOf(ending, state.log()) };
  if (!acceptsExit(tools?.settings, exitCode) || NOT_STARTED.includes(exitCode as number)) {
    return { failure: crashOf(ending, state.log()) };
  }
  if (tools === undefined || scoredBy === undefined) return {};
  if (scoredBy === 'solver') {
    const output = { stdout: answer, stderr, exitCode };
    return { verdict: verdictOf(tools, reportOf(tools.settings, 'solver', output)) };
  }
  const timed = timeVerdict(job, ending);
  const checked = tools.settings.judge === undefined ? timed : problem.judge(loaded.puzzle, answer);
  return {
    verdict: checked.valid ? { ...checked, ...timed, measures: { ...checked.measures, ...timed.measures } } : checked,
  };
}

/** A solver that sends its score to the judge by `2>&1` has its streams joined afterwards, so that no line is torn. */
function mergesStreams({ setup: { tools }, variant }: Job): boolean {
  return (
    tools !== undefined &&
    repeatsAnswer(tools.settings) &&
    MERGED_STREAMS.test((variant.source as ProgramSource).command)
  );
}

function run(
  job: Job,
  { path: folder, variables }: PrivateFolder,
  files: TempFiles,
  onErrors: Launch['onErrors'],
  watching?: Watching,
): TesterEnding {
  const { setup, variant, loaded, seed } = job;
  const { tools } = setup;
  const source = variant.source as ProgramSource;
  const params = paramsFor(variant, loaded.features);
  const input = files.write(caseFileName(job.caseName), caseBytes(loaded.text));
  const typed = mergesStreams(job) ? source.command.replace(MERGED_STREAMS, '') : commandOfJob(job, folder);
  const command = fillIn(typed, { ...programPlaceholders(variant, params, seed), case: input, folder });
  const launch: Launch & { input: string } = {
    command: watching?.wrap?.(command, files) ?? command,
    folder,
    hidden: hiddenVariables(source.variables),
    env: { ...variables, ...programVariables(variant, params, seed) },
    stackMb: tools?.settings.stackMb,
    needsExactCpu: tools?.settings.scoredBy === 'cpuTime',
    files,
    input,
    limits: watching ? { ms: Number.POSITIVE_INFINITY, outputBytes: MAX_ANSWER_BYTES } : limitsOf(job),
    onErrors,
  };
  if (tools && setup.problem.tester)
    return playThroughTester(tools, { launch, seed: loaded.seed, choice: job.choice, onErrors: watching?.onErrors });
  const ending = runCommand(launch);
  const isOver = launch.limits.cpuMs === undefined && !watching && isLate(ending, variant);
  return isOver ? { ...ending, passed: ending.passed ?? 'ms' } : ending;
}

export function attemptProgram(job: Job, state: JobState, watching?: Watching): Attempt {
  state.begin('supervising', Number.POSITIVE_INFINITY);
  const log = new SolverLog(state);
  const errors = new ErrorText();
  const scoresItself = job.setup.tools?.settings.scoredBy === 'solver' || mergesStreams(job);
  const onErrors = (bytes: Buffer): void => {
    log.add(bytes);
    if (scoresItself) errors.add(bytes);
    watching?.onErrors(bytes);
  };
  const place = programFolders(job.variant.source as ProgramSource, job.codeFolder).take();
  let ending: TesterEnding;
  let left: Map<string, Buffer>;
  try {
    ending = withTempFiles('program', (files) => run(job, place, files, onErrors, watching));
    left = place.filesLeft(MAX_LEFT_BYTES);
  } finally {
    place.release();
  }
  const data = log.end(ending.passed !== undefined);
  const complaint = FULL_DISK.exec(state.log());
  if (complaint) throw new MachineFault(`a disk is full: ${job.variant.label} printed "${complaint[0]}"`);
  const { ms, lostMs, cpuMs, peakMb } = ending;
  const stdout = job.setup.tools ? caseText(ending.stdout) : new TextDecoder().decode(ending.stdout);
  const stderr = `${errors}`;
  const answer = stderr !== '' && mergesStreams(job) ? `${stdout.replace(/(?<=.)$/, '\n')}${stderr}` : stdout;
  return {
    answer,
    usage: { ms, lostMs, cpuMs, peakMb },
    data,
    files:
      left.size > 0
        ? Object.fromEntries([...left].map(([path, bytes]) => [path, bytes.toString('base64')]))
        : undefined,
    ...outcomeOf(job, ending, answer, stderr, state),
  };
}
