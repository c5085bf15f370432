import * as Plot from '@observablehq/plot';
import { printable } from '../../../core/printable.ts';
import { counted, whole } from '../../../core/wording.ts';
import { leaderboardCells } from '../../../format/leaderboard-columns.ts';
import type { Leaderboard, Standing } from '../../../stats/leaderboard.ts';
import { FULL_MARKS } from '../../../stats/normalize.ts';
import { BLUE, type Figure, firstOnly, MAX_ROWS, nameAxis, numberAxis, plot, widthOf } from './figure.ts';

const ROW = 28;

/** What a normalized score of 1,000,000 means. */
export function fullMarksText({ baseline }: Leaderboard): string {
  return `${whole(FULL_MARKS)} is ${baseline === undefined ? 'the best score on every case' : `the score of ${baseline}`}`;
}

/** Each strategy's normalized score with its interval. Undefined if the strategies share no case. */
export function leaderboardFigure(board: Leaderboard): Figure | undefined {
  if (board.cases === 0) return undefined;
  const title = 'Leaderboard';
  const rows = board.rows.slice(0, MAX_ROWS);
  const y = ({ rank }: Standing): number => rank - 1;
  const text = ({ normalized }: Standing): string => whole(normalized ?? 0);
  return {
    name: 'leaderboard',
    title,
    caption:
      `Mean normalized score over ${counted(board.cases, 'case')}, with its 95% interval. ` +
      `${fullMarksText(board)}.${firstOnly(rows.length, board.rows.length)}`,
    rows: () => leaderboardCells(board),
    draw(canvas) {
      const marginRight = widthOf(rows.map(text)) + 22;
      const isFlat = rows.every(({ normalized, low = normalized }) => low === FULL_MARKS);
      return plot(canvas, title, {
        ...nameAxis(
          rows.map(({ name }) => name),
          canvas.width,
        ),
        height: rows.length * ROW + 46,
        marginTop: 4,
        marginRight,
        x: numberAxis('Normalized score', { grid: true, nice: true, inset: 8, zero: isFlat, tickSpacing: 90 }),
        marks: [
          Plot.ruleX([FULL_MARKS], { strokeDasharray: '3 3', strokeOpacity: 0.5 }),
          Plot.ruleY(rows, { y, x1: 'low', x2: 'high', stroke: BLUE, strokeWidth: 1.5, marker: 'tick' }),
          Plot.dot(rows, { y, x: 'normalized', r: 5, fill: BLUE, title: ({ name }) => printable(name) }),
          Plot.text(rows, { y, text, frameAnchor: 'right', dx: marginRight - 2 }),
        ],
      });
    },
  };
}
