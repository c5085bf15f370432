import * as Plot from '@observablehq/plot';
import { quantileSorted } from 'd3-array';
import { printable } from '../../../core/printable.ts';
import { formatDuration } from '../../../core/values.ts';
import { timeText } from '../../../core/wording.ts';
import { type Leaderboard, leaderboard } from '../../../stats/leaderboard.ts';
import type { ResultSet } from '../../../stats/result-set.ts';
import { BLUE, type Figure, firstOnly, MAX_ROWS, nameAxis, numberAxis, plot, VERMILION } from './figure.ts';
import { widthOf } from './labels.ts';

const ROW = 32;
const QUANTILES = { min: 0, p25: 0.25, median: 0.5, p75: 0.75, max: 1 };
type Quantile = keyof typeof QUANTILES;

/** The times of one strategy's jobs, failed ones included, in milliseconds. */
interface Spread extends Record<Quantile, number> {
  name: string;
  jobs: number;
  /** Its budget; under fixed work, the time after which a job counted as stuck. */
  limit?: number;
  /** How many jobs took longer. */
  over: number;
}

function spreads(set: ResultSet, board: Leaderboard): Spread[] {
  const times: number[][] = set.strategies.map(() => []);
  for (const [job, ms] of set.jobs.ms.entries()) if (Number.isFinite(ms)) times[set.jobs.strategy[job]].push(ms);
  const byName = new Map(set.strategies.map(({ name }, index) => [name, times[index]]));
  return board.rows.flatMap(({ name, budget, limitMs }) => {
    const sorted = (byName.get(name) ?? []).sort((one, other) => one - other);
    if (sorted.length === 0) return [];
    const limit = budget || limitMs || set.limitMs;
    const quantiles = Object.entries(QUANTILES).map(([key, share]) => [key, quantileSorted(sorted, share)]);
    const over = limit === undefined ? 0 : sorted.filter((ms) => ms > limit).length;
    return { name, jobs: sorted.length, limit, over, ...(Object.fromEntries(quantiles) as Record<Quantile, number>) };
  });
}

/** How much of its limit each strategy used. Undefined if no job has a time. */
export function timeFigure(set: ResultSet, board: Leaderboard = leaderboard(set)): Figure | undefined {
  const all = spreads(set, board);
  if (all.length === 0) return undefined;
  const rows = all.slice(0, MAX_ROWS);
  const hasLimits = rows.every(({ limit }) => limit !== undefined);
  const title = hasLimits ? 'Time used against the limit' : 'Time used';
  const y = (row: Spread): number => rows.indexOf(row);
  const at = (key: Quantile) => (row: Spread) => (hasLimits ? (100 * row[key]) / (row.limit as number) : row[key]);
  const text = ({ max, limit }: Spread): string => timeText(max) + (limit ? ` of ${formatDuration(limit)}` : '');
  const tip = ({ name, median, over }: Spread): string =>
    `${printable(name)}: median ${timeText(median)}, ${over} over`;
  const late = rows.filter(({ over }) => over > 0);
  return {
    name: 'time',
    title,
    caption:
      'The line runs from the fastest job to the slowest, whose time stands at the right; the box holds the middle half.' +
      `${late.length > 0 ? ' A cross marks a job over the limit.' : ''}${firstOnly(rows.length, all.length)}`,
    rows: () => [
      ['strategy', 'jobs', 'limit_ms', 'over_limit', ...Object.keys(QUANTILES).map((key) => `${key}_ms`)],
      ...all.map((row) => [row.name, row.jobs, row.limit, row.over, row.min, row.p25, row.median, row.p75, row.max]),
    ],
    draw(canvas) {
      const marginRight = widthOf(rows.map(text)) + 14;
      const axis = { grid: true, zero: true, inset: 6, tickSpacing: 60 };
      return plot(canvas, title, {
        ...nameAxis(
          rows.map(({ name }) => name),
          canvas.width,
        ),
        height: rows.length * ROW + 60,
        marginTop: 18,
        marginRight,
        x: hasLimits
          ? numberAxis('Share of the limit', { ...axis, tickFormat: (share) => `${share}%` })
          : numberAxis('Time', { ...axis, tickFormat: timeText }),
        marks: [
          hasLimits ? Plot.ruleX([100], { stroke: VERMILION, strokeWidth: 1.5, strokeDasharray: '4 3' }) : [],
          hasLimits ? Plot.text([100], { x: (share) => share, text: () => 'limit', frameAnchor: 'top', dy: -15 }) : [],
          Plot.ruleY(rows, { y, x1: at('min'), x2: at('max'), stroke: BLUE, strokeWidth: 1.5, marker: 'tick' }),
          Plot.barX(rows, {
            y,
            x1: at('p25'),
            x2: at('p75'),
            fill: BLUE,
            fillOpacity: 0.4,
            insetTop: 6,
            insetBottom: 6,
          }),
          Plot.dot(rows, { y, x: at('median'), r: 4, fill: BLUE, title: tip }),
          Plot.dot(late, { y, x: at('max'), symbol: 'times', r: 5, stroke: VERMILION, strokeWidth: 2 }),
          Plot.text(rows, { y, text, frameAnchor: 'right', dx: marginRight - 2 }),
        ],
      });
    },
  };
}
