// The runs that were started from the current folder, wherever `--out` put them.
import { appendFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import type { Manifest } from '../core/manifest.ts';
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

/** The newest first. Folders that are gone, or hold no readable run, are passed over. */
export function knownRuns(): KnownRun[] {
  const inside = existsSync(RUNS_FOLDER) ? readdirSync(RUNS_FOLDER).map((name) => join(RUNS_FOLDER, name)) : [];
  const outside = existsSync(INDEX) ? readFileSync(INDEX, 'utf8').split('\n').filter(Boolean) : [];
  const folders = new Map([...inside, ...outside].map((folder) => [relative('.', folder), folder]));
  const runs = [...folders.values()].flatMap((folder) => {
    try {
      return [{ folder, manifest: readManifest(folder) }];
    } catch {
      return [];
    }
  });
  return runs.sort((a, b) => Date.parse(b.manifest.startedAt) - Date.parse(a.manifest.startedAt));
}
