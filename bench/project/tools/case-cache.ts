// Generated cases are kept in .stratbench/cases, a folder for each generator, up to a bound.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { caseBytes } from '../../core/case.ts';
import { caseText } from '../../core/case-files.ts';
import { replaceFile } from '../../core/replace-file.ts';
import { MB } from '../../core/text.ts';
import { mayWriteInProjects } from '../frozen/cache.ts';

const MAX_CACHE_BYTES = 128 * MB;
/** Even the shortest file takes a block of the disk. */
const BLOCK_BYTES = 4096;
/** The cache is cut back each time that this share of its bound has been added. */
const TRIM_SHARE = 1 / 16;

function blocksOf(bytes: number): number {
  return Math.ceil(bytes / BLOCK_BYTES) * BLOCK_BYTES;
}

export class CaseCache {
  private readonly own: string;
  private readonly folder: string;
  private readonly maxBytes: number;
  private addedBytes = Number.POSITIVE_INFINITY;

  constructor(project: string, maxBytes = MAX_CACHE_BYTES) {
    this.own = join(project, '.stratbench');
    this.folder = join(this.own, 'cases');
    this.maxBytes = maxBytes;
  }

  /** The case that is kept under `name`, or else the one that `generate` makes. */
  caseOf(name: string, generate: () => string): string {
    const file = join(this.folder, name);
    try {
      return caseText(readFileSync(file));
    } catch {
      const text = generate();
      this.keep(file, caseBytes(text));
      return text;
    }
  }

  /** Several workers may keep the same case at once; a reader sees a whole file or none. */
  private keep(file: string, bytes: Buffer): void {
    // A run that was copied away from its project does not make the project's folder anew.
    if (!existsSync(dirname(this.own)) || !mayWriteInProjects()) return;
    try {
      if (mkdirSync(dirname(file), { recursive: true })) writeFileSync(join(this.own, '.gitignore'), '*\n');
      replaceFile(file, bytes);
      this.addedBytes += blocksOf(bytes.length);
      if (this.addedBytes >= TRIM_SHARE * this.maxBytes) this.trim();
    } catch {
      // In a read-only or full folder the case is generated each time.
    }
  }

  /** Removes the oldest cases until the rest fit. */
  private trim(): void {
    this.addedBytes = 0;
    const files = readdirSync(this.folder, { recursive: true, encoding: 'utf8' }).flatMap((name) => {
      const stats = statSync(join(this.folder, name), { throwIfNoEntry: false });
      return stats?.isFile() ? { name, size: blocksOf(stats.size), madeAt: stats.mtimeMs } : [];
    });
    let bytes = 0;
    for (const { name, size } of files.sort((a, b) => b.madeAt - a.madeAt)) {
      bytes += size;
      if (bytes > this.maxBytes) rmSync(join(this.folder, name), { force: true });
    }
    for (const name of readdirSync(this.folder)) {
      if (readdirSync(join(this.folder, name)).length === 0) rmdirSync(join(this.folder, name));
    }
  }
}
