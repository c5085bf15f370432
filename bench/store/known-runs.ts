// The runs that were started from the current folder, wherever `--out` put them.
import { appendFileSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { sort } from 'd3-array';
import type { Manifest } from '../core/manifest.ts';
import { RUN_FILES } from '../core/result.ts';
import { ownFolder } from '../project/frozen/cache.ts';
import { readManifest } from './manifest.ts';

export const RUNS_FOLDER = 'runs';
export const OWN_FOLDER = '.stratbench';
/** Lists the runs that lie outside `RUNS_FOLDER`, one path a line. */
const INDEX = join(OWN_FOLDER, 'runs.txt');

export interface KnownRun {
  folder: string;
  manifest: Manifest;
}

/** Lets `write` put a file into `OWN_FOLDER`, if it can: a run started from a read-only folder works without. */
export function writeOwnFile(write: () => void): void {
  try {
    ownFolder('.');
    write();
  } catch {}
}

/** A folder within the project is listed by its relative path, which holds when the project moves. */
export function rememberRun(folder: string): void {
  if (dirname(resolve(folder)) === resolve(RUNS_FOLDER)) return;
  const path = relative('.', folder);
  writeOwnFile(() => appendFileSync(INDEX, `${path.startsWith('..') ? resolve(folder) : path || '.'}\n`));
}

/** One command asks for the runs several times, and a manifest does not change. */
const manifests = new Map<string, { stamp: number; manifest: Manifest }>();

function manifestIn(path: string): Manifest {
  const stamp = statSync(join(path, RUN_FILES.manifest)).ctimeMs;
  const known = manifests.get(path);
  if (known?.stamp === stamp) return known.manifest;
  const manifest = readManifest(path);
  manifests.set(path, { stamp, manifest });
  return manifest;
}

/** The newest first. Folders that are gone, or hold no readable run, are passed over. */
export function knownRuns(): KnownRun[] {
  const inside = existsSync(RUNS_FOLDER) ? readdirSync(RUNS_FOLDER).map((name) => join(RUNS_FOLDER, name)) : [];
  const outside = existsSync(INDEX) ? readFileSync(INDEX, 'utf8').split('\n').filter(Boolean) : [];
  const folders = new Map([...inside, ...outside].map((folder) => [resolve(folder), folder]));
  const runs = [...folders].flatMap(([path, folder]) => {
    try {
      return [{ folder, manifest: manifestIn(path) }];
    } catch {
      return [];
    }
  });
  return sort(runs, ({ manifest }) => -Date.parse(manifest.startedAt));
}
