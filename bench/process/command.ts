// The one way to run a solver or a tool: within limits, measured, and with its whole process tree ending when it does.
import { existsSync } from 'node:fs';
import { MachineFault } from '../core/job.ts';
import { isPast, type Timing } from '../core/timing.ts';
import type { JobState } from './job-state.ts';
import { ProcessTree } from './process-tree.ts';
import { CANNOT_EXECUTE, type Exit, Shell, shellWord, WAKE_MS } from './shell.ts';
import { requireExecution, requireRoom, type TempFiles } from './temp-files.ts';
import { Meter, ownTask, WaitClock } from './usage.ts';

/** The least time between two samples, and before the first. */
const SAMPLE_MS = 10;
/** Samples are this close while memory grows fast, or a limit of CPU time may pass before the next wake. */
const CLOSE_SAMPLE_MS = 3;
const FAST_MB_PER_MS = 0.3;
/** After a burst on stderr, which wakes nobody, we look out for the next one this long. */
const TALKATIVE_MS = 200;
/** After this many reads we pause between small ones, so that a talkative program does not pay for waking us. */
const EAGER_READS = 16;
const PAUSE_MS = 0.5;
/** A pipe that held this much may soon be full, which would hold up its writer. */
const LARGE_READ = 16_384;
const pause = new Int32Array(new SharedArrayBuffer(4));

/** Shell text, and where and how it starts. */
export interface Script {
  command: string;
  folder: string;
  /** The variables of this process that it does not get, and those that it gets besides. */
  hidden?: readonly string[];
  env?: Record<string, string>;
  stackMb?: number;
}

export interface Limits {
  /** Time that other load takes is added. */
  ms: number;
  outputBytes: number;
  cpuMs?: number;
  memoryMb?: number;
  /** Up to this much of a tester's CPU time is added to `ms`. */
  testerMs?: number;
}

/** A command that is a tester, and starts the solver itself. */
export interface Nesting {
  /** Is called first, with shell text for the solver's script: to begin with, and to announce its end with. */
  prepare(preamble: string, wake: string): void;
  /** Takes the tester's own stderr. */
  onErrors(bytes: Buffer): void;
  hasStarted(): boolean;
  /** Whether the solver still runs, and has had its time. */
  isOverdue(timing: Timing): boolean;
  /** Is asked once the tester has ended: whether to go on waiting for the solver. */
  isAwaited(timing: Timing): boolean;
}

export interface Launch extends Script {
  files: TempFiles;
  /** The file on its stdin. */
  input?: string;
  limits: Limits;
  onErrors(bytes: Buffer): void;
  /** Whether `cpuMs` must be exact to the millisecond. Some shells count in steps of 10 ms, and are faster. */
  needsExactCpu?: boolean;
  nesting?: Nesting;
}

export interface Usage extends Timing {
  cpuMs: number;
  peakMb?: number;
}

export interface Ending extends Exit, Usage {
  stdout: Buffer;
  /** The limit that it passed. */
  passed?: keyof Limits;
}

/** What a worker lends to its commands. Its supervisor calls `wakeShell(scratch)` while the state says to. */
interface Supervision {
  state: JobState;
  tree: ProcessTree;
  scratch: string;
  waits: WaitClock;
  shell?: Shell;
}

let supervision: Supervision | undefined;

export function superviseCommands(state: JobState, tree: ProcessTree, scratch: string): void {
  supervision = { state, tree, scratch, waits: new WaitClock(ownTask()) };
}

export function textOf({ folder, hidden = [], env = {}, stackMb, command }: Script): string {
  const variables = Object.entries(env).map(([name, value]) => shellWord(`${name}=${value}`));
  const steps = [
    `cd ${shellWord(folder)}`,
    hidden.length > 0 && `unset ${hidden.join(' ')}`,
    variables.length > 0 && `export ${variables.join(' ')}`,
    stackMb && `{ ulimit -S -s ${stackMb * 1024} 2>/dev/null || ulimit -S -s "$(ulimit -H -s)"; }`,
    // In a subshell, $$ would be the resident shell.
    `${command.includes('$$') ? 'exec /bin/sh -c' : 'eval'} ${shellWord(command)}`,
  ];
  return steps.filter(Boolean).join(' && ');
}

/** One command on its way. */
class Running {
  private readonly launch: Launch;
  private readonly shell: Shell;
  private readonly tree: ProcessTree;
  private readonly meter: Meter;
  private readonly start = performance.now();
  private sampledAt = this.start;
  private readonly printed: Buffer[] = [];
  private printedBytes = 0;
  private reads = 0;
  private sampleMs = SAMPLE_MS;
  /** Until then we look at it without waiting for a wake. */
  private eagerUntil = 0;
  /** The waits for a core that samples miss: the shell's, and ours while the command depends on us. */
  private unsampledMs = 0;
  private waitedBeforeSolver = 0;
  private hasSolver: boolean;
  private passed?: keyof Limits;

  constructor(launch: Launch, shell: Shell, tree: ProcessTree) {
    this.launch = launch;
    this.shell = shell;
    this.tree = tree;
    this.meter = new Meter(tree, shell.pid, launch.nesting !== undefined);
    this.hasSolver = launch.nesting === undefined;
    this.planSample(0);
  }

  /** Runs it, and kills the shell unless that can serve the next command. */
  finish(): Ending & { isShellFree: boolean } {
    const { shell, meter, launch, tree } = this;
    const { nesting, input = '/dev/null' } = launch;
    const shellWaited = shell.waits.ms();
    nesting?.prepare(`exec 2>${shell.pipe('errors')}; ${tree.join()}`, shell.wake);
    shell.start(`${nesting ? `${tree.join('tester')}; ` : ''}${textOf(launch)}`, input, nesting ? 'aside' : 'errors');
    let exit: ReturnType<Running['step']>;
    while (exit === undefined && this.passed === undefined) exit = this.step();
    if (performance.now() - this.start > SAMPLE_MS) this.unsampledMs += shell.waits.ms() - shellWaited;
    if (nesting === undefined) meter.cpuMs = Math.max(meter.cpuMs, exit?.cpuMs ?? 0);
    if (nesting) this.awaitSolver(nesting);
    const { ms, lostMs } = this.timing(this.waitedBeforeSolver);

    const { exitCode = null, signal = null } = exit ?? {};
    const isShellFree = this.passed === undefined && signal === null && tree.isAlone(shell.pid);
    if (!isShellFree) {
      shell.kill();
      shell.hurry();
      this.keep(shell.listen().printed);
    }
    this.passErrors();
    const { cpuMs, peakMb } = meter;
    const { passed } = this;
    const stdout = Buffer.concat(passed === 'outputBytes' ? [] : this.printed);
    return { exitCode, signal, ms, lostMs, cpuMs, peakMb, passed, stdout, isShellFree };
  }

  private awaitSolver(nesting: Nesting): void {
    while (this.passed === undefined) {
      const isAlone = this.tree.isAlone(this.shell.pid);
      if (!nesting.isAwaited(this.timing(this.waitedBeforeSolver)) || isAlone) return;
      this.step();
    }
  }

  /** Waits for news of the command. Returns its end, once. */
  private step(): ReturnType<Shell['listen']>['exit'] {
    const { shell } = this;
    const waited = supervision?.waits.ms() ?? 0;
    const isEager = performance.now() < this.eagerUntil;
    if (isEager) shell.hurry();
    const { printed, exit } = shell.listen();
    this.keep(printed);
    // A command that prints and ends at once needs no look at its stderr in between.
    const errorBytes = exit || (this.reads++ === 0 && printed.length > 0) ? 0 : this.passErrors();
    const isLarge = Math.max(printed.length, errorBytes) >= LARGE_READ;
    const now = performance.now();
    if ((exit || isLarge) && now - this.start > SAMPLE_MS) this.unsampledMs += (supervision?.waits.ms() ?? 0) - waited;
    if (exit) return exit;
    if (errorBytes >= LARGE_READ) this.eagerUntil = now + TALKATIVE_MS;
    if (now - this.sampledAt >= this.sampleMs) {
      this.checkLimits();
      if (!shell.isAlive) return { exitCode: null, signal: 'SIGKILL', cpuMs: 0 };
    }
    const isBusy = isEager || (printed.length > 0 && this.reads > EAGER_READS);
    if (isBusy && !isLarge) Atomics.wait(pause, 0, 0, PAUSE_MS);
    return undefined;
  }

  private keep(printed: Buffer): void {
    if (printed.length > 0) this.printed.push(printed);
    this.printedBytes += printed.length;
    if (this.printedBytes > this.launch.limits.outputBytes) this.passed ??= 'outputBytes';
  }

  /** Returns how much there was. */
  private passErrors(): number {
    const { nesting, onErrors } = this.launch;
    const [errors, aside] = [this.shell.drain('errors'), nesting && this.shell.drain('aside')];
    if (errors.length > 0) onErrors(errors);
    if (aside?.length) nesting?.onErrors(aside);
    return errors.length + (aside?.length ?? 0);
  }

  private timing(waitedBefore: number): Timing {
    const ms = performance.now() - this.start;
    // Threads that keep each other from the cores have not lost anything.
    const lostMs = Math.min(this.meter.waitedMs + this.unsampledMs - waitedBefore, ms - this.meter.cpuMs);
    return { ms, lostMs: Math.max(0, lostMs) };
  }

  private planSample(mbPerMs: number): void {
    const { cpuMs = Number.POSITIVE_INFINITY } = this.launch.limits;
    const isClose = mbPerMs >= FAST_MB_PER_MS || cpuMs - this.meter.cpuMs < WAKE_MS;
    this.sampleMs = isClose ? CLOSE_SAMPLE_MS : SAMPLE_MS;
    if (isClose) this.eagerUntil = Math.max(this.eagerUntil, this.sampledAt + WAKE_MS);
  }

  private checkLimits(): void {
    const { meter } = this;
    const { limits, nesting, files } = this.launch;
    const [mbBefore, before] = [meter.peakMb ?? 0, this.sampledAt];
    meter.sample();
    requireRoom(files.folder);
    this.sampledAt = performance.now();
    this.planSample(((meter.peakMb ?? 0) - mbBefore) / (this.sampledAt - before));
    this.hasSolver ||= nesting?.hasStarted() ?? true;
    if (!this.hasSolver) this.waitedBeforeSolver = meter.waitedMs;
    if ((meter.peakMb ?? 0) > (limits.memoryMb ?? Number.POSITIVE_INFINITY)) this.passed ??= 'memoryMb';
    if (meter.cpuMs > (limits.cpuMs ?? Number.POSITIVE_INFINITY)) this.passed ??= 'cpuMs';
    const limitMs = limits.ms + Math.min(meter.testerMs, limits.testerMs ?? 0);
    if (isPast(limitMs, this.timing(0)) || nesting?.isOverdue(this.timing(this.waitedBeforeSolver)))
      this.passed ??= 'ms';
  }
}

function shellFor({ needsExactCpu, files }: Launch, tree: ProcessTree): Shell {
  const program = needsExactCpu && existsSync('/bin/bash') ? '/bin/bash' : '/bin/sh';
  const kept = supervision?.shell;
  if (kept?.program === program && kept.isAlive) return kept;
  kept?.kill();
  kept?.close();
  if (supervision) supervision.shell = undefined;
  return new Shell(program, supervision?.scratch ?? files.folder, tree, supervision !== undefined);
}

/** Runs a command to its end. It throws only where the machine fails. */
export function runCommand(launch: Launch): Ending {
  const tree = supervision?.tree ?? new ProcessTree();
  const shell = shellFor(launch, tree);
  let ending: ReturnType<Running['finish']> | undefined;
  try {
    if (supervision) supervision.state.group = shell.pid;
    ending = new Running(launch, shell, tree).finish();
  } finally {
    const isKept = supervision !== undefined && ending?.isShellFree;
    if (!isKept) {
      shell.kill();
      shell.close();
    }
    if (supervision) {
      supervision.shell = isKept ? shell : undefined;
      supervision.state.group = 0;
    }
  }
  requireRoom(launch.files.folder);
  if (ending.exitCode === CANNOT_EXECUTE) requireExecution(launch.files);
  if (ending.signal === 'SIGXFSZ') throw new MachineFault('a file passed the size that `ulimit -f` allows here');
  return ending;
}
