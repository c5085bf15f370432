import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../../problems/input-error.ts';
import { ANY_CASE, type CaseChoice, type Problem, type Range } from '../../problems/problem.ts';
import { type Case, seedCase } from './case.ts';
import { type CaseOptions, parseChoice } from './case-options.ts';
import type { CasesRecord } from './manifest.ts';
import { MAX_CASE_BYTES, MB, readText, within } from './text.ts';
import { parseRange, parseWhole, splitList } from './values.ts';

const DEFAULT_SEEDS = '1-10';
const LAST_SEED = 2 ** 32 - 1;
const MAX_SEEDS = 10_000_000;
const MAX_FOLDER_BYTES = 256 * MB;

/** The cases of a run, in order. Seeds are not listed one by one, so a million cost no memory. */
export interface CaseSet {
  record: CasesRecord;
  choice: CaseChoice;
  count: number;
  /** Set if the cases are files. */
  files?: readonly Case[];
  at(index: number): Case;
  /** The place of the case with this name, or -1. */
  indexOf(name: string): number;
}

export function seedSet(seeds: Range[], choice: CaseChoice): CaseSet {
  const firstIndices = [0];
  for (const [low, high] of seeds) firstIndices.push(firstIndices[firstIndices.length - 1] + high - low + 1);
  return {
    record: { kind: 'seeds', seeds, choice },
    choice,
    count: firstIndices[seeds.length],
    at(index) {
      const part = firstIndices.findLastIndex((first) => first <= index);
      return seedCase(seeds[part][0] + index - firstIndices[part]);
    },
    indexOf(name) {
      const seed = Number(name);
      const part = seeds.findIndex(([low, high]) => seed >= low && seed <= high);
      return part < 0 ? -1 : firstIndices[part] + seed - seeds[part][0];
    },
  };
}

export function fileSet(folder: string, files: readonly Case[]): CaseSet {
  const indices = new Map(files.map(({ name }, index) => [name, index]));
  return {
    record: { kind: 'files', folder, count: files.length },
    choice: ANY_CASE,
    count: files.length,
    files,
    at: (index) => files[index],
    indexOf: (name) => indices.get(name) ?? -1,
  };
}

export function parseSeed(problem: Problem, text: string | number): number {
  return parseWhole('a seed', text, problem.firstSeed ?? 0, LAST_SEED);
}

/** Reads `1-100,250` as ascending ranges that hold no seed twice. */
export function parseSeeds(problem: Problem, text: string | number): Range[] {
  const typed = splitList(text).map((item) => parseRange('--seeds', item, (end) => parseSeed(problem, end)));
  const ranges: [number, number][] = [];
  for (const [low, high] of typed.sort((a, b) => a[0] - b[0])) {
    const last = ranges.at(-1);
    if (last !== undefined && low <= last[1] + 1) last[1] = Math.max(last[1], high);
    else ranges.push([low, high]);
  }
  const count = ranges.reduce((sum, [low, high]) => sum + high - low + 1, 0);
  if (count === 0 || count > MAX_SEEDS) {
    throw new InputError(`--seeds must name 1 to ${MAX_SEEDS} seeds, as in 1-100,250; got ${count}`);
  }
  return ranges;
}

/** Reads and checks a folder's files (not hidden ones or subfolders), or one file. */
function readCaseFiles(problem: Problem, path: string): CaseSet {
  const found = statSync(path, { throwIfNoEntry: false });
  if (found === undefined) throw new InputError(`--cases: there is no ${path}`);
  const folder = found.isDirectory() ? path : dirname(path);
  const listed = found.isDirectory() ? readdirSync(path).filter((name) => !name.startsWith('.')) : [basename(path)];
  const entries = listed
    .sort(new Intl.Collator('en', { numeric: true }).compare)
    .map((name) => ({ name, stats: within(join(folder, name), () => statSync(join(folder, name))) }))
    .filter(({ stats }) => stats.isFile());
  if (entries.length === 0) throw new InputError(`--cases: ${path} holds no files`);
  if (entries.reduce((sum, { stats }) => sum + stats.size, 0) > MAX_FOLDER_BYTES) {
    throw new InputError(`--cases: ${path} is larger than the limit of ${MAX_FOLDER_BYTES / MB} MB`);
  }
  const files = entries.map(({ name }): Case => {
    const text = readText(join(folder, checkedName('a file name', name)), MAX_CASE_BYTES);
    within(join(folder, name), () => problem.parse(text));
    return { name, text };
  });
  return fileSet(resolve(folder), files);
}

/** Names become cells of results.csv, where a line is a row and a spreadsheet may trim a cell. */
export function checkedName(what: string, name: string): string {
  if (name === name.trim() && !/\p{Cc}/u.test(name)) return name;
  throw new InputError(`${what} must have no control characters or outer spaces, got ${JSON.stringify(name)}`);
}

export interface CaseRequest {
  /** As in `1-100,250`. Default 1-10. */
  seeds?: string | number;
  /** A folder of case files, in place of seeds. */
  cases?: string;
  caseOptions?: CaseOptions;
}

export function chooseCases(problem: Problem, { seeds, cases, caseOptions = {} }: CaseRequest): CaseSet {
  const choice = parseChoice(problem, caseOptions);
  if (cases === undefined) return seedSet(parseSeeds(problem, seeds ?? DEFAULT_SEEDS), choice);
  const [clash] = seeds === undefined ? Object.keys(caseOptions) : ['seeds'];
  if (clash !== undefined) throw new InputError(`--${clash} is for generated cases, so it can't go with --cases`);
  return readCaseFiles(problem, cases);
}
