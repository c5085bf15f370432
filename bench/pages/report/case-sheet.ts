// The table of cases: a row for each case, shared or not, with its features and each strategy's raw score.
import { range } from 'd3-array';
import { STATUSES } from '../../core/result.ts';
import { numberIn } from '../../core/values.ts';
import { foldJobs, meanOfJobs } from '../../stats/case-table.ts';
import { gainOf } from '../../stats/normalize.ts';
import { OK, type ResultSet } from '../../stats/result-set.ts';
import { filterResults } from '../../stats/where.ts';

type Value = number | string | null;

export interface SheetColumn {
  /** Unique, though a strategy and a feature may share a title. */
  key: string;
  title: string;
  kind: 'case' | 'feature' | 'best' | 'score';
  /** One for each case of the set. A score is a number, the status of a failure, or null if it was not played. */
  values: Value[];
}

export interface CaseSheet {
  columns: SheetColumn[];
  /** The best raw score of each case. */
  best: (number | undefined)[];
}

const TIE = '(tie)';
const COLLATOR = new Intl.Collator('en', { numeric: true });

/** `names` gives the strategies' order. Repeats are averaged; a failure shows only if no repeat was valid. */
export function caseSheet(set: ResultSet, names: readonly string[]): CaseSheet {
  const { jobs } = set;
  const cases = range(set.cases.name.length);
  const all = { cases, columnOf: Int32Array.from(cases) };
  const means = meanOfJobs(set, all, (job) => (jobs.status[job] === OK ? jobs.score[job] : Number.NaN));
  const failures = foldJobs(set, all, (job) => jobs.status[job], Math.max);
  const indices = new Map(set.strategies.map(({ name }, index) => [name, index]));
  const best: (number | undefined)[] = cases.map(() => undefined);
  const winners: Value[] = cases.map(() => null);
  const scores = names.map((name): SheetColumn => {
    const index = indices.get(name) as number;
    const values = cases.map((row): Value => {
      const score = means[index][row];
      if (Number.isNaN(score)) return failures[index][row] === OK ? null : STATUSES[failures[index][row]];
      const rival = best[row];
      if (rival === score) winners[row] = TIE;
      else if (rival === undefined || gainOf(score - rival, set.better) > 0) [best[row], winners[row]] = [score, name];
      return score;
    });
    return { key: `score ${name}`, title: name, kind: 'score', values };
  });
  const features = Object.entries(set.cases.features).map(
    ([title, values]): SheetColumn => ({ key: `feature ${title}`, title, kind: 'feature', values }),
  );
  const name: SheetColumn = { key: 'case', title: 'case', kind: 'case', values: set.cases.name };
  const winner: SheetColumn = { key: 'best', title: 'best', kind: 'best', values: winners };
  return { columns: [name, ...features, ...(names.length > 1 ? [winner] : []), ...scores], best };
}

/** The rows that meet a condition such as `n=8..11`, or else those with the text in a name, a feature or a status. */
export function findRows(set: ResultSet, { columns }: CaseSheet, query: string): number[] {
  const rows = range(set.cases.name.length);
  const text = query.trim().toLowerCase();
  if (text === '') return rows;
  const isNamed = (row: number): boolean =>
    columns.some(({ kind, values }) => {
      const value = values[row];
      if (typeof value === 'string') return value.toLowerCase().includes(text);
      return kind === 'feature' && value !== null && String(value) === text;
    });
  const named = rows.filter(isNamed);
  if (named.length > 0 || !/[=<>]/.test(text)) return named;
  // Cases of one name may differ in their text, so their indices go through the filter in that column.
  const numbered = { ...set, cases: { ...set.cases, input: rows.map(String) } };
  return filterResults(numbered, query).cases.input.map(Number);
}

/** Numbers come before words, and empty cells last in either direction. */
export function sortRows(rows: readonly number[], { kind, values }: SheetColumn, direction: 1 | -1): number[] {
  const keys = kind === 'case' ? values.map((name) => numberIn(String(name)) ?? name) : values;
  return rows.toSorted((first, second) => {
    const [one, other] = [keys[first], keys[second]];
    if (one === null || other === null) return Number(one === null) - Number(other === null);
    if (typeof one === 'number') return direction * (typeof other === 'number' ? one - other : -1);
    return direction * (typeof other === 'number' ? 1 : COLLATOR.compare(one, other));
  });
}
