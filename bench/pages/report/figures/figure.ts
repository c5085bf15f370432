// What all figures share. They run in the browser and in Node alike, so they touch no global `document`.
import * as Plot from '@observablehq/plot';
import { range } from 'd3-array';
import type { Cell } from '../../../core/csv.ts';
import { printable } from '../../../core/printable.ts';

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
export const COLORS = ['#1f7ec2', '#e69f00', '#009e73', '#cc79a7', '#d55e00', '#56b4e9'] as const;
export const [BLUE, ORANGE, GREEN, , VERMILION] = COLORS;
export const GREY = '#8a919e';
const SYMBOLS = ['circle', 'square', 'triangle', 'diamond', 'star', 'cross', 'wye'] as const;

/** A figure with a row for each strategy shows this many at most. Its CSV has them all. */
export const MAX_ROWS = 30;
const FONT_SIZE = 12;
/** About the mean width of a character. Node can't measure text, so the layout rests on this. */
const CHARACTER = 6.8;
const WIDE_CHARACTERS = /[#%@MWmw\u2e80-\ud7ff]/g;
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

/** A user's text on one line, cut in the middle to fit: names differ at their ends, as in `beam@30s`. */
export function fitted(text: string, width: number): string {
  const needed = widthOf([text]);
  if (needed <= width) return printable(text);
  const letters = [...printable(text)];
  const room = Math.max(3, Math.floor((letters.length * width) / needed));
  if (letters.length <= room) return letters.join('');
  const head = Math.floor((room - 1) / 2);
  return `${letters.slice(0, head).join('')}…${letters.slice(head + 1 - room).join('')}`;
}

export function widthOf(texts: readonly string[]): number {
  const characters = (text: string): number => text.length + 0.7 * (text.match(WIDE_CHARACTERS)?.length ?? 0);
  return Math.ceil(CHARACTER * texts.reduce((most, text) => Math.max(most, characters(printable(text))), 0));
}

/** The options for a y axis with one of `names` in each row. Marks give their row's index as `y`. */
export function nameAxis(names: readonly string[], width: number): { marginLeft: number; y: Plot.ScaleOptions } {
  const room = Math.min(widthOf(names), width * 0.36);
  const tickFormat = (row: number): string => fitted(names[row], room);
  return {
    marginLeft: room + 18,
    y: { type: 'band', domain: range(names.length), tickFormat, tickSize: 0, label: null },
  };
}

/** Marks that draw a legend in the top margin, which must be `marginTop` high. `below` is left free under it. */
export function legend(
  entries: readonly (Look & { label: string })[],
  room: number,
  below: number,
): { marks: Plot.Markish[]; marginTop: number } {
  let x = 0;
  let line = 0;
  const placed = entries.map((entry) => {
    const label = fitted(entry.label, room - LEGEND_KEY);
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

/** A remark for the caption of a figure that shows only its first rows. */
export function firstOnly(shown: number, all: number): string {
  return shown < all ? ` Only the best ${shown} of ${all} are drawn.` : '';
}

export function plot(canvas: Canvas, title: string, options: Plot.PlotOptions): SVGSVGElement {
  const svg = Plot.plot({ marginBottom: 42, ...options, ...canvas, ariaLabel: printable(title), figure: false });
  svg.setAttribute('font-size', String(FONT_SIZE));
  svg.setAttribute('role', 'img');
  return svg as SVGSVGElement;
}
