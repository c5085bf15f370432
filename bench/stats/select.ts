// Walks and narrows the columns of a set without growing an array, which at a million rows would treble the memory.
import { type JobColumns, mapColumns, type ResultSet } from './result-set.ts';

const NONE = -1;

/** The indices below `count` that pass `test`, in order. */
export function indicesWhere(count: number, test: (index: number) => boolean): number[] {
  const indices = new Array<number>(count);
  let found = 0;
  for (let index = 0; index < count; index++) if (test(index)) indices[found++] = index;
  indices.length = found;
  return indices;
}

/** Calls `visit` with the jobs of each case, in the order in which they were read. */
export function forEachCase(set: ResultSet, visit: (jobs: number[], index: number) => void): void {
  const first = new Int32Array(set.cases.name.length).fill(NONE);
  const next = new Int32Array(set.jobs.case.length);
  for (let job = next.length - 1; job >= 0; job--) {
    next[job] = first[set.jobs.case[job]];
    first[set.jobs.case[job]] = job;
  }
  for (let index = 0; index < first.length; index++) {
    const jobs: number[] = [];
    for (let job = first[index]; job !== NONE; job = next[job]) jobs.push(job);
    visit(jobs, index);
  }
}

/** Numbers the indices that occur in `column` anew from 0, in place, and returns what they were. */
function renumber(column: number[], count: number): number[] {
  const newIndex = new Int32Array(count).fill(NONE);
  for (const index of column) newIndex[index] = 0;
  const used = indicesWhere(count, (index) => newIndex[index] !== NONE);
  for (let i = 0; i < used.length; i++) newIndex[used[i]] = i;
  for (let i = 0; i < column.length; i++) column[i] = newIndex[column[i]];
  return used;
}

/**
 * A set with only the jobs that pass `keep`, and only the cases and strategies that those jobs have.
 *
 * @param consume Reuses the columns of `set`, which must not be read again.
 */
export function keepJobs(set: ResultSet, keep: (job: number) => boolean, consume = false): ResultSet {
  const pick = <Value>(column: Value[], indices: number[]): Value[] => {
    const picked = consume ? column : new Array<Value>(indices.length);
    for (let i = 0; i < indices.length; i++) picked[i] = column[indices[i]];
    picked.length = indices.length;
    return picked;
  };
  const kept = indicesWhere(set.jobs.case.length, keep);
  if (kept.length === set.jobs.case.length) return set;
  const ofJobs = (column: unknown[]): unknown[] => pick(column, kept);
  const { measures, ...columns } = set.jobs;
  const jobs = { ...mapColumns(columns, ofJobs), measures: mapColumns(measures, ofJobs) } as JobColumns;
  const strategies = renumber(jobs.strategy, set.strategies.length).map((index) => set.strategies[index]);
  const { name, input, features, best } = set.cases;
  const used = renumber(jobs.case, name.length);
  const cases = {
    name: pick(name, used),
    input: pick(input, used),
    features: mapColumns(features, (column) => pick(column, used)),
    ...(best && { best: pick(best, used) }),
  };
  return { ...set, strategies, cases, jobs };
}
