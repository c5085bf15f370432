// While a run plays, its rows go to a hidden file, and results.csv is kept equal to it. Whatever a spreadsheet, an
// editor or `rm` does to results.csv meanwhile thus loses no row.
import {
  appendFileSync,
  closeSync,
  copyFileSync,
  existsSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { join } from 'node:path';
import { replaceFileBy } from '../core/replace-file.ts';
import { type Result, RUN_FILES } from '../core/result.ts';
import { ResultsWriter } from './write-results.ts';

const HIDDEN_FILE = '.results.live';

/** Where a results.csv that someone else has saved is kept. */
export function asSavedName(file: string): string {
  return file.replace(/\.csv$/, `.as-saved-${Date.now()}.csv`);
}

export function readBytes(file: string, start: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  const descriptor = openSync(file, 'r');
  try {
    readSync(descriptor, bytes, 0, length, start);
    return bytes;
  } finally {
    closeSync(descriptor);
  }
}

function stampOf(file: string): string | undefined {
  const stats = statSync(file, { throwIfNoEntry: false });
  return stats && `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
}

/** Brings results.csv back if it was deleted, and the run was killed before it could write the file again. */
export function reviveResults(folder: string): void {
  const [shown, hidden] = [RUN_FILES.results, HIDDEN_FILE].map((name) => join(folder, name));
  if (!existsSync(shown) && existsSync(hidden)) renameSync(hidden, shown);
}

export class LiveResults {
  private readonly shown: string;
  private readonly hidden: string;
  private readonly writer: ResultsWriter;
  /** Of results.csv, as it was left. */
  private stamp?: string;

  /** `header` is that of the rows which results.csv already holds. Without it, the file is begun anew. */
  constructor(folder: string, header?: string[]) {
    this.shown = join(folder, RUN_FILES.results);
    this.hidden = join(folder, HIDDEN_FILE);
    if (header !== undefined) copyFileSync(this.shown, this.hidden);
    this.writer = new ResultsWriter(this.hidden, header);
    if (header === undefined) this.copyWhole();
    else this.stamp = stampOf(this.shown);
  }

  append(results: readonly Result[]): void {
    const before = statSync(this.hidden);
    this.writer.append(results);
    const after = statSync(this.hidden);
    if (this.mend()) return;
    // New columns make a new file.
    if (after.ino !== before.ino) this.copyWhole();
    else {
      appendFileSync(this.shown, readBytes(this.hidden, before.size, after.size - before.size));
      const stats = statSync(this.shown);
      // The size tells if the file was replaced between the check and the write.
      if (stats.size === after.size) this.stamp = `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
    }
  }

  /** Writes results.csv again if it is not as it was left, and says whether it had to. */
  mend(): boolean {
    const stamp = stampOf(this.shown);
    if (stamp === this.stamp) return false;
    if (stamp !== undefined) renameSync(this.shown, asSavedName(this.shown));
    this.copyWhole();
    return true;
  }

  close(): void {
    rmSync(this.hidden, { force: true });
  }

  private copyWhole(): void {
    replaceFileBy(this.shown, (draft) => copyFileSync(this.hidden, draft));
    this.stamp = stampOf(this.shown);
  }
}
