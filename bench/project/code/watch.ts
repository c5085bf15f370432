// A TypeScript strategy reads its data files where they lie, so a run watches them.
import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { parse } from 'shell-quote';
import { shortHash } from '../../core/hash.ts';

function stampOf(path: string): string | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : undefined;
  } catch {
    // Most words of a command are no paths at all, and some are not even legal ones.
    return undefined;
  }
}

/** The existing files that a shell command names, as absolute paths, except those that it redirects output to. */
export function filesNamedBy(command: string, folder: string): string[] {
  const words = parse(command, (name) => process.env[name] ?? '');
  const paths = words.flatMap((word, index) => {
    const before = words[index - 1];
    if (typeof word !== 'string' || (typeof before === 'object' && 'op' in before && before.op.includes('>')))
      return [];
    return [word, word.slice(word.indexOf('=') + 1)].map((path) => resolve(folder, path));
  });
  return [...new Set(paths)].filter((path) => stampOf(path) !== undefined);
}

export function hashFiles(paths: readonly string[]): Record<string, string> {
  return Object.fromEntries(paths.map((path) => [path, shortHash(readFileSync(path))]));
}

/** Notices when files no longer have the given content. It reads a file again only after it was touched. */
export class Watch {
  private readonly stamps = new Map<string, string>();

  /** The first of the files that has changed or gone. */
  changed(hashes: Record<string, string>): string | undefined {
    return Object.keys(hashes).find((path) => {
      const stamp = stampOf(path);
      if (stamp === undefined) return true;
      const key = hashes[path] + path;
      if (this.stamps.get(key) !== stamp && hashFiles([path])[path] !== hashes[path]) return true;
      this.stamps.set(key, stamp);
      return false;
    });
  }
}
