import type { Direction, Features } from '../../problems/problem.ts';
import { STATUSES, type Status } from '../core/result.ts';
import type { Scoring } from '../core/scoring.ts';
import { againstBestKnown, bestKnownNotes } from './best-known.ts';
import { type CaseTable, caseTable, duel, foldJobs, type Grid, meanOfJobs, meritsOn } from './case-table.ts';
import { groupCases } from './groups.ts';
import { describe, type Estimate, LEVEL, meanInterval } from './interval.ts';
import { FULL_MARKS } from './normalize.ts';
import {
  fairnessNotes,
  findStrategy,
  mapColumns,
  type NamedVariant,
  OK,
  type ResultSet,
  type StrategyChoice,
} from './result-set.ts';
import { type Scale, scaleOf } from './scale.ts';
import { traceNotes } from './traces.ts';

/** How one strategy did on some shared cases. Each mean is over cases, and unset if no case has the figure. */
export interface Standing extends Omit<NamedVariant, 'strategy'> {
  /** From 1. Equal objectives are ranked by fewer failures, then by less time. */
  rank: number;
  /** The `strategy` column of its results. */
  label: string;
  /** What ranks: the normalized score, or under `raw` and `log` scoring the mean score and the geometric mean. */
  objective?: number;
  normalized?: number;
  /** The confidence interval of `objective`: about `margin` to each side, but not past the ends of the scale. */
  low?: number;
  high?: number;
  margin?: number;
  /** The mean raw score, over the cases that it did not fail. */
  meanScore?: number;
  /** With best-known values: the mean percent by which its valid answers fall short, and how many jobs reached them. */
  gap?: number;
  hits?: number;
  /** The cases on which no strategy did better. */
  wins: number;
  /** The cases on which every other did worse. */
  soleWins: number;
  jobs: number;
  /** The jobs that failed, in all and by status. */
  failures: number;
  failuresBy: Partial<Record<Status, number>>;
  meanMs?: number;
  maxMs?: number;
  /** The means of the judge's measures. */
  measures: Partial<Record<string, number>>;
}

export interface LeaderboardGroup {
  /** The value or bin of each feature in `by`. */
  values: Features;
  cases: number;
  rows: Standing[];
}

/** What any figure made from a set of results rests on. */
export interface Basis {
  problem?: string;
  better: Direction;
  scoring: Scoring;
  /** The displayed name of the baseline. */
  baseline?: string;
  /** Of every interval. */
  confidence: number;
  /** How many cases the figures are over, and how many others the results hold. */
  cases: number;
  leftOut: number;
  notes: string[];
}

export interface Leaderboard extends Basis {
  /** Best first. */
  rows: Standing[];
  /** The names of the judge's measures. */
  measures: string[];
  /** The features that `groups` are by. */
  by: string[];
  groups: LeaderboardGroup[];
}

export interface LeaderboardOptions {
  /** Features to group by, as `--by` takes them: `n,colors`, `n:4`, `n/10`, `n=8..11,12..16`. */
  by?: string | readonly string[];
  /** The strategy whose scores the others are divided by, instead of the best. */
  baseline?: StrategyChoice;
}

const NO_WIN = 0;
const SHARED_WIN = 1;
const SOLE_WIN = 2;

function markWins(set: ResultSet, table: CaseTable): Uint8Array[] {
  const wins = set.strategies.map(() => new Uint8Array(table.cases.length));
  for (let column = 0; column < table.cases.length; column++) {
    let best = 0;
    let tied = false;
    for (let other = 1; other < wins.length; other++) {
      const gap = duel(set, table, column, other, best);
      if (gap > 0) best = other;
      if (gap >= 0) tied = gap === 0;
    }
    if (Number.isNaN(table.score[best][column])) continue;
    wins[best][column] = tied ? SHARED_WIN : SOLE_WIN;
    for (let other = best + 1; tied && other < wins.length; other++) {
      if (duel(set, table, column, other, best) === 0) wins[other][column] = SHARED_WIN;
    }
  }
  return wins;
}

function breakTie(one: Standing, other: Standing): number {
  return (
    one.failures / one.jobs - other.failures / other.jobs ||
    (one.meanMs ?? Number.MAX_VALUE) - (other.meanMs ?? Number.MAX_VALUE) ||
    one.name.localeCompare(other.name, 'en')
  );
}

/** A mean objective with its interval, in the user's units. */
function onScale(
  estimate: Estimate | undefined,
  scale: Scale,
  ceiling: number,
): Pick<Standing, 'objective' | 'low' | 'high' | 'margin'> {
  const objective = estimate && scale.valueOf(estimate.mean);
  if (estimate?.low === undefined || estimate.high === undefined) return { objective };
  const [low, high] = [estimate.low, estimate.high].map(scale.valueOf).sort((one, other) => one - other);
  const margin = (high - low) / 2;
  if (scale.full === undefined) return { objective, low, high, margin };
  return { objective, low: Math.max(low, 0), high: Math.min(high, ceiling), margin };
}

/** Makes the function that ranks the strategies on any columns of `table`. No normalized score's interval passes `ceiling`. */
function ranking(set: ResultSet, table: CaseTable, ceiling: number): (columns: readonly number[]) => Standing[] {
  const { jobs } = set;
  const scale = scaleOf(set);
  const wins = markWins(set, table);
  const meanMs = meanOfJobs(set, table, (job) => jobs.ms[job]);
  const maxMs = foldJobs(set, table, (job) => jobs.ms[job], Math.max);
  const measures = mapColumns(jobs.measures, (values) =>
    meanOfJobs(set, table, (job) => (jobs.status[job] === OK ? values[job] : Number.NaN)),
  );
  const known = set.cases.best && againstBestKnown(set, table);
  const failures = [...STATUSES.entries()]
    .filter(([code]) => code !== OK && jobs.status.includes(code))
    .map(([code, status]) => ({ status, grid: foldJobs(set, table, (job) => Number(jobs.status[job] === code)) }));

  const standing = (index: number, columns: readonly number[], buffer: Float64Array): Standing => {
    const cells = (grid: Grid): Float64Array => {
      const row = grid[index];
      for (let i = 0; i < columns.length; i++) buffer[i] = row[columns[i]];
      return buffer;
    };
    const total = (grid: Grid): number => cells(grid).reduce((sum, cell) => sum + cell, 0);
    const mean = (grid: Grid): number | undefined => {
      const sample = describe(cells(grid));
      return sample.count > 0 ? sample.mean : undefined;
    };
    const { name, strategy: label, ...contestant } = set.strategies[index];
    const failed = failures.map(({ status, grid }) => [status, total(grid)] as const).filter(([, count]) => count > 0);
    const time = mean(meanMs);
    return {
      rank: 0,
      name,
      label,
      normalized: mean(table.normalized),
      ...onScale(meanInterval(cells(table.objective)), scale, ceiling),
      meanScore: mean(table.score),
      gap: known && mean(known.gap),
      hits: known && total(known.hits),
      wins: columns.reduce((sum, column) => sum + Number(wins[index][column] !== NO_WIN), 0),
      soleWins: columns.reduce((sum, column) => sum + Number(wins[index][column] === SOLE_WIN), 0),
      jobs: total(table.jobs),
      failures: failed.reduce((sum, [, count]) => sum + count, 0),
      failuresBy: Object.fromEntries(failed),
      meanMs: time,
      maxMs: time === undefined ? undefined : cells(maxMs).reduce((most, cell) => Math.max(most, cell), 0),
      measures: mapColumns(measures, mean),
      ...contestant,
    };
  };
  return (columns) => {
    const buffer = new Float64Array(columns.length);
    const rows = set.strategies.map((_, index) => standing(index, columns, buffer));
    const merits = meritsOn(table, columns);
    return [...rows.keys()]
      .sort((one, other) => merits[other] - merits[one] || breakTie(rows[one], rows[other]))
      .map((index, place) => ({ ...rows[index], rank: place + 1 }));
  };
}

/** The index of the baseline in `set.strategies`, if one is asked for and there are results. */
export function findBaseline(set: ResultSet, choice: StrategyChoice | undefined): number | undefined {
  return choice === undefined || set.strategies.length === 0 ? undefined : findStrategy(set, choice);
}

export function basisOf(set: ResultSet, table: CaseTable, baseline: number | undefined): Basis {
  return {
    problem: set.problem,
    better: set.better,
    scoring: set.scoring,
    baseline: baseline === undefined ? undefined : set.strategies[baseline].name,
    confidence: 1 - LEVEL,
    cases: table.cases.length,
    leftOut: set.cases.name.length - table.cases.length,
    notes: [...set.notes, ...table.notes, ...bestKnownNotes(set, table), ...traceNotes(set), ...fairnessNotes(set)],
  };
}

/** Ranks the strategies by their mean objective on the cases that they share. */
export function leaderboard(set: ResultSet, options: LeaderboardOptions = {}): Leaderboard {
  const baseline = findBaseline(set, options.baseline);
  const table = caseTable(set, baseline);
  const { features, groups } = groupCases(set, table.cases, set.strategies.length === 0 ? [] : (options.by ?? []));
  const rank = ranking(set, table, baseline === undefined ? FULL_MARKS : Number.POSITIVE_INFINITY);
  return {
    ...basisOf(set, table, baseline),
    rows: rank(table.cases.map((_, column) => column)),
    measures: Object.keys(set.jobs.measures),
    by: features,
    groups: groups.map(({ values, columns }) => ({ values, cases: columns.length, rows: rank(columns) })),
  };
}
