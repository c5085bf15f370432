import { formatDuration } from '../input/values.ts';
import type { Cell } from '../store/csv.ts';
import {
  type Block,
  type Column,
  columnMaker,
  figureColumn,
  ifSet,
  leftAligned,
  notesOf,
  render,
  titleOf,
  WIDTH,
  widthOf,
} from './format-blocks.ts';
import type { Format } from './formats.ts';
import type { Leaderboard, Standing } from './leaderboard.ts';
import { timeText, whole } from './words.ts';

/** A strategy with a longer name heads its column with its rank. */
const LONGEST_TITLE = 20;

function csvRows(board: Leaderboard): Cell[][] {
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

function allowanceOf({ budget, work }: Standing): string | undefined {
  return work === undefined ? ifSet(budget, formatDuration) : `work ${work}`;
}

/** Half the width of the interval. Its ends may be cut off at 0 or full marks, but seldom both. */
function marginOf({ normalized, low, high }: Standing): string | undefined {
  if (normalized === undefined || low === undefined || high === undefined) return undefined;
  return whole(Math.max(normalized - low, high - normalized));
}

function overall({ rows, measures }: Leaderboard): Block {
  const column = columnMaker(rows);
  const areBudgetsMixed = new Set(rows.map(allowanceOf).filter((text) => text !== undefined)).size > 1;
  return {
    columns: [
      column('#', (row) => String(row.rank)),
      leftAligned(column('strategy', (row) => row.name)),
      column('normalized', (row) => ifSet(row.normalized, whole)),
      column('±95%', marginOf),
      figureColumn(
        'mean score',
        rows.map((row) => row.meanScore),
      ),
      ...measures.map((name) =>
        figureColumn(
          name,
          rows.map((row) => row.measures[name]),
        ),
      ),
      column('wins', (row) => whole(row.wins)),
      column('failed', failuresOf),
      column('mean time', (row) => ifSet(row.meanMs, timeText)),
      column('max time', (row) => ifSet(row.maxMs, timeText)),
      column('budget', (row) => (areBudgetsMixed ? allowanceOf(row) : undefined)),
    ],
  };
}

/** A row for each group and a column for each strategy, in as many tables as the terminal's width asks for. */
function byGroup({ rows, by, groups }: Leaderboard, width: number): Block[] {
  const column = columnMaker(
    groups.map((group) => ({ ...group, byName: new Map(group.rows.map((row) => [row.name, row])) })),
  );
  const keys = [
    ...by.map((name) => leftAligned(column(name, ({ values }) => String(values[name])))),
    column('cases', ({ cases }) => whole(cases)),
  ];
  const tables: Column[][] = [];
  for (const { name, rank } of rows) {
    const title = name.length > LONGEST_TITLE ? `#${rank}` : name;
    const scores = column(`${title} `, ({ byName, rows: [best] }) => {
      const normalized = byName.get(name)?.normalized ?? 0;
      return `${whole(normalized)}${normalized === best.normalized && normalized > 0 ? '*' : ' '}`;
    });
    const last = tables.at(-1);
    if (last !== undefined && widthOf([...last, scores]) <= width) last.push(scores);
    else tables.push([...keys, scores]);
  }
  return [{ lines: [`Normalized score by ${by.join(', ')} (* best)`] }, ...tables.map((columns) => ({ columns }))];
}

function blocksOf(board: Leaderboard, format: Format): Block[] {
  if (board.rows.length === 0) return [{ lines: ['No results.'] }, notesOf(board)];
  if (board.cases === 0) {
    const advice = board.baseline === undefined ? 'Pick some with --where strategy=A,B.' : 'Try another baseline.';
    return [{ lines: [`The strategies share no case to rank them on. ${advice}`] }, notesOf(board)];
  }
  const title = titleOf(board) + (board.baseline === undefined ? '' : `, baseline ${board.baseline} = 1,000,000`);
  const groups = board.by.length > 0 ? byGroup(board, format === 'table' ? WIDTH : Number.POSITIVE_INFINITY) : [];
  return [{ lines: [title] }, overall(board), ...groups, notesOf(board)];
}

/** The leaderboard as text that ends with a line end. The `csv` form is leaderboard.csv, and has no room for notes. */
export function formatLeaderboard(board: Leaderboard, format: Format = 'table'): string {
  return render(format, { data: board, rows: () => csvRows(board), blocks: () => blocksOf(board, format) });
}
