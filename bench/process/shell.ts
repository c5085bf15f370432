import { spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { closeSync, constants, openSync, readSync, rmSync, writeSync } from 'node:fs';
import { constants as system } from 'node:os';
import { dirname, join } from 'node:path';
import { MachineFault } from '../core/job.ts';
import { kill, type ProcessTree } from './process-tree.ts';
import { WaitClock } from './usage.ts';

export { commandLine } from '../core/command-line.ts';

/** A shell's status for a file that it may not execute. */
export const CANNOT_EXECUTE = 126;
/** A shell reports a death by signal n as this plus n. */
const SIGNAL_BASE = 128;
/** Written among a command's stdout, it wakes the thread that waits for the command. */
const WAKE = '\x1e\x1fstratbench wakes\x1f\x1e';
/** A supervisor looks at its worker, and wakes it, this often. */
export const WAKE_MS = 20;
/** `aside` takes the stderr of a tester, whose solver writes to `errors`. */
const PIPES = ['commands', 'statuses', 'output', 'errors', 'aside'] as const;
type Pipe = (typeof PIPES)[number];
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

function exitOf(status: number): Exit {
  if (status <= SIGNAL_BASE) return { exitCode: status, signal: null };
  const signal = Object.entries(system.signals).find(([, number]) => number === status - SIGNAL_BASE)?.[0];
  return signal ? { exitCode: null, signal } : { exitCode: status, signal: null };
}

/** Reads what `times; echo $status` printed: the CPU time of a shell's children so far, and a status. */
export function readStatus(text: string): (Exit & { cpuMs: number }) | undefined {
  const match = /\n(\d+)m([\d.,]+)s (\d+)m([\d.,]+)s\n(\d+)\n$/.exec(text);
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
  withPipe(join(folder, 'output'), constants.O_WRONLY, (descriptor) => writeSync(descriptor, WAKE));
}

/**
 * A resident shell that runs one command after another. A shell forks much faster than Node, which decides how fast
 * short programs are played. It is spoken to through named pipes, so that a judge can wait for it without a promise.
 */
export class Shell {
  readonly program: string;
  readonly pid: number;
  readonly waits: WaitClock;
  private readonly tree: ProcessTree;
  private readonly paths: Record<Pipe, string>;
  private readonly ends: Record<Pipe, number>;
  private readonly doneMark = randomUUID();
  private cpuMs = 0;

  /** A supervised shell leads a session of its own. Any other shares our terminal, and does its own waking. */
  constructor(program: string, folder: string, tree: ProcessTree, isSupervised: boolean) {
    const paths = Object.fromEntries(PIPES.map((name) => [name, join(folder, name)])) as Record<Pipe, string>;
    for (const name of PIPES) rmSync(paths[name], { force: true });
    const made = spawnSync('mkfifo', Object.values(paths), { encoding: 'utf8' });
    if (made.status !== 0) throw new MachineFault(`cannot make pipes in ${folder}: ${made.error ?? made.stderr}`);
    // Held open both ways, a pipe lets either end be opened at once.
    const both = openSync(paths.commands, 'r+');
    this.ends = {
      commands: openSync(paths.commands, 'w'),
      statuses: openSync(paths.statuses, 'r+'),
      output: openSync(paths.output, 'r+'),
      errors: openSync(paths.errors, constants.O_RDONLY | constants.O_NONBLOCK),
      aside: openSync(paths.aside, constants.O_RDONLY | constants.O_NONBLOCK),
    };
    const own = [openSync(paths.commands, 'r'), openSync(paths.statuses, 'w')];
    const child = spawn(program, ['-s'], { detached: isSupervised, stdio: [...own, 'ignore'] });
    child.on('error', () => {}).unref();
    for (const descriptor of [both, ...own]) closeSync(descriptor);
    if (child.pid === undefined) throw new MachineFault(`cannot start ${program}`);
    this.program = program;
    this.pid = child.pid;
    this.tree = tree;
    this.paths = paths;
    this.waits = new WaitClock(child.pid);
    const waking = `while sleep 0.05 && printf '${WAKE}'; do :; done >&3 &`;
    // What we outlive must not end our tools.
    const hangUp = process.listenerCount('SIGHUP') > 0 ? "trap '' HUP; " : '';
    this.send(`${tree.join()}; trap : INT; ${hangUp}exec 3>${this.pipe('output')}; ${isSupervised ? '' : waking}`);
  }

  get isAlive(): boolean {
    return withPipe(this.paths.commands, constants.O_WRONLY);
  }

  /** Shell text that wakes the thread that waits. */
  get wake(): string {
    return `printf '${WAKE}' >${this.pipe('output')}`;
  }

  /** A pipe's path, as a word for the shell. */
  pipe(name: Pipe): string {
    return shellWord(this.paths[name]);
  }

  /** Starts a script in a subshell. Named pipes are real ones, so that it can open /dev/stdout, again and again. */
  start(script: string, input: string, errors: 'errors' | 'aside'): void {
    const streams = `<${shellWord(input)} >${this.pipe('output')} 2>${this.pipe(errors)} 3>&-`;
    this.send(`(${script}) ${streams}; s=$?; times; echo $s; printf ${this.doneMark} >&3`);
  }

  /** Waits until the script prints, ends, or a wake comes. Returns what it printed, and once its end. */
  listen(): { printed: Buffer; exit?: Exit & { cpuMs: number } } {
    const text = received.toString('latin1', 0, readSync(this.ends.output, received)).replaceAll(WAKE, '');
    const rest = text.replace(this.doneMark, '');
    const printed = Buffer.from(rest, 'latin1');
    if (rest.length === text.length) return { printed };
    const status = readStatus(received.toString('latin1', 0, readSync(this.ends.statuses, received)));
    if (status === undefined) throw new MachineFault(`${this.program} reports no status`);
    const before = this.cpuMs;
    this.cpuMs = status.cpuMs;
    return { printed, exit: { ...status, cpuMs: status.cpuMs - before } };
  }

  /** What is in a pipe now. */
  drain(pipe: 'errors' | 'aside'): Buffer {
    try {
      return Buffer.from(received.subarray(0, readSync(this.ends[pipe], received)));
    } catch {
      // It is empty, and its writer goes on.
      return Buffer.alloc(0);
    }
  }

  /** Makes the next `listen` return at once. */
  hurry(): void {
    wakeShell(dirname(this.paths.output));
  }

  /** Kills it with all that it started. Its pipes can still be read. */
  kill(): void {
    this.tree.end(this.pid);
    kill(this.pid);
  }

  close(): void {
    this.waits.close();
    for (const descriptor of Object.values(this.ends)) closeSync(descriptor);
  }

  private send(line: string): void {
    const bytes = Buffer.from(`${line}\n`);
    for (let sent = 0; sent < bytes.length; ) sent += writeSync(this.ends.commands, bytes, sent);
  }
}
