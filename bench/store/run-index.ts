// The scores of all of a problem's batches in one file, which spares reading a thousand CSV files. It is only a cache.
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { InputError } from '../../problems/input-error.ts';
import { shortHash } from '../core/hash.ts';
import { replaceFileBy } from '../core/replace-file.ts';
import { type Result, RUN_FILES } from '../core/result.ts';
import { identityOf, kindOf } from '../core/variant.ts';
import { type KnownRun, OWN_FOLDER, writeOwnFile } from './known-runs.ts';
import { readResults } from './read-results.ts';

/** The history reads a run up to this many cases, so that one huge run does not slow every later one. */
const MAX_INDEXED_CASES = 20_000;

/** Where each figure of a job stands among its `JOB_LENGTH` numbers. `score` is NaN for a failure. */
export const JOB = { variant: 0, case: 1, repeat: 2, score: 3, ms: 4 } as const;
export const JOB_LENGTH = 5;

export interface IndexedRun {
  /** Changes whenever its results do. */
  stamp: string;
  /** `variant` is an index in its manifest's strategies, and `case` one in `RunIndex.cases`. Starved jobs are left out. */
  jobs: Float64Array;
  starved: number;
  /** Why its results can't be read. */
  damage?: string;
}

export interface RunIndex {
  /** `input` is the hash of a case's text. */
  cases: { name: string[]; input: string[] };
  /** By folder. */
  runs: Map<string, IndexedRun>;
}

export interface IndexOptions {
  /** Writes nothing into the project. */
  readOnly?: boolean;
}

/** Changes with the layout above. */
const LAYOUT = 2;
const ENOUGH = Symbol('enough cases');
/** What a long-lived reader has seen, by file. */
const inMemory = new Map<string, RunIndex>();

function stampOf({ folder, manifest }: KnownRun): string {
  const stats = statSync(join(folder, RUN_FILES.results), { throwIfNoEntry: false });
  return `${manifest.startedAt} ${stats?.size} ${stats?.ctimeMs}`;
}

function readIndex(file: string): RunIndex {
  try {
    const { cases, runs } = deserialize(readFileSync(file));
    return { cases, runs };
  } catch {
    return { cases: { name: [], input: [] }, runs: new Map() };
  }
}

/** Gives each case its index in `cases`, adding those that are new. */
function caseNumbering({ name, input }: RunIndex['cases']): (result: Result) => number {
  const indices = new Map(name.map((_, index) => [`${input[index]} ${name[index]}`, index]));
  return (result) => {
    const text = result.input ?? result.case;
    const key = `${text} ${result.case}`;
    if (!indices.has(key)) indices.set(key, Math.min(name.push(result.case), input.push(text)) - 1);
    return indices.get(key) as number;
  };
}

async function indexRun(run: KnownRun, numberOf: (result: Result) => number): Promise<IndexedRun> {
  const stamp = stampOf(run);
  const kinds = run.manifest.strategies.map((variant) => kindOf(identityOf(variant)));
  const variants = new Map(kinds.map((kind, index) => [kind, index]));
  const seen = new Set<string>();
  const jobs: number[] = [];
  let starved = 0;
  try {
    await readResults(join(run.folder, RUN_FILES.results), (result) => {
      if (seen.add(result.case).size > MAX_INDEXED_CASES) throw ENOUGH;
      const variant = variants.get(kindOf(result));
      if (result.isStarved) starved++;
      if (variant === undefined || result.isStarved) return;
      const score = result.status === 'ok' ? result.score : Number.NaN;
      jobs.push(variant, numberOf(result), result.repeat, score, result.ms ?? 0);
    });
  } catch (error) {
    if (error instanceof InputError) return { stamp, jobs: new Float64Array(), starved: 0, damage: error.message };
    if (error !== ENOUGH) throw error;
  }
  return { stamp, jobs: Float64Array.from(jobs), starved };
}

/** The index of all of a problem's batches, brought up to date. */
export async function indexRuns(problem: string, runs: readonly KnownRun[], options: IndexOptions): Promise<RunIndex> {
  const file = join(OWN_FOLDER, `history-${LAYOUT}-${shortHash(problem)}.bin`);
  const { cases, runs: known } = inMemory.get(file) ?? readIndex(file);
  const stale = runs.filter((run) => known.get(run.folder)?.stamp !== stampOf(run));
  // Another call may be at work on the same columns.
  const index: RunIndex = { cases: { name: [...cases.name], input: [...cases.input] }, runs: new Map() };
  for (const { folder } of runs) index.runs.set(folder, known.get(folder) as IndexedRun);
  if (stale.length > 0) {
    const numberOf = caseNumbering(index.cases);
    for (const run of stale) index.runs.set(run.folder, await indexRun(run, numberOf));
    if (!options.readOnly) writeOwnFile(() => replaceFileBy(file, (draft) => writeFileSync(draft, serialize(index))));
  }
  inMemory.set(file, index);
  return index;
}
