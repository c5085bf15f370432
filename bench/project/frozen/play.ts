// From a stored tree to the private folders in which it plays.
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { ProblemFault } from '../../../problems/problem.ts';
import type { ProgramSource, Variables } from '../../core/variant.ts';
import { type FolderEntry, FolderPool, temporaryFolder } from '../../process/private-folder.ts';
import { FileCache } from './cache.ts';
import { Freezer } from './freezer.ts';
import { hashOfFolder, sizeAndTime, statsOf } from './listing.ts';
import { isExecutable } from './references.ts';
import { filesOfTree, readTree, type Tree } from './tree.ts';
import { inheritedSearchPaths, searchPathsIn } from './variables.ts';

/** Checks of what lies outside a copy take at most this share of the time, once they are slow enough to matter. */
const CHECK_SHARE = 0.02;
const SLOW_CHECK_MS = 1;
const MAX_LIVE_BYTES = 64 * 1024;
const MAX_LIVE_FILES = 500;

/** The frozen copy that a problem's tools run in. */
export interface ToolCode {
  readonly folders: FolderPool;
  readonly variables?: Variables;
  /** It changes whenever a tool's output could. */
  readonly id: string;
}

function isAsFrozen(path: string, hash: string, cache: FileCache): boolean {
  const stats = statsOf(path);
  if (stats === undefined) return false;
  if (stats.isDirectory()) return hashOfFolder(path, cache) === hash;
  return (hash.includes('@') ? sizeAndTime(stats) : cache.hashOf(path, stats)) === hash;
}

/**
 * Gives a function that finds the first thing, of those that a tree uses in place, that has changed. What is gone
 * changes no result unnoticed, and a run's folder must work far from the project.
 */
export function changeFinder({ links, pins }: Tree, root: string): () => string | undefined {
  const expected = Object.entries({ ...links, ...pins }).flatMap(([path, hash]) =>
    hash === null ? [] : { path: resolve(root, path), hash },
  );
  if (expected.length === 0) return () => undefined;
  const cache = new FileCache(root);
  const present = expected.filter(({ path }) => existsSync(path));
  return () => present.find(({ path, hash }) => !isAsFrozen(path, hash, cache))?.path;
}

function unchangedCheck(tree: Tree, root: string): () => void {
  const findChange = changeFinder(tree, root);
  let [dueAt, isFirst] = [0, true];
  return () => {
    const start = performance.now();
    if (start < dueAt) return;
    const changed = findChange();
    if (changed) {
      throw new ProblemFault(
        `${changed} is used where it lies, and has changed since the run began: restore it, or start a new run`,
      );
    }
    const ms = performance.now() - start;
    dueAt = ms > SLOW_CHECK_MS && !isFirst ? start + ms / CHECK_SHARE : 0;
    isFirst = false;
  };
}

function readable(file: string): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch {
    return undefined;
  }
}

const pools = new Map<string, FolderPool>();

/** `root` is where the project lies now. */
export function foldersOf(codeFolder: string, id: string, root: string, variables?: Variables): FolderPool {
  const searched = inheritedSearchPaths(variables);
  const key = `${id} ${root} ${searched}`;
  const known = pools.get(key);
  if (known) return known;
  const tree = readTree(codeFolder, id);
  const entries = new Map<string, FolderEntry>(tree.folders.map((path) => [path, { kind: 'folder' }]));
  let copies = 0;
  for (const path of Object.keys(tree.links)) {
    const target = resolve(root, path);
    const stats = statsOf(target);
    // A small file is only kept out of the run's folder. A write to a link would reach the user's own.
    const bytes = stats?.isFile() && stats.size <= MAX_LIVE_BYTES && ++copies <= MAX_LIVE_FILES && readable(target);
    entries.set(
      path,
      stats && bytes
        ? { kind: 'file', isExecutable: isExecutable(stats), read: () => bytes }
        : { kind: 'link', target },
    );
  }
  for (const [path, { bytes, isExecutable }] of filesOfTree(codeFolder, id)) {
    entries.set(path, { kind: 'file', isExecutable, read: () => bytes });
  }
  const pool = new FolderPool({
    entries,
    variablesAt: (folder) => searchPathsIn(folder, root, searched),
    requireUnchanged: unchangedCheck(tree, root),
  });
  pools.set(key, pool);
  return pool;
}

/** A run of format 1 holds no copy of the project, so its commands play in one of today's files. */
export function foldersOfToday(root: string, commands: string[]): FolderPool {
  const key = JSON.stringify([root, commands]);
  if (!pools.has(key)) {
    const freezer = new Freezer(root, temporaryFolder());
    pools.set(key, foldersOf(freezer.codeFolder, freezer.freeze({ root, commands }).tree, root));
  }
  return pools.get(key) as FolderPool;
}

export function programFolders({ tree, folder, command, variables }: ProgramSource, codeFolder: string): FolderPool {
  return tree === undefined ? foldersOfToday(folder, [command]) : foldersOf(codeFolder, tree, folder, variables);
}
