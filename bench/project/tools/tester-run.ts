// A tester starts a script in place of the solver. The script is one word to the tester, whatever the solver's command
// holds. It keeps the solver's stderr apart from the tester's, where it could pass for a score, and it leaves files
// that tell how long the solver itself ran and how it ended.
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { InputError } from '../../../problems/input-error.ts';
import type { CaseChoice, Verdict } from '../../../problems/problem.ts';
import { GRACE_MS } from '../../core/job.ts';
import { MAX_ANSWER_BYTES } from '../../core/text.ts';
import { isLate } from '../../core/timing.ts';
import { type Ending, type Launch, type Nesting, runCommand, textOf } from '../../process/command.ts';
import type { PrivateFolder } from '../../process/private-folder.ts';
import { type Exit, readStatus, shellWord } from '../../process/shell.ts';
import { endOf } from '../../process/temp-files.ts';
import { requestOf, testerTakesSeed } from './cases.ts';
import { ErrorText, type ExternalTools, NOT_STARTED } from './external-tools.ts';
import { linesOf, scoreIn, type ToolOutput } from './output.ts';
import { acceptsExit, isTopCoder } from './settings.ts';
import { printedScore, reportOf, verdictOf } from './verdict.ts';

const OVERHEAD_MS = 5000;
/** How long a solver whose end does not matter has for its last lines, once the tester has gone. */
const LAST_LINES_MS = 250;
/** A solver gets these when its tester hangs up. */
const HANG_UPS = ['SIGPIPE', 'SIGKILL', 'SIGTERM'];
/** TopCoder's clock, which runs only while the tester waits for the solver. */
const RUN_TIME = /^(?:Seed = \d+, )?Score = .*, RunTime = (\d+) ms/;

/** A job as a tester played it. Its usage and its exit are the solver's, and `stdout` is the answer. */
export interface TesterEnding extends Ending {
  /** Unset if the solver failed, so that there is nothing to judge. */
  verdict?: Verdict;
}

export interface TesterJob {
  /** The solver's, as if it ran alone. */
  launch: Launch & { input: string };
  seed?: number;
  choice: CaseChoice;
}

/** The solver's script, and what it leaves. */
class SolverScript implements Nesting {
  readonly path: string;
  readonly errors = new ErrorText();
  readonly onErrors = this.errors.add;
  /** When the tester ended. */
  leftAt?: number;
  private readonly launch: Launch;
  private readonly endMatters: boolean;
  private readonly started: string;
  private readonly ended: string;
  private readonly copy?: string;
  private readonly copied: string;

  /** With `keepsOutput`, the solver's lines pass through `tee`, which makes each turn a little slower. */
  constructor(launch: Launch, keepsOutput: boolean, endMatters: boolean) {
    const { files } = launch;
    this.launch = launch;
    this.endMatters = endMatters;
    this.path = files.path('.solver');
    [this.started, this.ended, this.copied] = ['.started', '.ended', '.copied'].map((name) => files.write(name, ''));
    this.copy = keepsOutput ? files.write('.answer', '') : undefined;
  }

  prepare(preamble: string, wake: string): void {
    const [started, ended, copied] = [this.started, this.ended, this.copied].map(shellWord);
    const tee = this.copy && ` | (tee ${shellWord(this.copy)} 2>/dev/null; echo >${copied}; ${wake})`;
    // The subshell outlives a tester's kill of the script, and so still notes the solver's true end.
    const script = `#!/bin/sh
${preamble}
echo >${started}
( (${textOf(this.launch)}); s=$?; { times; echo $s; } >${ended}; ${wake})${tee ?? ''}
{ read s; read s; read s; } <${ended}
exit $s
`;
    writeFileSync(this.path, script, { mode: 0o700 });
  }

  hasStarted(): boolean {
    return statSync(this.started).size > 0;
  }

  isAwaited({ lostMs }: { lostMs: number }): boolean {
    this.leftAt ??= Date.now();
    if (!this.hasStarted()) return false;
    const { exit, ms } = this.end();
    if (exit === undefined && this.endMatters)
      return !isLate({ ms, lostMs }, { budgetMs: this.launch.limits.ms - GRACE_MS });
    const isDone = exit !== undefined && (this.copy === undefined || statSync(this.copied).size > 0);
    return !isDone && Date.now() - this.leftAt < LAST_LINES_MS + lostMs;
  }

  end(): { exit?: Exit & { cpuMs: number }; ms: number; hasOutlived: boolean } {
    const exit = readStatus(readFileSync(this.ended, 'latin1'));
    const endedAt = exit ? statSync(this.ended).mtimeMs : Date.now();
    const leftAt = this.leftAt ?? Number.POSITIVE_INFINITY;
    const until = this.endMatters ? endedAt : Math.min(endedAt, leftAt);
    return { exit, ms: Math.max(0, until - statSync(this.started).mtimeMs), hasOutlived: endedAt > leftAt };
  }

  output(): Buffer | undefined {
    return this.copy === undefined ? undefined : endOf(this.copy, MAX_ANSWER_BYTES);
  }
}

function testerCommand(tools: ExternalTools, job: TesterJob, solver: string, place: PrivateFolder): string {
  const { settings } = tools;
  const { tester = '', name } = settings;
  if (job.seed === undefined && testerTakesSeed(settings)) {
    throw new InputError(`the tester of ${name} takes a seed, so it can't play --cases: use --seeds`);
  }
  const values = { ...requestOf(settings, job.seed ?? 0, job.choice), solver, case: job.launch.input };
  const command = tools.command('tester', values, place);
  // A jar prints its clock only when it is asked to.
  const hidesClock = isTopCoder(settings) && /\bjava\b/.test(tester) && !/\s-(pr|printRuntime)\b/.test(tester);
  return hidesClock ? command.replace(/(?<=\s)-exec\s/, '-pr $&') : command;
}

/** Undefined if the solver crashed. `printed` is its output, where that was kept. */
function verdictOfTester(tools: ExternalTools, output: ToolOutput, exit?: Exit, printed?: Buffer): Verdict | undefined {
  const { settings } = tools;
  const own = printed === undefined ? { ...output, stdout: '' } : output;
  const report = reportOf(settings, 'tester', own, printed?.toString() ?? output.stdout);
  const hasFailed = exit !== undefined && exit.exitCode !== 0 && !HANG_UPS.includes(exit.signal ?? '');
  if (hasFailed && printedScore(tools, report) === undefined) return undefined;
  const verdict = verdictOf(tools, report);
  if (verdict.valid) tools.scoresOnStderr ||= scoreIn(report.streams[0], settings.score) !== undefined;
  if (!hasFailed) return verdict;
  if (verdict.valid) return acceptsExit(settings, exit.exitCode) ? verdict : undefined;
  // A solver may well give up with some status when the tester stops talking to it.
  return exit.signal || NOT_STARTED.includes(exit.exitCode as number) ? undefined : verdict;
}

function play(tools: ExternalTools, job: TesterJob, place: PrivateFolder): TesterEnding {
  const { settings } = tools;
  const { launch } = job;
  const { limits } = launch;
  const takesSeed = testerTakesSeed(settings);
  const solver = new SolverScript(launch, takesSeed || !tools.scoresOnStderr, !acceptsExit(settings, null));
  const ending = runCommand({
    ...launch,
    command: testerCommand(tools, job, solver.path, place),
    folder: place.path,
    hidden: tools.hiddenVariables.filter((name) => launch.hidden?.includes(name)),
    stackMb: undefined,
    limits: { ...limits, ms: limits.ms + (settings.overheadMs ?? OVERHEAD_MS) },
    nesting: solver,
  });
  const output = { stdout: `${ending.stdout}`, stderr: `${solver.errors}`, exitCode: ending.exitCode };
  const tooSlow = (): Error => tools.fault('tester', 'took too long besides the solver: raise its overheadMs');
  if (!solver.hasStarted()) {
    if (ending.passed === 'ms') throw tooSlow();
    throw output.exitCode === 0
      ? tools.fault('tester', 'never started {solver}', output)
      : tools.failure('tester', output);
  }

  const { exit, ms, hasOutlived } = solver.end();
  const printed = solver.output();
  const clock = RUN_TIME.exec(linesOf(output.stdout).findLast((line) => /^(Seed|Score) = /.test(line)) ?? '')?.[1];
  const played: TesterEnding = {
    ...ending,
    ...exit,
    cpuMs: Math.max(ending.cpuMs, exit?.cpuMs ?? 0),
    ms: clock !== undefined && isTopCoder(settings) ? Number(clock) : ms,
    stdout: takesSeed && printed ? printed : ending.stdout,
  };
  if (ending.passed !== undefined && ending.passed !== 'ms') return played;
  const isOver = isLate(played, { budgetMs: limits.ms - GRACE_MS });
  if (isOver && !hasOutlived) return { ...played, passed: 'ms' };
  if (ending.passed && !hasOutlived) throw tooSlow();
  const verdict = verdictOfTester(tools, output, exit, printed);
  // A solver that lingers after a wrong answer has failed by that answer.
  return isOver && verdict?.valid ? { ...played, passed: 'ms' } : { ...played, verdict, passed: undefined };
}

export function playThroughTester(tools: ExternalTools, job: TesterJob): TesterEnding {
  return tools.inFolder((place) => play(tools, job, place));
}
