import { statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { bisectRight } from 'd3-array';
import { InputError } from '../../problems/input-error.ts';
import { ANY_CASE, type CaseChoice, type Problem } from '../../problems/problem.ts';
import { type Case, seedCase } from './case.ts';
import { findCaseFiles, readCaseFile } from './case-files.ts';
import { type CaseOptions, parseChoice } from './case-options.ts';
import type { CasesRecord } from './manifest.ts';
import { parseSeeds, type SeedRange, seedOf } from './seeds.ts';
import { MB, within } from './text.ts';

const DEFAULT_SEEDS = '1-10';
const MAX_FOLDER_BYTES = 256 * MB;

/** The cases of a run, in order. Seeds are not listed one by one, so a million cost no memory. */
export interface CaseSet {
  record: CasesRecord;
  choice: CaseChoice;
  count: number;
  /** Set if the cases are files. */
  files?: readonly Case[];
  /** The files among them that are no cases, such as desktop.ini. */
  leftOut?: readonly string[];
  at(index: number): Case;
  /** The index of the case with this name, or -1. */
  indexOf(name: string): number;
}

/** The index of the last of some ascending values that is at most `value`, or -1. */
function lastUpTo<Value extends number | bigint>(values: Value[], value: Value): number {
  return bisectRight(values as number[], value as number) - 1;
}

export function seedSet(seeds: SeedRange[], choice: CaseChoice): CaseSet {
  const [lows, highs] = [0, 1].map((end) => seeds.map((range) => BigInt(range[end])));
  const firstIndices = [0];
  for (const [part, low] of lows.entries()) firstIndices.push(firstIndices[part] + Number(highs[part] - low) + 1);
  return {
    record: { kind: 'seeds', seeds, choice },
    choice,
    count: firstIndices[seeds.length],
    at(index) {
      const part = lastUpTo(firstIndices, index);
      return seedCase(seedOf(lows[part] + BigInt(index - firstIndices[part])));
    },
    indexOf(name) {
      const seed = /^\d+$/.test(name) ? BigInt(name) : -1n;
      const part = lastUpTo(lows, seed);
      return part < 0 || seed > highs[part] ? -1 : firstIndices[part] + Number(seed - lows[part]);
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

/** Reads and checks the files that `--cases` names. */
function readCaseFiles(problem: Problem, typed: string): CaseSet {
  const { folder, names, leftOut } = findCaseFiles(typed);
  const tooLarge = new InputError(`--cases: ${typed} is larger than the limit of ${MAX_FOLDER_BYTES / MB} MB`);
  if (names.reduce((sum, name) => sum + statSync(join(folder, name)).size, 0) > MAX_FOLDER_BYTES) throw tooLarge;
  let unpacked = 0;
  const files = names.map((name): Case => {
    const file = relative('.', join(folder, checkedName('a file name', name)));
    const text = readCaseFile(file);
    unpacked += text.length;
    if (unpacked > MAX_FOLDER_BYTES) throw tooLarge;
    within(file, () => problem.parse(text));
    return { name, text };
  });
  return { ...fileSet(folder, files), leftOut };
}

/** Names become cells of results.csv, where a line is a row and a spreadsheet may trim a cell. */
export function checkedName(what: string, name: string): string {
  if (name === name.trim() && !/\p{Cc}/u.test(name)) return name;
  throw new InputError(`${what} must have no control characters or outer spaces, got ${JSON.stringify(name)}`);
}

export interface CaseRequest {
  /** As in `1-100,250`, or a file of seeds. Default: the problem's `instances`, or else 1-10. */
  seeds?: string | number;
  /** A case file, a folder, a list of files or a pattern, in place of seeds. */
  cases?: string;
  caseOptions?: CaseOptions;
}

export function chooseCases(problem: Problem, request: CaseRequest): CaseSet {
  const { seeds, caseOptions = {} } = request;
  const isGenerated = seeds !== undefined || Object.keys(caseOptions).length > 0;
  const cases = request.cases ?? (isGenerated ? undefined : problem.instances);
  const choice = parseChoice(problem, caseOptions);
  if (cases === undefined) return seedSet(parseSeeds(problem, seeds ?? DEFAULT_SEEDS), choice);
  const [clash] = seeds === undefined ? Object.keys(caseOptions) : ['seeds'];
  if (clash !== undefined) throw new InputError(`--${clash} is for generated cases, so it can't go with --cases`);
  return readCaseFiles(problem, cases);
}
