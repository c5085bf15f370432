// The one way to run a solver or a tool: within limits, measured, and with its whole process tree ending when it does.
import { existsSync, statSync } from 'node:fs';
import { MachineFault } from '../core/job.ts';
import { isPast, type Timing } from '../core/timing.ts';
import type { JobState } from './job-state.ts';
import { lastPid, ProcessTree } from './process-tree.ts';
import { type Exit, Shell, shellWord } from './shell.ts';
import { endOf, requireRoom, type TempFiles } from './temp-files.ts';
import { Meter, ownTask, WaitClock } from './usage.ts';

/** The least time between two samples, and before the first. */
const SAMPLE_MS = 10;
/** After this many reads of stderr we pause between them, so that a talkative program does not pay for waking us. */
const EAGER_READS = 16;
const PAUSE_MS = 1;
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
}

/** A command that is a tester, and starts the solver itself. */
export interface Nesting {
  /** Is called first. `preamble` is the shell text by which the solver's script becomes the one that is measured. */
  prepare(preamble: string): void;
  hasStarted(): boolean;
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
    `eval ${shellWord(command)}`,
  ];
  return steps.filter(Boolean).join(' && ');
}

/** One command on its way. */
class Running {
  private readonly launch: Launch;
  private readonly shell: Shell;
  private readonly tree: ProcessTree;
  private readonly meter: Meter;
  private readonly output: string;
  private readonly firstPid = lastPid();
  private readonly start = performance.now();
  private sampledAt = this.start;
  /** The waits for a core that samples miss: the shell's, and ours for the news of the end. */
  private unsampledMs = 0;
  private waitedBeforeSolver = 0;
  private hasSolver: boolean;
  private passed?: keyof Limits;

  constructor(launch: Launch, shell: Shell, tree: ProcessTree, output: string) {
    this.launch = launch;
    this.shell = shell;
    this.tree = tree;
    this.output = output;
    this.meter = new Meter(tree, shell.pid, launch.nesting !== undefined);
    this.hasSolver = launch.nesting === undefined;
  }

  get isAlone(): boolean {
    return this.passed === undefined && this.tree.isAlone(this.shell.pid, this.firstPid);
  }

  /** `waits` is the calling thread's. */
  finish(waits?: WaitClock): Omit<Ending, 'stdout'> {
    const { shell, meter, launch } = this;
    const shellWaited = shell.waits.ms();
    const { nesting, input = '/dev/null' } = launch;
    shell.start(`${nesting ? `${this.tree.join('tester')}; ` : ''}${textOf(launch)}`, input, this.output);
    let exit: ReturnType<Shell['listen']>;
    for (let reads = 0; exit === undefined && this.passed === undefined; reads++) {
      const waited = waits?.ms() ?? 0;
      let length = 0;
      exit = shell.listen((bytes) => {
        length += bytes.length;
        launch.onErrors(bytes);
      });
      if (exit) this.unsampledMs = (waits?.ms() ?? 0) - waited + shell.waits.ms() - shellWaited;
      else if (this.look() && !shell.isAlive) exit = { exitCode: null, signal: 'SIGKILL', cpuMs: 0 };
      else if (reads > EAGER_READS && length > 0 && length < 4096) Atomics.wait(pause, 0, 0, PAUSE_MS);
    }
    if (nesting === undefined) meter.cpuMs = Math.max(meter.cpuMs, exit?.cpuMs ?? 0);
    while (this.passed === undefined && nesting?.isAwaited(this.solverTiming()) && !this.isAlone) {
      shell.listen(launch.onErrors);
      this.look();
    }
    const { cpuMs, peakMb } = meter;
    const { exitCode = null, signal = null } = exit ?? {};
    return { exitCode, signal, ...this.solverTiming(), cpuMs, peakMb, passed: this.passed };
  }

  private timing(waitedBefore: number): Timing {
    const ms = performance.now() - this.start;
    // Threads that keep each other from the cores have not lost anything.
    const lostMs = Math.min(this.meter.waitedMs + this.unsampledMs - waitedBefore, ms - this.meter.cpuMs);
    return { ms, lostMs: Math.max(0, lostMs) };
  }

  private solverTiming(): Timing {
    return this.timing(this.waitedBeforeSolver);
  }

  /** Checks the limits, unless it has just done so. */
  private look(): boolean {
    if (performance.now() - this.sampledAt < SAMPLE_MS) return false;
    const { meter } = this;
    const { limits, nesting } = this.launch;
    meter.sample();
    this.sampledAt = performance.now();
    this.hasSolver ||= nesting?.hasStarted() ?? true;
    if (!this.hasSolver) this.waitedBeforeSolver = meter.waitedMs;
    if ((meter.peakMb ?? 0) > (limits.memoryMb ?? Number.POSITIVE_INFINITY)) this.passed = 'memoryMb';
    else if (statSync(this.output).size > limits.outputBytes) this.passed = 'outputBytes';
    else if (meter.cpuMs > (limits.cpuMs ?? Number.POSITIVE_INFINITY)) this.passed = 'cpuMs';
    else if (isPast(limits.ms, this.timing(0))) this.passed = 'ms';
    return true;
  }
}

/** Runs a command to its end. It throws only where the machine fails. */
export function runCommand(launch: Launch): Ending {
  const { files, limits, onErrors, nesting } = launch;
  const tree = supervision?.tree ?? new ProcessTree();
  const program = launch.needsExactCpu && existsSync('/bin/bash') ? '/bin/bash' : '/bin/sh';
  const shell = shellFor(program, files, tree);
  let ending: Omit<Ending, 'stdout'>;
  // A file, because Node's pipes are sockets, which a program can't open as /dev/stdout.
  const output = files.write('.stdout', '');
  let isReusable = false;
  try {
    nesting?.prepare(`exec 2>${shellWord(shell.errorPipe)}; ${tree.join()}`);
    if (supervision) supervision.state.group = shell.pid;
    const running = new Running(launch, shell, tree, output);
    ending = running.finish(supervision?.waits);
    // The shell serves the next command only if nothing of this one is left beside it.
    isReusable = supervision !== undefined && ending.signal === null && running.isAlone;
    if (isReusable && nesting) shell.drain(onErrors);
  } finally {
    if (!isReusable) shell.end(onErrors);
    if (supervision) {
      supervision.shell = isReusable ? shell : undefined;
      supervision.state.group = 0;
    }
  }
  const stdout = endOf(output, limits.outputBytes + 1);
  const isTooLong = stdout.length > limits.outputBytes;
  requireRoom(files.folder, isTooLong ? 0 : stdout.length);
  if (ending.signal === 'SIGXFSZ') throw new MachineFault('a file passed the size that `ulimit -f` allows here');
  return isTooLong ? { ...ending, stdout: Buffer.alloc(0), passed: 'outputBytes' } : { ...ending, stdout };
}

function shellFor(program: string, files: TempFiles, tree: ProcessTree): Shell {
  const kept = supervision?.shell;
  if (kept?.program === program && kept.isAlive) return kept;
  kept?.end(() => {});
  return new Shell(program, supervision?.scratch ?? files.folder, tree, supervision !== undefined);
}
