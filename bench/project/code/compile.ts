// Loads a user's module. What was compiled is kept in the project, as starting the compiler takes longer than a short run.
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { EXIT_BAD_INPUT, InputError, messageOf } from '../../../problems/input-error.ts';
import { packageFile } from '../../../strategies/package-file.ts';
import { shortHash } from '../../core/hash.ts';
import { replaceFile } from '../../core/replace-file.ts';
import { isSettled, ownFolder, stampOf } from '../frozen/cache.ts';
import { statsOf } from '../frozen/listing.ts';
import { prune } from '../frozen/tree.ts';
import { CODE_HASHES_FILE } from './built-in.ts';
import type { Bundled } from './bundle.ts';
import { BUNDLE_FILE, type Exports, importSaved, type ModuleSnapshot, sourceFiles } from './snapshot.ts';

/** A module's top level may compute this long, and wait some times as long. */
const TOP_LEVEL_CPU_MS = 10_000;
const TOP_LEVEL_MS = 60_000;
const MODULES = 'modules';
const LOOK_MS = 100;
const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

export interface LoadedModule {
  snapshot: ModuleSnapshot;
  bundle: string;
  exports: Exports;
}

let callers = 0;
let ownWrite: typeof process.stdout.write;

/** Runs users' code in this process. What it prints meanwhile goes to stderr, since stdout is for results. */
export async function withoutStdout<Value>(work: () => Promise<Value>): Promise<Value> {
  if (callers++ === 0) {
    ownWrite = process.stdout.write;
    process.stdout.write = process.stderr.write.bind(process.stderr);
  }
  try {
    return await work();
  } finally {
    if (--callers === 0) process.stdout.write = ownWrite;
  }
}

class Interruption extends Error {}

/** Imports a module in a thread that can be ended, since one that spins here would not even let Ctrl-C through. */
async function requireEnding(codeFolder: string, id: string, file: string): Promise<void> {
  const workerData = [codeFolder, id, file];
  const worker = new Worker(packageFile('dist/trial.js'), { workerData, execArgv: [], stdout: true, stderr: true });
  const [start, usage] = [performance.now(), process.cpuUsage()];
  let [timer, interrupt]: [NodeJS.Timeout | undefined, () => void] = [undefined, () => {}];
  try {
    await new Promise((resolve, reject) => {
      // Any other fault shows when the module is imported in earnest.
      worker.on('message', resolve).on('error', resolve).on('exit', resolve);
      interrupt = () => reject(new Interruption('interrupted'));
      for (const signal of SIGNALS) if (process.listenerCount(signal) > 0) process.on(signal, interrupt);
      timer = setInterval(() => {
        const { user, system } = process.cpuUsage(usage);
        if ((user + system) / 1000 < TOP_LEVEL_CPU_MS && performance.now() - start < TOP_LEVEL_MS) return;
        reject(
          new Error(`its top-level code does not end within ${TOP_LEVEL_CPU_MS / 1000} s: do long work in solve()`),
        );
      }, LOOK_MS);
    });
  } finally {
    clearInterval(timer);
    for (const signal of SIGNALS) process.off(signal, interrupt);
    await worker.terminate();
  }
}

/** Undefined if a file was written so lately that its stamp proves nothing. */
function stampsOf(file: string, inputs: readonly string[], now?: number): string | undefined {
  const all = [...inputs, join(dirname(file), 'tsconfig.json'), packageFile(CODE_HASHES_FILE)].map(statsOf);
  return all.some((stats) => stats && !isSettled(stats, now))
    ? undefined
    : all.map((stats) => stats && stampOf(stats)).join();
}

function readKept(keptFile: string, file: string): Bundled | undefined {
  try {
    const kept = JSON.parse(readFileSync(keptFile, 'utf8'));
    return kept.stamps === stampsOf(file, kept.inputs) ? kept : undefined;
  } catch {
    return undefined;
  }
}

async function load(file: string, project: string): Promise<LoadedModule> {
  const folder = join(ownFolder(project), MODULES);
  const keptFile = join(folder, `${shortHash(file)}.json`);
  const [kept, start] = [readKept(keptFile, file), Date.now()];
  const { id, bundle, inputs } = kept ?? (await (await import('./bundle.ts')).bundleModule(file));
  const own = inputs.filter((path) => !path.includes('node_modules', dirname(file).length));
  const snapshot = { id, files: { [BUNDLE_FILE]: bundle, ...sourceFiles(own, project) } };
  if (kept === undefined || !existsSync(join(folder, id, BUNDLE_FILE))) {
    mkdirSync(join(folder, id), { recursive: true });
    prune(folder);
    replaceFile(join(folder, id, BUNDLE_FILE), bundle);
    await requireEnding(folder, id, file);
    const stamps = stampsOf(file, inputs, start);
    if (stamps !== undefined) replaceFile(keptFile, JSON.stringify({ id, bundle, inputs, stamps }));
  }
  return { snapshot, bundle, exports: await withoutStdout(() => importSaved(folder, id, file)) };
}

/** Takes a snapshot of a user's module and imports it. Whatever goes wrong in it is an `InputError`. */
export async function loadModule(file: string, project = process.cwd()): Promise<LoadedModule> {
  if (!existsSync(file)) throw new InputError(`there is no file ${file}`);
  const explainExit = (): void => {
    console.error(`stratbench: cannot load ${file}: its top-level code exits, or awaits what never comes`);
    process.exitCode = EXIT_BAD_INPUT;
  };
  process.once('exit', explainExit);
  try {
    return await load(resolve(file), project);
  } catch (error) {
    throw error instanceof Interruption ? error : new InputError(`cannot load ${file}: ${messageOf(error)}`);
  } finally {
    process.off('exit', explainExit);
  }
}

/** Calls `check`, unless it has passed before on the same description of the config `file`. */
export async function checkOnce(file: string, description: string, check: () => Promise<void>): Promise<void> {
  const mark = join(ownFolder(dirname(file)), MODULES, `${shortHash(file)}.checked`);
  const passed = shortHash(`${description} ${stampsOf(file, [])}`);
  if (existsSync(mark) && readFileSync(mark, 'utf8') === passed) return;
  await check();
  mkdirSync(dirname(mark), { recursive: true });
  replaceFile(mark, passed);
}
