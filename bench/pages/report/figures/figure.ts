// What all figures share. They run in the browser and in Node alike, so they touch no global `document`.
import * as Plot from '@observablehq/plot';
import { max, range, sum } from 'd3-array';
import type { Cell } from '../../../core/csv.ts';
import { printable } from '../../../core/printable.ts';
import { shortNames, widthOf } from './labels.ts';

export const SVG_NAMESPACE = 'http://www.w3.org/2000/svg';

export interface Canvas {
  /** In pixels. The height follows from the data. */
  width: number;
  /** Default: the browser's. */
  document?: Document;
}

export interface Figure {
  /** Its files' name, without an extension. */
  name: string;
  title: string;
  /** How to read it. */
  caption: string;
  /** Its data at full precision, the header first. */
  rows(): Cell[][];
  /** One SVG element that holds its own legend. Text and axes take the current colour. */
  draw(canvas: Canvas): SVGSVGElement;
}

/** Hues that colour-blind readers can tell apart, on white and on near black. */
export const COLORS = ['#1f7ec2', '#e69f00', '#009e73', '#cc79a7', '#d55e00', '#56b4e9', '#8f6bd1'] as const;
export const [BLUE, ORANGE, GREEN, , VERMILION] = COLORS;
export const GREY = '#8a919e';
const SYMBOLS = ['circle', 'square', 'triangle', 'diamond', 'star', 'cross', 'wye'] as const;

/** A figure with a row for each strategy shows this many at most. Its CSV has them all. */
export const MAX_ROWS = 30;
/** Likewise for a figure with a line for each. */
export const MAX_SERIES = 7;
const FONT_SIZE = 12;
export const SIDE_MARGIN = 66;
const LEGEND_LINE = 18;
const LEGEND_KEY = 14;
const LEGEND_GAP = 18;

export interface Look {
  color: string;
  symbol: (typeof SYMBOLS)[number];
}

/** Series differ in shape as well as colour, so that they survive printing in grey. */
export function lookOf(series: number): Look {
  return { color: COLORS[series % COLORS.length], symbol: SYMBOLS[series % SYMBOLS.length] };
}

/** The options for a y axis with one of `names` in each row. Marks give their row's index as `y`. */
export function nameAxis(names: readonly string[], width: number): { marginLeft: number; y: Plot.ScaleOptions } {
  const room = Math.min(widthOf(names), width * 0.4);
  const short = shortNames(names, room);
  const tickFormat = (row: number): string => short[row];
  return {
    // The estimate's error grows with a name's length.
    marginLeft: Math.round(1.07 * widthOf(short)) + 14,
    y: { type: 'band', domain: range(names.length), tickFormat, tickSize: 0, label: null },
  };
}

export interface LegendEntry extends Look {
  label: string;
  /** Follows the label, and is never cut. */
  ending?: string;
}

/** Marks that draw a legend in the top margin, which must be `marginTop` high. `below` is left free under it. */
export function legend(
  entries: readonly LegendEntry[],
  room: number,
  below: number,
): { marks: Plot.Markish[]; marginTop: number } {
  let x = 0;
  let line = 0;
  const labels = shortNames(
    entries.map(({ label }) => label),
    room - LEGEND_KEY - widthOf(entries.map(({ ending = '' }) => ending)),
  );
  const placed = entries.map((entry, index) => {
    const label = labels[index] + (entry.ending ?? '');
    const width = LEGEND_KEY + widthOf([label]);
    if (x > 0 && x + width > room) [x, line] = [0, line + 1];
    x += width + LEGEND_GAP;
    return { ...entry, label, dx: x - width - LEGEND_GAP, line };
  });
  const marginTop = (line + 1) * LEGEND_LINE + below;
  const marks = placed.flatMap(({ label, color, symbol, dx, line }) => {
    const dy = (line + 0.5) * LEGEND_LINE - marginTop;
    return [
      Plot.dot([0], { frameAnchor: 'top-left', dx: dx + 4, dy, r: 4.5, fill: color, symbol }),
      Plot.text([label], { frameAnchor: 'top-left', dx: dx + LEGEND_KEY, dy, lineAnchor: 'middle' }),
    ];
  });
  return { marks, marginTop };
}

const COMPACT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 6 });

/** `950K`, for the ticks of an axis. */
export function tickText(value: number): string {
  return value !== 0 && Math.abs(value) < 1e-4 ? value.toExponential() : COMPACT.format(value + 0);
}

/** The options for an x axis of numbers, with its label centred under it. */
export function numberAxis(label: string, options: Plot.ScaleOptions = {}): Plot.ScaleOptions {
  return { label, labelAnchor: 'center', labelArrow: 'none', labelOffset: 36, tickFormat: tickText, ...options };
}

/** The options for a y axis of numbers, with its label upright beside it. It needs a margin of `SIDE_MARGIN`. */
export function sideAxis(label: string, options: Plot.ScaleOptions = {}): Plot.ScaleOptions {
  return numberAxis(label, { labelOffset: SIDE_MARGIN - 2, grid: true, nice: true, tickSpacing: 45, ...options });
}

/** More options for an axis of shares from 0 to 1. */
export const SHARE_AXIS: Plot.ScaleOptions = {
  domain: [0, 1],
  inset: 4,
  tickFormat: (share) => `${tickText(100 * share)}%`,
};

/** A remark for the caption of a figure that shows only its first rows. */
export function firstOnly(shown: number, all: number, which = 'best'): string {
  return shown < all ? ` Only the ${which} ${shown} of ${all} are drawn.` : '';
}

export function plot(canvas: Canvas, title: string, options: Plot.PlotOptions): SVGSVGElement {
  const svg = Plot.plot({ marginBottom: 42, ...options, ...canvas, ariaLabel: printable(title), figure: false });
  svg.setAttribute('font-size', String(FONT_SIZE));
  svg.setAttribute('role', 'img');
  return svg as SVGSVGElement;
}

/** Plots of one width as one figure, in lines of `columns`. Unlike Plot's facets, each has scales of its own. */
export function joined(canvas: Canvas, title: string, panels: SVGSVGElement[], columns: number): SVGSVGElement {
  const width = Number(panels[0].getAttribute('width'));
  const heights = range(0, panels.length, columns).map((first) =>
    max(panels.slice(first, first + columns), (panel) => Number(panel.getAttribute('height'))),
  );
  const sheet = plot(canvas, title, { height: sum(heights) });
  for (const [index, panel] of panels.entries()) {
    const group = sheet.ownerDocument.createElementNS(SVG_NAMESPACE, 'g');
    group.setAttribute(
      'transform',
      `translate(${[(index % columns) * width, sum(heights.slice(0, Math.floor(index / columns)))]})`,
    );
    group.append(...[...panel.children].filter((mark) => mark.matches('g')));
    sheet.append(group);
  }
  return sheet;
}
