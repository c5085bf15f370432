// A frozen copy on disk. A code folder, the project's or a run's, holds
//   <id>/tree.json    a `Tree`
//   packs/<hash>      a line of JSON that lists some files, and then their bytes
// A run's packs are hard links to the project's, so a file that has not changed is stored once.
import {
  copyFileSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../../problems/input-error.ts';
import { shortHash } from '../../core/hash.ts';
import { replaceFileBy } from '../../core/replace-file.ts';
import { contentHash } from './cache.ts';
import { isCode } from './file-kinds.ts';

const TREE_FILE = 'tree.json';
const PACKS = 'packs';
/** Small files share this many packs, by their paths: an edit stores one anew, and a run links only so many. */
const SHARED_PACKS = 32;
const MAX_SHARED_BYTES = 16 * 1024;
const UNUSED_MS = 24 * 3_600_000;

export interface Tree {
  packs: string[];
  folders: string[];
  /** What is used where it lies, by its path from the project, with the hash that it must keep, if any. */
  links: Record<string, string | null>;
  /** The same for what commands reach by an absolute path. */
  pins: Record<string, string>;
  /** The links that the code names, and can't do without. */
  needed: string[];
  /** Symbolic links within the copy. */
  aliases: Record<string, string>;
  /** The copy's folders that go first in a search path, by its variable. */
  searched: Record<string, string[]>;
  /** A folder of cases that is stored, but is no part of a private folder. */
  hiddenCases?: string;
}

export interface FileRecord {
  path: string;
  hash: string;
  size: number;
  isExecutable: boolean;
  /** Whether the config's build command made it. */
  isBuilt: boolean;
}

export interface SourceFile extends Pick<FileRecord, 'isExecutable' | 'isBuilt'> {
  bytes: Buffer;
}

function packNumber(path: string): number {
  let sum = 0;
  for (let i = 0; i < path.length; i++) sum = (sum * 31 + path.charCodeAt(i)) % 1_000_003;
  return sum % SHARED_PACKS;
}

function write(file: string, content: string | Buffer): void {
  replaceFileBy(file, (draft) => writeFileSync(draft, content, { mode: 0o444 }));
}

/** Removes from one of the project's own folders the files that are a day old and that no run links to. */
export function prune(codeFolder: string): void {
  const mark = join(codeFolder, 'pruned');
  const isOld = (ms = 0): boolean => Date.now() - ms > UNUSED_MS;
  if (!isOld(statSync(mark, { throwIfNoEntry: false })?.mtimeMs)) return;
  writeFileSync(mark, '');
  for (const path of readdirSync(codeFolder, { recursive: true, encoding: 'utf8' })) {
    const stats = statSync(join(codeFolder, path), { throwIfNoEntry: false });
    if (stats?.isFile() && stats.nlink === 1 && isOld(stats.ctimeMs)) rmSync(join(codeFolder, path), { force: true });
  }
}

/** Stores what the folder lacks, and returns the tree's id. */
export function saveTree(
  codeFolder: string,
  files: readonly FileRecord[],
  rest: Omit<Tree, 'packs'>,
  read: (file: FileRecord) => Buffer,
): string {
  mkdirSync(join(codeFolder, PACKS), { recursive: true });
  prune(codeFolder);
  const groups = new Map<string | number, FileRecord[]>();
  for (const file of files) {
    // Code is edited often, and so shares no pack with data.
    const key =
      file.size > MAX_SHARED_BYTES ? file.path : packNumber(file.path) + (isCode(file.path) ? SHARED_PACKS : 0);
    if (!groups.get(key)?.push(file)) groups.set(key, [file]);
  }
  const packs = [...groups.values()].map((group) => {
    const id = contentHash(
      group.map((file) => `${file.path} ${file.hash} ${+file.isExecutable}${+file.isBuilt}`).join('\n'),
    );
    const pack = join(codeFolder, PACKS, id);
    if (existsSync(pack)) return id;
    const contents = group.map(read);
    const list = group.map((file, index) => ({ ...file, size: contents[index].length }));
    write(pack, Buffer.concat([Buffer.from(`${JSON.stringify(list)}\n`), ...contents]));
    return id;
  });
  const text = JSON.stringify({ packs, ...rest } satisfies Tree);
  const id = shortHash(text);
  mkdirSync(join(codeFolder, id), { recursive: true });
  if (!hasTree(codeFolder, id)) write(join(codeFolder, id, TREE_FILE), text);
  return id;
}

export function hasTree(codeFolder: string, id: string): boolean {
  return existsSync(join(codeFolder, id, TREE_FILE));
}

/** Pruning may have taken some of its packs. */
export function hasWholeTree(codeFolder: string, id: string): boolean {
  return (
    hasTree(codeFolder, id) && readTree(codeFolder, id).packs.every((pack) => existsSync(join(codeFolder, PACKS, pack)))
  );
}

/** Reads a stored file with `parse`, which gives undefined if it is not as it was written. */
function readStored<Value>(file: string, parse: (bytes: Buffer) => Value | undefined): Value {
  let value: Value | undefined;
  try {
    value = parse(readFileSync(file));
  } catch (error) {
    if (!(error instanceof SyntaxError) && existsSync(file)) throw error;
  }
  if (value === undefined) throw new InputError(`the frozen code is damaged: ${file} is missing or has changed`);
  return value;
}

export function readTree(codeFolder: string, id: string): Tree {
  return readStored(join(codeFolder, id, TREE_FILE), (bytes) =>
    shortHash(bytes) === id ? JSON.parse(`${bytes}`) : undefined,
  );
}

function unpack(pack: Buffer, isWanted: (path: string) => boolean): [string, SourceFile][] | undefined {
  let start = pack.indexOf('\n') + 1;
  const files: [string, SourceFile][] = [];
  for (const { path, hash, size, isExecutable, isBuilt } of JSON.parse(
    pack.toString('utf8', 0, start),
  ) as FileRecord[]) {
    const bytes = pack.subarray(start, start + size);
    start += size;
    if (!isWanted(path)) continue;
    if (contentHash(bytes) !== hash) return undefined;
    files.push([path, { bytes, isExecutable, isBuilt }]);
  }
  return files;
}

/** A tree's copied files, by path. */
export function filesOfTree(codeFolder: string, id: string, isWanted = (_: string) => true): Map<string, SourceFile> {
  const files = readTree(codeFolder, id).packs.flatMap((pack) =>
    readStored(join(codeFolder, PACKS, pack), (bytes) => unpack(bytes, isWanted)),
  );
  return new Map(files.sort(([a], [b]) => (a < b ? -1 : 1)));
}

export function copyTree(from: string, to: string, id: string): void {
  for (const folder of [id, PACKS]) mkdirSync(join(to, folder), { recursive: true });
  for (const path of [...readTree(from, id).packs.map((pack) => join(PACKS, pack)), join(id, TREE_FILE)]) {
    if (existsSync(join(to, path))) continue;
    try {
      linkSync(join(from, path), join(to, path));
    } catch {
      // The run lies on another file system, or on one without hard links.
      copyFileSync(join(from, path), join(to, path));
    }
  }
}
