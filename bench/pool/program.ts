import { spawn } from 'node:child_process';
import type { ParamValues } from '../../strategies/params.ts';
import { MB, MOST_ANSWER_BYTES } from '../input/text.ts';
import type { Player } from '../players/player.ts';
import { type Family, MEMORY_POLL_MS } from './family.ts';
import { type Failure, GRACE_MS, overBudget, overMemory } from './protocol.ts';
import type { Slate } from './slate.ts';

/** After a program has ended, how long to wait for pipes that a process beyond reach may hold open. */
const DRAIN_MS = 1000;

export interface Launch {
  command: string;
  folder: string;
  env: NodeJS.ProcessEnv;
  input: string;
  budgetMs: number;
  /** Time allowed on top of the budget. */
  overheadMs: number;
  memoryMb: number;
}

export interface Ending {
  stdout: string;
  ms: number;
  exitCode: number | null;
  signal: string | null;
  /** Set if it was stopped for passing a limit, or could not start. */
  stopped?: Pick<Failure, 'status' | 'reason'>;
}

/** What a program learns of its job. A flag is 1 or 0. */
export function programVariables({ budgetMs, work }: Player, params: ParamValues, seed: number): NodeJS.ProcessEnv {
  const values = { ...params, STRATBENCH_BUDGET_MS: budgetMs, STRATBENCH_WORK: work, STRATBENCH_SEED: seed };
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [
      name,
      typeof value === 'boolean' ? String(Number(value)) : value?.toString(),
    ]),
  );
}

/** Runs a shell command within its limits, with stderr going to the slate's log. Its whole family ends with it. */
export function runProgram(launch: Launch, slate: Slate, family: Family): Promise<Ending> {
  return new Promise((resolve) => {
    const child = spawn(launch.command, { shell: true, detached: true, cwd: launch.folder, env: launch.env });
    const start = performance.now();
    const leader = child.pid ?? 0;
    slate.group = leader;
    const chunks: Buffer[] = [];
    let bytes = 0;
    let ms = 0;
    let stopped: Ending['stopped'];
    const stop = (status: Failure['status'], reason: string): void => {
      stopped ??= { status, reason };
      family.end(leader);
    };

    let timer = setTimeout(
      () => stop('timeout', overBudget(launch.budgetMs)),
      launch.budgetMs + launch.overheadMs + GRACE_MS,
    );
    const poll = setInterval(() => {
      if (family.memoryKb(leader) > launch.memoryMb * 1024) stop('memory', overMemory(launch.memoryMb));
    }, MEMORY_POLL_MS);
    const stopTimers = (): void => {
      clearTimeout(timer);
      clearInterval(poll);
    };

    // A program need not read its input.
    child.stdin.on('error', () => {}).end(launch.input);
    child.stderr.on('data', (chunk: Buffer) => slate.write(chunk));
    child.stdout.on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes <= MOST_ANSWER_BYTES) chunks.push(chunk);
      else stop('invalid', `it printed more than the limit of ${MOST_ANSWER_BYTES / MB} MB`);
    });
    child.on('error', (error) => stop('crash', `it could not start in ${launch.folder}: ${error.message}`));
    child.on('exit', () => {
      ms = performance.now() - start;
      stopTimers();
      family.end(leader);
      slate.group = 0;
      timer = setTimeout(() => {
        for (const pipe of child.stdio) pipe?.destroy();
      }, DRAIN_MS);
    });
    child.on('close', (exitCode, signal) => {
      stopTimers();
      resolve({ stdout: new TextDecoder().decode(Buffer.concat(chunks)), ms, exitCode, signal, stopped });
    });
  });
}
