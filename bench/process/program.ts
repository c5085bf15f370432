import { closeSync, existsSync, openSync, readSync, statSync, truncateSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ParamValues } from '../../strategies/params.ts';
import { type Failure, GRACE_MS, overBudget, overMemory } from '../core/job.ts';
import { MAX_ANSWER_BYTES, MB } from '../core/text.ts';
import type { Variant } from '../core/variant.ts';
import { type JobState, LOG_BYTES } from './job-state.ts';
import { MEMORY_POLL_MS, type ProcessTree } from './process-tree.ts';
import { type Exit, Shell, shellWord } from './shell.ts';

/** Once a program's stderr is this large, its end moves to the log and the file is emptied. */
const MAX_ERROR_BYTES = 16 * MB;

export interface Launch {
  command: string;
  folder: string;
  /** The job's own variables, on top of this process's. */
  env: Record<string, string>;
  input: string;
  budgetMs: number;
  /** Time allowed on top of the budget. */
  overheadMs: number;
  memoryMb: number;
  /** A folder for its stdin, stdout and stderr. */
  scratch: string;
}

export interface Ending extends Exit {
  stdout: string;
  ms: number;
  /** Set if it passed a limit. */
  stopped?: Failure;
}

/** What a program learns of its job. A flag is 1 or 0. */
export function programVariables({ budgetMs, work }: Variant, params: ParamValues, seed: number): Launch['env'] {
  const values = { ...params, STRATBENCH_BUDGET_MS: budgetMs, STRATBENCH_WORK: work ?? '', STRATBENCH_SEED: seed };
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, String(typeof value === 'boolean' ? Number(value) : value)]),
  );
}

function sizeOf(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.size ?? 0;
}

/** At most this much of a file's end. */
function endOf(file: string, mostBytes: number): Buffer {
  const size = sizeOf(file);
  const bytes = Buffer.allocUnsafe(Math.min(size, mostBytes));
  if (bytes.length === 0) return bytes;
  const descriptor = openSync(file, 'r');
  const read = readSync(descriptor, bytes, 0, bytes.length, size - bytes.length);
  closeSync(descriptor);
  return bytes.subarray(0, read);
}

let shell: Shell | undefined;

function scriptOf({ folder, env, command }: Launch): string {
  const variables = Object.entries(env).map(([name, value]) => shellWord(`${name}=${value}`));
  return `cd ${shellWord(folder)} && export ${variables.join(' ')} && eval ${shellWord(command)}`;
}

/** Runs a shell command within its limits, with stderr going to the job state's log. Its whole process tree ends with it. */
export async function runProgram(launch: Launch, state: JobState, tree: ProcessTree): Promise<Ending> {
  // Files, because Node's pipes are sockets, which a program can't open as /dev/stdin.
  const [input, output, errors] = ['stdin', 'stdout', 'stderr'].map((name) => join(launch.scratch, name));
  if (!shell?.isAlive) shell = new Shell();
  const leader = shell.pid;
  state.group = leader;
  writeFileSync(input, launch.input);

  let stopped: Ending['stopped'];
  const stop = (failure: Failure): void => {
    stopped ??= failure;
    tree.end(leader);
  };
  const checkOutput = (): void => {
    if (sizeOf(output) > MAX_ANSWER_BYTES)
      stop({ status: 'invalid', reason: `it printed more than the limit of ${MAX_ANSWER_BYTES / MB} MB` });
  };
  const limitMs = launch.budgetMs + launch.overheadMs + GRACE_MS;
  const timer = setTimeout(() => stop(overBudget(launch.budgetMs)), limitMs);
  const poll = setInterval(() => {
    checkOutput();
    if (sizeOf(errors) > MAX_ERROR_BYTES) {
      state.write(endOf(errors, LOG_BYTES));
      truncateSync(errors);
    }
    if (tree.memoryKb(leader) > launch.memoryMb * 1024) stop(overMemory(launch.memoryMb));
  }, MEMORY_POLL_MS);

  const start = performance.now();
  const exit = await shell.run(scriptOf(launch), [input, output, errors]);
  const ms = performance.now() - start;
  clearTimeout(timer);
  clearInterval(poll);
  checkOutput();
  // The shell serves the next job only if nothing of this one is left beside it.
  if (stopped || !shell.isAlive || !tree.isAlone(leader)) {
    tree.end(leader);
    shell = undefined;
    state.group = 0;
  }
  state.write(endOf(errors, LOG_BYTES));
  const stdout = new TextDecoder().decode(endOf(output, stopped?.status === 'invalid' ? 0 : MAX_ANSWER_BYTES));
  // Emptying a file for the next job would make ext4 write it to the disk first.
  for (const file of [input, output, errors]) if (existsSync(file)) unlinkSync(file);
  return { ...exit, stdout, ms, stopped };
}
