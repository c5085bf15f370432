// Users' code is played from a snapshot, so that editing it changes neither a run in progress nor a resumed one.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as api from '../api.ts';

export const BUNDLE_FILE = 'bundle.mjs';
export const SOURCE_FOLDER = 'source';
/** A bundle finds the running workbench's API under this global symbol, wherever its source file lies. */
export const API_KEY = 'stratbench.api';

export type Exports = Record<string, unknown>;

/** The content of one subfolder of a run's code folder. */
export interface Snapshot {
  /** A hash of the code, and the subfolder's name. */
  id: string;
  /** By path within the subfolder. */
  files: Record<string, string | Buffer>;
}

/** Lays out source files, given by absolute path, below the deepest folder that holds them all. */
export function sourceFiles(contents: Map<string, Buffer>): Snapshot['files'] {
  const paths = [...contents.keys()];
  let root = dirname(paths[0] ?? '');
  while (root !== dirname(root) && !paths.every((path) => path.startsWith(root + sep))) root = dirname(root);
  return Object.fromEntries([...contents].map(([path, bytes]) => [join(SOURCE_FOLDER, relative(root, path)), bytes]));
}

export function saveSnapshot(codeFolder: string, { id, files }: Snapshot): void {
  for (const [path, content] of Object.entries(files)) {
    const file = join(codeFolder, id, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
  }
}

export function importSaved(codeFolder: string, id: string): Promise<Exports> {
  Object.assign(globalThis, { [Symbol.for(API_KEY)]: api });
  process.setSourceMapsEnabled(true);
  return import(pathToFileURL(join(codeFolder, id, BUNDLE_FILE)).href);
}

/** Imports a snapshot that no run holds yet. */
export async function importSnapshot({ id, files }: Snapshot): Promise<Exports> {
  const folder = mkdtempSync(join(tmpdir(), 'stratbench-'));
  try {
    saveSnapshot(folder, { id, files: { [BUNDLE_FILE]: files[BUNDLE_FILE] } });
    return await importSaved(folder, id);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
