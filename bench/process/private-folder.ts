// Every job and every call of a tool starts in a private copy of frozen files. Copying them each time would take
// longer than a short job, so a folder is kept, and only what its last user changed is put right.
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  type Stats,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';

/** A worker names here a folder that is removed even if the worker is killed. */
export const SCRATCH_VARIABLE = 'STRATBENCH_SCRATCH';

/** Copies are dated back, so that a write shows in their time even within the clock's tick that made them. */
const COPY_SECONDS = 1_000_000_000;

export type FolderEntry =
  | { kind: 'folder' }
  | { kind: 'link'; target: string }
  | { kind: 'file'; isExecutable: boolean; isSource?: boolean; read(): Buffer };

export interface FolderContents {
  /** By path from where commands start. A path may begin with `../`. */
  entries: ReadonlyMap<string, FolderEntry>;
  /** The variables that a command needs, given where it starts. */
  variablesAt(path: string): Record<string, string>;
}

interface Placed {
  path: string;
  entry: FolderEntry;
  /** The entries directly inside a folder. */
  children: Map<string, Placed>;
  stats?: Stats;
}

function statsOf(path: string): Stats | undefined {
  return lstatSync(path, { throwIfNoEntry: false });
}

function isAsPlaced({ stats }: Placed, now: Stats | undefined): boolean {
  return (
    now?.mode === stats?.mode &&
    now?.mtimeMs === stats?.mtimeMs &&
    now?.ctimeMs === stats?.ctimeMs &&
    now?.ino === stats?.ino
  );
}

/** Removes a file or a folder, even one that a job has made read-only. */
function remove(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    chmodSync(path, 0o700);
    for (const name of readdirSync(path)) remove(join(path, name));
    rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  }
}

function seal(placed: Placed): void {
  // Whether a binary is up to date is unknown, so `make` must take it for older than its source.
  const seconds = placed.entry.kind === 'file' && placed.entry.isSource ? COPY_SECONDS + 2 : COPY_SECONDS;
  utimesSync(placed.path, seconds, seconds);
  placed.stats = lstatSync(placed.path);
}

function place(placed: Placed): void {
  const { path, entry, children } = placed;
  if (entry.kind === 'link') {
    symlinkSync(entry.target, path);
    placed.stats = lstatSync(path);
    return;
  }
  if (entry.kind === 'file') writeFileSync(path, entry.read(), { mode: entry.isExecutable ? 0o755 : 0o644 });
  else mkdirSync(path);
  for (const child of children.values()) place(child);
  seal(placed);
}

/** Undoes all changes at and below a place. A link can only be replaced, which shows in its folder's time. */
function restore(placed: Placed): boolean {
  const now = statsOf(placed.path);
  const isChanged = !isAsPlaced(placed, now);
  if (isChanged && !(placed.entry.kind === 'folder' && now?.mode === placed.stats?.mode)) {
    remove(placed.path);
    place(placed);
    return true;
  }
  if (placed.entry.kind !== 'folder') return false;
  for (const name of isChanged ? readdirSync(placed.path) : []) {
    if (!placed.children.has(name)) remove(join(placed.path, name));
  }
  let isTouched = isChanged;
  for (const child of placed.children.values()) {
    if (isChanged || child.entry.kind !== 'link') isTouched = restore(child) || isTouched;
  }
  if (isTouched) seal(placed);
  return false;
}

interface Change {
  path: string;
  /** -1 for what is gone, or is no file that we can read. */
  size: number;
}

/** Adds to `changes` all that is new or changed at and below a path. */
function changesAt(path: string, placed: Placed | undefined, changes: Change[]): Change[] {
  const now = statsOf(path);
  if (placed !== undefined && isAsPlaced(placed, now)) {
    for (const child of placed.children.values())
      if (child.entry.kind !== 'link') changesAt(child.path, child, changes);
    return changes;
  }
  changes.push({ path, size: now?.isFile() && now.mode & 0o400 ? now.size : -1 });
  if (!now?.isDirectory() || (now.mode & 0o500) !== 0o500) return changes;
  for (const name of readdirSync(path)) changesAt(join(path, name), placed?.children.get(name), changes);
  return changes;
}

function layOut(root: string, start: string, entries: FolderContents['entries']): Placed {
  const top: Placed = { path: root, entry: { kind: 'folder' }, children: new Map() };
  const all = new Map([[root, top]]);
  const at = (path: string): Placed => {
    const known = all.get(path);
    if (known) return known;
    const placed: Placed = { path, entry: top.entry, children: new Map() };
    const parent = dirname(path);
    at(parent).children.set(path.slice(parent.length + 1), placed);
    all.set(path, placed);
    return placed;
  };
  at(start);
  for (const [path, entry] of entries) at(join(start, path)).entry = entry;
  return top;
}

/** One job's, or one call's, own copy of the frozen files. */
export class PrivateFolder {
  /** Where the command starts. */
  readonly path: string;
  /** To be exported to the command: they lead its search paths into this folder. */
  readonly variables: Record<string, string>;
  private readonly top: Placed;
  private readonly onRelease: (folder: PrivateFolder) => void;
  private isKnownClean = false;

  constructor(home: string, { entries, variablesAt }: FolderContents, onRelease: (folder: PrivateFolder) => void) {
    const climbs = [...entries.keys()].reduce((most, path) => Math.max(most, path.split('../').length - 1), 1);
    // At least one level above the start is private too, for a job that writes to `..`.
    const root = join(home, 'job');
    this.path = join(root, ...Array<string>(climbs).fill('_project'));
    this.variables = variablesAt(this.path);
    this.top = layOut(root, this.path, entries);
    this.onRelease = onRelease;
    place(this.top);
  }

  /**
   * The files that were made or changed, by path from `path`: the smallest first, as many as fit into the limit.
   * Nothing may run in the folder between this and `release`.
   */
  filesLeft(maxBytes: number, maxFiles = 100): Map<string, Buffer> {
    const changes = changesAt(this.top.path, this.top, []);
    this.isKnownClean = changes.length === 0;
    const written = changes
      .filter(({ size }) => size >= 0)
      .sort((a, b) => a.size - b.size)
      .slice(0, maxFiles);
    const files = new Map<string, Buffer>();
    let bytes = 0;
    for (const { path, size } of written) {
      bytes += size;
      if (bytes > maxBytes || !path.startsWith(`${this.path}/`)) continue;
      files.set(relative(this.path, path), readFileSync(path));
    }
    return files;
  }

  remove(): void {
    remove(this.top.path);
  }

  /** Gives the folder back, once no process works in it. */
  release(): void {
    if (!this.isKnownClean) restore(this.top);
    this.isKnownClean = false;
    this.onRelease(this);
  }
}

const homes: string[] = [];

/** A new temporary folder that goes when this process, or its supervisor, ends. */
export function temporaryFolder(): string {
  if (homes.length === 0) process.once('exit', () => homes.forEach(remove));
  homes.push(mkdtempSync(join(process.env[SCRATCH_VARIABLE] ?? tmpdir(), 'stratbench-')));
  return homes[homes.length - 1];
}

/** Lends private folders with the same contents. */
export class FolderPool {
  private readonly contents: FolderContents;
  private readonly free: PrivateFolder[] = [];

  constructor(contents: FolderContents) {
    this.contents = contents;
  }

  /** A clean folder. Those that are held at the same time, as by a tester and its solver, are separate. */
  take(): PrivateFolder {
    return this.free.pop() ?? new PrivateFolder(temporaryFolder(), this.contents, (folder) => this.free.push(folder));
  }

  /** Removes the folders that are not in use. */
  empty(): void {
    for (const folder of this.free.splice(0)) folder.remove();
  }
}
