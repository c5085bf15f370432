// A tuning study's outcome and its way there.
import * as Plot from '@observablehq/plot';
import { max, median, min } from 'd3-array';
import { printable } from '../../../core/printable.ts';
import { formatDuration } from '../../../core/values.ts';
import { FULL_MARKS } from '../../../stats/normalize.ts';
import { percent } from '../../../tune/summary/statement.ts';
import type { ClassSummary, StudySummary, TrialSummary } from '../../../tune/summary/summary.ts';
import {
  BLUE,
  type Canvas,
  type Figure,
  GREEN,
  GREY,
  type Look,
  legend,
  nameAxis,
  numberAxis,
  plot,
  SIDE_MARGIN,
  sideAxis,
  VERMILION,
} from './figure.ts';
import { widthOf } from './labels.ts';

const ROW = 36;
const NARROW = 500;
/** The least span of an axis of gains, so that a tie has an axis at all. */
export const MIN_SPAN = FULL_MARKS / 10_000;
const TIME_UNITS = [
  { name: 'hours', ms: 3_600_000 },
  { name: 'minutes', ms: 60_000 },
  { name: 'seconds', ms: 1000 },
];

/** Only a gain that replaces the defaults is green. */
const OUTCOME_LOOKS = {
  better: { label: 'validated gain', color: GREEN },
  worse: { label: 'challenger, found worse', color: VERMILION },
  tied: { label: 'challenger, tied', color: GREY },
  unsettled: { label: 'challenger, not taken', color: GREY },
};

export function paramsText(params: TrialSummary['params']): string {
  return printable(
    Object.entries(params)
      .map((entry) => entry.join('='))
      .join(' '),
  );
}

/** An x axis that holds these gains, and 0. */
export function gainAxis({ width }: Canvas, gains: number[]): Plot.ScaleOptions {
  return numberAxis('Gain over the defaults', {
    domain: [Math.min(-MIN_SPAN, ...gains), Math.max(MIN_SPAN, ...gains)],
    grid: true,
    inset: 10,
    tickFormat: percent,
    tickSpacing: width < NARROW ? 55 : 90,
  });
}

/** The gain over the defaults on fresh cases, a row for each class. Undefined until a challenger is validated. */
export function validationFigure({ classes }: StudySummary): Figure | undefined {
  const rows = classes.flatMap(({ label, verdict }) =>
    verdict ? { label: label || 'all cases', ...verdict, ...verdict.gain } : [],
  );
  if (rows.length === 0) return undefined;
  const title = 'The challenger against the defaults';
  const y = (_: unknown, row: number): number => row;
  const text = ({ mean, outcome, isRisky }: (typeof rows)[number]): string =>
    `${percent(mean)}\n${isRisky ? 'too risky' : outcome}`;
  const color = { value: ({ outcome }: (typeof rows)[number]) => OUTCOME_LOOKS[outcome].color, scale: null };
  return {
    name: 'study-validation',
    title,
    caption: `The challenger's gain over the defaults by the problem's scoring, with its ${Number((100 * rows[0].confidence).toFixed(1))}% interval, on cases that took no part in the choice.`,
    rows: () => [
      ['class', 'outcome', 'cases', 'gain', 'ci_low', 'ci_high', 'confidence', 'mean_score', 'defaults_mean_score'],
      ...rows.map(({ label, outcome, cases, mean, low, high, confidence, raw }) => [
        label,
        outcome,
        cases,
        mean,
        low,
        high,
        confidence,
        raw?.challenger,
        raw?.defaults,
      ]),
    ],
    draw(canvas) {
      const marginRight = widthOf(rows.flatMap((row) => text(row).split('\n'))) + 18;
      return plot(canvas, title, {
        ...nameAxis(
          rows.map(({ label }) => label),
          canvas.width,
        ),
        height: rows.length * ROW + 60,
        marginTop: 18,
        marginRight,
        x: gainAxis(
          canvas,
          rows.flatMap(({ mean, low = mean, high = mean }) => [low, high]),
        ),
        marks: [
          Plot.ruleX([0]),
          Plot.text([0], { x: (zero) => zero, text: () => 'defaults', frameAnchor: 'top', dy: -15 }),
          Plot.ruleY(rows, { y, x1: 'low', x2: 'high', stroke: color, strokeWidth: 1.5, marker: 'tick' }),
          Plot.dot(rows, { y, x: 'mean', r: 5, fill: color }),
          Plot.text(rows, { y, text, frameAnchor: 'right', dx: marginRight - 2 }),
        ],
      });
    },
  };
}

/** Room for every gain, but for losses only as far as they leave the gains readable. */
function gainDomain({ trials, progress, verdict }: ClassSummary): [number, number] {
  const estimates = trials.map(({ estimate }) => estimate);
  const outcomes = [0, verdict?.gain.low, verdict?.gain.high, ...progress.map(({ estimate }) => estimate)];
  const top = Math.max(MIN_SPAN, max([...estimates, ...outcomes], (gain) => gain) ?? 0);
  const readable = Math.min(-2 * top, 2 * (median(estimates) ?? 0));
  const bottom = Math.max(readable, min(estimates, (gain) => gain) ?? 0);
  return [Math.min(bottom, -top / 10, min(outcomes, (gain) => gain) ?? 0), top];
}

function drawProgress(canvas: Canvas, title: string, { elapsedMs }: StudySummary, part: ClassSummary): SVGSVGElement {
  const { trials, progress, verdict } = part;
  const unit = TIME_UNITS.find(({ ms }) => elapsedMs >= 2 * ms) ?? TIME_UNITS[TIME_UNITS.length - 1];
  const [bottom, top] = gainDomain(part);
  const end = Math.max(1, elapsedMs) / unit.ms;
  const x = ({ atMs }: TrialSummary): number => atMs / unit.ms;
  const tip = ({ trial, params, estimate, atMs }: TrialSummary): string =>
    `trial ${trial} at ${formatDuration(Math.round(atMs))}, ${paramsText(params)}: ${estimate === undefined ? 'failed' : percent(estimate)}`;
  const answered = trials.filter(({ estimate }) => estimate !== undefined);
  const inside = answered.filter(({ estimate = 0 }) => estimate >= bottom);
  const below = answered.filter(({ estimate = 0 }) => estimate < bottom);
  const failed = trials.filter(({ estimate, failures }) => estimate === undefined && failures > 0);
  const steps = [...progress, ...progress.slice(-1).map((last) => ({ ...last, ms: elapsedMs }))];
  const validated = verdict === undefined ? [] : [verdict.gain];
  const outcome = OUTCOME_LOOKS[verdict?.outcome ?? 'unsettled'];
  const series: [unknown[], Look & { label: string }][] = [
    [inside, { label: 'trial', color: GREY, symbol: 'circle' }],
    [below, { label: 'below the scale', color: GREY, symbol: 'triangle' }],
    [failed, { label: 'failed', color: VERMILION, symbol: 'cross' }],
    [steps, { label: 'leader at the time', color: BLUE, symbol: 'square' }],
    [validated, { ...outcome, symbol: 'diamond' }],
  ];
  const key = legend(
    series.flatMap(([data, entry]) => (data.length > 0 ? entry : [])),
    canvas.width - SIDE_MARGIN,
    12,
  );
  return plot(canvas, title, {
    height: 280 + key.marginTop,
    marginTop: key.marginTop,
    marginLeft: SIDE_MARGIN,
    x: numberAxis(`Time in ${unit.name}`, { domain: [0, end], inset: 10 }),
    y: sideAxis('Gain over the defaults', { domain: [bottom, top], tickFormat: percent, nice: false, inset: 8 }),
    marks: [
      Plot.ruleY([0]),
      Plot.dot(inside, { x, y: 'estimate', r: 3, fill: GREY, fillOpacity: 0.75, title: tip }),
      Plot.dot(below, { x, y: bottom, r: 3, fill: GREY, symbol: 'triangle', title: tip }),
      Plot.dot(failed, { x, y: bottom, r: 3.5, fill: VERMILION, symbol: 'cross', title: tip }),
      Plot.line(steps, {
        x: ({ ms }) => ms / unit.ms,
        y: 'estimate',
        curve: 'step-after',
        stroke: BLUE,
        strokeWidth: 2,
      }),
      Plot.ruleX(validated, { x: end, y1: 'low', y2: 'high', stroke: outcome.color, strokeWidth: 1.5, marker: 'tick' }),
      Plot.dot(validated, { x: end, y: 'mean', r: 5, fill: outcome.color, symbol: 'diamond' }),
      key.marks,
    ],
  });
}

/** Each trial of one class, and the leader, over the study's time. Undefined until there is a trial. */
export function progressFigure(study: StudySummary, part: ClassSummary): Figure | undefined {
  if (part.trials.length === 0) return undefined;
  const title = 'Progress of the study';
  const gain = part.verdict?.gain;
  return {
    name: 'study-progress',
    title,
    caption:
      "Each trial stands where it was first proposed, at the model's latest estimate of it. Estimates run high; only the validated gain is measured on fresh cases.",
    rows: () => [
      ['series', 'ms', 'jobs', 'trial', 'gain', 'ci_low', 'ci_high'],
      ...part.trials.map(({ atMs, atJobs, trial, estimate }) => ['trial', atMs, atJobs, trial, estimate, '', '']),
      ...part.progress.map(({ ms, jobs, leader, estimate }) => ['leader', ms, jobs, leader, estimate, '', '']),
      ...(gain ? [['validated', study.elapsedMs, study.jobs, '', gain.mean, gain.low, gain.high]] : []),
    ],
    draw: (canvas) => drawProgress(canvas, title, study, part),
  };
}
