// Where the code of a best.json lies. Its paths start at the study's folder, which may have been moved since.
import { existsSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { InputError } from '../../problems/input-error.ts';
import { filesNamedBy } from './code/watch.ts';
import type { ProblemSetup } from './setup.ts';

/** The strategy file that `path` meant: that one, or the one in the project whose path ends most like it. */
export function tunedFile({ folder }: ProblemSetup, bestFile: string, path: string): string {
  const parts = path.split(sep).filter((part) => part !== '' && part !== '..');
  const ends = parts.map((_, start) => join(...parts.slice(start)));
  const places = [resolve(dirname(bestFile), path), ...ends.flatMap((end) => [resolve(folder, end), resolve(end)])];
  return places.find((place) => existsSync(place)) ?? places[0];
}

/** The folder in which a tuned program runs: of the one that it names and the project, that which has more of its files. */
export function tunedFolder(
  setup: ProblemSetup,
  bestFile: string,
  path: string,
  name: string,
  command: string,
): string {
  if (setup.programs[name] === command) return setup.folder;
  const named = resolve(dirname(bestFile), path);
  // A path that only climbs leads to some folder from anywhere, so that it exists says nothing.
  const isProject = named === setup.folder || existsSync(join(named, '.stratbench'));
  const places = (isProject ? [named, setup.folder] : [setup.folder, named]).filter((place) => existsSync(place));
  const counts = places.map((place) => filesNamedBy(command.replaceAll('{folder}', '.'), place).length);
  const most = Math.max(...counts);
  if (most > 0 || isProject || !/(^|\s)\.\/|\.(py|sh|m?js|jar|rb)\b/.test(command)) return places[counts.indexOf(most)];
  throw new InputError(
    `${bestFile} is tuned for \`${command}\`, whose files are not in ${setup.folder}: run it from its project`,
  );
}
