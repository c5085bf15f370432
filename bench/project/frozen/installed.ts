// What a job takes from the machine: the programs on PATH, and Python's packages.
import { readFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { shortHash } from '../../core/hash.ts';
import { namesIn, sizeAndTime, statsOf } from './listing.ts';
import { searchPath } from './variables.ts';

const SYSTEM = /^\/(usr(?!\/local|\/src)|s?bin|lib\w*|etc|dev|proc|sys|System|nix)(\/|$)/;

export function isSystem(path: string): boolean {
  return SYSTEM.test(path);
}

/** The file that the shell would start for a word. */
export function findProgram(word: string): string | undefined {
  if (isAbsolute(word)) return statsOf(word)?.isFile() ? word : undefined;
  if (!/^\w[\w.+-]*$/.test(word)) return undefined;
  const files = searchPath('PATH').flatMap((folder) => (isAbsolute(folder) ? join(folder, word) : []));
  return files.find((file) => statsOf(file)?.isFile());
}

/** What lies in the package folders of a Python installation or environment. */
function packageFiles(prefix: string): string[] {
  const versions = namesIn(join(prefix, 'lib')).filter((name) => /^(python|pypy)/.test(name));
  const folders = versions.map((name) => join(prefix, 'lib', name, 'site-packages'));
  return folders.flatMap((folder) => namesIn(folder).map((name) => `${folder}/${name}`));
}

/** The installation that a program belongs to, if it is Python. */
export function pythonPrefix(file: string): string[] {
  return /^(python|pypy)/.test(basename(file)) && !isSystem(file) ? [dirname(dirname(file))] : [];
}

/** The folders from which Python imports the packages that were installed as editable. */
export function editableFolders(prefix: string): string[] {
  return packageFiles(prefix).flatMap((file) => {
    if (file.endsWith('.pth')) return readFileSync(file, 'utf8').split(/\r?\n/).filter(isAbsolute);
    if (!/\/__editable__[^/]*\.py$/.test(file)) return [];
    const mapping = /^MAPPING\b.*/m.exec(readFileSync(file, 'utf8'))?.[0] ?? '';
    return (mapping.match(/(?<=')\/[^']+/g) ?? []).map((path) => dirname(path));
  });
}

/** It changes when one of these programs, or a package of one that is Python, is replaced. */
export function installedHash(words: readonly string[]): string {
  const files = words.flatMap((word) => findProgram(word) ?? []);
  const packages = files.flatMap(pythonPrefix).flatMap(packageFiles);
  const stamps = files.flatMap((file) => statsOf(file) ?? []).map(sizeAndTime);
  return shortHash(`${stamps} ${packages.filter((file) => file.endsWith('-info')).map((file) => basename(file))}`);
}
