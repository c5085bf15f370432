// From a strategy as typed (`beam:width=200`, `./mine.ts`, `best.json`, a program's label) to the code behind it.
import { dirname, relative, resolve } from 'node:path';
import { InputError, unknownName } from '../../problems/input-error.ts';
import type { Problem } from '../../problems/problem.ts';
import type { Budget } from '../../strategies/deadline.ts';
import { type Params, type ParamValues, resolveParams } from '../../strategies/params.ts';
import { registry } from '../../strategies/registry.ts';
import type { Strategy } from '../../strategies/strategy.ts';
import { checkedName } from '../core/case-set.ts';
import { shortHash } from '../core/hash.ts';
import type { ProblemRecord } from '../core/manifest.ts';
import { within } from '../core/text.ts';
import { parseDuration, parseWhole, plainValue, splitAssignment, splitList } from '../core/values.ts';
import { type Preset, type ProgramSource, type Source, type Variant, versioned } from '../core/variant.ts';
import { tunedFile, tunedFolder } from './best-place.ts';
import { builtInHashes } from './code/built-in.ts';
import { loadModule } from './code/compile.ts';
import { moduleCode, moduleData } from './code/module-code.ts';
import { type Exports, type Snapshot, SOURCE_FOLDER } from './code/snapshot.ts';
import { hashFiles } from './code/watch.ts';
import { isWorkFile } from './frozen/file-kinds.ts';
import { statsOf } from './frozen/listing.ts';
import { filesOfTree, type SourceFile } from './frozen/tree.ts';
import type { ProblemSetup } from './setup.ts';
import { checkDeclared, declaredParams } from './tune-comments.ts';

export type { ProgramSource };

/** A strategy whose code is found and loaded, but whose parameters and budget are still open. */
export interface ResolvedStrategy {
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
  /** The parameters that a program's source declares, if it declares any. */
  declared?: Params;
  /** Its files, by their paths in the project. */
  sources?: () => Map<string, SourceFile>;
}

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

type Code = Omit<ResolvedStrategy, 'label' | 'given'> & Partial<Pick<ResolvedStrategy, 'given'>>;

/** What follows from a program's frozen files, which the set-up's code folder holds. */
export function programParts(
  setup: ProblemSetup,
  source: ProgramSource,
): Pick<Code, 'snapshots' | 'declared' | 'sources'> {
  const [id, from] = [source.tree as string, setup.codeFolder];
  const sources = (): Map<string, SourceFile> => filesOfTree(from, id);
  const { freezer, build = '' } = setup;
  const key = `declared ${id} ${shortHash(source.command + build)}`;
  const declare = (): Params | undefined =>
    declaredParams(new Map([...sources()].map(([path, { bytes }]) => [path, bytes])), [source.command, build]);
  // Most projects declare nothing, and need not be read again to see that.
  const declared = freezer.cache.recall(key) === false ? undefined : declare();
  if (declared === undefined && freezer.cache.recall(key) === undefined) freezer.cache.remember(key, false);
  freezer.save();
  return { snapshots: [{ id, from }], declared, sources };
}

function programCode(setup: ProblemSetup, typed: ProgramSource): Code {
  const { source, ownCode } = setup.freeze(typed);
  return { source, code: ownCode, watched: {}, ...programParts(setup, source) };
}

/** The hash of a TypeScript strategy's code as it would play today. `bundle` is the text of the source's bundle. */
export function ownCodeOf(problem: string, source: Exclude<Source, ProgramSource>, bundle = ''): string {
  const { strategies, context } = builtInHashes();
  const name = source.kind === 'file' ? '' : source.name;
  const code = source.bundle ? `${name} ${moduleCode(source.bundle, bundle)}` : strategies[`${problem}/${name}`];
  return shortHash(`${code} ${context}`);
}

/** A module's code and the files that it reads. Those that it may itself write to can't be watched. */
export function codeWithData(
  problem: string,
  source: Exclude<Source, ProgramSource>,
  bundle: string,
  file: string,
): Pick<Code, 'source' | 'code' | 'watched'> {
  const { files, isReadOnly } = moduleData(bundle, [process.cwd(), dirname(file)]);
  const unwatched = isReadOnly ? [] : Object.values(files);
  return {
    source,
    code: [ownCodeOf(problem, source, bundle), ...unwatched].join(' '),
    watched: isReadOnly ? files : {},
  };
}

async function fileCode(setup: ProblemSetup, typed: string): Promise<Code> {
  const { snapshot, bundle, exports } = await loadModule(typed, setup.folder);
  const strategy = exportedStrategy(exports, typed);
  const { name } = setup.problem;
  if (strategy.problem !== name) throw new InputError(`${typed} solves ${strategy.problem}, not ${name}`);
  const file = resolve(typed);
  const sources = (): Map<string, SourceFile> =>
    new Map(
      Object.entries(snapshot.files)
        .filter(([path]) => path.startsWith(SOURCE_FOLDER))
        .map(([path, bytes]) => [
          relative(SOURCE_FOLDER, path),
          { bytes: Buffer.from(bytes), isExecutable: false, isBuilt: false },
        ]),
    );
  return {
    ...codeWithData(name, { kind: 'file', file, bundle: snapshot.id }, bundle, file),
    strategy,
    snapshots: [snapshot],
    sources,
  };
}

async function tunedCode(setup: ProblemSetup, file: string): Promise<Code> {
  const { readBestFile } = await import('./best-file.ts');
  const { problem, strategy: name, command, folder = '.', params, presets } = readBestFile(file);
  if (problem !== setup.problem.name)
    throw new InputError(`${file} is tuned for ${problem}, not ${setup.problem.name}`);
  const code =
    command === undefined
      ? await (isModule(name)
          ? fileCode(setup, relative('.', tunedFile(setup, file, name)))
          : registeredCode(setup, name, []))
      : programCode(setup, { kind: 'program', name, command, folder: tunedFolder(setup, file, folder, name, command) });
  return { ...code, given: params, presets };
}

function registeredCode(setup: ProblemSetup, name: string, labels: string[]): Code {
  const strategy = setup.strategies.find((known) => known.name === name);
  if (strategy === undefined) {
    throw unknownName('strategy', name, [
      ...setup.strategies.map((known) => known.name),
      ...labels,
      'a .ts or .js file',
      'a best.json',
    ]);
  }
  const { config } = setup;
  if (config && !registry.some(({ strategies }) => strategies.includes(strategy))) {
    const code = codeWithData(
      setup.problem.name,
      { kind: 'registered', name, bundle: config.id },
      config.bundle,
      config.file,
    );
    return { ...code, strategy, snapshots: config.snapshots };
  }
  const source = { kind: 'registered', name } as const;
  return { source, strategy, code: ownCodeOf(setup.problem.name, source), watched: {}, snapshots: [] };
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
export async function resolveStrategy(
  setup: ProblemSetup,
  spec: string,
  programs: ProgramSource[] = [],
): Promise<ResolvedStrategy> {
  const label = checkedName('a strategy', spec.trim());
  const known = [...programs, ...setup.programSources];
  const labels = known.map((program) => program.name);
  const { name, given } = labels.includes(label) ? { name: label, given: {} } : parseSpec(label);
  let code: Code;
  if (labels.includes(name)) code = programCode(setup, known[labels.indexOf(name)]);
  else if (isModule(name)) code = await fileCode(setup, name);
  else if (/\.json$/i.test(name)) code = await tunedCode(setup, name);
  else code = registeredCode(setup, name, labels);
  if (code.strategy && setup.problem.tester) {
    throw new InputError(`${setup.problem.name} is scored by its tester, which takes programs only: use --exec`);
  }
  return withParams({ ...code, label, given: code.given ?? {} }, given);
}

/** The strategy with these parameters fixed, for every class of cases. */
export function withParams(resolved: ResolvedStrategy, fixed: ParamValues): ResolvedStrategy {
  const presets = resolved.presets?.map(({ when, params }) => ({ when, params: { ...params, ...fixed } }));
  return { ...resolved, given: { ...resolved.given, ...fixed }, presets };
}

const LAST_RNG_SEED = 2 ** 32 - 1;
const MAX_WORK = 100_000_000;
/** Under fixed work without a budget, a job counts as stuck after the problem's limit and this much time a unit. */
const STUCK_MS_PER_UNIT = 10;

export interface BudgetRequest {
  /** As in `30s`; a batch takes a list, `1s,3s,10s`. Default: the problem's limit. */
  budget?: string;
  /** Fixed work in place of a clock; a batch takes a list. */
  work?: string | number;
}

/** One budget for each listed budget or amount of work. */
export function parseBudgets(problem: Problem, { budget, work }: BudgetRequest): Budget[] {
  const listed = (text: string | number): string[] => (splitList(text).length > 0 ? splitList(text) : ['']);
  const budgets = budget === undefined ? [] : listed(budget).map((text) => parseDuration('--budget', text));
  if (work === undefined) return (budgets.length > 0 ? budgets : [problem.budgetMs]).map((budgetMs) => ({ budgetMs }));
  if (budgets.length > 1) throw new InputError('with --work, --budget is one time limit, not a list');
  return listed(work).map((text) => {
    const units = parseWhole('--work', text, 1, MAX_WORK);
    return { budgetMs: budgets[0] ?? problem.budgetMs + STUCK_MS_PER_UNIT * units, work: units };
  });
}

export function parseBudget(problem: Problem, request: BudgetRequest): Budget {
  const [budget, ...others] = parseBudgets(problem, request);
  if (others.length > 0) throw new InputError('only `run` takes a list of budgets');
  return budget;
}

export function parseRngSeed(given: string | number = 0): number {
  return parseWhole('--rng-seed', given, 0, LAST_RNG_SEED);
}

/** A program that declares none takes any parameter that can be a variable or, if its command passes them, a switch. */
function checkedParams({ strategy, source, declared }: ResolvedStrategy, given: ParamValues): ParamValues {
  if (strategy !== undefined) return resolveParams(strategy.params, given);
  if (declared !== undefined) return checkDeclared(declared, given);
  const legal = (source as ProgramSource).command.includes('{param') ? /^[A-Za-z_][\w.-]*$/ : /^[A-Za-z_]\w*$/;
  const bad = Object.keys(given).find((name) => !legal.test(name));
  if (bad !== undefined) throw new InputError(`"${bad}" can't be the name of an environment variable`);
  return Object.fromEntries(
    Object.entries(given).map(([name, value]) => [name, typeof value === 'string' ? plainValue(value) : value]),
  );
}

/** All that a variant's results belong to, but for its parameters. */
export function codeOf({ code, memoryMb }: ProblemRecord, ownCode: string, watched: Variant['watched']): string {
  return shortHash(JSON.stringify([code, memoryMb, ownCode, Object.values(watched)]));
}

/** The file that a parameter stands for, if it is read where it lies. A program finds the project's in its own copy. */
function fileOfParam({ strategy, source }: ResolvedStrategy, name: string, value: unknown): string | undefined {
  if (typeof value !== 'string' || value === '') return undefined;
  if (source.kind !== 'program') return strategy?.params[name]?.kind === 'file' ? resolve(value) : undefined;
  const file = resolve(source.folder, value);
  return /^(\.\.)?\//.test(value) && !isWorkFile(file) && statsOf(file)?.isFile() ? file : undefined;
}

/** Checks a strategy's parameters and makes it a variant. */
export function makeVariant(setup: ProblemSetup, resolved: ResolvedStrategy, budget: Budget): Variant {
  return within(resolved.label, () => {
    const params = checkedParams(resolved, resolved.given);
    for (const preset of resolved.presets ?? []) checkedParams(resolved, preset.params);
    const watched = { ...resolved.watched };
    for (const [name, value] of Object.entries(params)) {
      const file = fileOfParam(resolved, name, value);
      if (file === undefined) continue;
      params[name] = file;
      Object.assign(watched, hashFiles([file]));
    }
    const { label, source, presets, code: ownCode } = resolved;
    const code = codeOf(setup.record, ownCode, watched);
    return versioned({ label, source, params, presets, ownCode, code, watched, ...budget });
  });
}
