// The table of cases: a row for each case, shared or not, with its features and each strategy's raw score.
import { least, range } from 'd3-array';
import { STATUSES, type Status } from '../../core/result.ts';
import { numberIn } from '../../core/values.ts';
import { foldJobs, meanOfJobs } from '../../stats/case-table.ts';
import { lossOf } from '../../stats/loss.ts';
import { gainOf } from '../../stats/normalize.ts';
import { OK, type ResultSet } from '../../stats/result-set.ts';
import { keepJobs } from '../../stats/select.ts';
import { filterResults } from '../../stats/where.ts';
import type { Contents } from './contents.ts';

type Value = number | string | null;

export interface SheetColumn {
  /** Unique, though a strategy and a feature may share a title. */
  key: string;
  title: string;
  kind: 'case' | 'loss' | 'time' | 'feature' | 'best' | 'score';
  /** One for each case of the set. A score is a number, the status of a failure, or null if it was not played. */
  values: Value[];
  /** Of a column of scores: its strategy's index in the set, and the status of a failed repeat of each case. */
  strategy?: number;
  failures?: (Status | undefined)[];
}

export interface CaseSheet {
  columns: SheetColumn[];
  /** The best raw score of each case among these strategies. */
  best: (number | undefined)[];
}

export interface SheetOptions extends Pick<Contents, 'records'> {
  /** The strategies, in their order. */
  names: readonly string[];
  /** The one whose loss and time are given. */
  subject: string;
}

const TIE = '(tie)';
const COLLATOR = new Intl.Collator('en', { numeric: true });

/** Repeats are averaged; a failure stands in place of a score only if no repeat was valid. */
export function caseSheet(set: ResultSet, { names, subject, records }: SheetOptions): CaseSheet {
  const { jobs } = set;
  const cases = range(set.cases.name.length);
  const all = { cases, columnOf: Int32Array.from(cases) };
  const means = meanOfJobs(set, all, (job) => (jobs.status[job] === OK ? jobs.score[job] : Number.NaN));
  const worst = foldJobs(set, all, (job) => jobs.status[job], Math.max);
  const indices = new Map(set.strategies.map(({ name }, index) => [name, index]));
  const best: (number | undefined)[] = cases.map(() => undefined);
  const winners: Value[] = cases.map(() => null);
  const scores = names.map((name): SheetColumn => {
    const strategy = indices.get(name) as number;
    const failures = cases.map((row) => (worst[strategy][row] === OK ? undefined : STATUSES[worst[strategy][row]]));
    const values = cases.map((row): Value => {
      const score = means[strategy][row];
      if (Number.isNaN(score)) return failures[row] ?? null;
      const rival = best[row];
      if (rival === score) winners[row] = TIE;
      else if (rival === undefined || gainOf(score - rival, set.better) > 0) [best[row], winners[row]] = [score, name];
      return score;
    });
    return { key: `score ${name}`, title: name, kind: 'score', values, strategy, failures };
  });

  const ever = cases.map((row) => records?.[set.cases.input[row] ?? '']);
  const known = set.cases.best;
  const own = scores[names.indexOf(subject)];
  const losses = own.values.map((score, row): Value => {
    if (typeof score !== 'number') return score;
    const rivals = [best[row], ever[row]?.score, known?.[row]].filter((rival) => typeof rival === 'number');
    return Math.max(...rivals.map((rival) => lossOf(score, rival, set.better)));
  });
  const timeOf = (job: number): number => (jobs.strategy[job] === own.strategy ? jobs.ms[job] : Number.NaN);
  const times = [...meanOfJobs(set, all, timeOf)[own.strategy as number]].map((ms) => (Number.isNaN(ms) ? null : ms));
  const column = (title: string, kind: SheetColumn['kind'], values: Value[], isShown = true): SheetColumn[] =>
    isShown ? [{ key: kind === 'feature' ? `feature ${title}` : title, title, kind, values }] : [];
  const hasRecords = ever.some(Boolean);
  const columns = [
    ...column('case', 'case', set.cases.name),
    ...column('loss', 'loss', losses, names.length > 1 || hasRecords || known !== undefined),
    ...column(
      'time',
      'time',
      times,
      times.some((ms) => ms !== null),
    ),
    ...Object.entries(set.cases.features).flatMap(([title, values]) => column(title, 'feature', values)),
    ...column('best', 'best', winners, names.length > 1),
    ...column('best known', 'best', known ?? [], known !== undefined),
    ...column(
      'best ever',
      'best',
      ever.map((record) => record?.score ?? null),
      hasRecords,
    ),
    ...column(
      'held by',
      'best',
      ever.map((record) => record?.holder ?? null),
      hasRecords,
    ),
    ...scores,
  ];
  return { columns, best };
}

/** The rows with the text in a name, a feature or any job's status, or else those that meet it as a condition. */
export function findRows(set: ResultSet, { columns }: CaseSheet, query: string): number[] {
  const rows = range(set.cases.name.length);
  const text = query.trim().toLowerCase();
  if (text === '') return rows;
  // Cases of one name may differ in their text, so their indices go through a filter in that column.
  const numbered = { ...set, cases: { ...set.cases, input: rows.map(String) } };
  const rowsOf = ({ cases }: ResultSet): number[] => cases.input.map(Number);
  const hasStatus = (job: number): boolean =>
    set.jobs.status[job] !== OK && STATUSES[set.jobs.status[job]].includes(text);
  const failed = new Set(rowsOf(keepJobs(numbered, hasStatus)));
  const isNamed = (row: number): boolean =>
    columns.some(({ kind, values }) => {
      const value = values[row];
      if (typeof value === 'string') return value.toLowerCase().includes(text);
      return kind === 'feature' && value !== null && String(value) === text;
    });
  const named = rows.filter((row) => failed.has(row) || isNamed(row));
  return named.length > 0 || !/[=<>]/.test(text) ? named : rowsOf(filterResults(numbered, query));
}

/** The job to look at for a strategy on a case: one that failed, or else its worst. */
export function worstJob({ jobs, better }: ResultSet, strategy: number, row: number): number | undefined {
  const worth = (job: number): number =>
    jobs.status[job] === OK ? gainOf(jobs.score[job], better) : -Number.MAX_VALUE;
  const own: number[] = [];
  for (let job = jobs.case.indexOf(row); job >= 0; job = jobs.case.indexOf(row, job + 1)) {
    if (jobs.strategy[job] === strategy) own.push(job);
  }
  return least(own, worth);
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
