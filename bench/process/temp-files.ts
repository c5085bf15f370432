import {
  accessSync,
  closeSync,
  constants,
  fstatSync,
  ftruncateSync,
  openSync,
  readdirSync,
  readSync,
  rmSync,
  statfsSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { MachineFault } from '../core/job.ts';
import { MB } from '../core/text.ts';
import { temporaryFolder } from './private-folder.ts';

/** With less room than this, some write may have failed unnoticed. */
const MIN_FREE_BYTES = 2 * MB;
const MIN_FREE_FILES = 16;

/**
 * The files that one command is handed. They lie outside the folder that it runs in. Making and removing a file takes
 * as long as a short program runs, so the next command of the same kind has them written over.
 */
export class TempFiles {
  readonly folder = temporaryFolder();
  private readonly names = new Set<string>();

  /** A path at which there is no file. */
  path(name: string): string {
    const path = join(this.folder, name);
    rmSync(path, { force: true });
    return path;
  }

  write(name: string, content: string | Uint8Array, mode?: number): string {
    const path = `${this.folder}/${name}`;
    const bytes = typeof content === 'string' ? Buffer.from(content) : content;
    // Emptying it first would make ext4 send it to the disk.
    const descriptor = openSync(path, constants.O_WRONLY | constants.O_CREAT, mode);
    try {
      writeFileSync(descriptor, bytes);
      ftruncateSync(descriptor, bytes.length);
    } finally {
      closeSync(descriptor);
    }
    this.names.add(name);
    return path;
  }

  /** Removes all but the files that were just written. */
  tidy(): void {
    for (const name of readdirSync(this.folder)) {
      if (!this.names.has(name)) rmSync(join(this.folder, name), { recursive: true, force: true, maxRetries: 3 });
    }
    this.names.clear();
  }
}

const idle = new Map<string, TempFiles>();

export function withTempFiles<Value>(kind: string, use: (files: TempFiles) => Value): Value {
  const files = idle.get(kind) ?? new TempFiles();
  idle.delete(kind);
  try {
    return use(files);
  } finally {
    files.tidy();
    idle.set(kind, files);
  }
}

/** At most this much of a file's end. */
export function endOf(file: string, maxBytes: number): Buffer {
  const descriptor = openSync(file, 'r');
  const { size } = fstatSync(descriptor);
  const bytes = Buffer.allocUnsafe(Math.min(size, maxBytes));
  const length = readSync(descriptor, bytes, 0, bytes.length, size - bytes.length);
  closeSync(descriptor);
  return bytes.subarray(0, length);
}

/** Throws if the temporary folders lie on a disk that is mounted `noexec`. */
export function requireExecution(files: TempFiles): void {
  try {
    accessSync(files.write('.program', '', 0o700), constants.X_OK);
  } catch {
    throw new MachineFault(`no program may run from ${files.folder}: set TMPDIR to another folder`);
  }
}

/** Call it after a command, before its files are removed. */
export function requireRoom(folder: string): void {
  const { bavail, bsize, files, ffree } = statfsSync(folder);
  if (bavail * bsize >= MIN_FREE_BYTES && (files === 0 || ffree >= MIN_FREE_FILES)) return;
  throw new MachineFault(`the disk of ${folder} is full, or nearly: make room there, or set TMPDIR to another folder`);
}
