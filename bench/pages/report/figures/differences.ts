import * as Plot from '@observablehq/plot';
import { range } from 'd3-array';
import { InputError } from '../../../../problems/input-error.ts';
import type { Cell } from '../../../core/csv.ts';
import { printable } from '../../../core/printable.ts';
import { whole } from '../../../core/wording.ts';
import { type CaseTable, caseTable, gapsOf } from '../../../stats/case-table.ts';
import { type Comparison, compare } from '../../../stats/compare.ts';
import { type Estimate, meanInterval } from '../../../stats/interval.ts';
import { type Pair, testPairs } from '../../../stats/pair.ts';
import { findStrategy, type ResultSet, type StrategyChoice } from '../../../stats/result-set.ts';
import { scaleOf } from '../../../stats/scale.ts';
import { pairVerdict } from '../../../stats/verdict.ts';
import {
  BLUE,
  type Canvas,
  type Figure,
  type LegendEntry,
  legend,
  numberAxis,
  ORANGE,
  plot,
  SIDE_MARGIN,
  sideAxis,
  tickText,
} from './figure.ts';

/** Past this many cases, a bar stands for a run of neighbours. */
const MAX_BARS = 240;
const CASES_NAMED = 3;

export interface DifferencesOptions {
  /** Default: the best two. */
  pair?: readonly StrategyChoice[];
  /** The result of `compare` on the same set, if it is at hand. */
  comparison?: Comparison;
}

interface Duel {
  set: ResultSet;
  table: CaseTable;
  one: number;
  other: number;
  /** For each column of `table`. */
  gaps: Float64Array;
  /** The columns, from the largest lead of `one` to the largest of `other`. */
  order: number[];
}

/** The pair as `compare` judges it among all pairs, so that the words agree with the terminal's. */
function judged({ set, table, one, other }: Duel, { pairs, family }: Comparison): Pair {
  const names = [one, other].map((index) => set.strategies[index].name);
  const listed = pairs.find((pair) => names.includes(pair.strategy) && names.includes(pair.other));
  return listed ?? testPairs(set, table, [[one, other]], family)[0];
}

function csvRows({ set, table, one, other, gaps, order }: Duel): Cell[][] {
  const valid = (score: number): Cell => (Number.isNaN(score) ? undefined : score);
  return [
    ['case', 'strategy', 'other', 'difference', 'normalized', 'other_normalized', 'score', 'other_score'],
    ...order.map((column) => [
      set.cases.name[table.cases[column]],
      ...[one, other].map((index) => set.strategies[index].name),
      gaps[column],
      ...[one, other].map((index) => table.normalized[index][column]),
      ...[one, other].map((index) => valid(table.score[index][column])),
    ]),
  ];
}

function draw(canvas: Canvas, title: string, { set, table, one, other, gaps, order }: Duel): SVGSVGElement {
  const { gapText, name } = scaleOf(set);
  const count = Math.min(order.length, MAX_BARS);
  const bars = range(count).map((bar) => {
    const [from, to] = [bar, bar + 1].map((edge) => Math.round((edge * order.length) / count));
    // The more extreme end stands for the run, so that no outlier is lost.
    const [first, last] = [order[from], order[to - 1]];
    const column = Math.abs(gaps[first]) >= Math.abs(gaps[last]) ? first : last;
    const tip = `case ${printable(set.cases.name[table.cases[column]])}: ${gapText(gaps[column])}`;
    return { from, to, gap: gaps[column], tip };
  });
  const { mean, low, high } = meanInterval(gaps) as Estimate;
  const entry = (index: number, color: string, sign: number): LegendEntry => {
    const cases = whole(gaps.reduce((sum, gap) => sum + Number(sign * gap > 0), 0));
    return { label: set.strategies[index].name, ending: ` ahead (${cases})`, color, symbol: 'square' };
  };
  const key = legend([entry(one, BLUE, 1), entry(other, ORANGE, -1)], canvas.width - SIDE_MARGIN, 12);
  const isSparse = canvas.width / count > 5;
  return plot(canvas, title, {
    height: 320 + key.marginTop,
    marginTop: key.marginTop,
    marginLeft: SIDE_MARGIN,
    x: numberAxis('Cases, sorted by the difference', {
      domain: [0, order.length],
      tickFormat: (value) => (Number.isInteger(value) ? tickText(value) : ''),
      tickSize: 0,
    }),
    y: sideAxis(set.scoring === 'log' ? 'Lead in score' : `Lead in ${name.replace('mean ', '')}`, {
      domain: gaps.some(Boolean) ? undefined : [-1, 1],
      tickFormat: set.scoring === 'log' ? gapText : tickText,
    }),
    color: { type: 'identity' },
    marks: [
      Plot.rectY(bars, {
        x1: 'from',
        x2: 'to',
        y: 'gap',
        fill: ({ gap }) => (gap > 0 ? BLUE : ORANGE),
        insetLeft: isSparse ? 1 : 0,
        shapeRendering: isSparse ? undefined : 'crispEdges',
        title: 'tip',
      }),
      low !== undefined &&
        Plot.rect([{ low, high }], {
          y1: 'low',
          y2: 'high',
          fill: 'currentColor',
          fillOpacity: 0.13,
          pointerEvents: 'none',
        }),
      Plot.ruleY([0]),
      Plot.ruleY([mean], { strokeDasharray: '5 3' }),
      Plot.text([mean], {
        y: (value) => value,
        text: (value) => `mean ${value > 0 ? '+' : ''}${gapText(value)}`,
        frameAnchor: mean < 0 ? 'left' : 'right',
        dx: mean < 0 ? 4 : -4,
        dy: mean < 0 ? 10 : -9,
      }),
      key.marks,
    ].filter((mark) => mark !== false),
  });
}

/** The cases on which a strategy is furthest behind the other, each by its index in the set and with its gap. */
interface Extreme {
  behind: string;
  cases: { index: number; text: string }[];
}

function extremes({ set, table, one, other, gaps, order }: Duel): Extreme[] {
  const worst = (strategy: number, columns: number[]): Extreme => ({
    behind: set.strategies[strategy].name,
    cases: columns.map((column) => ({
      index: table.cases[column],
      text: scaleOf(set).gapText(-Math.abs(gaps[column])),
    })),
  });
  const [first, last] = [order.slice(0, CASES_NAMED), order.slice(-CASES_NAMED).reverse()];
  return [
    worst(
      one,
      last.filter((column) => gaps[column] < 0),
    ),
    worst(
      other,
      first.filter((column) => gaps[column] > 0),
    ),
  ].filter(({ cases }) => cases.length > 0);
}

/** Two strategies, case by case. Undefined unless the set has two that share a case. */
export function differencesFigure(
  set: ResultSet,
  options: DifferencesOptions = {},
): (Figure & { extremes: Extreme[] }) | undefined {
  const { comparison = compare(set) } = options;
  if (comparison.pairs.length === 0) return undefined;
  const { pair = comparison.strategies.slice(0, 2).map(({ name }) => name) } = options;
  const [one, other] = pair.map((choice) => findStrategy(set, choice));
  const [name, otherName] = [one, other].map((index) => set.strategies[index].name);
  if (one === other) throw new InputError(`a pair is two different strategies, got ${printable(name)} twice`);
  const table = caseTable(set);
  const gaps = gapsOf(table, one, other);
  const order = range(gaps.length).sort((first, second) => gaps[second] - gaps[first]);
  const duel = { set, table, one, other, gaps, order };
  const title = `${name} against ${otherName}, case by case`;
  return {
    name: 'differences',
    title,
    caption: `${pairVerdict(judged(duel, comparison), scaleOf(set))} The band is the interval of the mean.`,
    extremes: extremes(duel),
    rows: () => csvRows(duel),
    draw: (canvas) => draw(canvas, title, duel),
  };
}
