import type { Cell } from '../core/csv.ts';
import { isNormalized } from '../core/scoring.ts';
import { formatDuration } from '../core/values.ts';
import { percentText, timeText, whole } from '../core/wording.ts';
import type { Leaderboard, Standing } from '../stats/leaderboard.ts';
import { type Column, columnMaker, figureColumn, ifSet, leftAligned, objectiveColumn } from './columns.ts';

/** The header and the rows of leaderboard.csv. With groups, there is a row for each group and strategy. */
export function leaderboardCells(board: Leaderboard): Cell[][] {
  const own: Record<string, (row: Standing, cases: number) => Cell> = {
    rank: (row) => row.rank,
    strategy: (row) => row.name,
    normalized: (row) => row.normalized,
    mean_score: (row) => row.meanScore,
    ci_low: (row) => row.low,
    ci_high: (row) => row.high,
    cases: (_, cases) => cases,
    left_out: () => board.leftOut,
    wins: (row) => row.wins,
    sole_wins: (row) => row.soleWins,
    jobs: (row) => row.jobs,
    failures: (row) => row.failures,
    mean_ms: (row) => row.meanMs,
    max_ms: (row) => row.maxMs,
    label: (row) => row.label,
    version: (row) => row.version,
    budget: (row) => row.budget,
    work: (row) => row.work,
    hosts: (row) => row.hosts.join(' '),
    note: (row) => row.note,
    objective: (row) => row.objective,
    ...(board.rows.some(({ hits }) => hits !== undefined) && { gap: (row) => row.gap, hits: (row) => row.hits }),
  };
  // A problem may call a feature or a measure `wins`.
  const distinct = (prefix: string) => (name: string) => (Object.hasOwn(own, name) ? `${prefix}_${name}` : name);
  const groups = board.by.length > 0 ? board.groups : [{ values: {}, cases: board.cases, rows: board.rows }];
  return [
    [...Object.keys(own), ...board.measures.map(distinct('judge')), ...board.by.map(distinct('case'))],
    ...groups.flatMap(({ values, cases, rows }) =>
      rows.map((row) => [
        ...Object.values(own).map((cell) => cell(row, cases)),
        ...board.measures.map((name) => row.measures[name]),
        ...Object.values<Cell>(values),
      ]),
    ),
  ];
}

function failuresOf({ failures, failuresBy }: Standing): string {
  const statuses = Object.keys(failuresBy);
  return statuses.length === 1 ? `${whole(failures)} ${statuses[0]}` : whole(failures);
}

function budgetText({ budget, work }: Standing): string | undefined {
  return work === undefined ? ifSet(budget, formatDuration) : `work ${work}`;
}

/** The overall table. A column with nothing to say has only empty cells. */
export function leaderboardColumns(board: Leaderboard): Column[] {
  const { rows, measures, scoring } = board;
  const column = columnMaker(rows);
  const areBudgetsMixed = new Set(rows.map(budgetText).filter((text) => text !== undefined)).size > 1;
  // With no rival, a strategy is the best on every case.
  const isAlone = rows.length === 1;
  const objectiveOf = (key: 'objective' | 'margin'): Column =>
    objectiveColumn(
      board,
      rows.map((row) => row[key]),
    );
  const objectives = [objectiveOf('objective'), { ...objectiveOf('margin'), title: '±95%' }];
  return [
    column('#', (row) => String(row.rank)),
    leftAligned(column('strategy', (row) => row.name)),
    ...(isAlone && isNormalized(scoring) ? [] : objectives),
    column('normalized', (row) => (isAlone || isNormalized(scoring) ? undefined : ifSet(row.normalized, whole))),
    figureColumn(
      'mean score',
      rows.map((row) => (scoring === 'raw' ? undefined : row.meanScore)),
    ),
    column('gap', (row) => ifSet(row.gap, percentText)),
    column('hits', (row) => ifSet(row.hits, whole)),
    ...measures.map((name) =>
      figureColumn(
        name,
        rows.map((row) => row.measures[name]),
      ),
    ),
    column('wins', (row) => (isAlone ? undefined : whole(row.wins))),
    column('failed', failuresOf),
    column('time', (row) => ifSet(row.meanMs, timeText)),
    column('max time', (row) => ifSet(row.maxMs, timeText)),
    column('budget', (row) => (areBudgetsMixed ? budgetText(row) : undefined)),
  ];
}
