import { type ChildProcess, spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageFile } from '../../../strategies/package-file.ts';
import { kill, ProcessTree } from '../../process/process-tree.ts';
import { PASSWORD_VARIABLE } from '../runner.ts';
import type { Chunk, Reply } from './protocol.ts';

const KEPT_OUTPUT = 16 * 1024;
/** How long a supervisor has to clean up after itself before it is killed, and to deliver its last words after. */
const ENDING_MS = 1000;

/** The pool's handle on one supervisor process (supervisor.main.ts). */
export class Supervisor {
  readonly memoryMb: number;
  private readonly child: ChildProcess;
  private readonly ended: Promise<string>;
  private output = '';
  private onEnd?: (how: string) => void;

  constructor(memoryMb: number) {
    this.memoryMb = memoryMb;
    const tree = new ProcessTree();
    const scratch = mkdtempSync(join(tmpdir(), 'stratbench-'));
    // In a group of its own, so that Ctrl-C reaches the parent alone and no job fails because of it.
    const command = [process.execPath, packageFile('dist/supervisor.js'), String(memoryMb), scratch];
    const child = spawn('/bin/sh', ['-c', `${tree.join()}; exec "$@"`, 'sh', ...command], {
      detached: true,
      env: { ...process.env, [PASSWORD_VARIABLE]: undefined },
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

  get isAlive(): boolean {
    return this.child.connected;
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
    const timer = setTimeout(() => pid && kill(-pid), ENDING_MS);
    await this.ended;
    clearTimeout(timer);
  }
}
