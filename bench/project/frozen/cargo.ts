// A frozen copy lacks Cargo's cache, so `cargo run` would compile everything in every job. We build once, in the
// project, and put a script called cargo first on the job's PATH, which starts the frozen binary.
import { spawnSync } from 'node:child_process';
import { join, relative } from 'node:path';
import { InputError } from '../../../problems/input-error.ts';
import { MB } from '../../core/text.ts';
import { shellWord } from '../../process/shell.ts';

export const CARGO_SCRIPT = '.stratbench/bin/cargo';

const VALUED = '--bin|--example|--features|-F|--package|-p|--manifest-path|--profile|--target|--target-dir';
const RUN = new RegExp(
  String.raw`^[^#\n]*?\bcargo((?: +\+[\w.-]+)? +r(?:un)?\b(?: +(?:(?:${VALUED})[ =]+[\w./,-]+|--?[a-z][\w-]*))*)`,
  'gm',
);

export interface CargoRun {
  /** Where it starts, from the project. */
  folder: string;
  /** Cargo's own arguments, up to those of the program. */
  words: string[];
}

/** The words of each `cargo run` in a shell text. */
export function cargoRunsIn(text: string): string[][] {
  if (!text.includes('cargo')) return [];
  return [...text.replace(/^[^#\n]*/gm, (line) => line.replace(/[;&|]/g, '\n')).matchAll(RUN)].map(([, words]) =>
    words.trim().split(/ +/),
  );
}

/** Builds what it would start, and gives that file's path from the project. Cargo's messages go to stderr. */
export function buildForRun(root: string, { folder, words }: CargoRun): string {
  const build = words.with(words[0].startsWith('+') ? 1 : 0, 'build');
  const { status, stdout } = spawnSync('cargo', [...build, '--message-format=json-render-diagnostics'], {
    cwd: join(root, folder),
    stdio: ['ignore', 'pipe', 2],
    encoding: 'utf8',
    maxBuffer: 64 * MB,
  });
  if (status !== 0) throw new InputError(`the build failed: cargo ${build.join(' ')}`);
  const made = [...stdout.matchAll(/"executable":("[^"]+")/g)].map(([, path]) => JSON.parse(path));
  if (made.length === 1) return relative(root, made[0]);
  throw new InputError(`cargo ${words.join(' ')} must stand for one binary, got ${made.length}: name it with --bin`);
}

/** Any other call goes on to Cargo itself. */
export function cargoScript(runs: readonly (CargoRun & { binary: string })[]): string {
  const cases = runs
    .toSorted((a, b) => b.words.length - a.words.length)
    .map(({ folder, words, binary }) => {
      const start = `shift ${words.length}; [ "$1" = -- ] && shift; exec "$root"/${shellWord(binary)} "$@"`;
      return `${shellWord(`${words.join(' ')} `)}*) [ . -ef "$root"/${shellWord(folder)} ] && { ${start}; } ;;`;
    });
  return [
    '#!/bin/sh',
    `root=\${0%/${CARGO_SCRIPT}}`,
    ...cases.map((line) => `case "$* " in ${line} esac`),
    `PATH=\${PATH#*"$root"/.stratbench/bin:} exec cargo "$@"`,
  ].join('\n');
}
