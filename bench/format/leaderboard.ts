import { whole } from '../core/wording.ts';
import type { Leaderboard } from '../stats/leaderboard.ts';
import { scaleOf } from '../stats/scale.ts';
import { type Block, boldLegend, notesOf, render, splitToFit } from './blocks.ts';
import { columnMaker, leftAligned, titleOf } from './columns.ts';
import type { Format } from './formats.ts';
import { leaderboardCells, leaderboardColumns } from './leaderboard-columns.ts';

/** A strategy with a longer name heads its column with its rank. */
const LONGEST_TITLE = 20;

/** A row for each group and a column for each strategy, in as many tables as the terminal's width asks for. */
function byGroup(board: Leaderboard, format: Format): Block[] {
  const { rows, by, groups } = board;
  const scale = scaleOf(board);
  const column = columnMaker(groups);
  const keys = [
    ...by.map((name) => leftAligned(column(name, ({ values }) => String(values[name])))),
    column('cases', ({ cases }) => whole(cases)),
  ];
  const byName = groups.map((group) => new Map(group.rows.map(({ name, objective }) => [name, objective])));
  const scores = rows.map(({ name, rank }) => {
    const objectives = byName.map((group) => group.get(name) ?? 0);
    const bold = groups.map(
      ({ rows: [best] }, at) => objectives[at] === best.objective && best.meanScore !== undefined,
    );
    return [{ title: name.length > LONGEST_TITLE ? `#${rank}` : name, cells: objectives.map(scale.text), bold }];
  });
  const title = `${scale.name[0].toUpperCase()}${scale.name.slice(1)} by ${by.join(', ')} (${boldLegend(format)})`;
  return [{ lines: [title] }, ...splitToFit(keys, scores, format)];
}

function blocksOf(board: Leaderboard, format: Format): Block[] {
  if (board.rows.length === 0) return [{ lines: ['No results.'] }, notesOf(board)];
  if (board.cases === 0) {
    const advice = board.baseline === undefined ? 'Pick some with --where strategy=A,B.' : 'Try another baseline.';
    return [{ lines: [`The strategies share no case to rank them on. ${advice}`] }, notesOf(board)];
  }
  const title = titleOf(board) + (board.baseline === undefined ? '' : `, baseline ${board.baseline} = 1,000,000`);
  const groups = board.by.length > 0 ? byGroup(board, format) : [];
  return [{ lines: [title] }, { columns: leaderboardColumns(board) }, ...groups, notesOf(board)];
}

/** The leaderboard as text that ends with a line end. The `csv` form is leaderboard.csv, and has no room for notes. */
export function formatLeaderboard(board: Leaderboard, format: Format = 'table'): string {
  return render(format, { data: board, rows: () => leaderboardCells(board), blocks: () => blocksOf(board, format) });
}
