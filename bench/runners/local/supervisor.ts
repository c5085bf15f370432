import { type ChildProcess, spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageFile } from '../../../strategies/package-file.ts';
import { usableCores } from '../../process/cores.ts';
import { kill, ProcessTree } from '../../process/process-tree.ts';
import { PASSWORD_VARIABLE } from '../runner.ts';
import type { Chunk, Reply } from './protocol.ts';

const KEPT_OUTPUT = 16 * 1024;
/** How long a supervisor has to clean up after itself before it is killed, and to deliver its last words after. */
const ENDING_MS = 1000;

const USUAL_MEMORY_MB = 1024;
const CERTIFICATES = 'NODE_EXTRA_CA_CERTS';

/** What some jobs ask of their supervisor. */
export interface Needs {
  memoryMb: number;
  /** Whether users' strategies or judges run inside it. */
  hasUsersCode: boolean;
}

/** The pool's handle on one supervisor process (supervisor.main.ts). */
export class Supervisor {
  private readonly memoryMb: number;
  private readonly lacksCertificates: boolean;
  private readonly child: ChildProcess;
  private readonly ended: Promise<string>;
  private output = '';
  private onEnd?: (how: string) => void;

  constructor({ memoryMb, hasUsersCode }: Needs) {
    this.memoryMb = memoryMb;
    // Reading them trebles the time that Node takes to start. The supervisor sets the variable again for programs.
    const withheld = hasUsersCode ? '' : (process.env[CERTIFICATES] ?? '');
    this.lacksCertificates = withheld !== '';
    const tree = new ProcessTree();
    const scratch = mkdtempSync(join(tmpdir(), 'stratbench-'));
    // In a group of its own, so that Ctrl-C reaches the parent alone and no job fails because of it.
    const command = [process.execPath, packageFile('dist/supervisor.js'), String(memoryMb), scratch, withheld];
    const child = spawn('/bin/sh', ['-c', `${tree.join()}; exec "$@"`, 'sh', ...command], {
      detached: true,
      env: { ...process.env, [PASSWORD_VARIABLE]: undefined, ...(withheld && { [CERTIFICATES]: undefined }) },
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
      serialization: 'advanced',
    });
    this.child = child;
    const pipes = [child.stdout, child.stderr];
    for (const pipe of pipes) {
      pipe?.setEncoding('utf8').on('data', (text) => {
        this.output = (this.output + text).slice(-KEPT_OUTPUT);
      });
    }
    this.ended = new Promise<string>((resolve) => {
      child.on('error', (error) => resolve(error.message));
      child.on('exit', (code, signal) => {
        tree.end(child.pid ?? 0);
        rmSync(scratch, { recursive: true, force: true });
        const finish = (): void => resolve(signal ?? `exit status ${code}`);
        const timer = setTimeout(finish, ENDING_MS);
        Promise.all(pipes.map((pipe) => pipe?.closed || new Promise((closed) => pipe?.on('close', closed)))).then(
          () => {
            clearTimeout(timer);
            finish();
          },
        );
      });
    });
    this.ended.then((how) => this.onEnd?.(how));
  }

  canServe({ memoryMb, hasUsersCode }: Needs): boolean {
    return this.child.connected && memoryMb === this.memoryMb && !(hasUsersCode && this.lacksCertificates);
  }

  /** With `mayStall`, results count even if the supervisor was held up while it played. */
  play(chunk: Chunk, mayStall: boolean): Promise<Reply> {
    const start = performance.now();
    this.output = '';
    return new Promise((resolve) => {
      this.onEnd = (how) => resolve({ kind: 'died', how, output: this.output, ms: performance.now() - start });
      this.child.once('message', (reply) => resolve(reply as Reply));
      // If it can't be sent, the supervisor has died, and `onEnd` says so.
      this.child.send({ chunk: JSON.stringify(chunk), mayStall }, () => {});
    });
  }

  /** Ends the supervisor and all that it started. */
  async end(): Promise<void> {
    const { pid } = this.child;
    if (this.child.connected) this.child.disconnect();
    // One that never played has nothing to clean up.
    const timer = setTimeout(() => pid && kill(-pid), this.onEnd ? ENDING_MS : 0);
    await this.ended;
    clearTimeout(timer);
  }
}

/** Started before any pool, for the first that needs one. */
export const spareSupervisors: Supervisor[] = [];

/** Starts a supervisor for a contest's usual limit on another core, while `work` loads its code and plans its run. */
export async function withSpareSupervisor<Value>(work: () => Promise<Value>): Promise<Value> {
  if (usableCores() > 1) spareSupervisors.push(new Supervisor({ memoryMb: USUAL_MEMORY_MB, hasUsersCode: false }));
  try {
    return await work();
  } finally {
    await spareSupervisors.pop()?.end();
  }
}
