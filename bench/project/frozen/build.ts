// Runs a config's build command, and tells what it made. Its outputs count in a version by their bytes, since they may
// depend on things outside the project. Only one that differs from build to build, as by a date in it, counts as the
// first that was made of the same sources.
import { spawnSync } from 'node:child_process';
import type { Stats } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { InputError } from '../../../problems/input-error.ts';
import { lockFolder } from '../../process/lock.ts';
import { contentHash, stampOf } from './cache.ts';
import { isCode, isNote, isProgram, isSecret, isSettings } from './file-kinds.ts';
import type { Freezer } from './freezer.ts';
import { isWithin, MAX_HASHED_BYTES, sizeAndTime } from './listing.ts';
import { referencesOf } from './references.ts';
import { optionalVariables, recordVariables } from './variables.ts';
import { wordsFound } from './words.ts';

const WAIT_MS = 100;
/** The coarsest clock that builds write into their outputs is a jar's. */
const TICK_MS = 2000;

export type BuiltFiles = Record<string, { hash: string; identity: string; isVolatile?: boolean }>;

/** Under this key the cache holds what the last build made. */
export function builtFilesKey(root: string): string {
  return `built ${root}`;
}

/** Runs `work` while no other run builds in the project. */
export async function whileLocked<Value>(folder: string, work: () => Promise<Value>): Promise<Value> {
  let unlock: (() => void) | undefined;
  while (unlock === undefined) {
    unlock = await lockFolder(folder).catch((error) => {
      if (error.code) throw error;
      return setTimeout(WAIT_MS, undefined);
    });
  }
  return work().finally(unlock);
}

/** The sources in a folder beyond the project, such as a library of headers. */
function codeIn(freezer: Freezer, root: string, folder: string): [string, Stats][] {
  if (isWithin(root, resolve(root, folder))) return [];
  const { files } = freezer.listing(resolve(root, folder));
  return [...files].flatMap(([path, stats]): [string, Stats][] => (isCode(path) ? [[`${folder}/${path}`, stats]] : []));
}

/** `users` are the commands that run what it makes. Its output goes to stderr. */
export async function runBuild(freezer: Freezer, root: string, command: string, users: string[]): Promise<void> {
  const { cache } = freezer;
  const look = (): Map<string, Stats> => {
    freezer.forget();
    const listing = freezer.listing(root);
    const { reached, outside } = referencesOf(root, listing, [command, ...users]);
    const included = [...outside].flatMap(([path, stats]) => (stats.isDirectory() ? codeIn(freezer, root, path) : []));
    const files = [...(listing.isCrowded ? [] : listing.files), ...reached, ...outside, ...included];
    return new Map(
      files.filter(([path, stats]) => stats.isFile() && (isProgram(path, stats) || !isNote(path)) && !isSecret(path)),
    );
  };
  const run = (): Map<string, Stats> => {
    // Whether a closed terminal ends the run is for us to decide, and not for a compiler.
    const { status } = spawnSync(`trap '' HUP; ${command}`, { shell: true, cwd: root, stdio: ['ignore', 2, 2] });
    if (status !== 0) throw new InputError(`the build command failed: ${command}`);
    return look();
  };
  const hashIn = (files: Map<string, Stats>, path: string): string => {
    const stats = files.get(path);
    return stats ? cache.hashOf(resolve(root, path), stats) : '';
  };

  const before = new Map([...look()].map(([path, stats]) => [path, stampOf(stats)]));
  let after = run();
  const known = cache.recall<BuiltFiles>(builtFilesKey(root)) ?? {};
  const outputs = new Set(
    [...after].flatMap(([path, stats]) =>
      before.get(path) !== stampOf(stats) || (path in known && known[path].hash === hashIn(after, path)) ? path : [],
    ),
  );
  const sources = [...after].filter(([path]) => !outputs.has(path));
  const isHuge = sources.reduce((sum, [, { size }]) => sum + size, 0) > MAX_HASHED_BYTES;
  const scripts = sources.filter(([path]) => isCode(path) || isSettings(path));
  const named = [...wordsFound([command], optionalVariables()), ...freezer.wordsIn(root, scripts, optionalVariables())];
  const variables = recordVariables([...named, 'CC', 'CXX', 'CFLAGS', 'CXXFLAGS', 'RUSTFLAGS']);
  const lines = sources.map(([path, stats]) => `${path} ${isHuge ? sizeAndTime(stats) : hashIn(after, path)}`);
  const key = contentHash(`${command} ${variables.own} ${lines}`);

  const earlier = cache.recall<BuiltFiles>(key) ?? {};
  const first = new Map([...outputs].map((path) => [path, hashIn(after, path)]));
  if ([...first].some(([path, hash]) => path in earlier && earlier[path].hash !== hash && !earlier[path].isVolatile)) {
    console.error('The build made other bytes of the same sources. Building again, to see whether it always does.');
    await setTimeout(TICK_MS - (Date.now() % TICK_MS));
    after = run();
  }
  const built: BuiltFiles = {};
  for (const path of outputs) {
    const [hash, was] = [hashIn(after, path), earlier[path]];
    const isVolatile = was?.isVolatile || hash !== first.get(path);
    built[path] = { hash, identity: isVolatile && was ? was.identity : hash, isVolatile };
  }
  cache.remember(key, built);
  cache.remember(builtFilesKey(root), built);
}
