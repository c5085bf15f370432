import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../../problems/input-error.ts';
import type { Manifest } from '../core/manifest.ts';
import { printable } from '../core/printable.ts';
import { RUN_FILES } from '../core/result.ts';
import { listed } from '../core/wording.ts';
import { knownRuns, RUNS_FOLDER } from '../store/known-runs.ts';
import { readManifest } from '../store/manifest.ts';
import { looksLikeVersion, requireVersion, versionsOf } from '../store/versions.ts';

/** A file of results, with the run that it belongs to, if any. */
export interface ResultsFile {
  file: string;
  run?: { folder: string; manifest: Manifest };
}

const hasManifest = (folder: string): boolean => existsSync(join(folder, RUN_FILES.manifest));

/** The run in a folder that may hold anything, such as the manifest.json of another program. */
function runIfAny(folder: string): ResultsFile['run'] {
  try {
    return { folder, manifest: readManifest(folder) };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The runs that were named, or else the newest. */
export function chosenRuns({ runs }: { runs?: string[] }): string[] {
  if (runs !== undefined && runs.length > 0) return runs;
  const folder = knownRuns()[0]?.folder;
  if (folder === undefined)
    throw new InputError(`there is no run under ./${RUNS_FOLDER}: name a run's folder or a results.csv`);
  console.error(`Newest run: ${printable(folder)}`);
  return [folder];
}

/** If all names are versions such as `v7`: their hashes and their batches, of the newest run's problem. */
export function chosenVersions(names: readonly string[] = []): { runs: string[]; versions: string[] } | undefined {
  const isVersion = (name: string): boolean => looksLikeVersion(name) && !existsSync(name);
  const problem = names.some(isVersion) ? knownRuns()[0]?.manifest.problem.name : undefined;
  if (problem === undefined) return undefined;
  if (!names.every(isVersion)) throw new InputError(`name either versions or runs, got ${names.join(' ')}`);
  const all = versionsOf(problem);
  const named = names.map((name) => requireVersion(all, name));
  const batches = named.flatMap(({ runs }) => runs.filter(({ manifest }) => manifest.kind === 'batch'));
  const unplayed = named.find(({ runs }) => !runs.some((run) => batches.includes(run)));
  if (unplayed !== undefined) throw new InputError(`${unplayed.name} was only tuned: \`run\` it to compare it`);
  return { runs: batches.map(({ folder }) => folder), versions: named.map(({ variant }) => variant.version) };
}

/** The runs' folders that lie directly in `folder`. */
function runsUnder(folder: string): string[] {
  return readdirSync(folder)
    .map((name) => join(folder, name))
    .filter(hasManifest);
}

function openSource(path: string): ResultsFile {
  if (!existsSync(path)) throw new InputError(`${path} does not exist: name a run's folder or a ${RUN_FILES.results}`);
  const isFolder = statSync(path).isDirectory();
  const folder = isFolder ? path : dirname(path);
  const file = isFolder ? join(path, RUN_FILES.results) : path;
  if (basename(file) !== RUN_FILES.results) return { file, run: runIfAny(folder) };
  if (hasManifest(folder)) return { file, run: { folder, manifest: readManifest(folder) } };
  if (existsSync(file)) return { file };
  const inside = runsUnder(folder);
  const hint = inside.length > 0 ? `; the runs inside it are ${listed(inside)}` : '';
  throw new InputError(`${path} is not a run: it has no ${RUN_FILES.results}${hint}`);
}

/** Opens each path, and a file that is named twice once. */
export function openSources(paths: readonly string[]): ResultsFile[] {
  const identify = ({ file }: ResultsFile): string =>
    statSync(file, { throwIfNoEntry: false })?.isFile() ? realpathSync(file) : file;
  return [...new Map(paths.map(openSource).map((source) => [identify(source), source])).values()];
}

/** The folder of the tuning study that a path names, if it names one. */
export function studyAt(path: string): string | undefined {
  const { run } = openSource(path);
  return run?.manifest.kind === 'study' ? run.folder : undefined;
}

/**
 * The trials of a study share few cases, and those were picked by their scores, so ranking them would mislead. Studies
 * among other runs, as in `runs/*`, are left out with a remark; studies alone are refused.
 */
export function withoutStudies(paths: readonly string[]): string[] {
  const studies = paths.map(studyAt);
  const batches = paths.filter((_, index) => studies[index] === undefined);
  for (const study of studies.filter((folder) => folder !== undefined)) {
    const advice = `${study} is a tuning study: \`show\` it alone for its summary, or \`run\` ${join(study, 'best.json')} beside other strategies to compare them`;
    if (batches.length === 0) throw new InputError(advice);
    console.error(printable(`Left out, as ${advice}`));
  }
  return batches;
}
