// Freezes a program, or a problem's tools, and says what its results belong to.
import { randomUUID } from 'node:crypto';
import { isAbsolute, join } from 'node:path';
import { ProblemFault } from '../../../problems/problem.ts';
import { shortHash } from '../../core/hash.ts';
import type { ToolsRecord } from '../../core/manifest.ts';
import type { ProgramSource } from '../../core/variant.ts';
import { commandLine } from '../../process/shell.ts';
import type { ProblemConfig } from '../config.ts';
import type { CommandSettings } from '../tools/settings.ts';
import { type BuiltFiles, builtFilesKey } from './build.ts';
import { isCode, isCompiled, isCompilerInput, isWorkFile } from './file-kinds.ts';
import type { FreezeRequest, Freezer } from './freezer.ts';
import { statsOf } from './listing.ts';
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

export function freezeProgram(
  freezer: Freezer,
  { name, folder: root, command: typed }: ProgramSource,
  options: Pick<FreezeRequest, 'sources' | 'env'>,
): FrozenProgram {
  const command = withoutRoot(typed, root);
  const request = { root, commands: [command], ...options };
  const frozen = freezer.freeze(request);
  const { tree, identities, installed, doubt } = frozen;
  const variables = doubt ? undefined : freezer.variablesOf(request, frozen, identities.keys());
  const portableCode = shortHash(`${command}\n${variables?.own}\n${[...identities].sort().join('\n')}`);
  return {
    source: { kind: 'program', name, command, folder: root, tree, variables, portableCode, doubt },
    ownCode: shortHash(doubt ? randomUUID() : `${portableCode} ${variables?.steering} ${installed}`),
  };
}

/** The commands that decide cases and scores. The files in `watch` count as named by them. */
function ruleCommands({ generator, judge, tester, watch = [] }: CommandSettings): string[] {
  return [generator, judge, tester, commandLine([...watch])].filter((command): command is string => Boolean(command));
}

export function toolCommands(settings: CommandSettings): string[] {
  const { visualizer, cases } = settings;
  const others = [visualizer, cases?.startsWith('..') && commandLine([cases])];
  return [...ruleCommands(settings), ...others.filter((command): command is string => Boolean(command))];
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
  const listing = freezer.listing(root);
  const solvers = referencesOf(root, listing, programs).named;
  const cases =
    settings.cases && !/^(\.\.|\/)/.test(settings.cases) && statsOf(join(root, settings.cases)) ? [settings.cases] : [];
  const commands = toolCommands(settings);
  const sources = commands.length > 0 ? toolSources && [...toolSources, ...cases] : cases;
  const request = { root, commands, sources, env, passedOver: solvers };
  const frozen = freezer.freeze(request);
  const { tree, identities, installed, doubt } = frozen;
  const variables = doubt ? undefined : freezer.variablesOf(request, frozen, toolSources ? identities.keys() : []);

  const { named, reached, outside } = referencesOf(root, listing, ruleCommands(settings), solvers);
  const isOwn = (path: string): boolean =>
    named.has(path) || outside.has(path) || toolSources !== undefined || (reached.has(path) && !isWorkFile(path));
  const rules = Object.entries(settings)
    .filter(([key]) => !NO_RULES.has(key))
    .sort();
  const text = JSON.stringify(rules, (_, value) =>
    value instanceof RegExp || value instanceof Function
      ? String(value)
      : typeof value === 'string'
        ? withoutRoot(value, root)
        : value,
  );
  const code = shortHash(`${text} ${variables?.own} ${[...identities].filter(([path]) => isOwn(path)).sort()}`);

  // A compiled tool reads data and no code. A script may import any other script, but no solver or compiler's input.
  const built = freezer.cache.recall<BuiltFiles>(builtFilesKey(root)) ?? {};
  const areCompiled = named.size > 0 && [...named].every((path) => isCompiled(join(root, path)));
  const isReadable = (path: string): boolean =>
    reached.has(path) || !(solvers.has(path) || (areCompiled ? isCode(path) || path in built : isCompilerInput(path)));
  const readable = [...identities].filter(([path]) => isReadable(path)).sort();
  const reach = shortHash(doubt ? randomUUID() : `${code} ${variables?.steering} ${installed} ${readable}`);
  return { tree, variables, code, reach };
}
