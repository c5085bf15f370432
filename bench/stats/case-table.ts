import { isNormalized } from '../core/scoring.ts';
import { counted, listed, whole } from '../core/wording.ts';
import { gainOf } from './normalize.ts';
import { CaseScorer, LOG_PENALTY } from './objective.ts';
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
  /** What ranks, as `CaseScorer` gives it: more is better. For a gap, call `gapOn`, which adds `fine`. */
  objective: Grid;
  /** Set if a score passes 2⁵³. */
  fine?: Grid;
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

/** The indices of each cell's jobs: `cells[strategy][column]`. */
export function jobsByCell({ strategies, jobs }: ResultSet, { cases, columnOf }: TableColumns): number[][][] {
  const cells = strategies.map(() => cases.map((): number[] => []));
  for (const [job, index] of jobs.case.entries()) cells[jobs.strategy[job]][columnOf[index]]?.push(job);
  return cells;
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
    notes.push(
      `Dropped after failing from the start, and counted as failing the cases not played: ${listed(dropped)}.`,
    );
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

/** Says where the scoring does not suit the scores, and what it made of failures. */
function scoringNotes(
  { scoring, better, failureScore, jobs }: ResultSet,
  { columnOf }: TableColumns,
  withoutRatio: number,
): string[] {
  if (scoring === 'rank') return [];
  if (scoring === 'relative') {
    const count = counted(withoutRatio, 'case');
    const note = `On ${count} a score is zero or the signs differ, so ratios say little: consider --scoring rank or raw.`;
    return withoutRatio > 0 ? [note] : [];
  }
  let [failures, withoutLog, areGains] = [0, 0, true];
  for (let job = 0; job < jobs.case.length; job++) {
    if (columnOf[jobs.case[job]] < 0) continue;
    if (jobs.status[job] !== OK) failures++;
    else if (jobs.score[job] <= 0) withoutLog++;
    if (jobs.status[job] === OK && (better === 'higher' ? jobs.score[job] < 0 : jobs.score[job] >= 0)) areGains = false;
  }
  const raw = areGains ? '0' : "twice its case's worst valid score";
  const worth = scoring === 'raw' ? raw : `${LOG_PENALTY} times worse than its case's worst valid score`;
  const notes = failures > 0 ? [`${counted(failures, 'job')} failed; each counts as ${failureScore ?? worth}.`] : [];
  if (scoring === 'log' && withoutLog > 0) {
    notes.push(
      `${counted(withoutLog, 'job')} scored 0 or less, which has no logarithm; each counts as a tenth of its case's least positive score. Consider --scoring raw.`,
    );
  }
  return notes;
}

/** Scores the shared cases. `baseline` is an index in `set.strategies`. */
export function caseTable(set: ResultSet, baseline?: number): CaseTable {
  const notes: string[] = [];
  const shared = sharedCases(set, notes);
  // A mean score needs no divisor, so the baseline's failures stay in it.
  const divisor = isNormalized(set.scoring) ? baseline : undefined;
  const cases = divisor === undefined ? shared : casesWithDivisor(set, shared, divisor, notes);
  const columnOf = new Int32Array(set.cases.name.length).fill(-1);
  for (let column = 0; column < cases.length; column++) columnOf[cases[column]] = column;

  const grid = (): Grid => set.strategies.map(() => new Float64Array(cases.length));
  const [score, normalized, jobs] = [grid(), grid(), grid()];
  const objective = isNormalized(set.scoring) ? normalized : grid();
  let fine: Grid | undefined;
  const scorer = new CaseScorer(set.strategies.length, { ...set, baseline });
  const { strategy, status, score: scores, residue } = set.jobs;
  const unsolved: number[] = [];
  let [withoutRatio, worstFailure] = [0, Number.POSITIVE_INFINITY];
  forEachCase(set, (played, index) => {
    const column = columnOf[index];
    if (column < 0) return;
    scorer.clear();
    for (const job of played) scorer.add(strategy[job], status[job] === OK ? scores[job] : Number.NaN, residue?.[job]);
    scorer.finish();
    if (lacksRatio(scorer.score)) withoutRatio++;
    if (Number.isNaN(scorer.failure)) unsolved.push(column);
    else worstFailure = Math.min(worstFailure, scorer.failure);
    const hasDivisor = baseline === undefined || !Number.isNaN(scorer.score[baseline]);
    for (let i = 0; i < score.length; i++) {
      score[i][column] = scorer.score[i];
      normalized[i][column] = hasDivisor ? scorer.normalized[i] : Number.NaN;
      objective[i][column] = scorer.objective[i];
      jobs[i][column] = scorer.jobsOf(i);
      if (scorer.fine[i] === 0) continue;
      fine ??= grid();
      fine[i][column] = scorer.fine[i];
    }
  });
  // A case that all failed has no score to go by, so it costs what the dearest failure would.
  if (Number.isFinite(worstFailure))
    for (const row of objective) for (const column of unsolved) row[column] = worstFailure;
  notes.push(...scoringNotes(set, { cases, columnOf }, withoutRatio));
  return { cases, columnOf, score, normalized, objective, fine, jobs, notes };
}

/** By how much the objective of `one` exceeds that of `other` on a case. */
export function gapOn({ objective, fine }: CaseTable, column: number, one: number, other: number): number {
  const gap = objective[one][column] - objective[other][column];
  return fine === undefined ? gap : gap + (fine[one][column] - fine[other][column]);
}

export function gapsOf(table: CaseTable, one: number, other: number): Float64Array {
  return table.objective[one].map((_, column) => gapOn(table, column, one, other));
}

/** For each strategy, a number that orders them as their mean objectives on these columns do. */
export function meritsOn(table: CaseTable, columns: readonly number[]): number[] {
  // Sums of scores past 2⁵³ would round the gaps away.
  const cell = (column: number, one: number): number =>
    table.fine === undefined ? table.objective[one][column] : gapOn(table, column, one, 0);
  return table.objective.map((_, one) => columns.reduce((sum, column) => sum + cell(column, one), 0));
}

/** Above 0 if `one` did better than `other` on a case. Raw scores decide where objectives tie, as ratios do at 0. */
export function duel(set: ResultSet, table: CaseTable, column: number, one: number, other: number): number {
  const gap = gapOn(table, column, one, other);
  if (gap !== 0) return gap;
  const mine = gainOf(table.score[one][column], set.better);
  const theirs = gainOf(table.score[other][column], set.better);
  return mine - theirs || Number(Number.isNaN(theirs)) - Number(Number.isNaN(mine));
}
