// What `--seeds` names. A contest's tools take 64-bit seeds, so one that a number can't hold is kept as its digits.
import { existsSync } from 'node:fs';
import { InputError } from '../../problems/input-error.ts';
import type { Problem } from '../../problems/problem.ts';
import { MB, readText, within } from './text.ts';
import { numberIn, parseRange, splitList } from './values.ts';

export type Seed = number | string;
export type SeedRange = readonly [low: Seed, high: Seed];

const MAX_SEEDS = 10_000_000;

export function seedOf(value: bigint): Seed {
  return value <= Number.MAX_SAFE_INTEGER ? Number(value) : String(value);
}

function readSeed(problem: Problem, typed: Seed): bigint {
  const [first, last] = [problem.firstSeed ?? 0, 2n ** ('commands' in problem ? 64n : 32n) - 1n];
  const text = String(typed).trim();
  const seed = /^\d+$/.test(text) ? BigInt(text) : BigInt(Number.isSafeInteger(numberIn(text)) ? Number(text) : -1);
  if (seed >= first && seed <= last) return seed;
  throw new InputError(`a seed must be a whole number from ${first} to ${last}, got ${typed}`);
}

export function parseSeed(problem: Problem, text: Seed): Seed {
  return seedOf(readSeed(problem, text));
}

function readRanges(problem: Problem, text: string): (readonly [bigint, bigint])[] {
  return splitList(text).map((item) => parseRange('--seeds', item, (end) => readSeed(problem, end)));
}

/** A file has a seed or a range a line, as AtCoder's seeds.txt does; `#` begins a comment. */
function readSeedsFile(problem: Problem, file: string): (readonly [bigint, bigint])[] {
  if (!existsSync(file)) throw new InputError(`--seeds takes a list such as 1-100,250, or a file; there is no ${file}`);
  return readText(file, 16 * MB)
    .split(/\r\n?|\n/)
    .flatMap((line, index) =>
      within(`${file}, line ${index + 1}`, () => {
        const item = line.replace(/#.*|"/g, '').replace(/[\s,;]+$/, '');
        // 1,000 from a spreadsheet would be two seeds.
        if (item.includes(',')) throw new InputError(`write one seed or range a line, without commas; got ${item}`);
        return readRanges(problem, item);
      }),
    );
}

/** Reads `1-100,250` or a file of seeds as ascending ranges that hold no seed twice. */
export function parseSeeds(problem: Problem, given: Seed): SeedRange[] {
  const text = String(given);
  const isFile = /[a-df-z/]/i.test(text) && (existsSync(text) || /[./][a-z]/i.test(text));
  const typed = isFile ? readSeedsFile(problem, text) : readRanges(problem, text);
  const ranges: [bigint, bigint][] = [];
  for (const [low, high] of typed.sort((one, other) => Number(one[0] - other[0]))) {
    const last = ranges.at(-1);
    if (last === undefined || low > last[1] + 1n) ranges.push([low, high]);
    else if (high > last[1]) last[1] = high;
  }
  const count = ranges.reduce((sum, [low, high]) => sum + high - low + 1n, 0n);
  if (count === 0n || count > MAX_SEEDS) {
    throw new InputError(`--seeds must name 1 to ${MAX_SEEDS} seeds, as in 1-100,250; got ${count}`);
  }
  return ranges.map(([low, high]) => [seedOf(low), seedOf(high)]);
}
