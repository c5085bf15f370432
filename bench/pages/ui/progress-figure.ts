import * as Plot from '@observablehq/plot';
import { min, ticks } from 'd3-array';
import { printable } from '../../core/printable.ts';
import {
  BLUE,
  type Figure,
  GREEN,
  GREY,
  legend,
  numberAxis,
  plot,
  SIDE_MARGIN,
  sideAxis,
  tickText,
} from '../report/figures/figure.ts';
import type { VersionRow } from './data.ts';

type Scored = VersionRow & { relative: number; order: number };

/** Each version's share of the best ever, in their order. They have one budget. Undefined for fewer than two. */
export function progressFigure(versions: VersionRow[], linkTo: (version: VersionRow) => string): Figure | undefined {
  const rows = versions
    .flatMap((row) => (row.relative === undefined ? [] : { ...row, relative: 100 * row.relative }))
    .map((row, order): Scored => ({ ...row, order }));
  if (rows.length < 2) return undefined;
  const [ranked, unranked] = [true, false].map((has) => rows.filter(({ rank }) => (rank !== undefined) === has));
  const leaders: Scored[] = [];
  for (const row of ranked)
    if (Number(row.rank) < (leaders.at(-1)?.rank ?? Number.POSITIVE_INFINITY)) leaders.push(row);
  const steps = [...leaders, ...leaders.slice(-1).map((last) => ({ ...last, order: rows.length - 1 }))];
  const title = 'Progress against the best ever';
  return {
    name: 'progress',
    title,
    caption:
      "Each version's share of the best score that this project has had on each case. Click a dot for its cases.",
    rows: () => [
      ['version', 'strategy', 'budget', 'relative', 'rank', 'cases', 'note'],
      ...rows.map(({ name, strategy, budget, relative, rank, cases, note }) => [
        name,
        strategy,
        budget,
        relative / 100,
        rank,
        cases,
        note,
      ]),
    ],
    draw(canvas) {
      const entries = [
        { label: 'version', color: BLUE, symbol: 'circle' as const },
        { label: 'best so far', color: GREEN, symbol: 'square' as const },
        ...(unranked.length > 0 ? [{ label: 'too few cases to rank', color: GREY, symbol: 'triangle' as const }] : []),
      ];
      const key = legend(entries, canvas.width - SIDE_MARGIN, 12);
      const tip = ({ name, relative, note }: Scored): string =>
        printable(`${name}: ${relative.toFixed(2)}% ${note ?? ''}`);
      const dot = { x: 'order', y: 'relative', r: rows.length > 100 ? 2.5 : 4.5, title: tip, href: linkTo };
      return plot(canvas, title, {
        height: 230 + key.marginTop,
        marginTop: key.marginTop,
        marginLeft: SIDE_MARGIN,
        x: numberAxis('Version', {
          inset: 12,
          ticks: ticks(0, rows.length - 1, canvas.width / 70).filter(Number.isInteger),
          tickFormat: (order) => rows[order].name,
        }),
        y: sideAxis('Share of the best ever', {
          domain: [Math.min(99.99, min(rows, ({ relative }) => relative) ?? 0), 100],
          inset: 6,
          tickFormat: (share) => `${tickText(share)}%`,
        }),
        marks: [
          Plot.line(steps, { x: 'order', y: 'relative', curve: 'step-after', stroke: GREEN, strokeWidth: 2 }),
          Plot.dot(unranked, { ...dot, fill: GREY, symbol: 'triangle' }),
          Plot.dot(ranked, { ...dot, fill: BLUE }),
          key.marks,
        ],
      });
    },
  };
}
