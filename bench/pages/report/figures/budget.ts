import * as Plot from '@observablehq/plot';
import { groups, sort } from 'd3-array';
import { printable } from '../../../core/printable.ts';
import { formatDuration } from '../../../core/values.ts';
import { counted, figure } from '../../../core/wording.ts';
import type { Leaderboard, Standing } from '../../../stats/leaderboard.ts';
import { withNames } from '../../../stats/names.ts';
import { scaleOf } from '../../../stats/scale.ts';
import {
  type Figure,
  firstOnly,
  legend,
  lookOf,
  MAX_SERIES,
  numberAxis,
  plot,
  SIDE_MARGIN,
  sideAxis,
  tickText,
} from './figure.ts';
import { capitalized } from './labels.ts';
import { objectiveText } from './leaderboard.ts';

const MAX_TICKS = 7;

/** One version of a strategy under each budget that it was given. */
export interface BudgetSeries {
  name: string;
  /** From the least `amount`, which is in milliseconds or units of work. */
  points: (Standing & { amount: number })[];
}

export interface BudgetSweep {
  unit: 'budget' | 'work';
  amounts: number[];
  /** The best first. */
  series: BudgetSeries[];
}

function sweepOf({ rows }: Leaderboard, unit: BudgetSweep['unit']): BudgetSweep {
  const points = rows.flatMap((row) => ((row[unit] ?? 0) > 0 ? { ...row, amount: row[unit] as number } : []));
  const versions = groups(points, ({ label, version }) => `${version} ${label}`).map(([, same]) => same);
  const named = withNames(
    versions.map(([{ label, version, note }]) => ({ strategy: label, version, note, hosts: [] })),
  );
  return {
    unit,
    amounts: sort(new Set(points.map(({ amount }) => amount))),
    series: versions.map((same, index) => ({ name: named[index].name, points: sort(same, ({ amount }) => amount) })),
  };
}

/** A leaderboard's rows by strategy and budget, or else by fixed work. Undefined if all had the same. */
export function budgetSweep(board: Leaderboard): BudgetSweep | undefined {
  if (board.cases === 0) return undefined;
  return [sweepOf(board, 'budget'), sweepOf(board, 'work')].find(({ amounts }) => amounts.length > 1);
}

/** What more time buys each strategy, in what ranks (`normalized`) or in its valid scores. Undefined if all had the same. */
export function budgetFigure(board: Leaderboard, value: 'normalized' | 'score' = 'normalized'): Figure | undefined {
  const sweep = budgetSweep(board);
  if (sweep === undefined) return undefined;
  const { unit, amounts, series } = sweep;
  const title = `Score against ${unit}`;
  const shown = series.slice(0, MAX_SERIES);
  const amountText = unit === 'budget' ? formatDuration : tickText;
  const y = (row: Standing): number | undefined => (value === 'score' ? row.meanScore : row.objective);
  const cases = counted(board.cases, 'case');
  const about =
    value === 'score'
      ? `Mean raw score over ${cases}, failures left out; ${board.better} is better.`
      : objectiveText(board);
  const marksOf = ({ points }: BudgetSeries, index: number): Plot.Markish[] => {
    const { color, symbol } = lookOf(index);
    const tip = (row: Standing): string => `${printable(row.name)}: ${figure(y(row) ?? Number.NaN)}`;
    return [
      value === 'score'
        ? []
        : Plot.ruleX(points, { x: 'amount', y1: 'low', y2: 'high', stroke: color, marker: 'tick' }),
      Plot.line(points, { x: 'amount', y, stroke: color, strokeWidth: 2 }),
      Plot.dot(points, { x: 'amount', y, fill: color, symbol, r: 4.5, title: tip }),
    ];
  };
  return {
    name: 'budget',
    title,
    caption: about + firstOnly(shown.length, series.length),
    rows: () => [
      ['strategy', unit, 'normalized', 'ci_low', 'ci_high', 'mean_score', 'mean_ms', 'failures', 'objective'],
      ...series.flatMap(({ name, points }) =>
        points.map((at) => [
          name,
          at.amount,
          at.normalized,
          at.low,
          at.high,
          at.meanScore,
          at.meanMs,
          at.failures,
          at.objective,
        ]),
      ),
    ],
    draw(canvas) {
      const entries = shown.map(({ name }, index) => ({ label: name, ...lookOf(index) }));
      const key = legend(entries, canvas.width - SIDE_MARGIN, 12);
      return plot(canvas, title, {
        height: 270 + key.marginTop,
        marginTop: key.marginTop,
        marginLeft: SIDE_MARGIN,
        x: numberAxis(`${unit === 'budget' ? 'Budget' : 'Fixed work'} (log scale)`, {
          type: 'log',
          inset: 20,
          ticks: amounts.filter((_, index) => index % Math.ceil(amounts.length / MAX_TICKS) === 0),
          tickFormat: amountText,
        }),
        y: sideAxis(value === 'score' ? 'Mean raw score' : capitalized(scaleOf(board).name)),
        marks: [shown.map(marksOf), key.marks],
      });
    },
  };
}
