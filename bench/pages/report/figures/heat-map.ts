import * as Plot from '@observablehq/plot';
import { extent, range } from 'd3-array';
import type { Cell } from '../../../core/csv.ts';
import { printable } from '../../../core/printable.ts';
import { numberIn } from '../../../core/values.ts';
import { counted, figure, timeText, whole } from '../../../core/wording.ts';
import type { Standing } from '../../../stats/leaderboard.ts';
import { FULL_MARKS } from '../../../stats/normalize.ts';
import type { ResultSet, StrategyChoice } from '../../../stats/result-set.ts';
import { type Canvas, COLORS, type Figure, firstOnly, fitted, GREY, legend, plot, widthOf } from './figure.ts';
import { type HeatCell, type HeatGrid, heatGrid, varyingFeatures } from './heat-grid.ts';

const ROW = 25;
/** Strategies are left out to stay within about this many rows. */
const MAX_ROWS = 12;
/** Above the tiles, a line names what they hold. */
const KEY_LINE = 18;
const NARROWEST_CELL = 30;
const SHORT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });

interface Measure {
  about: string;
  of(row: Standing): number | undefined;
  text(value: number): string;
}

const MEASURES = {
  normalized: {
    about: 'Normalized score, in per cent',
    of: (row) => row.normalized,
    text: (value) => ((100 * value) / FULL_MARKS).toFixed(value >= 0.9995 * FULL_MARKS ? 0 : 1),
  },
  score: { about: 'Mean raw score', of: (row) => row.meanScore, text: SHORT.format },
  time: { about: 'Mean time', of: (row) => row.meanMs, text: timeText },
  failures: { about: 'Failed jobs', of: (row) => row.failures, text: whole },
} satisfies Record<string, Measure>;

export type HeatValue = keyof typeof MEASURES | 'winner';

export interface HeatMapOptions {
  /** The features along the bottom and, if any, down the side. Default: the first two that vary. */
  by?: readonly string[];
  /** Default `normalized`. */
  value?: HeatValue;
  /** The displayed name of the one strategy to draw. Default: the best, as many as fit. */
  strategy?: string;
  baseline?: StrategyChoice;
}

/** The rows of a heat map: each has a label at its left, or is the heading of a panel. */
interface Line {
  label?: string;
  heading?: string;
}

interface Tile {
  x: number;
  y: number;
  text: string;
  tip: string;
}

function placeText({ axes }: HeatGrid, { at, cases }: HeatCell): string {
  const values = axes.map(({ feature, labels }, axis) => `${feature} ${labels[at[axis]]}`);
  return printable(`${values.join(', ')} (${counted(cases, 'case')})`);
}

/** Shortens the long decimals at the ends of a bin. */
function binText(label: string): string {
  return label.replace(/\d+\.\d{4,}/g, (number) => String(Number(Number(number).toPrecision(3)))).replace('..', '–');
}

/** The axes around the tiles, and how wide a tile is. With too little room, the figure grows past the canvas. */
function frame({ axes }: HeatGrid, lines: Line[], width: number): Plot.PlotOptions & { width: number; tile: number } {
  const [across, down] = axes;
  const columns = across.labels.map(binText);
  const room = Math.min(widthOf(lines.map(({ label = '' }) => label)), width * 0.3);
  const marginLeft = room + (down === undefined ? 14 : 34);
  const tile = Math.max(NARROWEST_CELL, (width - marginLeft) / columns.length);
  const isCrowded = widthOf(columns) > tile;
  const columnRoom = isCrowded ? Math.min(widthOf(columns), 90) : tile;
  const marginBottom = 40 + (isCrowded ? columnRoom * 0.6 : 0);
  const band = { type: 'band', tickSize: 0, padding: 0, labelAnchor: 'center' } as const;
  return {
    tile,
    width: marginLeft + tile * columns.length,
    height: lines.length * ROW + marginBottom,
    marginLeft,
    marginBottom,
    marginRight: 0,
    marginTop: 0,
    x: {
      ...band,
      domain: range(columns.length),
      label: fitted(across.feature, width / 2),
      tickFormat: (x) => fitted(columns[x], columnRoom),
      tickRotate: isCrowded ? -40 : 0,
    },
    y: {
      ...band,
      domain: range(lines.length),
      label: down === undefined ? null : fitted(down.feature, lines.length * ROW + 40),
      tickFormat: (y) => fitted(lines[y].label ?? '', room),
    },
  };
}

const TILE = { x: 'x', y: 'y', inset: 1, r: 3, title: 'tip' } as const;

/** A panel for each strategy; with one feature, a row for each. */
function drawMeasure(canvas: Canvas, title: string, grid: HeatGrid, names: string[], measure: Measure): SVGSVGElement {
  const down = grid.axes.at(1)?.labels;
  const panel = (name: string): Line[] =>
    down === undefined ? [{ label: name }] : [{ heading: name }, ...down.map((label) => ({ label: binText(label) }))];
  const lines = names.flatMap(panel);
  const tiles = grid.cells.flatMap((cell) =>
    cell.rows.flatMap((row): (Tile & { value: number; isBest: boolean })[] => {
      const index = names.indexOf(row.name);
      const value = measure.of(row);
      if (index < 0 || value === undefined) return [];
      const y = down === undefined ? index : index * (down.length + 1) + 1 + cell.at[1];
      const tip = `${printable(row.name)}, ${placeText(grid, cell)}: ${figure(value)}`;
      const isBest = cell.rows.length > 1 && row.normalized === cell.rows[0].normalized;
      return [{ x: cell.at[0], y, value, text: measure.text(value), tip, isBest }];
    }),
  );
  const [least = 0, most = 0] = extent(tiles, ({ value }) => value);
  const share = ({ value }: { value: number }): number => (most > least ? (value - least) / (most - least) : 0.5);
  const { tile, width, height = 0, ...options } = frame(grid, lines, canvas.width);
  const fontSize = Math.min(12, (12 * (tile - 4)) / widthOf(tiles.map(({ text }) => text)));
  const figures = (isBest: boolean): Plot.Markish =>
    Plot.text(
      tiles.filter((one) => one.isBest === isBest),
      {
        x: 'x',
        y: 'y',
        text: 'text',
        fontSize,
        fontWeight: isBest ? 'bold' : undefined,
        fill: { value: (one) => (share(one) > 0.64 ? 'white' : 'black'), scale: null },
        pointerEvents: 'none',
      },
    );
  return plot({ ...canvas, width }, title, {
    ...options,
    height: height + KEY_LINE,
    marginTop: KEY_LINE,
    color: { type: 'linear', scheme: 'ylgnbu', domain: [0, 1], range: [0.08, 0.9] },
    marks: [
      Plot.cell(tiles, { ...TILE, fill: share }),
      Plot.text([measure.about], { frameAnchor: 'top-right', dy: 2 - KEY_LINE }),
      figures(false),
      figures(true),
      Plot.text(lines, {
        y: (_, y) => y,
        text: ({ heading }) => heading && fitted(heading, width * 0.7),
        frameAnchor: 'left',
        dy: 3,
        fontWeight: 'bold',
      }),
    ],
  });
}

/** One panel, coloured by the strategy that leads in each cell. */
function drawWinners(canvas: Canvas, title: string, grid: HeatGrid): SVGSVGElement {
  const ranks = new Map(grid.board.rows.map(({ name, rank }) => [name, rank]));
  const winnerOf = ({ rows: [best, next] }: HeatCell): string | undefined =>
    best.normalized === next?.normalized ? undefined : best.name;
  const winners = [...ranks.keys()].filter((name) => grid.cells.some((cell) => winnerOf(cell) === name));
  const colorOf = (name?: string): string => (name === undefined ? GREY : (COLORS[winners.indexOf(name)] ?? GREY));
  const tiles = grid.cells.map((cell): Tile & { color: string } => {
    const name = winnerOf(cell);
    const tip = `${placeText(grid, cell)}: ${printable(name ?? 'a tie')}`;
    const text = name === undefined ? '=' : `#${ranks.get(name)}`;
    return { x: cell.at[0], y: cell.at[1] ?? 0, text, tip, color: colorOf(name) };
  });
  const lines = (grid.axes.at(1)?.labels ?? ['']).map((label) => ({ label: binText(label) }));
  const { tile: _, width, height = 0, ...options } = frame(grid, lines, canvas.width);
  const key = legend(
    winners.map((name) => ({ label: `#${ranks.get(name)} ${name}`, color: colorOf(name), symbol: 'square' })),
    width - (options.marginLeft ?? 0),
    6,
  );
  return plot({ ...canvas, width }, title, {
    ...options,
    height: height + key.marginTop + lines.length * 8,
    marginTop: key.marginTop,
    color: { type: 'identity' },
    marks: [
      Plot.cell(tiles, { ...TILE, fill: 'color' }),
      Plot.text(tiles, { x: 'x', y: 'y', text: 'text', fill: 'black', fontWeight: 'bold', pointerEvents: 'none' }),
      key.marks,
    ],
  });
}

function csvRows({ axes, cells }: HeatGrid): Cell[][] {
  const figures = ['cases', 'strategy', 'rank', 'normalized', 'ci_low', 'ci_high', 'mean_score', 'mean_ms', 'failures'];
  return [
    [...axes.map(({ feature }) => (figures.includes(feature) ? `case_${feature}` : feature)), ...figures],
    ...cells.flatMap(({ at, cases, rows }) =>
      rows.map((row) => [
        ...axes.map(({ labels }, axis) => numberIn(labels[at[axis]]) ?? labels[at[axis]]),
        ...[cases, row.name, row.rank, row.normalized, row.low, row.high, row.meanScore, row.meanMs, row.failures],
      ]),
    ),
  ];
}

/** How the strategies do by one or two features. Undefined if no feature varies or the strategies share no case. */
export function heatMapFigure(set: ResultSet, options: HeatMapOptions = {}): Figure | undefined {
  const { by = varyingFeatures(set).slice(0, 2), value = 'normalized', strategy } = options;
  if (by.length === 0 || set.strategies.length === 0) return undefined;
  const grid = heatGrid(set, by, options.baseline);
  if (grid.board.cases === 0) return undefined;
  const features = grid.axes.map(({ feature }) => feature).join(' and ');
  const common = { name: 'heat-map', rows: () => csvRows(grid) };
  if (value === 'winner') {
    const title = `Best strategy by ${features}`;
    const caption = 'The strategy with the best mean in each cell, by its overall rank. = marks a tie.';
    return { ...common, title, caption, draw: (canvas) => drawWinners(canvas, title, grid) };
  }
  const all = grid.board.rows.map(({ name }) => name);
  const rowsEach = (grid.axes.at(1)?.labels.length ?? 0) + 1;
  const names = strategy === undefined ? all.slice(0, Math.max(2, Math.floor(MAX_ROWS / rowsEach))) : [strategy];
  const measure: Measure = MEASURES[value];
  const title = `${measure.about}, by ${features}`;
  const remarks = `${all.length > 1 ? ' Bold marks the best strategy of a cell.' : ''}${strategy === undefined ? firstOnly(names.length, all.length) : ''}`;
  const caption = `Darker is more; a gap has no result.${remarks}`;
  return { ...common, title, caption, draw: (canvas) => drawMeasure(canvas, title, grid, names, measure) };
}
