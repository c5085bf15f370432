// From a strategy as typed (`beam:width=200`, `./mine.ts`, `best.json`, a program's label) to the code behind it.
import { readFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { InputError, unknownName } from '../../problems/input-error.ts';
import type { ParamValues } from '../../strategies/params.ts';
import { registry } from '../../strategies/registry.ts';
import type { Strategy } from '../../strategies/strategy.ts';
import { checkedName } from '../core/case-set.ts';
import { shortHash } from '../core/hash.ts';
import { MB } from '../core/text.ts';
import { splitAssignment, splitList } from '../core/values.ts';
import type { Preset, Source } from '../core/variant.ts';
import { loadModule } from './code/compile.ts';
import { type Exports, type Snapshot, sourceFiles } from './code/snapshot.ts';
import { filesNamedBy, hashFiles } from './code/watch.ts';
import type { Contest } from './setup.ts';

/** A run keeps a copy of a program's files up to this size, for the history. */
const MOST_KEPT_BYTES = 4 * MB;

/** A strategy whose code is found and loaded, but whose parameters and allowance are still open. */
export interface Entrant {
  label: string;
  source: Source;
  /** Unset for a program. */
  strategy?: Strategy;
  /** The parameters that were typed or tuned, not yet checked. */
  given: ParamValues;
  presets?: Preset[];
  /** A hash of its own code. */
  code: string;
  watched: Record<string, string>;
  snapshots: Snapshot[];
}

export type ProgramSource = Extract<Source, { kind: 'program' }>;

/** Reads the values of `--exec label=command`. */
export function parsePrograms(flags: readonly string[] = []): ProgramSource[] {
  const programs = flags.map((flag): ProgramSource => {
    const [name, command] = splitAssignment(flag, '--exec label=command');
    if (command === '') throw new InputError(`--exec ${name} has no command`);
    return { kind: 'program', name, command, folder: process.cwd() };
  });
  const twice = programs.find(({ name }, index) => programs.findIndex((other) => other.name === name) < index);
  if (twice) throw new InputError(`two --exec programs have the label "${twice.name}"`);
  return programs;
}

/** The strategy of a user's module: its default export, or else the only one that it exports. */
export function exportedStrategy(exports: Exports, file: string): Strategy {
  const isStrategy = (value: unknown): value is Strategy =>
    typeof (value as Strategy | undefined)?.solve === 'function' && 'problem' in (value as Strategy);
  // All that a CommonJS file exports arrives as its default export.
  const all: Exports = { ...exports, ...(isStrategy(exports.default) ? {} : (exports.default as Exports)) };
  const found = isStrategy(all.default) ? [all.default] : [...new Set(Object.values(all))].filter(isStrategy);
  if (found.length !== 1) throw new InputError(`${file} must \`export default defineStrategy(problem, { ... })\``);
  return found[0];
}

type Code = Omit<Entrant, 'label' | 'given'> & Partial<Pick<Entrant, 'given'>>;

function programCode({ build = '', folder }: Contest, source: ProgramSource): Code {
  const paths = filesNamedBy(source.command, source.folder);
  const watched = hashFiles(paths);
  const code = shortHash(JSON.stringify([source.command, paths.map((path) => watched[path])]));
  // What the build command names is the source of a compiled program.
  const kept = [...paths, ...filesNamedBy(build, folder)]
    .map((path) => [path, readFileSync(path)] as const)
    .filter(([, { length }]) => length <= MOST_KEPT_BYTES);
  return {
    source: { ...source, snapshot: code },
    code,
    watched,
    snapshots: [{ id: code, files: sourceFiles(new Map(kept)) }],
  };
}

async function fileCode({ problem }: Contest, file: string): Promise<Code> {
  const { snapshot, exports } = await loadModule(file);
  const strategy = exportedStrategy(exports, file);
  if (strategy.problem !== problem.name)
    throw new InputError(`${file} solves ${strategy.problem}, not ${problem.name}`);
  const source: Source = { kind: 'file', file: resolve(file), bundle: snapshot.id };
  return { source, strategy, code: snapshot.id, watched: {}, snapshots: [snapshot] };
}

async function tunedCode(contest: Contest, file: string): Promise<Code> {
  const { readBestFile } = await import('./best-file.ts');
  const { problem, strategy: name, command, folder = '.', params, presets } = readBestFile(file);
  if (problem !== contest.problem.name)
    throw new InputError(`${file} is tuned for ${problem}, not ${contest.problem.name}`);
  const beside = (path: string): string => resolve(dirname(file), path);
  const code =
    command === undefined
      ? await (isModule(name) ? fileCode(contest, relative('.', beside(name))) : registeredCode(contest, name, []))
      : programCode(contest, { kind: 'program', name, command, folder: beside(folder) });
  return { ...code, given: params, presets };
}

function registeredCode(contest: Contest, name: string, labels: string[]): Code {
  const strategy = contest.strategies.find((known) => known.name === name);
  if (strategy === undefined) {
    throw unknownName('strategy', name, [
      ...contest.strategies.map((known) => known.name),
      ...labels,
      'a .ts or .js file',
      'a best.json',
    ]);
  }
  const isBuiltIn = registry.some(({ strategies }) => strategies.includes(strategy));
  const code = isBuiltIn ? name : `${name} ${contest.record.config?.bundle}`;
  return { source: { kind: 'registered', name }, strategy, code, watched: {}, snapshots: [] };
}

function isModule(name: string): boolean {
  return /\.[cm]?[jt]s$/i.test(name);
}

/** Splits `name:a=1,b=2`. */
export function parseSpec(spec: string): { name: string; given: ParamValues } {
  const [, name, list] = /^(.+?):([^:/\\=]*(?:=.*)?)$/.exec(spec) ?? [spec, spec, ''];
  const pairs = splitList(list).map((item) => splitAssignment(item, `name=value in the parameters of ${name}`));
  const given = Object.fromEntries(pairs);
  if (Object.keys(given).length < pairs.length) throw new InputError(`${spec} gives a parameter twice`);
  return { name: name.trim(), given };
}

/** `programs` are those of `--exec`; the config's are found too. */
export async function findEntrant(contest: Contest, spec: string, programs: ProgramSource[] = []): Promise<Entrant> {
  const label = checkedName('a strategy', spec.trim());
  const { folder } = contest;
  const known = [
    ...programs,
    ...Object.entries(contest.programs).map(
      ([name, command]): ProgramSource => ({ kind: 'program', name, command, folder }),
    ),
  ];
  const labels = known.map((program) => program.name);
  const { name, given } = labels.includes(label) ? { name: label, given: {} } : parseSpec(label);
  let code: Code;
  if (labels.includes(name)) code = programCode(contest, known[labels.indexOf(name)]);
  else if (isModule(name)) code = await fileCode(contest, name);
  else if (/\.json$/i.test(name)) code = await tunedCode(contest, name);
  else code = registeredCode(contest, name, labels);
  if (code.strategy && contest.problem.tester) {
    throw new InputError(`${contest.problem.name} is scored by its tester, which takes programs only: use --exec`);
  }
  return withParams({ ...code, label, given: code.given ?? {} }, given);
}

/** The entrant with these parameters fixed, for every class of cases. */
export function withParams(entrant: Entrant, fixed: ParamValues): Entrant {
  const presets = entrant.presets?.map(({ when, params }) => ({ when, params: { ...params, ...fixed } }));
  return { ...entrant, given: { ...entrant.given, ...fixed }, presets };
}
