import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { InputError, unknownName } from '../../problems/input-error.ts';
import type { Problem } from '../../problems/problem.ts';
import { packageFile } from '../../strategies/package-file.ts';
import { registry } from '../../strategies/registry.ts';
import type { Strategy } from '../../strategies/strategy.ts';
import { shortHash } from '../core/hash.ts';
import type { ProblemRecord } from '../core/manifest.ts';
import { within } from '../core/text.ts';
import { loadModule } from './code/compile.ts';
import { type Exports, importSaved, type Snapshot } from './code/snapshot.ts';
import type { ProblemConfig } from './config.ts';
import type { OwnProblem } from './read-config.ts';
import type { ExternalTools } from './tools/external-tools.ts';

export const CONFIG_FILE = 'stratbench.config.ts';

/** A problem as the workbench meets it: the registry's entry together with what the user's config adds. */
export interface ProblemSetup {
  problem: Problem;
  /** The strongest first. */
  strategies: readonly Strategy[];
  programs: Record<string, string>;
  build?: string;
  /** Set if the problem is made of commands. */
  tools?: ExternalTools;
  /** Where `programs` and `build` run. */
  folder: string;
  record: ProblemRecord;
  /** The config's code, unless it came from a run's folder. */
  snapshots: Snapshot[];
}

interface LoadedConfig {
  file: string;
  bundle: string;
  exports: Exports;
  snapshots: Snapshot[];
}

async function ownProblems({ file, exports }: LoadedConfig): Promise<OwnProblem[]> {
  const { readConfig } = await import('./read-config.ts');
  return within(file, () => readConfig(exports.default, dirname(file)));
}

async function setupsWith(config?: LoadedConfig): Promise<ProblemSetup[]> {
  const builtInCode: Record<string, string> = JSON.parse(readFileSync(packageFile('dist/code-hashes.json'), 'utf8'));
  const folder = config ? dirname(config.file) : process.cwd();
  const configured = config ? await ownProblems(config) : [];
  const names = new Set([...registry, ...configured].map(({ problem }) => problem.name));
  return [...names].map((name) => {
    const builtIn = registry.find(({ problem }) => problem.name === name);
    const own = configured.find(({ problem }) => problem.name === name);
    const { problem } = (own ?? builtIn) as ProblemConfig;
    const { better, budgetMs, memoryMb } = problem;
    const code =
      own?.tools?.takeVersion() ??
      shortHash(problem === builtIn?.problem ? builtInCode[name] : `${builtInCode[name]} ${config?.bundle}`);
    const source = own && config && { file: config.file, bundle: config.bundle };
    return {
      problem,
      strategies: [...(builtIn?.strategies ?? []), ...(own?.strategies ?? [])],
      programs: own?.programs ?? {},
      build: own?.build,
      tools: own?.tools,
      folder,
      record: { name, better, scoring: own?.scoring ?? 'relative', budgetMs, memoryMb, code, config: source },
      snapshots: own && config ? config.snapshots : [],
    };
  });
}

function pick(setups: ProblemSetup[], name: string): ProblemSetup {
  const names = setups.map(({ problem }) => problem.name);
  if (!names.includes(name)) throw unknownName('problem', name, names);
  return setups[names.indexOf(name)];
}

/** The built-in problems, and those of the given config or else of the one in the current folder. */
export async function loadSetups(configFile?: string): Promise<ProblemSetup[]> {
  if (configFile === undefined && !existsSync(CONFIG_FILE)) return setupsWith();
  const file = configFile ?? CONFIG_FILE;
  const { snapshot, exports } = await loadModule(file);
  return setupsWith({ file: resolve(file), bundle: snapshot.id, exports, snapshots: [snapshot] });
}

export async function findSetup(name: string, configFile?: string): Promise<ProblemSetup> {
  return pick(await loadSetups(configFile), name);
}

/** A run's problem, with the config as it was then. Built-in code is today's: see `requireSameCode`. */
export async function setupOfRun({ name, config }: ProblemRecord, codeFolder: string): Promise<ProblemSetup> {
  const loaded = config && { ...config, exports: await importSaved(codeFolder, config.bundle), snapshots: [] };
  return pick(await setupsWith(loaded), name);
}

/** Refuses to add results of today's built-in code, or today's tools, to a run that began with others. */
export function requireSameCode({ record, tools }: ProblemSetup, began: ProblemRecord): void {
  if (record.code === began.code) return;
  if (tools) {
    throw new Error(
      `a file of the generator, judge or tester of ${began.name} has changed since the run began ` +
        `(${tools.files().join(', ') || 'they are gone'}): restore it, or start a new run`,
    );
  }
  throw new Error(
    `stratbench's own code for ${began.name} has changed since the run began (${began.code}, now ${record.code}): ` +
      "go back to the manifest's gitCommit, or start a new run",
  );
}

/** Runs the config's build command, if it has one. Its output goes to stderr. */
export function build({ build: command, folder, tools, record }: ProblemSetup): void {
  if (command === undefined) return;
  const { status } = spawnSync(command, { shell: true, cwd: folder, stdio: ['ignore', 2, 2] });
  if (status !== 0) throw new InputError(`the build command failed: ${command}`);
  // The build may have made the tools too.
  if (tools) record.code = tools.takeVersion();
}
