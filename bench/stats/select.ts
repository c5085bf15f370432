// Walks and narrows the columns of a set without growing an array, which at a million rows would treble the memory.
import { type JobColumns, mapColumns, type ResultSet } from './result-set.ts';

const NONE = -1;

/** The places below `count` that pass `test`, in order. */
export function placesWhere(count: number, test: (place: number) => boolean): number[] {
  const places = new Array<number>(count);
  let found = 0;
  for (let place = 0; place < count; place++) if (test(place)) places[found++] = place;
  places.length = found;
  return places;
}

/** Calls `visit` with the jobs of each case, in the order in which they were read. */
export function forEachCase(set: ResultSet, visit: (jobs: number[], place: number) => void): void {
  const first = new Int32Array(set.cases.name.length).fill(NONE);
  const next = new Int32Array(set.jobs.case.length);
  for (let job = next.length - 1; job >= 0; job--) {
    next[job] = first[set.jobs.case[job]];
    first[set.jobs.case[job]] = job;
  }
  for (let place = 0; place < first.length; place++) {
    const jobs: number[] = [];
    for (let job = first[place]; job !== NONE; job = next[job]) jobs.push(job);
    visit(jobs, place);
  }
}

/** Numbers the places that occur in `column` anew from 0, in place, and returns what they were. */
function renumber(column: number[], count: number): number[] {
  const newPlace = new Int32Array(count).fill(NONE);
  for (const place of column) newPlace[place] = 0;
  const used = placesWhere(count, (place) => newPlace[place] !== NONE);
  for (let i = 0; i < used.length; i++) newPlace[used[i]] = i;
  for (let i = 0; i < column.length; i++) column[i] = newPlace[column[i]];
  return used;
}

/**
 * A set with only the jobs that pass `keep`, and only the cases and strategies that those jobs have.
 *
 * @param consume Reuses the columns of `set`, which must not be read again.
 */
export function keepJobs(set: ResultSet, keep: (job: number) => boolean, consume = false): ResultSet {
  const pick = <Value>(column: Value[], places: number[]): Value[] => {
    const picked = consume ? column : new Array<Value>(places.length);
    for (let i = 0; i < places.length; i++) picked[i] = column[places[i]];
    picked.length = places.length;
    return picked;
  };
  const kept = placesWhere(set.jobs.case.length, keep);
  if (kept.length === set.jobs.case.length) return set;
  const ofJobs = (column: number[]): number[] => pick(column, kept);
  const { measures, ...columns } = set.jobs;
  const jobs = { ...mapColumns(columns, ofJobs), measures: mapColumns(measures, ofJobs) } as JobColumns;
  const strategies = renumber(jobs.strategy, set.strategies.length).map((place) => set.strategies[place]);
  const { name, input, features } = set.cases;
  const used = renumber(jobs.case, name.length);
  const cases = {
    name: pick(name, used),
    input: pick(input, used),
    features: mapColumns(features, (column) => pick(column, used)),
  };
  return { ...set, strategies, cases, jobs };
}
