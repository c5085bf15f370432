// A tester starts a script in place of the solver. The script is one word to the tester, whatever the solver's command
// holds. It keeps the solver's stderr apart from the tester's, where it could pass for a score, and it leaves files
// that tell how long the solver itself ran and how it ended.
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { InputError } from '../../../problems/input-error.ts';
import type { CaseChoice } from '../../../problems/problem.ts';
import { MAX_ANSWER_BYTES } from '../../core/text.ts';
import { isPast, type Timing } from '../../core/timing.ts';
import { type Ending, type Launch, type Nesting, runCommand, textOf } from '../../process/command.ts';
import type { PrivateFolder } from '../../process/private-folder.ts';
import { isRunning } from '../../process/process-tree.ts';
import { type Exit, readStatus, shellWord } from '../../process/shell.ts';
import { endOf } from '../../process/temp-files.ts';
import { requestOf, testerTakesSeed } from './cases.ts';
import { ErrorText, type ExternalTools, TOOL_LIMIT_MS } from './external-tools.ts';
import { linesOf, type ToolOutput } from './output.ts';
import { acceptsExit, type CommandSettings, isTopCoder } from './settings.ts';
import { printedScore, reportOf, type ToolVerdict, verdictOf } from './verdict.ts';

const OVERHEAD_MS = 5000;
/** How long a solver whose end does not matter has for its last lines, once the tester has gone. */
const LAST_LINES_MS = 250;
/** What testers say when the solver has gone before its time. */
const LOST_SOLVER = /terminated|failed to read|stream closed|broken pipe/i;
/** TopCoder's clock, which runs only while the tester waits for the solver. */
const RUN_TIME = /^(?:Seed = \d+, )?Score = .*, RunTime = (\d+) ms/;

/** A job as a tester played it. Its usage and its exit are the solver's, and `stdout` is the answer. */
export interface TesterEnding extends Ending {
  /** Unset if the solver failed, so that there is nothing to judge. */
  verdict?: ToolVerdict;
}

export interface TesterJob {
  /** The solver's, as if it ran alone. */
  launch: Launch & { input: string };
  seed?: number;
  choice: CaseChoice;
  /** Takes the tester's own stderr. */
  onErrors?(bytes: Buffer): void;
}

interface SolverEnd {
  exit?: Exit & { cpuMs: number };
  ms: number;
  /** Whether it ran on after the tester. */
  hasOutlived: boolean;
}

/** The solver's script, and what it leaves. */
class SolverScript implements Nesting {
  readonly path: string;
  readonly errors = new ErrorText();
  /** Set if the tester killed the script. Without the script the solver would have gone, and had no end of its own. */
  isDismissed = false;
  wasOverdue = false;
  /** When the tester ended. */
  private leftAt?: number;
  private readonly job: TesterJob;
  private readonly settings: CommandSettings;
  private readonly started: string;
  private readonly ended: string;
  private readonly returned: string;
  private readonly copy?: string;

  /** With `keepsOutput`, the solver's lines pass through `tee`, which makes each turn a little slower. */
  constructor(job: TesterJob, settings: CommandSettings, keepsOutput: boolean) {
    const { files } = job.launch;
    this.job = job;
    this.settings = settings;
    this.path = files.path('.solver');
    [this.started, this.ended, this.returned] = ['.started', '.ended', '.returned'].map((name) =>
      files.write(name, ''),
    );
    this.copy = keepsOutput ? files.write('.answer', '') : undefined;
  }

  prepare(preamble: string, wake: string): void {
    const [started, ended, returned] = [this.started, this.ended, this.returned].map(shellWord);
    const tee = this.copy && ` | tee -a ${shellWord(this.copy)} 2>/dev/null`;
    // The subshell outlives a tester's kill of the script, and so still notes the solver's true end.
    const script = `#!/bin/sh
${preamble}
echo $$ >${started}
( (${textOf(this.job.launch)}); s=$?; { times; echo $s; } >${ended}; ${wake})${tee ?? ''}
echo >${returned}; ${wake}
{ read s; read s; read s; } <${ended}
exit $s
`;
    writeFileSync(this.path, script, { mode: 0o700 });
  }

  onErrors(bytes: Buffer): void {
    this.errors.add(bytes);
    this.job.onErrors?.(bytes);
  }

  hasStarted(): boolean {
    return statSync(this.started).size > 0;
  }

  isOverdue({ lostMs }: Timing): boolean {
    // Only the tester knows what TopCoder's clock shows.
    if (isTopCoder(this.settings) || this.leftAt !== undefined || !this.hasStarted() || this.isGone()) return false;
    const { exit, ms } = this.end();
    this.wasOverdue = exit === undefined && isPast(this.job.launch.limits.ms, { ms, lostMs });
    return this.wasOverdue;
  }

  isAwaited({ lostMs }: Timing): boolean {
    this.leftAt ??= Date.now();
    if (!this.hasStarted()) return false;
    const isGone = this.isGone();
    if (statSync(this.returned).size > 0) return false;
    this.isDismissed = isGone;
    const { exit, ms } = this.end();
    if (exit === undefined && this.endMatters) return !isPast(this.job.launch.limits.ms, { ms, lostMs });
    return Date.now() - this.leftAt < LAST_LINES_MS + lostMs;
  }

  end(): SolverEnd {
    const exit = readStatus(readFileSync(this.ended, 'latin1'));
    const endedAt = exit ? statSync(this.ended).mtimeMs : Date.now();
    const leftAt = this.leftAt ?? Number.POSITIVE_INFINITY;
    const until = this.endMatters ? endedAt : Math.min(endedAt, leftAt);
    return { exit, ms: Math.max(0, until - statSync(this.started).mtimeMs), hasOutlived: endedAt > leftAt };
  }

  output(): Buffer | undefined {
    return this.copy === undefined ? undefined : endOf(this.copy, MAX_ANSWER_BYTES);
  }

  private get endMatters(): boolean {
    return !this.isDismissed && !acceptsExit(this.settings, null);
  }

  private isGone(): boolean {
    return !isRunning(Number(readFileSync(this.started, 'latin1')));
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
  return hidesClock ? command.replace(/(?<=\s)-ex(ec)?\s/, '-pr $&') : command;
}

/** Undefined if the solver crashed. `printed` is its output, where that was kept. */
function verdictOfTester(
  tools: ExternalTools,
  output: ToolOutput,
  { exit, hasOutlived }: SolverEnd,
  printed?: Buffer,
): ToolVerdict | undefined {
  const { settings } = tools;
  const answer = printed?.toString() ?? output.stdout;
  const report = reportOf(settings, 'tester', output, answer);
  // A solver gets SIGPIPE when its tester hangs up.
  const isClean = exit === undefined || exit.exitCode === 0 || exit.signal === 'SIGPIPE';
  const isAccepted = isClean || acceptsExit(settings, exit.exitCode);
  if (!(isAccepted || hasOutlived) && printedScore(tools, report) === undefined) return undefined;
  const verdict = verdictOf(tools, report);
  if (verdict.valid) {
    tools.echoesSolver ||= answer !== '' && output.stdout.trim() === answer.trim();
    return isAccepted ? verdict : undefined;
  }
  // A solver may well give up with some status when the tester stops talking to it.
  if (isClean || hasOutlived) return verdict;
  return exit.signal || answer.trim() === '' || LOST_SOLVER.test(verdict.reason) ? undefined : verdict;
}

function play(tools: ExternalTools, job: TesterJob, place: PrivateFolder): TesterEnding {
  const { settings } = tools;
  const { launch } = job;
  const { limits } = launch;
  const takesSeed = testerTakesSeed(settings);
  const solver = new SolverScript(job, settings, takesSeed || !tools.echoesSolver);
  const ending = runCommand({
    ...launch,
    command: testerCommand(tools, job, solver.path, place),
    folder: place.path,
    hidden: tools.hiddenVariables.filter((name) => launch.hidden?.includes(name)),
    env: { ...launch.env, ...place.variables },
    stackMb: undefined,
    limits: {
      ...limits,
      ms: limits.ms + (settings.overheadMs ?? OVERHEAD_MS),
      testerMs: isTopCoder(settings) ? (settings.toolLimitMs ?? TOOL_LIMIT_MS) : 0,
    },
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

  const end = solver.end();
  const { exit, ms, hasOutlived } = end;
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
  const isOver = solver.wasOverdue || isPast(limits.ms, played);
  if (isOver && !hasOutlived) return { ...played, passed: 'ms' };
  if (ending.passed && !hasOutlived) throw tooSlow();
  const verdict = verdictOfTester(tools, output, solver.isDismissed ? { ...end, exit: undefined } : end, printed);
  // A solver that lingers after a wrong answer has failed by that answer.
  return isOver && verdict?.valid ? { ...played, passed: 'ms' } : { ...played, verdict, passed: undefined };
}

export function playThroughTester(tools: ExternalTools, job: TesterJob): TesterEnding {
  return tools.inFolder((place) => play(tools, job, place));
}
