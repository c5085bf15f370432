// What `--cases` names: a file, a folder with its subfolders, a list of files, or a pattern.
import { isUtf8 } from 'node:buffer';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { globSync, isDynamicPattern } from 'tinyglobby';
import { InputError } from '../../problems/input-error.ts';
import { MAX_CASE_BYTES, MB, within } from './text.ts';

/** Hidden files, what file managers, archivers and editors leave behind, and a set's description. */
const NO_CASE = /^\.|^(desktop\.ini|thumbs\.db|__macosx|(readme|licen[cs]e)(\..*)?)$|[:\uF03A]zone\.identifier$|~$/i;

/** The deepest folder that holds all of some files. */
export interface CaseFiles {
  folder: string;
  /** By their paths within it, in natural order. */
  names: string[];
  leftOut: string[];
}

/** Bytes that are no UTF-8 become lone surrogates, which JSON keeps and `caseBytes` turns back. */
export function caseText(bytes: Buffer): string {
  if (isUtf8(bytes)) return new TextDecoder().decode(bytes);
  return bytes.toString('latin1').replace(/[\x80-\xFF]/g, (byte) => String.fromCharCode(0xdc00 + byte.charCodeAt(0)));
}

function tooLarge(): InputError {
  return new InputError(`it is larger than the limit of ${MAX_CASE_BYTES / MB} MB`);
}

/** A case file's text, unpacked if its name ends in .gz. */
export function unpackedCase(file: string, bytes: Buffer): string {
  if (bytes.length > MAX_CASE_BYTES) throw tooLarge();
  try {
    return caseText(/\.gz$/i.test(file) ? gunzipSync(bytes, { maxOutputLength: MAX_CASE_BYTES }) : bytes);
  } catch (error) {
    throw error instanceof RangeError ? tooLarge() : error;
  }
}

export function readCaseFile(file: string): string {
  return within(file, () => {
    if (statSync(file).size > MAX_CASE_BYTES) throw tooLarge();
    return unpackedCase(file, readFileSync(file));
  });
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    // A line of a case is seldom a legal path.
    return false;
  }
}

export function isCaseName(path: string): boolean {
  return !NO_CASE.test(basename(path));
}

/** The files below a folder. A subfolder that holds no cases stands for all that is in it. */
function filesBelow(folder: string): string[] {
  return readdirSync(folder).flatMap((name) => {
    const path = join(folder, name);
    return isCaseName(name) && within(path, () => statSync(path)).isDirectory() ? filesBelow(path) : [path];
  });
}

/** The files that a list names, one a line and from the list's folder. Undefined if the file is a case itself. */
function listedIn(file: string): string[] | undefined {
  const lines = readCaseFile(file)
    .split(/[\r\n]+/)
    .map((line) => line.trim().replace(/^"(.*)"$/, '$1'))
    .filter((line) => line !== '' && !line.startsWith('#'));
  const pathOf = (line: string): string => resolve(dirname(file), line.replaceAll('\\', '/'));
  // A case's own first line is often a number, and so may be the name of the file beside it.
  const namesFile = (line: string): boolean => !/^[\d\s.-]+$/.test(line) && isFile(pathOf(line));
  const looksLikePath = (line: string): boolean => /^[^\s]*[a-z\d]\.[a-z]\w{0,4}$/i.test(line);
  if (lines.length === 0 || !(lines.slice(0, 3).some(namesFile) || lines.every(looksLikePath))) return undefined;
  const missing = lines.find((line) => !isFile(pathOf(line)));
  if (missing !== undefined)
    throw new InputError(`--cases: ${file} lists ${missing}, but there is no ${pathOf(missing)}`);
  return [...new Set(lines.map(pathOf))];
}

function commonFolder(files: string[]): string {
  let folder = dirname(files[0]);
  while (!files.every((file) => file.startsWith(join(folder, sep)))) folder = dirname(folder);
  return folder;
}

export function findCaseFiles(typed: string): CaseFiles {
  const path = resolve(typed);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats === undefined && !isDynamicPattern(typed)) throw new InputError(`--cases: there is no ${typed}`);
  let found: string[];
  if (stats === undefined) found = globSync(typed, { absolute: true, expandDirectories: false });
  else found = stats.isDirectory() ? filesBelow(path) : (listedIn(path) ?? [path]);
  // A file that is named one by one is meant.
  const isKept = (file: string): boolean => isFile(file) && (stats?.isFile() || isCaseName(file));
  const files = found.filter(isKept);
  if (files.length === 0) throw new InputError(`--cases: ${typed} ${stats ? 'holds' : 'matches'} no files`);
  const folder = stats?.isDirectory() ? path : commonFolder(files);
  const namesOf = (paths: string[]): string[] =>
    paths.map((file) => relative(folder, file)).sort(new Intl.Collator('en', { numeric: true }).compare);
  return { folder, names: namesOf(files), leftOut: namesOf(found.filter((file) => !isKept(file))) };
}
