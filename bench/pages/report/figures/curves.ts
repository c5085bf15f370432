// A figure with one stepped line for each strategy.
import * as Plot from '@observablehq/plot';
import { extent, range, ticks } from 'd3-array';
import { type Canvas, legend, lookOf, MAX_SERIES, plot, SIDE_MARGIN } from './figure.ts';

/** Each line bears its shape this many times, so that it can be told without colour. */
const SHAPES = 4;

export interface CurvePoint {
  x: number;
  y: number;
  low?: number;
  high?: number;
}

export interface Curve {
  name: string;
  /** Its strategy's index on the leaderboard, which gives it the same look in every figure. */
  index: number;
  /** By rising `x`, which is above 0. Each holds until the next. */
  points: CurvePoint[];
}

/** The curves of the best strategies, in the order of `bestFirst`. */
export function bestCurves<Own extends { name: string }>(
  curves: Own[],
  bestFirst: string[],
  pointsOf: (curve: Own) => CurvePoint[],
): Curve[] {
  const ranked = bestFirst.flatMap((name, index) => {
    const curve = curves.find((one) => one.name === name);
    return curve === undefined ? [] : { name, index, curve };
  });
  const shown = ranked.slice(0, MAX_SERIES);
  const areLooksApart = shown.every(({ index }) => index < MAX_SERIES);
  return shown.map(({ name, index, curve }, at) => ({
    name,
    index: areLooksApart ? index : at,
    points: pointsOf(curve),
  }));
}

/** The x axis is logarithmic, and every line runs on to its end. */
export function drawCurves(
  canvas: Canvas,
  title: string,
  curves: Curve[],
  axes: Record<'x' | 'y', Plot.ScaleOptions>,
): SVGSVGElement {
  const [start = 1, last = 1] = extent(
    curves.flatMap(({ points }) => points),
    ({ x }) => x,
  );
  const end = last > start ? last * (last / start) ** 0.04 : 2 * start;
  const marks = curves.map(({ index, points }, at) => {
    const { color, symbol } = lookOf(index);
    const steps = [...points, ...points.slice(-1).map((point) => ({ ...point, x: end }))];
    const shapes = range(SHAPES).flatMap((nth) => {
      const x = start * (end / start) ** ((nth + (at + 1) / (curves.length + 1)) / SHAPES);
      const y = points.findLast((point) => point.x <= x)?.y;
      return y === undefined ? [] : { x, y };
    });
    const step = { x: 'x', curve: 'step-after' } as const;
    return [
      steps.some(({ low }) => low !== undefined)
        ? Plot.areaY(steps, { ...step, y1: 'low', y2: 'high', fill: color, fillOpacity: 0.15 })
        : [],
      Plot.line(steps, { ...step, y: 'y', stroke: color, strokeWidth: 1.8 }),
      Plot.dot(shapes, { x: 'x', y: 'y', fill: color, symbol, r: 4 }),
    ];
  });
  const entries = curves.map(({ name, index }) => ({ label: name, ...lookOf(index) }));
  const key = legend(entries, canvas.width - SIDE_MARGIN, 12);
  return plot(canvas, title, {
    height: 290 + key.marginTop,
    marginTop: key.marginTop,
    marginLeft: SIDE_MARGIN,
    x: { type: 'log', domain: [start, end], inset: 4, ticks: logTicks(start, end, canvas.width / 90), ...axes.x },
    y: axes.y,
    marks: [marks, key.marks],
  });
}

/** About `count` round numbers for a logarithmic axis. */
export function logTicks(low: number, high: number, count: number): number[] {
  // Even steps lie closest at the high end, which sets how many fit.
  if (high < 10 * low) return ticks(low, high, (count * (1 - low / high)) / Math.log(high / low) || count);
  const powers = range(Math.floor(Math.log10(low)), Math.ceil(Math.log10(high)) + 1);
  const within = (steps: number[]): number[] =>
    powers.flatMap((power) => steps.map((step) => Number(`${step}e${power}`))).filter((at) => at >= low && at <= high);
  const round =
    [
      [1, 2, 5],
      [1, 3],
    ]
      .map(within)
      .find(({ length }) => length <= count + 1) ?? within([1]);
  return round.filter((_, index) => index % Math.ceil(round.length / (count + 1)) === 0);
}
