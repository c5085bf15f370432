import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../../problems/input-error.ts';
import { type Manifest, readManifest } from '../store/manifest.ts';
import { RUN_FILES } from '../store/result.ts';
import { listed } from './words.ts';

const RUNS_FOLDER = 'runs';
const REFERENCE_FOLDER = join(RUNS_FOLDER, 'reference');
const DEEPEST_RUN = 3;

/** A file of results, with the run that it belongs to, if any. */
export interface Source {
  file: string;
  run?: { folder: string; manifest: Manifest };
}

const hasManifest = (folder: string): boolean => existsSync(join(folder, RUN_FILES.manifest));

/** The run in a folder that may hold anything, such as the manifest.json of another program. */
function runIfAny(folder: string): Source['run'] {
  try {
    return { folder, manifest: readManifest(folder) };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function runsUnder(folder: string, depth: number = DEEPEST_RUN): string[] {
  if (hasManifest(folder)) return [folder];
  if (depth === 0 || !statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => !entry.isFile())
    .flatMap((entry) => runsUnder(join(folder, entry.name), depth - 1));
}

/** The run under ./runs that began last. The reference results count only if there are no others. */
export function newestRun(): string {
  const runs = runsUnder(RUNS_FOLDER).flatMap((folder) => runIfAny(folder) ?? []);
  const own = runs.filter(({ folder }) => !join(folder, '/').startsWith(join(REFERENCE_FOLDER, '/')));
  const [newest] = (own.length > 0 ? own : runs).sort(
    (one, other) => Date.parse(other.manifest.startedAt) - Date.parse(one.manifest.startedAt),
  );
  if (newest !== undefined) return newest.folder;
  throw new InputError(`there is no run under ./${RUNS_FOLDER}: name a run's folder or a ${RUN_FILES.results}`);
}

export function openSource(path: string): Source {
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
export function openSources(paths: readonly string[]): Source[] {
  const identify = ({ file }: Source): string =>
    statSync(file, { throwIfNoEntry: false })?.isFile() ? realpathSync(file) : file;
  return [...new Map(paths.map(openSource).map((source) => [identify(source), source])).values()];
}
