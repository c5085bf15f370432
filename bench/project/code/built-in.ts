// The hashes of the installation's own code, which the build wrote.
import { readFileSync } from 'node:fs';
import { packageFile } from '../../../strategies/package-file.ts';
import { shortHash } from '../../core/hash.ts';

export const CODE_HASHES_FILE = 'dist/code-hashes.json';

export interface CodeHashes {
  problems: Record<string, string>;
  /** By `problem/strategy`. */
  strategies: Record<string, string>;
  /** By the name that users import. */
  api: Record<string, string>;
  /** Of the clock and the random numbers that every strategy is handed. */
  context: string;
}

let hashes: CodeHashes | undefined;

export function builtInHashes(): CodeHashes {
  hashes ??= JSON.parse(readFileSync(packageFile(CODE_HASHES_FILE), 'utf8')) as CodeHashes;
  return hashes;
}

/** A hash of the code that a user's bundle takes from 'stratbench' as it runs. */
export function apiCodeOf(bundle: string): string {
  const names = [...bundle.matchAll(/\blookUp\d*\("(\w+)"\)/g)].map(([, name]) => name);
  return shortHash(names.map((name) => builtInHashes().api[name]).join());
}
