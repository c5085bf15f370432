// Finds the files that belong to a project. All paths are relative to its folder.
import { existsSync, fstatSync, readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import ignore from 'ignore';
import { RUN_FILES } from '../../core/result.ts';
import { MB, readText } from '../../core/text.ts';
import { contentHash, type FileCache, isSettled } from './cache.ts';
import { isClutter, isCode } from './file-kinds.ts';

export const CONFIG = /^stratbench\.config\.[cm]?[jt]s$/;
const IGNORE_FILE = '.stratbenchignore';
/** A folder with more than this below it is no project, but a place where one happens to lie. */
const MAX_ENTRIES = 20_000;
/** A subfolder with more entries than this, and no code, is data. */
const MAX_FOLDER_ENTRIES = 10_000;
/** More than this is told apart by sizes and times, as reading it would delay a run by seconds. */
export const MAX_HASHED_BYTES = 512 * MB;

export interface Listing {
  files: Map<string, Stats>;
  folders: string[];
  /** Folders that are used where they lie: installed packages, and data of very many files. */
  linked: string[];
  /** Compilers' caches, of which only the files that the code names are needed. */
  caches: string[];
  /** Files that our own output was sent to. */
  logs: Set<string>;
  /** When the listing began. */
  at: number;
  /** Set if only the top level was listed. */
  isCrowded: boolean;
}

/** Undefined for whatever can't be reached: most words that are tried as paths are none. */
export function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function isWithin(path: string, folder: string): boolean {
  return path.startsWith(folder) && (path.length === folder.length || path[folder.length] === '/' || folder === '/');
}

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    // What we can't read, a job can't read either.
    return [];
  }
}

function isRun(folder: string, names: string[]): boolean {
  const manifest = join(folder, RUN_FILES.manifest);
  if (names.includes(RUN_FILES.manifest) && statsOf(manifest)?.isFile()) {
    return /"formatVersion".*"strategies"/s.test(readFileSync(manifest, 'utf8'));
  }
  return names.some((name) => name.startsWith('.lock-'));
}

export function isEnvironment(folder: string, names = namesIn(folder)): boolean {
  return folder.endsWith('/node_modules') || names.includes('pyvenv.cfg') || names.includes('conda-meta');
}

function isCache(folder: string, names: string[]): boolean {
  const marks = ['CACHEDIR.TAG', '.rustc_info.json', 'CMakeCache.txt'];
  return (
    marks.some((mark) => names.includes(mark)) || (folder.endsWith('/target') && existsSync(`${folder}/../Cargo.toml`))
  );
}

/** The files that this process's own output was sent to. */
function ownOutput(): string[] {
  return [1, 2].map((descriptor) => fstatSync(descriptor)).flatMap((to) => (to.isFile() ? `${to.dev} ${to.ino}` : []));
}

function ignoredIn(root: string): (path: string) => boolean {
  const file = join(root, IGNORE_FILE);
  if (!existsSync(file)) return () => false;
  const rules = ignore().add(readText(file, MB).replaceAll(/\r\n?/g, '\n'));
  return (path) => rules.ignores(path);
}

/** Puts a link in place of the folder that was listed last, before which there were so many files and folders. */
function linkIfData(listing: Listing, folder: string, files: number, folders: number): boolean {
  const inside = [...listing.files.keys()].slice(files);
  if (inside.some(isCode)) return false;
  for (const path of inside) listing.files.delete(path);
  listing.folders.length = folders;
  listing.linked = [...listing.linked.filter((path) => !isWithin(path, folder)), folder];
  return true;
}

function list(root: string, isCrowded: boolean): Listing | undefined {
  const listing: Listing = {
    files: new Map(),
    folders: [],
    linked: [],
    caches: [],
    logs: new Set(),
    at: Date.now(),
    isCrowded,
  };
  const [isIgnored, output] = [ignoredIn(root), ownOutput()];
  const hasConfig = namesIn(root).some((name) => CONFIG.test(name));
  const isFull = (): boolean => !isCrowded && listing.files.size + listing.folders.length > MAX_ENTRIES;

  const visit = (prefix: string, names: string[], above: number[]): void => {
    for (const name of names) {
      const path = prefix + name;
      const file = `${root}/${path}`;
      const stats = isClutter(name) || isFull() ? undefined : statsOf(file);
      if (stats?.isFile() && output.length > 0 && output.includes(`${stats.dev} ${stats.ino}`)) listing.logs.add(path);
      else if (stats?.isFile() && !isIgnored(path)) listing.files.set(path, stats);
      // A link may lead back to a folder above it.
      if (!stats?.isDirectory() || path === 'runs' || above.includes(stats.ino) || isIgnored(`${path}/`)) continue;
      const inside = isCrowded ? [] : namesIn(file);
      if (isRun(file, inside)) continue;
      const isData = inside.length > MAX_FOLDER_ENTRIES && !inside.some(isCode);
      if (isCrowded || isData || isEnvironment(file, inside)) listing.linked.push(path);
      else if (isCache(file, inside)) listing.caches.push(path);
      else {
        const [files, folders] = [listing.files.size, listing.folders.length];
        visit(`${path}/`, inside, [...above, stats.ino]);
        const added = listing.files.size - files + listing.folders.length - folders;
        if (added > MAX_FOLDER_ENTRIES && hasConfig && linkIfData(listing, path, files, folders)) continue;
        // A folder that holds nothing but runs is none of the project's.
        if (added > 0 || inside.every(isClutter)) listing.folders.push(path);
      }
    }
  };
  visit('', namesIn(root), [statSync(root).ino]);
  return isFull() ? undefined : listing;
}

export function listProject(root: string): Listing {
  const isHome = root === homedir() && namesIn(root).some((name) => /^\.(bashrc|z?profile|zshrc|ssh)$/.test(name));
  const isShared = isHome || ['/', '/tmp', '/private/tmp'].includes(root);
  return (isShared ? undefined : list(root, false)) ?? (list(root, true) as Listing);
}

const byName = new WeakMap<Listing, Map<string, string[]>>();

/** The files of this name, in whichever folder. */
export function filesCalled(listing: Listing, name: string): string[] {
  if (!byName.has(listing)) {
    const paths = new Map<string, string[]>();
    for (const path of listing.files.keys()) {
      const key = path.slice(path.lastIndexOf('/') + 1);
      if (!paths.get(key)?.push(path)) paths.set(key, [path]);
    }
    byName.set(listing, paths);
  }
  return byName.get(listing)?.get(name) ?? [];
}

const stamps = new WeakMap<Listing, string | undefined>();

/** It changes with every write to a listed file. Undefined if one was written so lately that this is not sure. */
export function stampOfListing(listing: Listing): string | undefined {
  if (!stamps.has(listing)) {
    const { files, folders, linked, caches, logs } = listing;
    const numbers = new Float64Array(4 * files.size);
    let [at, isSure] = [0, true];
    for (const stats of files.values()) {
      numbers[at++] = stats.ino;
      numbers[at++] = stats.size;
      numbers[at++] = stats.mtimeMs;
      numbers[at++] = stats.ctimeMs;
      isSure &&= isSettled(stats, listing.at);
    }
    const paths = JSON.stringify([
      [...files.keys()],
      folders,
      linked,
      caches,
      [...logs].filter((path) => files.has(path)),
    ]);
    stamps.set(listing, isSure ? contentHash(paths) + contentHash(Buffer.from(numbers.buffer)) : undefined);
  }
  return stamps.get(listing);
}

/** Stands for a file's content where that is too much to read. */
export function sizeAndTime({ size, mtimeMs }: Stats): string {
  return `${size}@${Math.floor(mtimeMs)}`;
}

function filesBelow(folder: string, prefix = ''): [string, Stats][] {
  return readdirSync(join(folder, prefix), { withFileTypes: true }).flatMap((entry): [string, Stats][] => {
    const path = prefix + entry.name;
    if (isClutter(entry.name) || path === 'stratbench') return [];
    if (entry.isDirectory()) return filesBelow(folder, `${path}/`);
    const stats = entry.isFile() ? statsOf(`${folder}/${path}`) : undefined;
    return stats ? [[path, stats]] : [];
  });
}

/** A hash of all that lies in a folder. */
export function hashOfFolder(folder: string, cache: FileCache): string {
  const files = filesBelow(folder);
  const isHuge = files.reduce((sum, [, { size }]) => sum + size, 0) > MAX_HASHED_BYTES;
  const lines = files.map(
    ([path, stats]) => `${path} ${isHuge ? sizeAndTime(stats) : cache.hashOf(`${folder}/${path}`, stats)}`,
  );
  return contentHash(lines.sort().join('\n'));
}
