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
  fitted,
  GREY,
  ORANGE,
  plot,
  SIDE_MARGIN,
  sideAxis,
  tickText,
} from './figure.ts';
import { SVG_NAMESPACE } from './standalone.ts';
import { MIN_SPAN } from './study.ts';

const NARROWEST_PANEL = 200;
const PANEL_HEIGHT = 190;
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

function xAxis({ effect: { axis, curve } }: Panel, room: number): Plot.ScaleOptions {
  if (axis.kind === 'choice') {
    const domain = [...new Set([...axis.values, ...curve.map(({ value }) => value)].map(String))];
    return { type: 'point', domain, tickFormat: (value) => fitted(value, room / domain.length) };
  }
  const domain = [axis.min, axis.max];
  const tickFormat = (value: number): string =>
    axis.kind === 'real' || Number.isInteger(value) ? tickText(value) : '';
  if (!axis.log) return { type: 'linear', domain, ticks: 4, tickFormat };
  const middle = Number(Math.sqrt(axis.min * axis.max).toPrecision(1));
  const ticks = axis.max / axis.min > 4 ? [axis.min, middle, axis.max] : domain;
  return { type: 'log', domain, ticks, tickFormat };
}

function drawPanel(canvas: Canvas, panel: Panel): SVGSVGElement {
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
  const room = canvas.width - SIDE_MARGIN - MARGIN_RIGHT;
  const weight = isClear ? `${whole(100 * importance)}%` : 'unclear';
  const heading = `${fitted(axis.name, room - 60)} (${weight})`;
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
    height: PANEL_HEIGHT,
    marginTop: 26,
    marginBottom: 28,
    marginLeft: SIDE_MARGIN,
    marginRight: MARGIN_RIGHT,
    x: { ...xAxis(panel, room), label: null, inset: 4 },
    y: sideAxis('Change in score', {
      domain,
      nice: false,
      ticks: 4,
      tickFormat: percent,
      tickSize: 0,
      labelOffset: 54,
    }),
    marks: [
      Plot.text([heading], { frameAnchor: 'top-left', dy: -20, fontWeight: 'bold' }),
      Plot.ruleX([usual].filter(isInside), { x: place, strokeDasharray: '3 3' }),
      shape,
      Plot.dot(
        curve.filter(({ value }) => value === leader),
        { x, y: 'gain', r: 5, fill: ORANGE, symbol: 'diamond' },
      ),
    ],
  });
}

/** Each panel has an x scale of its own, which Plot's facets can't give, so they are drawn apart and joined. */
function drawPanels(canvas: Canvas, title: string, panels: Panel[]): SVGSVGElement {
  const lines = Math.ceil(panels.length / Math.max(1, Math.floor(canvas.width / NARROWEST_PANEL)));
  const columns = Math.ceil(panels.length / lines);
  const width = Math.floor(canvas.width / columns);
  const sheet = plot(canvas, title, { height: lines * PANEL_HEIGHT });
  for (const [place, panel] of panels.entries()) {
    const group = sheet.ownerDocument.createElementNS(SVG_NAMESPACE, 'g');
    const corner = [(place % columns) * width, Math.floor(place / columns) * PANEL_HEIGHT];
    group.setAttribute('transform', `translate(${corner})`);
    group.append(...[...drawPanel({ ...canvas, width }, panel).children].filter((mark) => mark.matches('g')));
    sheet.append(group);
  }
  return sheet;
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
