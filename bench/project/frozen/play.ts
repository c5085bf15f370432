// From a stored tree to the private folders in which it plays.
import { readFileSync } from 'node:fs';
import { basename, dirname, relative, resolve } from 'node:path';
import { MB } from '../../core/text.ts';
import type { ProgramSource, Variables } from '../../core/variant.ts';
import { type FolderEntry, FolderPool, temporaryFolder } from '../../process/private-folder.ts';
import { isCompilerInput, isExecutable } from './file-kinds.ts';
import { Freezer } from './freezer.ts';
import { isWithin, statsOf } from './listing.ts';
import { filesOfTree, readTree } from './tree.ts';
import { inheritedSearchPaths, searchPathsIn } from './variables.ts';

/** Of the files that a run does not store, the small ones are copied as it plays, since a write would pass a link. */
const MAX_LIVE_BYTES = MB / 16;
const MAX_LIVE_FILES = 500;
/** A queue's worker meets ever new versions. */
const MAX_POOLS = 32;

/** The frozen copy that a problem's tools run in. */
export interface ToolCode {
  readonly folders: FolderPool;
  readonly variables?: Variables;
  /** The files of the `cases` folder as they were, by name. Unset if they are to be read where they lie. */
  readonly cases?: ReadonlyMap<string, () => Buffer>;
  /** It changes whenever a tool's output could. */
  readonly id: string;
}

function readable(file: string): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch {
    return undefined;
  }
}

function makePool(codeFolder: string, id: string, root: string, inherited: string[]): FolderPool {
  const { folders, links, aliases, searched, hiddenCases } = readTree(codeFolder, id);
  const isShown = (path: string): boolean => hiddenCases === undefined || !isWithin(path, hiddenCases);
  const entries = new Map<string, FolderEntry>(folders.map((path) => [path, { kind: 'folder' }]));
  let copies = 0;
  for (const path of Object.keys(links).filter(isShown)) {
    const target = resolve(root, path);
    const stats = statsOf(target);
    const bytes = stats?.isFile() && stats.size <= MAX_LIVE_BYTES && ++copies <= MAX_LIVE_FILES && readable(target);
    if (stats && bytes) entries.set(path, { kind: 'file', isExecutable: isExecutable(stats), read: () => bytes });
    else entries.set(path, { kind: 'link', target });
  }
  for (const [path, { bytes, isExecutable }] of filesOfTree(codeFolder, id, isShown)) {
    entries.set(path, { kind: 'file', isExecutable, isSource: isCompilerInput(path), read: () => bytes });
  }
  for (const [path, target] of Object.entries(aliases)) {
    entries.set(path, { kind: 'link', target: relative(resolve(root, dirname(path)), resolve(root, target)) });
  }
  return new FolderPool({ entries, variablesAt: (folder) => searchPathsIn(folder, root, inherited, searched) });
}

/** The least recently used come first. */
const pools = new Map<string, FolderPool>();

/** `root` is where the project lies now. */
export function foldersOf(codeFolder: string, id: string, root: string, variables?: Variables): FolderPool {
  const inherited = inheritedSearchPaths(variables);
  const key = `${id} ${root} ${inherited}`;
  const pool = pools.get(key) ?? makePool(codeFolder, id, root, inherited);
  pools.delete(key);
  pools.set(key, pool);
  for (const [oldKey, old] of pools) {
    if (pools.size <= MAX_POOLS) break;
    old.empty();
    pools.delete(oldKey);
  }
  return pool;
}

/** The files that a tree holds directly in a folder, if any. */
export function casesOf(codeFolder: string, id: string, root: string, folder: string): ToolCode['cases'] {
  const isCase = (path: string): boolean => dirname(path) === folder;
  const cases = new Map<string, () => Buffer>();
  for (const [path, { bytes }] of filesOfTree(codeFolder, id, isCase)) cases.set(basename(path), () => bytes);
  for (const path of Object.keys(readTree(codeFolder, id).links).filter(isCase)) {
    cases.set(basename(path), () => readFileSync(resolve(root, path)));
  }
  return cases.size > 0 ? cases : undefined;
}

const treesOfToday = new Map<string, [codeFolder: string, id: string]>();

/** A run of format 1 holds no copy of the project, so its commands play in one of today's files. */
export function foldersOfToday(root: string, commands: string[]): FolderPool {
  const key = JSON.stringify([root, commands]);
  if (!treesOfToday.has(key)) {
    const freezer = new Freezer(root, temporaryFolder());
    treesOfToday.set(key, [freezer.codeFolder, freezer.freeze({ root, commands }).tree]);
  }
  return foldersOf(...(treesOfToday.get(key) as [string, string]), root);
}

export function programFolders({ tree, folder, command, variables }: ProgramSource, codeFolder: string): FolderPool {
  return tree === undefined ? foldersOfToday(folder, [command]) : foldersOf(codeFolder, tree, folder, variables);
}
