import { Grid, ORIGIN, PALETTE, type Place, rgb, sign } from '../../replay/draw.ts';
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
/** Viridis, whose lightness alone gives the order: 1 visit, 2, 3 or 4, 5 to 8 and so on, stretched to fit the most. */
const HEAT = ['#fde725', '#90d743', '#35b779', '#21918c', '#31688e', '#443983', '#440154'];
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

function paintVisits(surface: Surface, { visits, mostVisits, target: { n } }: Scene): void {
  const stretch = Math.min(1, (HEAT.length - 1) / Math.ceil(Math.log2(Math.max(2, mostVisits))));
  const level = (count: number): number => Math.round((32 - Math.clz32(count - 1)) * stretch);
  const [never, heat] = [rgb(surface.theme.sunken), HEAT.map(rgb)];
  const grid = paintCells(surface, n, (cell) => (visits[cell] === 0 ? never : heat[level(visits[cell])]));
  if (!hasRoom(grid, SMALLEST_NUMBERED)) return;
  visits.forEach((count, cell) => {
    const size = Math.min(0.6, 1.4 / String(count).length);
    if (count > 0) grid.write(String(count), placeOfCell(n, cell), size, INKS[level(count) < 3 ? 1 : 0]);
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
    { title: 'Visits', text: `Most visits to a cell: ${mostVisits}`, paint: (surface) => paintVisits(surface, scene) },
  ];
}

export function legend(): Drawing[] {
  const lack = (colour: number): Drawing =>
    sign(`must turn ${colour === BLACK ? 'black' : 'white'}`, (grid) => {
      grid.fillCells(() => rgb(LACKS[colour]));
      paintLack(grid, ORIGIN, colour);
    });
  const heat = (text: string, color: string): Drawing => sign(text, (grid) => grid.fillCells(() => rgb(color)));
  return [
    sign('cursor', (grid) => paintCursor(grid, ORIGIN, BLACK)),
    lack(BLACK),
    lack(1 - BLACK),
    heat('visited once', HEAT[0]),
    heat('darker: more often', HEAT[4]),
  ];
}
