import { spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { closeSync, constants, openSync, readSync, rmSync, writeFileSync, writeSync } from 'node:fs';
import { constants as system } from 'node:os';
import { join } from 'node:path';
import { MachineFault } from '../core/job.ts';
import { kill, type ProcessTree } from './process-tree.ts';
import { WaitClock } from './usage.ts';

export { commandLine } from '../core/command-line.ts';

/** A shell reports a death by signal n as this plus n. */
const SIGNAL_BASE = 128;
/** Written among a command's stderr, it wakes the thread that waits for the command. */
export const WAKE = '\x1e\x1fwake\x1f\x1e';
const PIPES = ['commands', 'statuses', 'errors'];
/** As large as a pipe can be, so that no mark is cut in two. */
const received = Buffer.allocUnsafe(2 ** 20);

export interface Exit {
  exitCode: number | null;
  signal: string | null;
}

/** One word for a POSIX shell, whatever it holds. */
export function shellWord(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

export function exitOf(status: number): Exit {
  if (status <= SIGNAL_BASE) return { exitCode: status, signal: null };
  const signal = Object.entries(system.signals).find(([, number]) => number === status - SIGNAL_BASE)?.[0];
  return signal ? { exitCode: null, signal } : { exitCode: status, signal: null };
}

/** Reads what `times; echo $status` printed: the CPU time of a shell's children so far, and a status. */
export function readStatus(text: string): (Exit & { cpuMs: number }) | undefined {
  const match = /(\d+)m([\d.,]+)s (\d+)m([\d.,]+)s\n(\d+)\n$/.exec(text);
  if (match === null) return undefined;
  const [userMinutes, user, systemMinutes, inSystem, status] = match.slice(1).map((word) => +word.replace(',', '.'));
  return { ...exitOf(status), cpuMs: Math.round(1000 * (60 * (userMinutes + systemMinutes) + user + inSystem)) };
}

/** Calls `use` with the end of a pipe. False if it would have to wait, or if nobody is at the other end. */
function withPipe(path: string, mode: number, use?: (descriptor: number) => void): boolean {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, mode | constants.O_NONBLOCK);
    use?.(descriptor);
    return true;
  } catch {
    return false;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Wakes the thread that waits for the shell whose pipes are in this folder. */
export function wakeShell(folder: string): void {
  withPipe(join(folder, 'errors'), constants.O_WRONLY, (descriptor) => writeSync(descriptor, WAKE));
}

/**
 * A resident shell that runs one command after another. A shell forks much faster than Node, which decides how fast
 * short programs are played. It is spoken to through named pipes, so that a judge can wait for it without a promise.
 */
export class Shell {
  readonly program: string;
  readonly pid: number;
  readonly waits: WaitClock;
  /** The pipe that takes the commands' stderr. */
  readonly errorPipe: string;
  private readonly commandPipe: string;
  private readonly tree: ProcessTree;
  private readonly commands: number;
  private readonly statuses: number;
  private readonly errors: number;
  private readonly doneMark = randomUUID();
  private cpuMs = 0;

  /** A supervised shell leads a session of its own. Any other shares our terminal, and does its own waking. */
  constructor(program: string, folder: string, tree: ProcessTree, isSupervised: boolean) {
    const paths = PIPES.map((name) => join(folder, name));
    for (const path of paths) rmSync(path, { force: true });
    const made = spawnSync('mkfifo', paths, { encoding: 'utf8' });
    if (made.status !== 0) throw new MachineFault(`cannot make pipes in ${folder}: ${made.error ?? made.stderr}`);
    [this.commandPipe, , this.errorPipe] = paths;
    // Held open both ways, a pipe lets either end be opened at once.
    const [both, statuses, errors] = paths.map((path) => openSync(path, 'r+'));
    const ends = [openSync(this.commandPipe, 'r'), openSync(paths[1], 'w')];
    this.commands = openSync(this.commandPipe, 'w');
    const child = spawn(program, ['-s'], { detached: isSupervised, stdio: [...ends, 'ignore'] });
    child.on('error', () => {}).unref();
    for (const descriptor of [both, ...ends]) closeSync(descriptor);
    if (child.pid === undefined) throw new MachineFault(`cannot start ${program}`);
    this.program = program;
    this.pid = child.pid;
    this.tree = tree;
    this.statuses = statuses;
    this.errors = errors;
    this.waits = new WaitClock(child.pid);
    const waking = `while sleep 0.05 && printf '${WAKE}'; do :; done >&3 &`;
    this.send(`${tree.join()}; trap : INT; exec 3>${shellWord(this.errorPipe)}; ${isSupervised ? '' : waking}`);
  }

  get isAlive(): boolean {
    return withPipe(this.commandPipe, constants.O_WRONLY);
  }

  /** Starts a script in a subshell. */
  start(script: string, input: string, output: string): void {
    const streams = `<${shellWord(input)} >>${shellWord(output)} 2>${shellWord(this.errorPipe)} 3>&-`;
    this.send(`(${script}) ${streams}; s=$?; times; echo $s; printf ${this.doneMark} >&3`);
  }

  /** Waits until the script writes to stderr, ends, or a wake comes. Returns its end, once. */
  listen(onErrors: (bytes: Buffer) => void): (Exit & { cpuMs: number }) | undefined {
    if (!this.pass(readSync(this.errors, received), onErrors)) return undefined;
    const status = readStatus(received.toString('latin1', 0, readSync(this.statuses, received)));
    if (status === undefined) throw new MachineFault(`${this.program} reports no status`);
    const before = this.cpuMs;
    this.cpuMs = status.cpuMs;
    return { ...status, cpuMs: status.cpuMs - before };
  }

  /** Passes on the stderr that is still in the pipe. */
  drain(onErrors: (bytes: Buffer) => void): void {
    let length = 0;
    withPipe(this.errorPipe, constants.O_RDONLY, (descriptor) => {
      length = readSync(descriptor, received);
    });
    this.pass(length, onErrors);
  }

  /** Kills it with all that it started. */
  end(onErrors: (bytes: Buffer) => void): void {
    this.tree.end(this.pid);
    kill(this.pid);
    this.drain(onErrors);
    this.waits.close();
    for (const descriptor of [this.commands, this.statuses, this.errors]) closeSync(descriptor);
  }

  private send(line: string): void {
    writeFileSync(this.commands, `${line}\n`);
  }

  /** Passes on what was received, without our marks. True if the script has ended. */
  private pass(length: number, onErrors: (bytes: Buffer) => void): boolean {
    const parts = received.toString('latin1', 0, length).replaceAll(WAKE, '').split(this.doneMark);
    for (const part of parts) if (part !== '') onErrors(Buffer.from(part, 'latin1'));
    return parts.length > 1;
  }
}
