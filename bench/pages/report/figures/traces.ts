// The figures that traces give. A trace is a strategy's own claim, and each of them says so in its picture.
import type * as Plot from '@observablehq/plot';
import { extent, sum } from 'd3-array';
import { counted, figure, percentText, timeText } from '../../../core/wording.ts';
import { type Convergence, convergence, ecdf, timeToTarget } from '../../../stats/convergence.ts';
import type { ResultSet } from '../../../stats/result-set.ts';
import { traceNotes } from '../../../stats/traces.ts';
import { FINE_TRACES } from '../contents.ts';
import { bestCurves, type Curve, type CurvePoint, drawCurves, logTicks } from './curves.ts';
import { type Figure, firstOnly, numberAxis, SHARE_AXIS, sideAxis, tickText } from './figure.ts';

const TIME_AXIS = numberAxis("Time, by the strategies' own traces", { tickFormat: timeText });
/** Gaps that span this factor get a logarithmic axis. */
const WIDE_SPAN = 20;

type Measured = Pick<Convergence, 'measure' | 'reference'>;

function claimed(set: ResultSet): string {
  const { traceDetail = FINE_TRACES } = set;
  const late = percentText(100 * (2 ** (1 / traceDetail) - 1));
  return [
    "Traces are the strategies' own claims: only the final answer is judged.",
    ...traceNotes(set),
    ...(traceDetail < FINE_TRACES ? [`They are thinned here, so a time may read up to ${late} late.`] : []),
  ].join(' ');
}

function gapText({ measure }: Measured, gap: number): string {
  return figure(gap) + (measure === 'gap' ? '%' : '');
}

/** A share is 0 until its first step. */
function sharePoints({ points }: { points: { ms: number; share: number }[] }): CurvePoint[] {
  return [
    ...points.slice(0, 1).map(({ ms }) => ({ x: ms, y: 0 })),
    ...points.map(({ ms, share }) => ({ x: ms, y: share })),
  ];
}

/** Early gaps dwarf those that matter, so a wide span is drawn by its logarithm, which near 0 turns straight. */
function gapAxis({ measure, reference }: Measured, curves: Curve[]): Plot.ScaleOptions {
  const gaps = curves.flatMap(({ points }) => points.map(({ y }) => y));
  const [least = 1, most = 1] = extent(gaps.filter((gap) => gap > 0));
  const label = `${measure === 'gap' ? 'Gap to' : 'Distance from'} the ${reference}`;
  const tickFormat = (gap: number): string => tickText(gap) + (measure === 'gap' ? '%' : '');
  if (most < WIDE_SPAN * least) return sideAxis(label, { tickFormat, zero: true });
  const constant = Math.max(least, most / 1e5);
  return sideAxis(label, {
    tickFormat,
    zero: true,
    nice: false,
    type: 'symlog',
    constant,
    ticks: [0, ...logTicks(constant, most, 7)],
  });
}

/** Each strategy's mean gap over time. Undefined without traces. */
export function convergenceFigure(set: ResultSet, bestFirst: string[]): Figure | undefined {
  const data = convergence(set);
  if (!data?.curves.some(({ points }) => points.length > 0)) return undefined;
  const title = 'Convergence';
  const curves = bestCurves(data.curves, bestFirst, ({ points }) =>
    points.map(({ ms, value, low, high }) => ({
      x: ms,
      y: value,
      low: low && Math.max(low, Math.min(0, value)),
      high,
    })),
  );
  const leftOut = sum(data.curves, (curve) => curve.leftOut);
  return {
    name: 'convergence',
    title,
    caption:
      `The mean ${data.measure} of the best score so far, with its 95% interval over the ${data.band}. A curve starts once each of its jobs has a score. ` +
      `${leftOut > 0 ? `Left out, with no score: ${counted(leftOut, 'job')}. ` : ''}${claimed(set)}${firstOnly(curves.length, data.curves.length)}`,
    rows: () => [
      ['strategy', 'ms', data.measure, 'ci_low', 'ci_high'],
      ...data.curves.flatMap(({ name, points }) =>
        points.map(({ ms, value, low, high }) => [name, ms, value, low, high]),
      ),
    ],
    draw: (canvas) => drawCurves(canvas, title, curves, { x: TIME_AXIS, y: gapAxis(data, curves) }),
  };
}

/** When the jobs came within `target` of the reference; by default, a round target that half of them reach. */
export function timeToTargetFigure(set: ResultSet, bestFirst: string[], target?: number): Figure | undefined {
  const data = timeToTarget(set, target);
  if (data === undefined) return undefined;
  const title = 'Time to a target';
  const curves = bestCurves(data.curves, bestFirst, sharePoints);
  const aim =
    data.percent === 0 ? `at the ${data.reference}` : `within ${gapText(data, data.percent)} of the ${data.reference}`;
  return {
    name: 'time-to-target',
    title,
    caption: `The share of jobs that are ${aim} by each time. ${claimed(set)}${firstOnly(curves.length, data.curves.length)}`,
    rows: () => [
      ['strategy', 'target', 'ms', 'share', 'jobs', 'reached', 'median_ms'],
      ...data.curves.flatMap(({ name, points, jobs, reached, medianMs }) =>
        (points.length > 0 ? points : [{ ms: undefined, share: 0 }]).map(({ ms, share }) => [
          name,
          data.percent,
          ms,
          share,
          jobs,
          reached,
          medianMs,
        ]),
      ),
    ],
    draw: (canvas) => drawCurves(canvas, title, curves, { x: TIME_AXIS, y: sideAxis(`Jobs ${aim}`, SHARE_AXIS) }),
  };
}

/** The share of targets reached over time. Undefined without traces. */
export function ecdfFigure(set: ResultSet, bestFirst: string[]): Figure | undefined {
  const data = ecdf(set);
  if (data === undefined) return undefined;
  const title = 'Targets reached (ECDF)';
  const curves = bestCurves(data.curves, bestFirst, sharePoints);
  const targets = data.targets.map((target) => gapText(data, target)).join(', ');
  return {
    name: 'ecdf',
    title,
    caption: `The share of all pairs of a job and a target that are reached by each time. The targets lie ${targets} from the ${data.reference}. ${claimed(set)}${firstOnly(curves.length, data.curves.length)}`,
    rows: () => [
      ['strategy', 'ms', 'share'],
      ...data.curves.flatMap(({ name, points }) => points.map(({ ms, share }) => [name, ms, share])),
    ],
    draw: (canvas) => drawCurves(canvas, title, curves, { x: TIME_AXIS, y: sideAxis('Targets reached', SHARE_AXIS) }),
  };
}
