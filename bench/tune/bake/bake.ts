// `bake`: a study's source with the tuned values as its defaults.
import { existsSync, mkdirSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { InputError, unknownName } from '../../../problems/input-error.ts';
import type { ParamValues } from '../../../strategies/params.ts';
import type { Case } from '../../core/case.ts';
import type { RunContext } from '../../core/job.ts';
import type { Manifest } from '../../core/manifest.ts';
import { replaceFileBy } from '../../core/replace-file.ts';
import { RUN_FILES } from '../../core/result.ts';
import { plainValue, splitAssignment } from '../../core/values.ts';
import { fitsPreset, type ProgramSource, versioned } from '../../core/variant.ts';
import { listed } from '../../core/wording.ts';
import { filesOfTree, type SourceFile } from '../../project/frozen/tree.ts';
import { requireSameCode, setupOfRun } from '../../project/setup.ts';
import { requirePlayable } from '../../project/stored.ts';
import { type Declaration, findDeclarations, ownSources } from '../../project/tune-comments.ts';
import { chooseThreads } from '../../runners/runner.ts';
import { readManifest } from '../../store/manifest.ts';
import { readResults } from '../../store/read-results.ts';
import { contextOf, storedCases } from '../../store/run-folder.ts';
import { STUDY_FILES } from '../settings.ts';
import { assignments } from '../study/candidates.ts';
import { loadStudy } from '../summary/files.ts';
import type { ClassSummary } from '../summary/summary.ts';
import { BakeMismatch, checkBaked, NOISY_JOBS } from './check.ts';
import { changedBy, withValues } from './literals.ts';
import { rebuild } from './rebuild.ts';

export interface BakeOptions {
  /** A study's folder, or its best.json. */
  study: string;
  /** A file or, where several sources declare parameters, a folder. */
  out: string;
  /** For a study by class: its label, or a value within it, as in `n=9`. */
  class?: string;
  /** Default: the config's, as the study had it. */
  build?: string;
  /** Default true. */
  check?: boolean;
  threads?: string | number;
}

interface Baking {
  folder: string;
  manifest: Manifest;
  context: RunContext;
  source: ProgramSource & { tree: string };
  part: ClassSummary;
  declarations: Declaration[];
  /** The sources that declare parameters, with the tuned values. */
  baked: Map<string, SourceFile>;
}

function chooseClass(classes: ClassSummary[], typed?: string): ClassSummary {
  const labels = classes.map(({ label }) => label);
  if (typed === undefined) {
    if (labels[0] === '') return classes[0];
    throw new InputError(`the study is by class, so name one with --class:${classes.map(classLine).join('')}`);
  }
  if (labels[0] === '') throw new InputError('--class is for a study with --by');
  const terms = typed.trim().split(/[\s,]+/);
  const named = classes.find(({ label }) => label.split(' ').sort().join() === terms.toSorted().join());
  if (named) return named;
  const values = terms.filter((term) => term.includes('=')).map((term) => splitAssignment(term, 'name=value'));
  const features = Object.fromEntries(values.map(([name, value]) => [name, plainValue(value)]));
  const holding = classes.find((part) => fitsPreset(part, features));
  if (holding === undefined) throw unknownName('class', typed, labels);
  return holding;
}

function classLine({ label, setting }: ClassSummary): string {
  return `\n  ${label}:  ${assignments(setting).join(' ')}`;
}

/** The paths to write, by source. */
function placesOf(out: string, paths: string[]): Map<string, string> {
  const isFolder = out.endsWith('/') || statSync(out, { throwIfNoEntry: false })?.isDirectory();
  if (isFolder || (paths.length > 1 && extname(out) === ''))
    return new Map(paths.map((path) => [path, join(out, path)]));
  if (paths.length > 1) throw new InputError(`${listed(paths)} all declare parameters, so --out must be a folder`);
  return new Map([[paths[0], out]]);
}

function contentOf(file: string): Buffer | undefined {
  return statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file) : undefined;
}

function isSameFile(one: string, other: string): boolean {
  return existsSync(one) && existsSync(other) && realpathSync(one) === realpathSync(other);
}

/** The cases of the class that the study played last. */
async function casesOf({ folder, manifest, part }: Baking): Promise<Case[]> {
  const names = new Set<string>();
  await readResults(join(folder, RUN_FILES.results), (result) => {
    if (fitsPreset(part, result.features)) names.add(result.case);
  });
  if (names.size === 0) throw new InputError(`${folder} has played no case to check on: use --no-check`);
  const cases = storedCases(folder, manifest);
  return [...names].slice(-NOISY_JOBS).map((name) => cases.at(cases.indexOf(name)));
}

async function check(baking: Baking, build: string | undefined, threads: number): Promise<string> {
  const { manifest, context, source, part, declarations, baked } = baking;
  const [base] = manifest.strategies;
  await requirePlayable(context, base);
  const rebuilt = rebuild(context, source, baked, build);
  if (rebuilt.unchanged !== undefined && changedBy(part.setting, declarations).length > 0) {
    if (build !== undefined) throw new BakeMismatch(`\`${build}\` does not make ${rebuilt.unchanged} anew from it`);
    return `NOT CHECKED, as no build command makes ${rebuilt.unchanged}: give one with --build.`;
  }
  // A parameter that is set in this shell would stand in for a baked value.
  const isParam = (name: string): boolean => declarations.some((declaration) => declaration.name === name);
  const variables = source.variables && {
    ...source.variables,
    names: source.variables.names.filter((name) => !isParam(name)),
  };
  const variant = (label: string, from: ProgramSource, params: ParamValues): typeof base =>
    versioned({ ...base, label, source: from, params, code: label });
  return checkBaked({
    context: rebuilt.context,
    winner: variant('winner', source, part.setting),
    baked: variant('baked', { ...rebuilt.source, variables }, {}),
    cases: await casesOf(baking),
    threads,
  });
}

function write(place: string, { bytes, isExecutable }: SourceFile): void {
  mkdirSync(dirname(place), { recursive: true });
  const file = existsSync(place) ? realpathSync(place) : place;
  replaceFileBy(file, (draft) => writeFileSync(draft, bytes, { mode: isExecutable ? 0o777 : 0o666 }));
}

/** Writes the source as the study froze it, with the winner's values, and gives the lines that tell of it. */
export async function bake(options: BakeOptions): Promise<string[]> {
  const folder = basename(options.study) === STUDY_FILES.best ? dirname(options.study) : options.study;
  const { state, classes } = loadStudy(folder);
  if (state !== 'finished') throw new InputError(`${folder} has no winner yet: finish it with \`stratbench resume\``);
  const manifest = readManifest(folder);
  const [{ source, label }] = manifest.strategies;
  if (source.kind !== 'program')
    throw new InputError(`bake is for programs, and ${label} is a strategy: run its best.json`);
  const { tree } = source;
  if (tree === undefined) throw new InputError(`${folder} is of an earlier release, which kept no sources: tune again`);
  const part = chooseClass(classes, options.class);
  const threads = await chooseThreads(options.threads, manifest.threads);
  const context = contextOf(folder, manifest, storedCases(folder, manifest));
  const setup = await setupOfRun(manifest.problem, context.codeFolder);
  const build = options.build ?? setup.build;

  const frozen = filesOfTree(context.codeFolder, tree);
  const texts = new Map([...frozen].map(([path, { bytes }]) => [path, bytes]));
  const commands = [source.command, build ?? ''];
  const declarations = findDeclarations(texts, commands);
  if (declarations.length === 0)
    throw new InputError(`the source of ${label}, as the study froze it, has no @tune comment to mark a value's place`);
  const changes = changedBy(part.setting, declarations);
  const baked = new Map<string, SourceFile>();
  for (const path of new Set(declarations.map(({ file }) => file))) {
    const original = frozen.get(path) as SourceFile;
    const inFile = changes.filter(({ file }) => file === path);
    baked.set(path, { ...original, bytes: withValues(original.bytes, inFile, part.setting) });
  }

  const places = placesOf(options.out, [...baked.keys()]);
  const own = [...ownSources(texts, commands).keys()];
  const isEdited = (path: string): boolean => {
    const today = contentOf(resolve(source.folder, path));
    return today !== undefined && ![frozen, baked].some((files) => files.get(path)?.bytes.equals(today));
  };
  const requireNoLoss = (): void => {
    for (const [path, place] of places) {
      const hit = own.find((other) => isSameFile(resolve(source.folder, other), place));
      if (hit === undefined || (hit === path && !isEdited(path))) continue;
      const why = hit === path ? 'was edited since the study began' : `is another source of ${label} than ${path}`;
      throw new InputError(`${hit} ${why}, and baking over it would lose that: name another file`);
    }
  };
  requireNoLoss();
  let verdict = 'Not checked, as asked.';
  if (options.check !== false) {
    requireSameCode(setup, manifest.problem);
    const baking = { folder, manifest, context, source: { ...source, tree }, part, declarations, baked };
    verdict = await check(baking, build, threads).catch((error) => {
      if (!(error instanceof BakeMismatch)) throw error;
      const advice = 'Does the program use the default when the variable is unset? --no-check writes it anyway.';
      throw new Error(
        `nothing was written, as the baked source does not score as the winner: ${error.message}. ${advice}`,
      );
    });
  }
  // The check may have taken minutes.
  requireNoLoss();
  for (const [path, file] of baked) write(places.get(path) as string, file);

  const others = classes.filter((other) => other !== part);
  return [
    ...changes.map(
      ({ file, line, name, param }) => `${file}:${line}  ${name}  ${param.default} -> ${part.setting[name]}`,
    ),
    ...(changes.length > 0 ? [] : ["The study's winner has the source's own defaults, so no value changes."]),
    verdict,
    ...own
      .filter(isEdited)
      .map((path) => `${path} was edited since the study began. What was baked lacks those edits.`),
    `Wrote ${listed([...places.values()])}${part.label && `, for ${part.label}`}`,
    ...(others.length > 0 ? [`The other classes:${others.map(classLine).join('')}`] : []),
  ];
}
