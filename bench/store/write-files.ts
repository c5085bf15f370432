import { existsSync, lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { InputError } from '../../problems/input-error.ts';
import { replaceFileBy } from '../core/replace-file.ts';
import { within } from '../core/text.ts';
import { listed } from '../core/wording.ts';

/**
 * Writes stored files, given by path, into a folder. If it holds any of them with other content, nothing is written.
 *
 * @param force Overwrites those. Leave it out where the user has no such flag.
 */
export function writeFiles(
  files: ReadonlyMap<string, { bytes: Buffer; isExecutable?: boolean }>,
  folder: string,
  force?: boolean,
): void {
  const outside = [...files.keys()].find((path) => !resolve(folder, path).startsWith(join(resolve(folder), sep)));
  if (outside !== undefined) throw new InputError(`${outside} would lie outside ${folder}`);
  const missing = [...files].filter(([path, { bytes }]) => {
    const file = join(folder, path);
    return !existsSync(file) || !within(file, () => readFileSync(file).equals(bytes));
  });
  const taken = missing
    .map(([path]) => join(folder, path))
    .filter((file) => within(`cannot write into ${folder}`, () => lstatSync(file, { throwIfNoEntry: false })));
  if (taken.length > 0 && !force) {
    throw new InputError(
      `that would overwrite ${listed(taken)}: choose another folder${force === false ? ', or add --force' : ''}`,
    );
  }
  for (const [path, { bytes, isExecutable }] of missing) {
    const file = join(folder, path);
    within(file, () => {
      mkdirSync(dirname(file), { recursive: true });
      replaceFileBy(file, (draft) => writeFileSync(draft, bytes, { mode: isExecutable ? 0o777 : 0o666 }));
    });
  }
}
