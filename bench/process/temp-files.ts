import {
  closeSync,
  fstatSync,
  mkdtempSync,
  openSync,
  readSync,
  rmdirSync,
  rmSync,
  statfsSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MachineFault } from '../core/job.ts';
import { MB } from '../core/text.ts';
import { SCRATCH_VARIABLE } from './private-folder.ts';

/** With less room than this, some write may have failed unnoticed. */
const MIN_FREE_BYTES = 2 * MB;
const MIN_FREE_FILES = 16;

/** The files that one command is handed or prints into. They lie outside the folder that it runs in. */
export class TempFiles {
  readonly folder = mkdtempSync(join(process.env[SCRATCH_VARIABLE] ?? tmpdir(), 'stratbench-'));
  private readonly paths = new Set<string>();

  path(name: string): string {
    const path = join(this.folder, name);
    this.paths.add(path);
    return path;
  }

  write(name: string, content: string | Uint8Array, mode?: number): string {
    const path = this.path(name);
    writeFileSync(path, content, { mode });
    return path;
  }

  remove(): void {
    try {
      // Several times faster than the general way.
      for (const path of this.paths) unlinkSync(path);
      rmdirSync(this.folder);
    } catch {
      rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
    }
  }
}

export function withTempFiles<Value>(use: (files: TempFiles) => Value): Value {
  const files = new TempFiles();
  try {
    return use(files);
  } finally {
    files.remove();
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

/** Call it after a command wrote this much. A neighbour may have freed as much again since the disk was full. */
export function requireRoom(folder: string, writtenBytes: number): void {
  const { bavail, bsize, files, ffree } = statfsSync(folder);
  if (bavail * bsize >= MIN_FREE_BYTES + writtenBytes && (files === 0 || ffree >= MIN_FREE_FILES)) return;
  throw new MachineFault(`the disk of ${folder} is full, or nearly: make room there, or set TMPDIR to another folder`);
}
