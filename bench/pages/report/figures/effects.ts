import * as Plot from '@observablehq/plot';
import { max, min } from 'd3-array';
import type { ParamValue } from '../../../../strategies/params.ts';
import { printable } from '../../../core/printable.ts';
import { whole } from '../../../core/wording.ts';
import { percent } from '../../../tune/summary/statement.ts';
import type { ClassSummary, Effect, StudySummary } from '../../../tune/summary/summary.ts';
import {
  BLUE,
  type Canvas,
  type Figure,
  firstOnly,
  GREY,
  joined,
  ORANGE,
  plot,
  SIDE_MARGIN,
  sideAxis,
  tickText,
} from './figure.ts';
import { shortNames, widthOf } from './labels.ts';
import { MIN_SPAN } from './study.ts';

const NARROWEST_PANEL = 200;
const MAX_PANELS = 12;
const PANEL_HEIGHT = 190;
const CHOICE_ROW = 16;
const MARGIN_RIGHT = 14;
/** The band reaches this many standard deviations to each side. */
const DEVIATIONS = 2;

type CurvePoint = Effect['curve'][number];

const low = ({ gain, deviation }: CurvePoint): number => gain - DEVIATIONS * deviation;
const high = ({ gain, deviation }: CurvePoint): number => gain + DEVIATIONS * deviation;

interface Panel {
  effect: Effect;
  usual: ParamValue;
  leader?: ParamValue;
  /** Of the gains, the same in every panel. */
  domain: number[];
}

function choicesOf({ effect: { axis } }: Panel): string[] {
  return axis.kind === 'choice' ? axis.values.map(String) : [];
}

function isCrowded(panel: Panel, width: number): boolean {
  return choicesOf(panel).length * (widthOf(choicesOf(panel)) + 8) > width - SIDE_MARGIN - MARGIN_RIGHT;
}

function valueAxis(panel: Panel): Plot.ScaleOptions {
  const { axis } = panel.effect;
  if (axis.kind === 'choice')
    return { type: 'point', domain: choicesOf(panel), tickFormat: (choice) => printable(choice) };
  const domain = [axis.min, axis.max];
  const tickFormat = (value: number): string =>
    axis.kind === 'real' || Number.isInteger(value) ? tickText(value) : '';
  if (!axis.log) return { type: 'linear', domain, ticks: 4, tickFormat };
  const middle = Number(Math.sqrt(axis.min * axis.max).toPrecision(1));
  const ticks = axis.max / axis.min > 4 ? [axis.min, middle, axis.max] : domain;
  return { type: 'log', domain, ticks, tickFormat };
}

/** The values run along the bottom; choices whose names don't fit side by side get a row each instead. */
function layoutOf(panel: Panel, width: number): Plot.PlotOptions {
  const values = { ...valueAxis(panel), label: null, inset: 4 };
  const gains = { domain: panel.domain, nice: false, grid: true, tickFormat: percent, tickSize: 0 };
  if (!isCrowded(panel, width)) {
    const y = sideAxis('Gain', { ...gains, ticks: 4 });
    return { height: PANEL_HEIGHT, marginLeft: SIDE_MARGIN, x: values, y };
  }
  const names = shortNames(choicesOf(panel), 0.6 * width - 20);
  return {
    height: Math.max(PANEL_HEIGHT, 70 + CHOICE_ROW * names.length),
    marginLeft: widthOf(names) + 18,
    x: { ...gains, label: null, ticks: 2, inset: 6 },
    y: { ...values, tickFormat: (_, index) => names[index], tickSize: 0 },
  };
}

function drawPanel(canvas: Canvas, panel: Panel, name: string): SVGSVGElement {
  const { effect, usual, leader } = panel;
  const { axis, isClear, importance } = effect;
  const isChoice = axis.kind === 'choice';
  // A default may lie outside a range that was narrowed.
  const isInside = (value: ParamValue): boolean =>
    isChoice ? axis.values.includes(value) : Number(value) >= axis.min && Number(value) <= axis.max;
  const curve = effect.curve.filter(({ value }) => isInside(value));
  const place = (value: ParamValue): string | number => (isChoice ? String(value) : Number(value));
  const at = ({ value }: CurvePoint): string | number => place(value);
  const [along, across, rule] = isCrowded(panel, canvas.width) ? ['y', 'x', Plot.ruleY] : ['x', 'y', Plot.ruleX];
  const [point, band] = [
    { [along]: at, [across]: 'gain' },
    { [along]: at, [`${across}1`]: low, [`${across}2`]: high },
  ];
  const color = isClear ? BLUE : GREY;
  const heading = `${name} (${isClear ? `${whole(100 * importance)}%` : 'unclear'})`;
  const shape = isChoice
    ? [rule(curve, { ...band, stroke: color, strokeWidth: 2 }), Plot.dot(curve, { ...point, r: 3.5, fill: color })]
    : [
        Plot.areaY(curve, { ...band, fill: color, fillOpacity: 0.2 }),
        Plot.line(curve, { ...point, stroke: color, strokeWidth: 2 }),
      ];
  const layout = layoutOf(panel, canvas.width);
  return plot(canvas, heading, {
    ...layout,
    marginTop: 30,
    marginBottom: 30,
    marginRight: MARGIN_RIGHT,
    marks: [
      Plot.text([heading], { frameAnchor: 'top-left', dx: 4 - Number(layout.marginLeft), dy: -24, fontWeight: 'bold' }),
      rule([usual].filter(isInside), { [along]: place, strokeDasharray: '3 3' }),
      shape,
      Plot.dot(
        curve.filter(({ value }) => value === leader),
        { ...point, r: 5, fill: ORANGE, symbol: 'diamond' },
      ),
    ],
  });
}

function drawPanels(canvas: Canvas, title: string, panels: Panel[]): SVGSVGElement {
  const names = panels.map(({ effect }) => effect.axis.name);
  // Bold letters are wider, and the importance follows the name.
  const roomFor = (width: number): number => (width - 80) / 1.1;
  const widest = Math.max(NARROWEST_PANEL, 1.1 * widthOf(names) + 80, widthOf(panels.flatMap(choicesOf)) + 110);
  const lines = Math.ceil(panels.length / Math.max(1, Math.floor(canvas.width / widest)));
  const columns = Math.ceil(panels.length / lines);
  const width = Math.floor(canvas.width / columns);
  const headings = shortNames(names, Math.ceil(roomFor(width)));
  const drawn = panels.map((panel, index) => drawPanel({ ...canvas, width }, panel, headings[index]));
  return joined(canvas, title, drawn, columns);
}

/** What each parameter does to the score in one class. Undefined until a trial has answered. */
export function effectsFigure({ defaults }: StudySummary, { effects, leader }: ClassSummary): Figure | undefined {
  const drawn = effects.filter(({ isInactive }) => !isInactive).slice(0, MAX_PANELS);
  if (drawn.length === 0) return undefined;
  const title = "Each parameter's effect";
  const points = drawn.flatMap(({ curve }) => curve);
  const domain = [Math.min(-MIN_SPAN, min(points, low) ?? 0), Math.max(MIN_SPAN, max(points, high) ?? 0)];
  const panels = drawn.map((effect) => ({
    effect,
    usual: defaults[effect.axis.name],
    leader: leader?.[effect.axis.name],
    domain,
  }));
  return {
    name: 'study-effects',
    title,
    caption:
      "The model's gain as one parameter leaves the leader's value (the diamond), give or take two standard deviations. " +
      "The dashed line is the default; in brackets, the parameter's importance." +
      firstOnly(panels.length, effects.length, 'most important'),
    rows: () => [
      ['parameter', 'importance', 'is_clear', 'value', 'gain', 'deviation'],
      ...effects.flatMap(({ axis, importance, isClear, curve }) =>
        curve.map(({ value, gain, deviation }) => [axis.name, importance, isClear, value, gain, deviation]),
      ),
    ],
    draw: (canvas) => drawPanels(canvas, title, panels),
  };
}
