// A contest's tools write into the current folder (in/0000.txt, vis.html). So each call runs in a likeness of the
// config's folder, made of links: relative paths read as usual, and what the tool creates is thrown away.
import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve, sep } from 'node:path';
import { foldersEnteredBy } from './template.ts';

/** A worker names here a folder that is removed even if the worker is killed. */
export const SCRATCH_VARIABLE = 'STRATBENCH_SCRATCH';

/** The user's own pictures get no link, as a visualizer would write through it. */
const PICTURE = /\.(html|svg|png)$/;

function holds(folder: string, path: string): boolean {
  return join(path, sep).startsWith(join(folder, sep));
}

/** A temporary folder for one call of a tool. */
export class ScratchFolder {
  /** Where the command starts. */
  readonly start: string;
  /** The likenesses of the folders that the command would write into. They are empty at first. */
  readonly outputs: string[];
  private readonly root = mkdtempSync(join(process.env[SCRATCH_VARIABLE] ?? tmpdir(), 'stratbench-tool-'));

  /** `writes` is the folder that the command fills, relative to where it runs. */
  constructor(command: string, folder: string, writes?: string) {
    const entered = foldersEnteredBy(command, folder);
    const written = writes === undefined ? [] : entered.map((place) => resolve(place, writes));
    const climbs = (command.match(/(\.\.\/?)+/g) ?? []).map((path) => path.split('..').length - 1);
    const top = resolve(folder, '../'.repeat(Math.max(0, ...climbs)));
    const likeness = (path: string): string => join(this.root, 'folders', path);

    const mirror = (real: string): void => {
      mkdirSync(likeness(real), { recursive: true });
      for (const name of readdirSync(real)) {
        const path = join(real, name);
        if (written.includes(path) || (PICTURE.test(name) && !command.includes(name))) continue;
        if ([...entered, ...written].some((place) => holds(path, place))) mirror(path);
        else symlinkSync(path, likeness(path));
      }
    };
    mirror(top);
    this.start = likeness(folder);
    this.outputs = written.map(likeness);
    // Some generators expect their folder to exist.
    for (const output of this.outputs) mkdirSync(output, { recursive: true });
  }

  /** Writes a file beside the likeness, and returns its path. */
  write(name: string, content: string, mode?: number): string {
    const path = join(this.root, name);
    writeFileSync(path, content, { mode });
    return path;
  }

  remove(): void {
    rmSync(this.root, { recursive: true, force: true, maxRetries: 3 });
  }
}
