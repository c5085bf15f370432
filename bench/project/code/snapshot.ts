// Users' code is played from a snapshot, so that editing it changes neither a run in progress nor a resumed one.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as api from '../api.ts';
import { copyTree, hasTree } from '../frozen/tree.ts';

export const BUNDLE_FILE = 'bundle.mjs';
export const SOURCE_FOLDER = 'source';
/** A bundle finds the running workbench's API under this global symbol, wherever its source file lies. */
export const API_KEY = 'stratbench.api';
/** Under this one it finds where its source lies, so that no path is part of its code. */
export const PLACE_KEY = 'stratbench.place';

export type Exports = Record<string, unknown>;

/** A user's module, compiled, with its sources. */
export interface ModuleSnapshot {
  /** A hash of the code, and the name of its subfolder in a code folder. */
  id: string;
  /** By path within the subfolder. */
  files: Record<string, string | Buffer>;
}

/** Code for a run to keep: a module, or a module or tree that the code folder `from` holds. */
export type Snapshot = ModuleSnapshot | { id: string; from: string };

/** Lays out source files as in the project or, if some lie outside it, below the deepest folder that holds them all. */
export function sourceFiles(paths: readonly string[], project: string): ModuleSnapshot['files'] {
  const holdsAll = (folder: string): boolean => paths.every((path) => path.startsWith(folder + sep));
  let root = holdsAll(project) ? project : dirname(paths[0] ?? '');
  while (root !== dirname(root) && !holdsAll(root)) root = dirname(root);
  return Object.fromEntries(paths.map((path) => [join(SOURCE_FOLDER, relative(root, path)), readFileSync(path)]));
}

export function saveSnapshot(codeFolder: string, snapshot: Snapshot): void {
  const { id } = snapshot;
  if ('files' in snapshot) {
    for (const [path, content] of Object.entries(snapshot.files)) {
      const file = join(codeFolder, id, path);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, content);
    }
  } else if (hasTree(snapshot.from, id)) copyTree(snapshot.from, codeFolder, id);
  else if (snapshot.from !== codeFolder)
    cpSync(join(snapshot.from, id), join(codeFolder, id), { recursive: true, force: false });
}

export function readBundle(codeFolder: string, id: string): string {
  return readFileSync(join(codeFolder, id, BUNDLE_FILE), 'utf8');
}

/** `file` is where the module's source lies today, which is what its `import.meta` tells it. */
export function importSaved(codeFolder: string, id: string, file = resolve(BUNDLE_FILE)): Promise<Exports> {
  const place = (url: string): Record<string, string> => {
    const filename = new URL(url).searchParams.get('file') ?? file;
    return { filename, dirname: dirname(filename), url: pathToFileURL(filename).href };
  };
  Object.assign(globalThis, { [Symbol.for(API_KEY)]: api, [Symbol.for(PLACE_KEY)]: place });
  process.setSourceMapsEnabled(true);
  return import(`${pathToFileURL(join(codeFolder, id, BUNDLE_FILE))}?${new URLSearchParams({ file })}`);
}
