import { cellAt, Grid, ORIGIN, PALETTE, type Place, rgb, sign } from '../../replay/draw.ts';
import type { Drawing, Surface, View } from '../../replay/replay.ts';
import { BLACK, type Canvas, type Field, placeOf } from '../rules.ts';

export interface Progress {
  canvas: Canvas;
  /** How often the cursor has stood on each cell. */
  visits: Uint32Array;
  /** How many cells differ from the target. */
  wrong: number;
}

interface Scene extends Progress {
  target: Field;
  /** The cursor's last places, ending where it is. */
  trail: Place[];
  mostVisits: number;
  /** Where the bad action points. */
  attempt?: Place;
  /** Set when the answer has ended with cells still wrong. */
  isUnfinished: boolean;
}

/** By `WHITE` and `BLACK`; the same in the light and the dark theme. */
const INKS = ['#f7f7f4', '#0a0b0e'];
/** By the colour that a wrong cell lacks. */
const LACKS = [PALETTE.sky, PALETTE.red];
const GRID_LINE = '#80808055';
/**
 * The scale of visits, the same for every answer and in both themes: each colour holds from its count up to the next.
 * They are Viridis, whose lightness alone gives the order.
 */
const HEAT = [
  { from: 0, color: INKS[0] },
  { from: 1, color: '#fde725' },
  { from: 2, color: '#90d743' },
  { from: 3, color: '#35b779' },
  { from: 4, color: '#21918c' },
  { from: 6, color: '#31688e' },
  { from: 11, color: '#443983' },
  { from: 31, color: '#440154' },
];
/** From this many visits, a cell is dark enough for a light number. */
const DARK_FROM = 4;
/** Cells narrower than these many pixels get no lines and shapes, or no numbers. */
const SMALLEST_MARKED = 7;
const SMALLEST_NUMBERED = 14;
const FIRST_CELL: Place = { row: 1, column: 1 };

export function placeOfCell(n: number, cell: number): Place {
  return { row: Math.floor(cell / n), column: cell % n };
}

function hasRoom(grid: Grid, pixels: number): boolean {
  return grid.pixel * pixels <= 1;
}

function paintCells(surface: Surface, n: number, colorOf: (cell: number) => number): Grid {
  const grid = new Grid(surface, n);
  const { pen } = grid;
  grid.number(FIRST_CELL);
  grid.fillCells(colorOf);
  pen.beginPath();
  for (let i = 0; i <= n; i += hasRoom(grid, SMALLEST_MARKED) ? 1 : n) {
    pen.rect(i - grid.pixel / 2, 0, grid.pixel, n);
    pen.rect(0, i - grid.pixel / 2, n, grid.pixel);
  }
  pen.fillStyle = GRID_LINE;
  pen.fill();
  return grid;
}

function paintInks(surface: Surface, { n, cells }: Field): Grid {
  const inks = INKS.map(rgb);
  return paintCells(surface, n, (cell) => inks[cells[cell]]);
}

function paintCursor(grid: Grid, place: Place, colour: number): void {
  const radius = grid.atLeast(0.33, 5);
  grid.disc(place, radius, INKS[colour]);
  grid.ring(place, radius, PALETTE.orange, grid.atLeast(0.16, 3));
}

function paintField(surface: Surface, { canvas, trail, attempt }: Scene): void {
  const grid = paintInks(surface, canvas);
  for (let i = 1; i < trail.length; i++) {
    grid.pen.globalAlpha = i / trail.length;
    grid.line(trail.slice(i - 1, i + 1), PALETTE.orange, grid.atLeast(0.12, 1.5));
  }
  grid.pen.globalAlpha = 1;
  const cursor = trail[trail.length - 1];
  paintCursor(grid, cursor, canvas.cells[canvas.cursor]);
  if (attempt) grid.badMove(cursor, attempt);
}

/** A dot where black is missing, and a ring where white is. */
function paintLack(grid: Grid, place: Place, colour: number): void {
  if (colour === BLACK) grid.disc(place, 0.18, INKS[0]);
  else grid.ring(place, 0.24, INKS[1], 0.1);
}

function paintWrong(surface: Surface, { canvas, target, isUnfinished }: Scene): void {
  const { n, cells } = target;
  const isWrong = (cell: number): boolean => canvas.cells[cell] !== cells[cell];
  const [right, lacks] = [rgb(surface.theme.sunken), LACKS.map(rgb)];
  const grid = paintCells(surface, n, (cell) => (isWrong(cell) ? lacks[cells[cell]] : right));
  if (hasRoom(grid, SMALLEST_MARKED)) {
    for (const cell of cells.keys()) if (isWrong(cell)) paintLack(grid, placeOfCell(n, cell), cells[cell]);
  }
  if (!isUnfinished) return;
  const first = cells.findIndex((_, cell) => isWrong(cell));
  grid.ring(placeOfCell(n, first), grid.atLeast(0.8, 9), grid.theme.ink, 2.5 * grid.pixel);
}

function paintVisits(surface: Surface, { visits, target: { n } }: Scene): void {
  const colors = HEAT.map(({ color }) => rgb(color));
  const grid = paintCells(surface, n, (cell) => colors[HEAT.findLastIndex(({ from }) => visits[cell] >= from)]);
  if (!hasRoom(grid, SMALLEST_NUMBERED)) return;
  visits.forEach((count, cell) => {
    const size = Math.min(0.6, 1.4 / String(count).length);
    if (count > 0) grid.write(String(count), placeOfCell(n, cell), size, INKS[count < DARK_FROM ? 1 : 0]);
  });
}

export function targetView(target: Field): View {
  return { title: 'Target', text: 'The picture to draw', paint: (surface) => paintInks(surface, target) };
}

export function views(scene: Scene, target: View): View[] {
  const { canvas, wrong, mostVisits } = scene;
  return [
    {
      title: 'Field',
      text: `The cursor is at ${placeOf(canvas.n, canvas.cursor)}`,
      paint: (surface) => paintField(surface, scene),
    },
    target,
    { title: 'Still wrong', text: `Cells that differ: ${wrong}`, paint: (surface) => paintWrong(surface, scene) },
    {
      title: 'Visits',
      text: `Most visits to a cell: ${mostVisits}`,
      paint: (surface) => paintVisits(surface, scene),
      readout(pointer) {
        const cell = cellAt(pointer, canvas.n);
        return cell === undefined ? undefined : `${scene.visits[cell]} at ${placeOf(canvas.n, cell)}`;
      },
    },
  ];
}

export function legend(): Drawing[] {
  const lack = (colour: number): Drawing =>
    sign(`must turn ${colour === BLACK ? 'black' : 'white'}`, (grid) => {
      grid.fillCells(() => rgb(LACKS[colour]));
      paintLack(grid, ORIGIN, colour);
    });
  const scale = HEAT.slice(1).map(({ from, color }, level) => {
    const next = HEAT.at(level + 2)?.from;
    const counts = next === undefined ? `${from} or more visits` : next > from + 1 ? `${from}–${next - 1}` : `${from}`;
    return sign(counts, (grid) => grid.fillCells(() => rgb(color)));
  });
  return [sign('cursor', (grid) => paintCursor(grid, ORIGIN, BLACK)), lack(BLACK), lack(1 - BLACK), ...scale];
}
