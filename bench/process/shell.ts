import { type ChildProcess, spawn } from 'node:child_process';
import { constants } from 'node:os';
import { quote } from 'shell-quote';

/** A shell reports a death by signal n as this plus n. */
const SIGNAL_BASE = 128;

export interface Exit {
  exitCode: number | null;
  signal: string | null;
}

/** One word for a POSIX shell, whatever it holds. */
export function shellWord(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** A command for the shell, with quotes only where they are needed. */
export function commandLine(words: string[]): string {
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : quote([word]))).join(' ');
}

function exitOf(status: number): Exit {
  const signal = Object.entries(constants.signals).find(([, number]) => number === status - SIGNAL_BASE)?.[0];
  return signal ? { exitCode: null, signal } : { exitCode: status, signal: null };
}

/**
 * A resident shell, the leader of its own session, that runs one command after another. A shell forks much faster
 * than Node, which decides how fast short programs are played.
 */
export class Shell {
  private readonly child: ChildProcess;
  private onExit?: (exit: Exit) => void;
  private hasEnded = false;

  constructor() {
    this.child = spawn('/bin/sh', ['-s'], { detached: true, stdio: ['pipe', 'pipe', 'ignore'] });
    const end = (exitCode: number | null, signal: string | null): void => {
      this.hasEnded = true;
      this.onExit?.({ exitCode, signal });
    };
    this.child.on('exit', end).on('error', () => end(null, null));
    this.child.stdin?.on('error', () => {});
    this.child.stdout?.on('data', (status) => this.onExit?.(exitOf(Number(String(status)))));
  }

  get pid(): number {
    return this.child.pid ?? 0;
  }

  get isAlive(): boolean {
    return !this.hasEnded;
  }

  /** Runs a script in a subshell, with stdin, stdout and stderr in files. It also resolves if the shell is killed. */
  run(script: string, files: readonly [string, string, string]): Promise<Exit> {
    const [input, output, errors] = files.map(shellWord);
    this.child.stdin?.write(`(${script}) <${input} >>${output} 2>>${errors}; echo $?\n`);
    return new Promise((resolve) => {
      this.onExit = resolve;
    });
  }
}
