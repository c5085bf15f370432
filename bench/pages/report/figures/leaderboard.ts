import * as Plot from '@observablehq/plot';
import { printable } from '../../../core/printable.ts';
import { counted, whole } from '../../../core/wording.ts';
import { leaderboardCells } from '../../../format/leaderboard-columns.ts';
import type { Leaderboard, Standing } from '../../../stats/leaderboard.ts';
import { scaleOf } from '../../../stats/scale.ts';
import { BLUE, type Figure, firstOnly, MAX_ROWS, nameAxis, numberAxis, plot } from './figure.ts';
import { capitalized, widthOf } from './labels.ts';

const ROW = 28;

/** What a figure of the objective shows, for its caption. */
export function objectiveText(board: Leaderboard): string {
  const { name, full, better } = scaleOf(board);
  const over = `over ${counted(board.cases, 'case')}, with its 95% interval`;
  if (full === undefined) return `${capitalized(name)} ${over}; ${better} is better.`;
  const { baseline } = board;
  return `Mean ${name} ${over}. ${whole(full)} is ${baseline === undefined ? 'the best score on every case' : `the score of ${baseline}`}.`;
}

/** What ranks each strategy, with its interval. Undefined if the strategies share no case. */
export function leaderboardFigure(board: Leaderboard): Figure | undefined {
  if (board.cases === 0) return undefined;
  const title = 'Leaderboard';
  const rows = board.rows.slice(0, MAX_ROWS);
  const y = ({ rank }: Standing): number => rank - 1;
  const scale = scaleOf(board);
  const text = ({ objective }: Standing): string => scale.text(objective ?? 0);
  return {
    name: 'leaderboard',
    title,
    caption: objectiveText(board) + firstOnly(rows.length, board.rows.length),
    rows: () => leaderboardCells(board),
    draw(canvas) {
      const marginRight = widthOf(rows.map(text)) + 22;
      const isFlat = rows.every(({ objective, low = objective }) => low === rows[0].objective);
      return plot(canvas, title, {
        ...nameAxis(
          rows.map(({ name }) => name),
          canvas.width,
        ),
        height: rows.length * ROW + 46,
        marginTop: 4,
        marginRight,
        x: numberAxis(capitalized(scale.name), { grid: true, nice: true, inset: 8, zero: isFlat, tickSpacing: 90 }),
        marks: [
          Plot.ruleX(scale.full === undefined ? [] : [scale.full], { strokeDasharray: '3 3', strokeOpacity: 0.5 }),
          Plot.ruleY(rows, { y, x1: 'low', x2: 'high', stroke: BLUE, strokeWidth: 1.5, marker: 'tick' }),
          Plot.dot(rows, { y, x: 'objective', r: 5, fill: BLUE, title: ({ name }) => printable(name) }),
          Plot.text(rows, { y, text, frameAnchor: 'right', dx: marginRight - 2 }),
        ],
      });
    },
  };
}
