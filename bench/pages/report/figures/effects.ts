import * as Plot from '@observablehq/plot';
import { max, min } from 'd3-array';
import type { ParamValue } from '../../../../strategies/params.ts';
import { whole } from '../../../core/wording.ts';
import { percent } from '../../../tune/summary/statement.ts';
import type { ClassSummary, Effect, StudySummary } from '../../../tune/summary/summary.ts';
import {
  BLUE,
  type Canvas,
  type Figure,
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
const PANEL_HEIGHT = 190;
/** Choices that don't fit side by side are slanted, and may be this long. */
const SLANTED_WIDTH = 100;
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
  return choicesOf(panel).length * (widthOf(choicesOf(panel)) + 4) > width - SIDE_MARGIN - MARGIN_RIGHT;
}

function xAxis(panel: Panel, width: number): Plot.ScaleOptions {
  const { axis } = panel.effect;
  if (axis.kind === 'choice') {
    const domain = choicesOf(panel);
    const isSlanted = isCrowded(panel, width);
    const texts = shortNames(domain, isSlanted ? SLANTED_WIDTH : width);
    return { type: 'point', domain, tickFormat: (_, index) => texts[index], tickRotate: isSlanted ? -45 : 0 };
  }
  const domain = [axis.min, axis.max];
  const tickFormat = (value: number): string =>
    axis.kind === 'real' || Number.isInteger(value) ? tickText(value) : '';
  if (!axis.log) return { type: 'linear', domain, ticks: 4, tickFormat };
  const middle = Number(Math.sqrt(axis.min * axis.max).toPrecision(1));
  const ticks = axis.max / axis.min > 4 ? [axis.min, middle, axis.max] : domain;
  return { type: 'log', domain, ticks, tickFormat };
}

function drawPanel(canvas: Canvas, panel: Panel, name: string, slant: number): SVGSVGElement {
  const { effect, usual, leader, domain } = panel;
  const { axis, isClear, importance } = effect;
  const isChoice = axis.kind === 'choice';
  // A default may lie outside a range that was narrowed.
  const isInside = (value: ParamValue): boolean =>
    isChoice ? axis.values.includes(value) : Number(value) >= axis.min && Number(value) <= axis.max;
  const curve = effect.curve.filter(({ value }) => isInside(value));
  const place = (value: ParamValue): string | number => (isChoice ? String(value) : Number(value));
  const x = ({ value }: CurvePoint): string | number => place(value);
  const color = isClear ? BLUE : GREY;
  const weight = isClear ? `${whole(100 * importance)}%` : 'unclear';
  const heading = `${name} (${weight})`;
  const shape = isChoice
    ? [
        Plot.ruleX(curve, { x, y1: low, y2: high, stroke: color, strokeWidth: 2 }),
        Plot.dot(curve, { x, y: 'gain', r: 3.5, fill: color }),
      ]
    : [
        Plot.areaY(curve, { x, y1: low, y2: high, fill: color, fillOpacity: 0.2 }),
        Plot.line(curve, { x, y: 'gain', stroke: color, strokeWidth: 2 }),
      ];
  return plot(canvas, heading, {
    height: PANEL_HEIGHT + slant,
    marginTop: 26,
    marginBottom: 28 + slant,
    marginLeft: SIDE_MARGIN,
    marginRight: MARGIN_RIGHT,
    x: { ...xAxis(panel, canvas.width), label: null, inset: 4 },
    y: sideAxis('Change in score', {
      domain,
      nice: false,
      ticks: 4,
      tickFormat: percent,
      tickSize: 0,
      labelOffset: 54,
    }),
    marks: [
      Plot.text([heading], { frameAnchor: 'top-left', dx: 4 - SIDE_MARGIN, dy: -20, fontWeight: 'bold' }),
      Plot.ruleX([usual].filter(isInside), { x: place, strokeDasharray: '3 3' }),
      shape,
      Plot.dot(
        curve.filter(({ value }) => value === leader),
        { x, y: 'gain', r: 5, fill: ORANGE, symbol: 'diamond' },
      ),
    ],
  });
}

function drawPanels(canvas: Canvas, title: string, panels: Panel[]): SVGSVGElement {
  const names = panels.map(({ effect }) => effect.axis.name);
  // Bold letters are wider, and the importance follows the name.
  const roomFor = (width: number): number => (width - 80) / 1.1;
  const widest = Math.max(
    NARROWEST_PANEL,
    1.1 * widthOf(names) + 80,
    ...panels.map((one) => 16 * choicesOf(one).length + 90),
  );
  const lines = Math.ceil(panels.length / Math.max(1, Math.floor(canvas.width / widest)));
  const columns = Math.ceil(panels.length / lines);
  const width = Math.floor(canvas.width / columns);
  const slanted = panels.filter((panel) => isCrowded(panel, width)).flatMap(choicesOf);
  const slant = Math.round(0.7 * Math.min(SLANTED_WIDTH, widthOf(slanted)));
  const headings = shortNames(names, Math.ceil(roomFor(width)));
  const drawn = panels.map((panel, index) => drawPanel({ ...canvas, width }, panel, headings[index], slant));
  return joined(canvas, title, drawn, columns);
}

/** What each parameter does to the score in one class. Undefined until a trial has answered. */
export function effectsFigure({ defaults }: StudySummary, { effects, leader }: ClassSummary): Figure | undefined {
  if (effects.length === 0) return undefined;
  const title = "Each parameter's effect";
  const points = effects.flatMap(({ curve }) => curve);
  const domain = [Math.min(-MIN_SPAN, min(points, low) ?? 0), Math.max(MIN_SPAN, max(points, high) ?? 0)];
  const panels = effects.map((effect) => ({
    effect,
    usual: defaults[effect.axis.name],
    leader: leader?.[effect.axis.name],
    domain,
  }));
  return {
    name: 'study-effects',
    title,
    caption:
      "The model's change in normalized score as one parameter leaves the leader's value (the diamond), give or take two standard deviations. " +
      "The dashed line is the default; in brackets, the parameter's importance.",
    rows: () => [
      ['parameter', 'importance', 'is_clear', 'value', 'gain', 'deviation'],
      ...effects.flatMap(({ axis, importance, isClear, curve }) =>
        curve.map(({ value, gain, deviation }) => [axis.name, importance, isClear, value, gain, deviation]),
      ),
    ],
    draw: (canvas) => drawPanels(canvas, title, panels),
  };
}
