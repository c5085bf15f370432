import { counted, listed, whole } from '../core/wording.ts';
import { gainOf, normalizeCase } from './normalize.ts';
import { OK, type ResultSet } from './result-set.ts';
import { forEachCase, indicesWhere } from './select.ts';

/** A figure for each strategy and shared case: `grid[strategy][column]`. NaN where there is none. */
export type Grid = Float64Array[];

/** The scores of every strategy on the cases that all share. Repeats are averaged: the case is the unit. */
export interface CaseTable {
  /** For each column, its case's index in `ResultSet.cases`. */
  cases: number[];
  /** For each case of the set, its column, or -1 if it was left out. */
  columnOf: Int32Array;
  /** The mean raw score of the valid repeats. */
  score: Grid;
  /** That mean, normalized, times the share of repeats that were valid. */
  normalized: Grid;
  /** How many jobs were played. */
  jobs: Grid;
  notes: string[];
}

type TableColumns = Pick<CaseTable, 'cases' | 'columnOf'>;

/** Folds a value of each job into its cell, starting from 0. A value that is missing is passed over. */
export function foldJobs(
  set: ResultSet,
  { cases, columnOf }: TableColumns,
  ofJob: (job: number) => number,
  fold: (cell: number, value: number) => number = (cell, value) => cell + value,
): Grid {
  const grid = set.strategies.map(() => new Float64Array(cases.length));
  const { strategy, case: jobCase } = set.jobs;
  for (let job = 0; job < strategy.length; job++) {
    const column = columnOf[jobCase[job]];
    const value = ofJob(job);
    if (column >= 0 && Number.isFinite(value)) grid[strategy[job]][column] = fold(grid[strategy[job]][column], value);
  }
  return grid;
}

/** The mean over each cell's repeats of a value that some jobs lack. */
export function meanOfJobs(set: ResultSet, columns: TableColumns, ofJob: (job: number) => number): Grid {
  const counts = foldJobs(set, columns, (job) => Number(Number.isFinite(ofJob(job))));
  const means = foldJobs(set, columns, ofJob);
  for (const [strategy, row] of means.entries()) for (let i = 0; i < row.length; i++) row[i] /= counts[strategy][i];
  return means;
}

/** The cases that every strategy played. One that its run dropped has no say, unless all were. */
function sharedCases(set: ResultSet, notes: string[]): number[] {
  const total = set.cases.name.length;
  const areAllDropped = set.strategies.every(({ dropped }) => dropped);
  const tallies = set.strategies.map(({ name, dropped }) => ({
    name,
    hasSay: areAllDropped || !dropped,
    played: 0,
    shared: 0,
    lastCase: -1,
  }));
  const deciding = tallies.filter(({ hasSay }) => hasSay);
  const isShared = new Uint8Array(total);
  forEachCase(set, (jobs, index) => {
    let present = 0;
    for (const job of jobs) {
      const tally = tallies[set.jobs.strategy[job]];
      if (tally.lastCase === index) continue;
      tally.lastCase = index;
      tally.played++;
      if (tally.hasSay) present++;
    }
    if (present < deciding.length) return;
    isShared[index] = 1;
    for (const tally of tallies) if (tally.lastCase === index) tally.shared++;
  });
  const shared = indicesWhere(total, (index) => isShared[index] === 1);

  if (shared.length < total) {
    const short = deciding
      .filter(({ played }) => played < total)
      .sort((one, other) => one.played - other.played)
      .map(({ name, played }) => `${name} has ${whole(played)}`);
    const count = `${whole(total - shared.length)} of ${counted(total, 'case')}`;
    notes.push(`${count} left out, as not every strategy has them: ${listed(short)}.`);
  }
  const dropped = tallies.filter((tally) => tally.shared < shared.length).map(({ name }) => name);
  if (dropped.length > 0) {
    notes.push(`Dropped after failing from the start, and given 0 on the cases not played: ${listed(dropped)}.`);
  }
  return shared;
}

/** Those of `cases` on which the baseline has a score to divide by. */
function casesWithDivisor(set: ResultSet, cases: number[], baseline: number, notes: string[]): number[] {
  const { jobs } = set;
  const solved = new Uint8Array(set.cases.name.length);
  for (let job = 0; job < jobs.case.length; job++) {
    if (jobs.strategy[job] === baseline && jobs.status[job] === OK) solved[jobs.case[job]] = 1;
  }
  const kept = cases.filter((index) => solved[index] === 1);
  if (kept.length < cases.length) {
    const count = counted(cases.length - kept.length, 'case');
    notes.push(`${count} left out, as the baseline ${set.strategies[baseline].name} has no valid score to divide by.`);
  }
  return kept;
}

/** Whether two different scores have no ratio: one is zero, or their signs differ. */
function lacksRatio(scores: Float64Array): boolean {
  let low = Number.POSITIVE_INFINITY;
  let high = Number.NEGATIVE_INFINITY;
  for (const score of scores) {
    if (score < low) low = score;
    if (score > high) high = score;
  }
  return low < high && low <= 0 && high >= 0;
}

/** Scores the shared cases. `baseline` is an index in `set.strategies`. */
export function caseTable(set: ResultSet, baseline?: number): CaseTable {
  const notes: string[] = [];
  const shared = sharedCases(set, notes);
  const cases = baseline === undefined ? shared : casesWithDivisor(set, shared, baseline, notes);
  const columnOf = new Int32Array(set.cases.name.length).fill(-1);
  for (let column = 0; column < cases.length; column++) columnOf[cases[column]] = column;
  const columns = { cases, columnOf };

  const isValid = (job: number): boolean => set.jobs.status[job] === OK;
  const score = meanOfJobs(set, columns, (job) => (isValid(job) ? set.jobs.score[job] : Number.NaN));
  const jobs = foldJobs(set, columns, () => 1);
  // Each cell holds its count of valid jobs until its normalized score replaces it.
  const normalized = foldJobs(set, columns, (job) => Number(isValid(job)));
  const rule = { better: set.better, scoring: set.scoring, baseline };
  const raw = new Float64Array(set.strategies.length);
  const marks = new Float64Array(raw.length);
  let withoutRatio = 0;
  for (let column = 0; column < cases.length; column++) {
    for (let i = 0; i < raw.length; i++) raw[i] = score[i][column];
    if (lacksRatio(raw)) withoutRatio++;
    normalizeCase(raw, rule, marks);
    for (let i = 0; i < raw.length; i++)
      normalized[i][column] = marks[i] * (normalized[i][column] / jobs[i][column] || 0);
  }
  if (withoutRatio > 0 && set.scoring === 'relative') {
    const count = counted(withoutRatio, 'case');
    notes.push(`On ${count} a score is zero or the signs differ, so ratios say little: consider --scoring rank.`);
  }
  return { ...columns, score, normalized, jobs, notes };
}

/** Above 0 if `one` did better than `other` on a case. Raw scores decide where normalized ones tie, as at 0. */
export function duel(set: ResultSet, table: CaseTable, column: number, one: number, other: number): number {
  const gap = table.normalized[one][column] - table.normalized[other][column];
  if (gap !== 0) return gap;
  const mine = gainOf(table.score[one][column], set.better);
  const theirs = gainOf(table.score[other][column], set.better);
  return mine - theirs || Number(Number.isNaN(theirs)) - Number(Number.isNaN(mine));
}
