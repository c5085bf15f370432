// Freezes a program, or a problem's tools, and says what its results belong to.
import { randomUUID } from 'node:crypto';
import { isAbsolute, join, relative, resolve } from 'node:path';
import { ProblemFault } from '../../../problems/problem.ts';
import { shortHash } from '../../core/hash.ts';
import type { ToolsRecord } from '../../core/manifest.ts';
import type { ProgramSource } from '../../core/variant.ts';
import { commandLine } from '../../process/shell.ts';
import type { ProblemConfig } from '../config.ts';
import type { CommandSettings } from '../tools/settings.ts';
import { type BuiltFiles, builtFilesKey } from './build.ts';
import { contentHash } from './cache.ts';
import { isCode, isCompiled, isCompilerInput, isWorkFile } from './file-kinds.ts';
import type { FreezeRequest, Freezer, Identities } from './freezer.ts';
import { installedHash } from './installed.ts';
import { isWithin, namesIn, statsOf } from './listing.ts';
import { referencesOf, withoutRoot } from './references.ts';

/** The settings of a `commandProblem` that change no case and no score. */
const NO_RULES = new Set([
  ...['name', 'about', 'budgetMs', 'memoryMb', 'firstSeed', 'toolLimitMs', 'overheadMs'],
  ...['features', 'firstWords', 'derived', 'cases', 'instances', 'visualizer'],
]);

export interface FrozenProgram {
  source: ProgramSource & { tree: string };
  ownCode: string;
}

/** The hash of a frozen program's code as it would play today, with the interpreters that are installed now. */
export function programCodeToday({ portableCode, variables, installed }: Partial<ProgramSource>): string {
  return shortHash(
    `${portableCode} ${variables?.steering} ${installed?.packages} ${installedHash(installed?.programs ?? [])}`,
  );
}

/** The folders of the project from which a problem takes its cases. */
export function caseFolders(root: string, { cases, instances }: Partial<CommandSettings> = {}): string[] {
  const folders = [cases, instances?.replace(/[^/]*[*?{].*/, '')].flatMap((path) =>
    path ? relative(root, resolve(root, path)) : [],
  );
  return folders.filter((path) => path !== '' && !path.startsWith('..'));
}

function hashOfSome(identities: Identities, counts: (path: string) => boolean): string {
  return contentHash(
    [...identities]
      .flatMap(([path, identity]) => (counts(path) ? `${path}\0${identity}` : []))
      .sort()
      .join('\n'),
  );
}

export function freezeProgram(
  freezer: Freezer,
  { name, folder: root, command: typed }: ProgramSource,
  options: Pick<FreezeRequest, 'sources' | 'env' | 'caseFolders'>,
): FrozenProgram {
  const command = withoutRoot(typed, root);
  const summary = { key: 'program', isAllCode: true, hashes: (all: Identities) => [hashOfSome(all, () => true)] };
  const { hashes, ...frozen } = freezer.freeze({ root, commands: [command], ...options }, summary);
  const portableCode = shortHash(`${command} ${frozen.variables.own} ${hashes}`);
  const source = { kind: 'program' as const, name, command, folder: root, portableCode, ...frozen };
  return { source, ownCode: frozen.doubt ? shortHash(randomUUID()) : programCodeToday(source) };
}

/** The commands that decide cases and scores. The files in `watch` count as named by them. */
function ruleCommands({ generator, judge, tester, watch = [] }: CommandSettings): string[] {
  return [generator, judge, tester, commandLine([...watch])].filter((command): command is string => Boolean(command));
}

export function toolCommands(settings: CommandSettings): string[] {
  return [...ruleCommands(settings), ...(settings.visualizer ? [settings.visualizer] : [])];
}

/** The settings with the project's absolute paths leading into the frozen copy. */
export function settingsWithoutRoot(settings: CommandSettings, root: string): CommandSettings {
  const roles = (['generator', 'judge', 'tester', 'visualizer'] as const).filter((role) => settings[role]);
  return {
    ...settings,
    watch: settings.watch?.map((path) => (isWithin(path, root) ? relative(root, path) : path)),
    ...Object.fromEntries(roles.map((role) => [role, withoutRoot(settings[role] as string, root)])),
  };
}

function textOfRules(settings: CommandSettings): string {
  const rules = Object.entries(settings).filter(([key]) => !NO_RULES.has(key));
  return JSON.stringify(rules.sort(), (_, value) =>
    value instanceof RegExp || value instanceof Function ? String(value) : value,
  );
}

export interface FrozenTools extends ToolsRecord {
  /** A hash of the rules: the settings, and the files that the commands lead to. */
  code: string;
}

/** `programs` are the commands of the config's programs. */
export function freezeTools(
  freezer: Freezer,
  root: string,
  settings: CommandSettings,
  { toolSources, env }: ProblemConfig,
  programs: string[],
): FrozenTools {
  const missing = settings.watch?.find((path) => !statsOf(isAbsolute(path) ? path : join(root, path))?.isFile());
  if (missing !== undefined)
    throw new ProblemFault(`watch must list files, and there is no file ${join(root, missing)}`);
  const solvers = referencesOf(root, freezer.listing(root), programs).named;
  const cases = caseFolders(root, { cases: settings.cases }).filter((path) => namesIn(join(root, path)).length > 0);
  const commands = toolCommands(settings);
  const sources = commands.length > 0 ? toolSources && [...toolSources, ...cases] : cases;
  const request = { root, commands, sources, env, passedOver: solvers };

  const { named, reached, outside, onPath } = freezer.references({ ...request, commands: ruleCommands(settings) });
  const isOwn = (path: string): boolean =>
    named.has(path) || outside.has(path) || toolSources !== undefined || (reached.has(path) && !isWorkFile(path));
  // A compiled tool reads data and no code. A script may import any other script, but no solver or compiler's input.
  const built = freezer.cache.recall<BuiltFiles>(builtFilesKey(root)) ?? {};
  const areCompiled = named.size > 0 && [...named].every((path) => isCompiled(join(root, path)));
  const isReadable = (path: string): boolean =>
    reached.has(path) || !(solvers.has(path) || (areCompiled ? isCode(path) || path in built : isCompilerInput(path)));
  const { tree, hashes, variables, installed, doubt } = freezer.freeze(
    { ...request, caseFolders: caseFolders(root, settings), storedCases: cases[0] },
    {
      key: ruleCommands(settings),
      isAllCode: toolSources !== undefined,
      hashes: (all) => [hashOfSome(all, isOwn), hashOfSome(all, isReadable)],
    },
  );
  const own = `${textOfRules(settings)} ${variables.own} ${hashes[0]}`;
  const fromPath = [...outside].flatMap(([file, stats]) => (onPath.has(file) ? freezer.cache.hashOf(file, stats) : []));
  const portableCode = shortHash(`${own} ${hashes[1]}`);
  const reach = doubt ? shortHash(randomUUID()) : programCodeToday({ portableCode, variables, installed });
  return { tree, variables, code: shortHash(`${own} ${fromPath}`), reach, portableCode };
}
