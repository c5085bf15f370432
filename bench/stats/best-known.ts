import { counted, listed, whole } from '../core/wording.ts';
import { type CaseTable, foldJobs, type Grid, meanOfJobs } from './case-table.ts';
import { lossOf, shortfallOf } from './loss.ts';
import { OK, type ResultSet } from './result-set.ts';

/** The names under which a table may list a case, the most exact first: `tsp/Eil51.tsp.gz` down to `eil51`. */
function spellingsOf(name: string): string[] {
  const unpacked = name.toLowerCase().replace(/\.gz$/, '');
  const paths = [unpacked, unpacked.replace(/(?<=[^/])\.[a-z]\w*$/, '')];
  return [...new Set([name.toLowerCase(), ...paths, ...paths.map((path) => path.replace(/.*\//, ''))])];
}

/** The items by each of their spellings. One that several items share stands for none. */
function bySpelling(names: readonly string[], spell: (name: string) => string[]): Map<string, string | undefined> {
  const found = new Map<string, string | undefined>();
  for (const name of new Set(names)) for (const key of spell(name)) found.set(key, found.has(key) ? undefined : name);
  return found;
}

/**
 * The set with best-known values by the names of cases. A name may lack the case's folder or extension, or differ in
 * letter case, as long as it fits only one.
 */
export function withBestKnown(set: ResultSet, values: Record<string, number>): ResultSet {
  const rows = bySpelling(Object.keys(values), (name) => [name.toLowerCase()]);
  const owners = bySpelling(set.cases.name, spellingsOf);
  const best = set.cases.name.map((name) => {
    if (Object.hasOwn(values, name)) return values[name];
    const key = spellingsOf(name).find((spelling) => owners.get(spelling) === name && rows.get(spelling) !== undefined);
    return key === undefined ? null : values[rows.get(key) as string];
  });
  return { ...set, cases: { ...set.cases, best } };
}

/** For each cell, the mean percent by which its valid jobs fall short of the best-known value, and how many reach it. */
export function againstBestKnown(set: ResultSet, table: CaseTable): { gap: Grid; hits: Grid } {
  const { cases, jobs, better } = set;
  const bestFor = (job: number): number =>
    (jobs.status[job] === OK ? cases.best?.[jobs.case[job]] : null) ?? Number.NaN;
  return {
    gap: meanOfJobs(set, table, (job) => lossOf(jobs.score[job], bestFor(job) || Number.NaN, better)),
    hits: foldJobs(set, table, (job) => Number(shortfallOf(jobs.score[job], bestFor(job), better) <= 0)),
  };
}

/** Says which best-known values were beaten, and which cases have no gap. */
export function bestKnownNotes(set: ResultSet, table: CaseTable): string[] {
  const { cases, jobs, better } = set;
  const { best } = cases;
  if (best === undefined) return [];
  const records = new Map<number, number>();
  let failures = 0;
  for (let job = 0; job < jobs.case.length; job++) {
    const index = jobs.case[job];
    if (best[index] === null) continue;
    if (jobs.status[job] !== OK) failures += Number(table.columnOf[index] >= 0);
    else if (shortfallOf(jobs.score[job], jobs.score[records.get(index) ?? -1] ?? best[index], better) < 0)
      records.set(index, job);
  }
  const notes: string[] = [];
  if (records.size > 0) {
    const beaten = [...records].map(
      ([index, job]) =>
        `${cases.name[index]} (${jobs.score[job]} by ${set.strategies[jobs.strategy[job]].name}, against ${best[index]})`,
    );
    notes.push(
      `The best-known value is beaten on ${listed(beaten)}. Check the answer, and that the value is for this case.`,
    );
  }
  const tell = (value: number | null, what: string): void => {
    const names = table.cases.filter((index) => best[index] === value).map((index) => cases.name[index]);
    const count = `${whole(names.length)} of ${counted(table.cases.length, 'case')}`;
    if (names.length > 0) notes.push(`The gap leaves out ${count} ${what}: ${listed(names)}.`);
  };
  tell(null, 'with no best-known value');
  tell(0, 'whose best-known value is 0');
  if (failures > 0) notes.push(`The gap is over valid answers, and leaves out ${counted(failures, 'failed job')}.`);
  return notes;
}
