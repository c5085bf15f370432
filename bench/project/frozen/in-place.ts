// What is too large to copy, or must not be stored, is used where it lies. A result counts only once a check that
// began after its job has found all of that unchanged.
import type { Stats } from 'node:fs';
import { resolve } from 'node:path';
import type { RunContext } from '../../core/job.ts';
import type { Variant } from '../../core/variant.ts';
import { Watch } from '../code/watch.ts';
import { FileCache } from './cache.ts';
import { isSecret } from './file-kinds.ts';
import { hashOfFolder, sizeAndTime, statsOf } from './listing.ts';
import { readTree } from './tree.ts';

/** Checks take at most this share of the time, once they are slow enough to matter. */
const CHECK_SHARE = 0.05;
const SLOW_CHECK_MS = 1;

export function hashInPlace(file: string, stats: Stats, cache: FileCache, isHuge: boolean): string {
  if (stats.isDirectory()) return hashOfFolder(file, cache);
  return isHuge ? sizeAndTime(stats) : isSecret(file) ? cache.secretHashOf(file, stats) : cache.hashOf(file, stats);
}

export class InPlaceGuard {
  private readonly codeFolder: string;
  private readonly trees = new Set<string>();
  private readonly expected = new Map<string, { file: string; hash: string }>();
  private readonly watched = new Map<string, Record<string, string>>();
  private readonly watch = new Watch();
  private cache?: FileCache;
  private dueAt = 0;
  private next?: { passed: Promise<void>; start(): void };

  /** `problem` is given if its tools count too. */
  constructor({ codeFolder, problem }: Pick<RunContext, 'codeFolder'> & Partial<RunContext>) {
    this.codeFolder = codeFolder;
    if (problem?.tools) this.addTree(problem.tools.tree, problem.folder as string);
  }

  get isEmpty(): boolean {
    return this.expected.size + this.watched.size === 0;
  }

  /** Returns whether there is more to check now. */
  add({ source, watched, code }: Variant): boolean {
    const before = this.expected.size + this.watched.size;
    if (source.kind === 'program' && source.tree !== undefined) this.addTree(source.tree, source.folder);
    if (!this.watched.has(code) && Object.keys(watched).length > 0) this.watched.set(code, watched);
    return this.expected.size + this.watched.size > before;
  }

  /** The first file or folder that has changed or gone. */
  changed(): string | undefined {
    for (const { file, hash } of this.expected.values()) {
      const stats = statsOf(file);
      if (!stats || hashInPlace(file, stats, this.cache as FileCache, hash.includes('@')) !== hash) return file;
    }
    return [...this.watched.values()].map((hashes) => this.watch.changed(hashes)).find(Boolean);
  }

  check(): void {
    const start = performance.now();
    const file = this.changed();
    if (file) throw new Error(`${file} has changed since the run began: restore it, or start a new run`);
    const ms = performance.now() - start;
    this.dueAt = ms > SLOW_CHECK_MS ? start + ms / CHECK_SHARE : 0;
  }

  /** Settles with the next check, which all who wait for it share. */
  confirm(): Promise<void> {
    if (this.next) return this.next.passed;
    let start = (): void => {};
    const due = new Promise<void>((resolve) => {
      start = resolve;
    });
    const timer = setTimeout(start, Math.max(0, this.dueAt - performance.now()));
    const passed = due.then(() => {
      clearTimeout(timer);
      this.next = undefined;
      this.check();
    });
    this.next = { passed, start };
    return passed;
  }

  /** Makes that check at once, as nothing is being played that it could slow. */
  hurry(): void {
    this.next?.start();
  }

  private addTree(id: string, root: string): void {
    if (this.trees.has(`${id} ${root}`)) return;
    this.trees.add(`${id} ${root}`);
    const { links, pins, needed } = readTree(this.codeFolder, id);
    const required = new Set([...needed, ...Object.keys(pins)]);
    for (const [path, hash] of Object.entries({ ...links, ...pins })) {
      const file = resolve(root, path);
      // A run's folder must work far from the project's other data.
      if (hash === null || !(required.has(path) || statsOf(file))) continue;
      this.cache ??= new FileCache(root);
      this.expected.set(`${file} ${hash}`, { file, hash });
    }
  }
}
