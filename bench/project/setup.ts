import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { inspect } from 'node:util';
import { InputError, unknownName } from '../../problems/input-error.ts';
import type { Problem } from '../../problems/problem.ts';
import { registry } from '../../strategies/registry.ts';
import type { Strategy } from '../../strategies/strategy.ts';
import { shortHash } from '../core/hash.ts';
import type { ProblemRecord, ToolsRecord } from '../core/manifest.ts';
import { within } from '../core/text.ts';
import type { ProgramSource } from '../core/variant.ts';
import { builtInHashes } from './code/built-in.ts';
import { checkOnce, loadModule } from './code/compile.ts';
import { moduleCode, moduleData } from './code/module-code.ts';
import { type Exports, importSaved, readBundle, type Snapshot } from './code/snapshot.ts';
import type { Config, ProblemConfig } from './config.ts';
import { requireSameTools } from './format-1.ts';
import { runBuild, whileLocked } from './frozen/build.ts';
import {
  caseFolders,
  type FrozenProgram,
  type FrozenTools,
  freezeProgram,
  freezeTools,
  settingsWithoutRoot,
  toolCommands,
} from './frozen/commands.ts';
import { Freezer } from './frozen/freezer.ts';
import { casesOf, foldersOf, foldersOfToday, type ToolCode } from './frozen/play.ts';
import { type CommandProblem, rulesOf } from './tools/command-problem.ts';
import { ExternalTools } from './tools/external-tools.ts';

export const CONFIG_FILE = 'stratbench.config.ts';

export interface LoadedConfig {
  file: string;
  id: string;
  bundle: string;
  exports: Exports;
  snapshots: Snapshot[];
}

/** The run that a set-up was read from. */
interface StoredIn {
  record: ProblemRecord;
  codeFolder: string;
}

/**
 * A problem as the workbench meets it: the registry's entry together with what the user's config adds. The project is
 * frozen when something first needs it.
 */
class Setup {
  problem: Problem;
  /** The strongest first. */
  readonly strategies: readonly Strategy[];
  /** Commands by label. */
  readonly programs: Record<string, string>;
  readonly build?: string;
  /** Set if the problem is made of commands. */
  readonly tools?: ExternalTools;
  /** The project: the config's folder, or else the current one. */
  readonly folder: string;
  readonly entry: ProblemConfig;
  /** Set if the config defines the problem or adds to it. */
  readonly config?: LoadedConfig;
  private readonly stored?: StoredIn;
  private readonly frozenPrograms = new Map<string, FrozenProgram>();
  private lazy: { freezer?: Freezer; tools?: FrozenTools; record?: ProblemRecord } = {};

  constructor(name: string, config?: LoadedConfig, stored?: StoredIn) {
    const builtIn = registry.find(({ problem }) => problem.name === name);
    const own = entriesOf(config).find(({ problem }) => problem.name === name);
    this.entry = own ?? { problem: builtIn?.problem as Problem };
    this.config = own && config;
    this.stored = stored;
    this.folder = config ? dirname(config.file) : (stored?.record.folder ?? process.cwd());
    this.problem = this.entry.problem;
    this.strategies = [...(builtIn?.strategies ?? []), ...(own?.strategies ?? [])];
    this.programs = Object.fromEntries(
      Object.entries(own?.programs ?? {}).map(([label, is]) => [label, typeof is === 'string' ? is : is.command]),
    );
    this.build = own?.build;
    if ('commands' in this.problem) {
      const { commands } = this.problem as CommandProblem;
      this.tools = new ExternalTools(
        stored?.record.isFormat1 ? commands : settingsWithoutRoot(commands, this.folder),
        this.folder,
        this.toolCode(),
      );
      this.problem = { ...this.problem, ...rulesOf(this.tools) };
    }
  }

  get freezer(): Freezer {
    this.lazy.freezer ??= new Freezer(this.folder);
    return this.lazy.freezer;
  }

  /** Holds the tools, and every program that was resolved. */
  get codeFolder(): string {
    return this.stored?.codeFolder ?? this.freezer.codeFolder;
  }

  get record(): ProblemRecord {
    this.lazy.record ??= this.stored && this.tools ? this.stored.record : this.makeRecord();
    return this.lazy.record;
  }

  /** The code of the config and the tools, unless it came from a run's folder. */
  get snapshots(): Snapshot[] {
    const tools = this.tools && !this.stored ? [{ id: this.frozenTools.tree, from: this.codeFolder }] : [];
    return [...(this.config?.snapshots ?? []), ...tools];
  }

  /** The config's programs. */
  get programSources(): ProgramSource[] {
    const { folder } = this;
    return Object.entries(this.programs).map(([name, command]) => ({ kind: 'program', name, command, folder }));
  }

  freeze(source: ProgramSource): FrozenProgram {
    const key = JSON.stringify([source.name, source.command, source.folder]);
    if (!this.frozenPrograms.has(key)) {
      const listed = this.entry.programs?.[source.name];
      const sources = typeof listed === 'object' && source.folder === this.folder ? listed.sources : undefined;
      const options = {
        sources,
        env: this.entry.env,
        caseFolders: source.folder === this.folder ? caseFolders(this.folder, this.tools?.settings) : [],
      };
      this.frozenPrograms.set(key, freezeProgram(this.freezer, source, options));
      this.freezer.save();
    }
    return this.frozenPrograms.get(key) as FrozenProgram;
  }

  /** Forgets what was frozen, as a build has changed it. */
  thaw(): void {
    this.lazy = { freezer: this.lazy.freezer };
    this.frozenPrograms.clear();
  }

  private get frozenTools(): FrozenTools {
    const { freezer, folder, entry, programs } = this;
    this.lazy.tools ??= freezeTools(
      freezer,
      folder,
      (this.tools as ExternalTools).settings,
      entry,
      Object.values(programs),
    );
    freezer.save();
    return this.lazy.tools;
  }

  private toolCode(): ToolCode {
    const setup = this;
    const recordOf = (): ToolsRecord | undefined => (setup.stored ? setup.stored.record.tools : setup.frozenTools);
    return {
      get folders() {
        const tree = recordOf()?.tree;
        if (tree !== undefined) return foldersOf(setup.codeFolder, tree, setup.folder, this.variables);
        return foldersOfToday(setup.folder, toolCommands((setup.tools as ExternalTools).settings));
      },
      get cases() {
        const [tree, [folder]] = [recordOf()?.tree, caseFolders(setup.folder, { cases: setup.tools?.settings.cases })];
        return tree && folder ? casesOf(setup.codeFolder, tree, setup.folder, folder) : undefined;
      },
      get variables() {
        return recordOf()?.variables;
      },
      get id() {
        return recordOf()?.reach ?? setup.record.code;
      },
    };
  }

  private makeRecord(): ProblemRecord {
    const { config, folder, entry } = this;
    const { name, better, budgetMs, memoryMb } = this.problem;
    const record = { name, better, scoring: entry.scoring ?? 'relative', budgetMs, memoryMb, folder };
    const source = config && { file: config.file, bundle: config.id };
    if (this.tools) {
      const { code, ...tools } = this.frozenTools;
      const { scoredBy, penalty = 10 } = this.tools.settings;
      return { ...record, code, tools, config: source, penalty: scoredBy === 'cpuTime' ? penalty : undefined };
    }
    const builtIn = builtInHashes().problems[name];
    if (config === undefined || hasBuiltInRules(entry.problem)) return { ...record, code: builtIn, config: source };
    const { files, isReadOnly } = moduleData(config.bundle, [folder]);
    const code = shortHash(
      `${builtIn} ${moduleCode(config.id, config.bundle)} ${isReadOnly ? Object.values(files) : ''}`,
    );
    return { ...record, code, config: source };
  }
}

export type ProblemSetup = { [Key in keyof Setup]: Setup[Key] };

function entriesOf(config?: LoadedConfig): Config['problems'] {
  return (config?.exports.default as Config | undefined)?.problems ?? [];
}

/** Whether it is a built-in problem, if perhaps with other limits. */
function hasBuiltInRules(problem: Problem): boolean {
  const builtIn = registry.find((entry) => entry.problem.name === problem.name)?.problem;
  const rules = ['better', 'generate', 'parse', 'format', 'features', 'formatAnswer', 'judge', 'dataIn'] as const;
  return rules.every((key) => problem[key] === builtIn?.[key]);
}

async function setupOf(name: string, config?: LoadedConfig, stored?: StoredIn): Promise<ProblemSetup> {
  const names = namesOf(config);
  if (!names.includes(name)) throw unknownName('problem', name, names);
  const setup = new Setup(name, config, stored);
  if (setup.tools === undefined && !hasBuiltInRules(setup.problem)) {
    setup.problem = (await import('./checked-problem.ts')).checkedProblem(setup.problem);
  }
  return setup;
}

function namesOf(config?: LoadedConfig): string[] {
  return [...new Set([...registry, ...entriesOf(config)].map(({ problem }) => problem.name))];
}

async function loadConfig(typed?: string): Promise<LoadedConfig | undefined> {
  if (typed === undefined && !existsSync(CONFIG_FILE)) return undefined;
  const file = resolve(typed ?? CONFIG_FILE);
  const { snapshot, bundle, exports } = await loadModule(typed ?? CONFIG_FILE, dirname(file));
  // Loading the checks takes a tenth of a short run.
  await checkOnce(file, `${snapshot.id} ${inspect(exports.default, { depth: 6 })}`, async () => {
    const { checkConfig } = await import('./check-config.ts');
    within(file, () => checkConfig(exports.default));
  });
  return { file, id: snapshot.id, bundle, exports, snapshots: [snapshot] };
}

/** The built-in problems, and those of the given config or else of the one in the current folder. */
export async function loadSetups(configFile?: string): Promise<ProblemSetup[]> {
  const config = await loadConfig(configFile);
  return Promise.all(namesOf(config).map((name) => setupOf(name, config)));
}

export async function findSetup(name: string, config?: string | LoadedConfig): Promise<ProblemSetup> {
  return setupOf(name, typeof config === 'object' ? config : await loadConfig(config));
}

/** A run's problem, with the config and the tools as they were then. Built-in code is today's: see `requireSameCode`. */
export async function setupOfRun(record: ProblemRecord, codeFolder: string): Promise<ProblemSetup> {
  const { file = '', bundle: id } = record.config ?? {};
  const config = id && {
    file,
    id,
    bundle: readBundle(codeFolder, id),
    exports: await importSaved(codeFolder, id, file),
  };
  return setupOf(record.name, config ? { ...config, snapshots: [] } : undefined, { record, codeFolder });
}

/** Refuses to add results of other rules to a run than those that it began with. */
export function requireSameCode(setup: ProblemSetup, began: ProblemRecord): void {
  if (began.isFormat1 && setup.tools) requireSameTools(setup.tools.settings, setup.folder, began);
  const { code } = setup.record;
  const isOwn = !hasBuiltInRules(setup.entry.problem);
  if (code === began.code || (began.isFormat1 && isOwn)) return;
  const what = isOwn ? "stratbench's own code, or a file or variable that the config reads," : "stratbench's own code";
  throw new Error(
    `${what} for ${began.name} has changed since the run began (${began.code}, now ${code}): ` +
      'go back to the version that the manifest names, or start a new run',
  );
}

/**
 * Runs the config's build command, if it has one, and freezes what it made before another run's build can begin.
 * `others` are programs besides the config's.
 */
export async function build(setup: ProblemSetup, others: readonly ProgramSource[] = []): Promise<void> {
  const { build: command, folder, tools } = setup;
  if (command === undefined) return;
  const programs = [...setup.programSources, ...others];
  const users = [...programs.map((program) => program.command), ...(tools ? toolCommands(tools.settings) : [])];
  await whileLocked(setup.freezer.folder, async () => {
    await runBuild(setup.freezer, folder, command, users);
    setup.thaw();
    for (const freeze of [() => setup.record, ...programs.map((program) => () => setup.freeze(program))]) {
      try {
        freeze();
      } catch (error) {
        // It is thrown again if that program is asked for.
        if (!(error instanceof InputError)) throw error;
      }
    }
  });
}
