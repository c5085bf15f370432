import type { Stats } from 'node:fs';
import { dirname, isAbsolute, resolve } from 'node:path';
import { shortHash } from '../../core/hash.ts';
import type { Installed } from '../../core/variant.ts';
import { CARGO_SCRIPT } from './cargo.ts';
import { isEnvironment, MAX_HASHED_BYTES, statsOf } from './listing.ts';
import type { References } from './references.ts';
import type { Selection } from './selection.ts';
import type { Tree } from './tree.ts';

/** All of a tree but its copied files, and what stands for that in a version. */
export function describeRest(
  root: string,
  selection: Selection,
  references: References,
  hashInPlace: (file: string, stats: Stats, isHuge: boolean) => string,
): Omit<Tree, 'packs'> & { identities: Map<string, string>; installed: Installed } {
  const { inPlace, loose, folders, hiddenCases } = selection;
  const isHuge = [...inPlace.values()].reduce((sum, { size }) => sum + size, 0) > MAX_HASHED_BYTES;
  const hashOf = (path: string, stats: Stats): string =>
    hashInPlace(resolve(root, path), stats, isHuge || stats.size > MAX_HASHED_BYTES);
  const links: Tree['links'] = Object.fromEntries([...loose].map((path) => [path, null]));
  const pins: Tree['pins'] = {};
  const [identities, packages] = [new Map<string, string>(), [] as string[]];
  for (const [path, stats] of inPlace) {
    const hash = hashOf(path, stats);
    links[path] = hash;
    // An environment holds its own path, so no two machines have the same.
    if (stats.isDirectory() && isEnvironment(resolve(root, path))) packages.push(hash);
    else identities.set(path, hash);
  }
  for (const [path, stats] of references.outside) {
    if (!isAbsolute(path) || !stats.isFile()) continue;
    pins[path] = hashOf(path, stats);
    if (references.onPath.has(path)) packages.push(pins[path]);
    else identities.set(path, pins[path]);
  }
  for (const path of references.packages) {
    pins[path] = hashOf(path, statsOf(path) as Stats);
    packages.push(pins[path]);
  }
  for (const [path, target] of references.aliases) identities.set(path, target);
  // A program may fail until the folder that it writes to is there.
  for (const path of selection.mentioned(
    [...folders].map((folder) => `${folder}/`),
    { written: true },
  ))
    identities.set(path, '');
  const searched = Object.entries({
    ...references.searched,
    PATH: references.cargoRuns.length > 0 ? [dirname(CARGO_SCRIPT)] : [],
  });
  return {
    ...{ folders: [...folders], links, pins, needed: selection.needed(), hiddenCases, identities },
    aliases: Object.fromEntries(references.aliases),
    searched: Object.fromEntries(searched.map(([name, paths]) => [name, [...paths]])),
    installed: { programs: [...references.installed].sort(), packages: shortHash(packages.join()) },
  };
}
