import * as Plot from '@observablehq/plot';
import { extent, range, sort } from 'd3-array';
import type { Cell } from '../../../core/csv.ts';
import { printable } from '../../../core/printable.ts';
import { numberIn } from '../../../core/values.ts';
import { counted, figure, timeText, whole } from '../../../core/wording.ts';
import type { Standing } from '../../../stats/leaderboard.ts';
import { FULL_MARKS } from '../../../stats/normalize.ts';
import type { ResultSet, StrategyChoice } from '../../../stats/result-set.ts';
import { scaleOf } from '../../../stats/scale.ts';
import { type Canvas, COLORS, type Figure, firstOnly, GREY, joined, legend, plot } from './figure.ts';
import { type HeatCell, type HeatGrid, heatGrid, varyingFeatures } from './heat-grid.ts';
import { binTexts, capitalized, fitted, shortNames, widthOf } from './labels.ts';

const ROW = 25;
/** Strategies are left out to stay within about this many rows. */
const MAX_ROWS = 12;
/** Above the tiles, a line names what they hold. */
const KEY_LINE = 18;
const FONT_SIZES = { least: 10, most: 12 };
/** In some fonts, digits are this much wider than the mean letter. */
const WIDE_DIGITS = 1.12;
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
  loss: { about: 'Mean loss of valid answers, in per cent', of: (row) => row.gap, text: SHORT.format },
  score: { about: 'Mean raw score', of: (row) => row.meanScore, text: SHORT.format },
  time: { about: 'Mean time', of: (row) => row.meanMs, text: timeText },
  failures: { about: 'Failed jobs', of: (row) => row.failures, text: whole },
} satisfies Record<string, Measure>;

export type HeatValue = keyof typeof MEASURES | 'objective' | 'winner';

function measureOf(value: Exclude<HeatValue, 'winner'>, set: ResultSet): Measure {
  if (value !== 'objective') return MEASURES[value];
  const { name, full, better } = scaleOf(set);
  if (full !== undefined) return MEASURES.normalized;
  return { about: `${capitalized(name)}, ${better} is better`, of: (row) => row.objective, text: SHORT.format };
}

export interface HeatMapOptions {
  /** The features along the bottom and, if any, down the side. Default: the first two that vary. */
  by?: readonly string[];
  /** Default: the `objective`, which ranks. */
  value?: HeatValue;
  /** The displayed name of the one strategy to draw. Default: as many as fit of the best, or for failures of the worst. */
  strategy?: string;
  baseline?: StrategyChoice;
  /** For each case, what the `loss` is measured from. Default: its best-known value. */
  best?: (number | null)[];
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
  const values = axes.map(({ feature, labels }, axis) => `${feature} ${binTexts(labels)[at[axis]]}`);
  return printable(`${values.join(', ')} (${counted(cases, 'case')})`);
}

interface Sheet<One extends Tile> {
  lines: Line[];
  tiles: One[];
  /** Marks for the top margin, given its width, and how high they are. */
  key(room: number): { marks: Plot.Markish[]; marginTop: number };
  marks(tiles: One[], fontSize: number): Plot.Markish[];
  color: Plot.ScaleOptions;
}

/** Draws tiles between their axes. Columns that don't fit at a readable size continue below. */
function drawTiles<One extends Tile>(canvas: Canvas, title: string, grid: HeatGrid, sheet: Sheet<One>): SVGSVGElement {
  const { lines, tiles } = sheet;
  const [across, down] = grid.axes;
  const labels = [...new Set(lines.map(({ label = '' }) => label))].filter(Boolean);
  const short = shortNames(labels, canvas.width * 0.35);
  const marginLeft = WIDE_DIGITS * widthOf(short) + (down === undefined ? 10 : 32);
  const room = canvas.width - marginLeft;
  const textWidth = widthOf(tiles.map(({ text }) => text)) / FONT_SIZES.most;
  const bands = Math.ceil(across.labels.length / Math.max(1, Math.floor(room / (textWidth * FONT_SIZES.least + 4))));
  const count = Math.ceil(across.labels.length / bands);
  const fontSize = Math.max(FONT_SIZES.least, Math.min(FONT_SIZES.most, (room / count - 4) / textWidth));
  const isCrowded = WIDE_DIGITS * widthOf(binTexts(across.labels)) > room / count - 4;
  const columns = shortNames(binTexts(across.labels), isCrowded ? 90 : room);
  const marginBottom = 40 + (isCrowded ? widthOf(columns) * 0.72 : 0);
  const { marks, marginTop } = sheet.key(room);
  const band = { type: 'band', tickSize: 0, padding: 0, labelAnchor: 'center' } as const;
  const panels = range(0, columns.length, count).map((first) =>
    plot(canvas, title, {
      height: marginTop + lines.length * ROW + marginBottom,
      marginTop,
      marginLeft,
      marginBottom,
      marginRight: 0,
      x: {
        ...band,
        domain: range(first, first + count),
        label: fitted(across.feature, room),
        tickFormat: (x) => columns[x] ?? '',
        tickRotate: isCrowded ? -40 : 0,
      },
      y: {
        ...band,
        domain: range(lines.length),
        label: down === undefined ? null : fitted(down.feature, lines.length * ROW + 40),
        tickFormat: (y) => short[labels.indexOf(lines[y].label ?? '')] ?? '',
      },
      color: sheet.color,
      marks: [
        sheet.marks(
          tiles.filter(({ x }) => x >= first && x < first + count),
          fontSize,
        ),
        first === 0 ? marks : [],
      ],
    }),
  );
  return bands === 1 ? panels[0] : joined(canvas, title, panels, 1);
}

const TILE = { x: 'x', y: 'y', inset: 1, r: 3, title: 'tip' } as const;
const TILE_TEXT = { x: 'x', y: 'y', text: 'text', pointerEvents: 'none' } as const;

/** A panel for each strategy; with one feature, a row for each. */
function drawMeasure(canvas: Canvas, title: string, grid: HeatGrid, names: string[], measure: Measure): SVGSVGElement {
  const down = grid.axes.length > 1 ? binTexts(grid.axes[1].labels) : undefined;
  const headings = shortNames(names, canvas.width * 0.65);
  const lines = names.flatMap((name, index): Line[] =>
    down === undefined ? [{ label: name }] : [{ heading: headings[index] }, ...down.map((label) => ({ label }))],
  );
  const tiles = grid.cells.flatMap((cell) =>
    cell.rows.flatMap((row): (Tile & { value: number; isBest: boolean })[] => {
      const index = names.indexOf(row.name);
      const value = measure.of(row);
      if (index < 0 || value === undefined) return [];
      const y = down === undefined ? index : index * (down.length + 1) + 1 + cell.at[1];
      const tip = `${printable(row.name)}, ${placeText(grid, cell)}: ${figure(value)}`;
      const isBest = cell.rows.length > 1 && row.objective === cell.rows[0].objective;
      return [{ x: cell.at[0], y, value, text: measure.text(value), tip, isBest }];
    }),
  );
  const [least = 0, most = 0] = extent(tiles, ({ value }) => value);
  const share = ({ value }: { value: number }): number => (most > least ? (value - least) / (most - least) : 0.5);
  const fill = { value: (one: { value: number }) => (share(one) > 0.64 ? 'white' : 'black'), scale: null };
  return drawTiles(canvas, title, grid, {
    lines,
    tiles,
    color: { type: 'linear', scheme: 'ylgnbu', domain: [0, 1], range: [0.08, 0.9] },
    key: () => ({
      marks: [Plot.text([measure.about], { frameAnchor: 'top-right', dy: 2 - KEY_LINE })],
      marginTop: KEY_LINE,
    }),
    marks: (some, fontSize) => [
      Plot.cell(some, { ...TILE, fill: share }),
      Plot.text(some, { ...TILE_TEXT, filter: ({ isBest }) => !isBest, fontSize, fill }),
      Plot.text(some, { ...TILE_TEXT, filter: 'isBest', fontSize, fill, fontWeight: 'bold' }),
      Plot.text(lines, { y: (_, y) => y, text: 'heading', frameAnchor: 'left', dy: 3, fontWeight: 'bold' }),
    ],
  });
}

/** One panel, coloured by the strategy that leads in each cell. */
function drawWinners(canvas: Canvas, title: string, grid: HeatGrid): SVGSVGElement {
  const ranks = new Map(grid.board.rows.map(({ name, rank }) => [name, rank]));
  const winnerOf = ({ rows: [best, next] }: HeatCell): string | undefined =>
    best.objective === next?.objective ? undefined : best.name;
  const winners = [...ranks.keys()].filter((name) => grid.cells.some((cell) => winnerOf(cell) === name));
  const colorOf = (name?: string): string => (name === undefined ? GREY : (COLORS[winners.indexOf(name)] ?? GREY));
  const tiles = grid.cells.map((cell): Tile & { color: string } => {
    const name = winnerOf(cell);
    const tip = `${placeText(grid, cell)}: ${printable(name ?? 'a tie')}`;
    const text = name === undefined ? '=' : `#${ranks.get(name)}`;
    return { x: cell.at[0], y: cell.at[1] ?? 0, text, tip, color: colorOf(name) };
  });
  const entries = winners.map((name) => ({
    label: name,
    ending: ` #${ranks.get(name)}`,
    color: colorOf(name),
    symbol: 'square' as const,
  }));
  return drawTiles(canvas, title, grid, {
    lines: binTexts(grid.axes.at(1)?.labels ?? ['']).map((label) => ({ label })),
    tiles,
    color: { type: 'identity' },
    key: (room) => legend(entries, room, 6),
    marks: (some, fontSize) => [
      Plot.cell(some, { ...TILE, fill: 'color' }),
      Plot.text(some, { ...TILE_TEXT, fontSize, fill: 'black', fontWeight: 'bold' }),
    ],
  });
}

function csvRows({ axes, cells, board }: HeatGrid): Cell[][] {
  const hasGaps = board.rows.some(({ gap }) => gap !== undefined);
  const figures = [
    'cases',
    'strategy',
    'rank',
    'normalized',
    'ci_low',
    'ci_high',
    'mean_score',
    'mean_ms',
    'failures',
    'objective',
    ...(hasGaps ? ['gap'] : []),
  ];
  return [
    [...axes.map(({ feature }) => (figures.includes(feature) ? `case_${feature}` : feature)), ...figures],
    ...cells.flatMap(({ at, cases, rows }) =>
      rows.map((row) => [
        ...axes.map(({ labels }, axis) => numberIn(labels[at[axis]]) ?? labels[at[axis]]),
        ...[
          cases,
          row.name,
          row.rank,
          row.normalized,
          row.low,
          row.high,
          row.meanScore,
          row.meanMs,
          row.failures,
          row.objective,
          ...(hasGaps ? [row.gap] : []),
        ],
      ]),
    ),
  ];
}

/** How the strategies do by one or two features. Undefined if no feature varies or the strategies share no case. */
export function heatMapFigure(set: ResultSet, options: HeatMapOptions = {}): Figure | undefined {
  const { by = varyingFeatures(set).slice(0, 2), value = 'objective', strategy } = options;
  if (by.length === 0 || set.strategies.length === 0) return undefined;
  const measured = value === 'loss' ? { ...set, cases: { ...set.cases, best: options.best ?? set.cases.best } } : set;
  const grid = heatGrid(measured, by, options.baseline);
  if (grid.board.cases === 0) return undefined;
  const features = grid.axes.map(({ feature }) => feature).join(' and ');
  const common = { name: 'heat-map', rows: () => csvRows(grid) };
  if (value === 'winner') {
    const title = `Best strategy by ${features}`;
    const caption = 'The strategy with the best mean in each cell, by its overall rank. = marks a tie.';
    return { ...common, title, caption, draw: (canvas) => drawWinners(canvas, title, grid) };
  }
  const all = sort(grid.board.rows, ({ failures }) => (value === 'failures' ? -failures : 0)).map(({ name }) => name);
  const rowsEach = (grid.axes.at(1)?.labels.length ?? 0) + 1;
  const names = strategy === undefined ? all.slice(0, Math.max(2, Math.floor(MAX_ROWS / rowsEach))) : [strategy];
  const measure = measureOf(value, set);
  const title = `${measure.about}, by ${features}`;
  const remarks = `${all.length > 1 ? ' Bold marks the best strategy of a cell.' : ''}${strategy === undefined ? firstOnly(names.length, all.length, value === 'failures' ? 'most failing' : 'best') : ''}`;
  const caption = `Darker is more; a blank cell has no result.${remarks}`;
  return { ...common, title, caption, draw: (canvas) => drawMeasure(canvas, title, grid, names, measure) };
}
