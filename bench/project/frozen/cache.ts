// What is known about a project's files, so that an unchanged one is never read again. It may be deleted at any time.
import { createHash, hash } from 'node:crypto';
import {
  accessSync,
  closeSync,
  constants,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  type Stats,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { slowHash } from '../../core/hash.ts';
import { replaceFile } from '../../core/replace-file.ts';
import { MB } from '../../core/text.ts';
import { temporaryFolder } from '../../process/private-folder.ts';

/** The hash of a file that has just gone, or that we may not read. A job could not read it either. */
export const UNREADABLE = '';

const OWN_FOLDER = '.stratbench';
const HASHES_FILE = 'files.json';
const FACTS_FILE = 'facts.json';
const MAX_UNUSED = 5000;
const MAX_FACTS = 200;
const MAX_HELD_BYTES = 128 * MB;
const SETTLED_MS = 20;
const SETTLED_WHOLE_SECONDS_MS = 2000;

let standIn: string | undefined;
let isReader = false;

/** From now on, this process keeps its caches out of every project. */
export function leaveProjectsAlone(): void {
  isReader = true;
}

export const mayWriteInProjects = (): boolean => !isReader;

/** The project's .stratbench folder or, where that can't be written, a temporary one. */
export function ownFolder(project: string): string {
  const folder = join(project, OWN_FOLDER);
  try {
    if (!isReader) {
      if (mkdirSync(folder, { recursive: true })) writeFileSync(join(folder, '.gitignore'), '*\n');
      accessSync(folder, constants.W_OK);
      return folder;
    }
  } catch {}
  standIn ??= temporaryFolder();
  return standIn;
}

export function contentHash(content: string | Buffer): string {
  return hash('sha1', content);
}

function hashOfLargeFile(file: string): string {
  const [digest, chunk, descriptor] = [createHash('sha1'), Buffer.allocUnsafe(MB), openSync(file, 'r')];
  for (let read = readSync(descriptor, chunk); read > 0; read = readSync(descriptor, chunk)) {
    digest.update(chunk.subarray(0, read));
  }
  closeSync(descriptor);
  return digest.digest('hex');
}

/** It changes with every write, even one that sets the file's time back. */
export function stampOf({ ino, size, mtimeMs, ctimeMs }: Stats): string {
  return `${ino} ${size} ${Math.round(mtimeMs * 100)} ${Math.round(ctimeMs * 100)}`;
}

/** A file system's clock is coarse: a file that was written just now could change again and keep its stamp. */
export function isSettled({ ctimeMs }: Stats, now = Date.now()): boolean {
  return now - ctimeMs > (ctimeMs % 1000 === 0 ? SETTLED_WHOLE_SECONDS_MS : SETTLED_MS);
}

export class FileCache {
  private readonly used = new Set<string>();
  private readonly unsettled = new Set<string>();
  private readonly project: string;
  private knownHashes?: Map<string, string>;
  private readonly facts: Map<string, unknown>;
  /** The bytes behind new hashes, so that what is stored is what was hashed. */
  private readonly contents = new Map<string, Buffer>();
  private contentBytes = 0;
  private readonly unsaved = new Set<string>();

  constructor(project: string) {
    this.project = project;
    this.facts = this.load(FACTS_FILE);
  }

  /** `isHeld` keeps the bytes for `contentOf`, even if they are many. */
  hashOf(file: string, stats: Stats, isHeld = false): string {
    const stamp = stampOf(stats);
    let found = this.hashes.get(stamp);
    if (found === undefined) {
      if (!isSettled(stats)) this.unsettled.add(stamp);
      found = this.read(file, stats, isHeld);
      if (found === UNREADABLE) return found;
      this.hashes.set(stamp, found);
      this.unsaved.add(HASHES_FILE);
    }
    this.used.add(stamp);
    return found;
  }

  /** A hash from which the content is slow to guess. */
  secretHashOf(file: string, stats: Stats): string {
    const key = `secret ${stampOf(stats)}`;
    const found = this.recall<string>(key) ?? slowHash(this.read(file, stats, false));
    return isSettled(stats) && this.recall(key) === undefined ? this.remember(key, found) : found;
  }

  /** Keeps bytes for `contentOf`, and gives their hash. */
  hold(bytes: Buffer): string {
    const found = contentHash(bytes);
    this.contents.set(found, bytes);
    this.contentBytes += bytes.length;
    return found;
  }

  /** The content that a file had when it was hashed. */
  contentOf(file: string, expected: string): Buffer {
    const bytes = this.contents.get(expected) ?? readFileSync(file);
    if (this.contents.has(expected) || contentHash(bytes) === expected) return bytes;
    throw new Error(`${file} changed while it was being copied: start again`);
  }

  recall<Fact>(key: string): Fact | undefined {
    return this.facts.get(key) as Fact | undefined;
  }

  remember<Fact>(key: string, fact: Fact): Fact {
    this.facts.delete(key);
    this.facts.set(key, fact);
    this.unsaved.add(FACTS_FILE);
    return fact;
  }

  /** `folder` is the project's own. */
  save(folder: string): void {
    if (this.unsaved.delete(FACTS_FILE))
      replaceFile(join(folder, FACTS_FILE), JSON.stringify([...this.facts].slice(-MAX_FACTS)));
    if (!this.unsaved.delete(HASHES_FILE)) return;
    const isFull = this.hashes.size > 2 * this.used.size + MAX_UNUSED;
    const hashes = [...this.hashes].filter(
      ([stamp]) => !this.unsettled.has(stamp) && (!isFull || this.used.has(stamp)),
    );
    replaceFile(join(folder, HASHES_FILE), JSON.stringify(hashes));
  }

  /** By stamp. An unchanged project needs none of them. */
  private get hashes(): Map<string, string> {
    this.knownHashes ??= this.load<string>(HASHES_FILE);
    return this.knownHashes;
  }

  private load<Value>(name: string): Map<string, Value> {
    try {
      return new Map(JSON.parse(readFileSync(join(this.project, OWN_FOLDER, name), 'utf8')));
    } catch {
      return new Map();
    }
  }

  private read(file: string, { size }: Stats, isHeld: boolean): string {
    try {
      if (isHeld && this.contentBytes + size < MAX_HELD_BYTES) return this.hold(readFileSync(file));
      return size > MB ? hashOfLargeFile(file) : contentHash(readFileSync(file));
    } catch (error) {
      if (['ENOENT', 'EACCES'].includes(`${(error as NodeJS.ErrnoException).code}`)) return UNREADABLE;
      throw error;
    }
  }
}
