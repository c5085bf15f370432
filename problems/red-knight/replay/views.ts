import { Grid, ORIGIN, PALETTE, type Place, rgb, sign } from '../../replay/draw.ts';
import type { Drawing, Surface, View } from '../../replay/replay.ts';
import { distance, type Query, type Square } from '../rules.ts';

interface Scene {
  query: Query;
  /** The whole path, from the start. */
  squares: Square[];
  played: number;
  piece: Place;
  /** Where the bad move points. */
  attempt?: Square;
  isReachable: boolean;
}

/** A board wider than this is also shown close up. */
const WIDEST_PLAIN = 24;
const CLOSE_UP = 13;
/** Squares narrower than this many pixels are all one colour: any pattern would blur into a tint. */
const SMALLEST_CHEQUERED = 5;

function paintStart(grid: Grid, place: Place): void {
  grid.ring(place, grid.atLeast(0.3, 5), grid.theme.accent, grid.atLeast(0.09, 2));
}

function paintEnd(grid: Grid, place: Place, isReachable: boolean): void {
  const color = isReachable ? grid.theme.good : grid.theme.bad;
  grid.ring(place, grid.atLeast(0.4, 8), color, grid.atLeast(0.09, 2));
  grid.write(isReachable ? '★' : '✕', place, grid.atLeast(0.6, 12), color);
}

function paintPiece(grid: Grid, place: Place): void {
  const radius = grid.atLeast(0.36, 6);
  grid.disc(place, radius, PALETTE.red);
  grid.write('♞\uFE0E', place, 1.6 * radius, '#ffffff');
}

/** Paints the `side`×`side` part of the board that has the piece, or an end out of its reach, nearest to its middle. */
function paintPart(surface: Surface, scene: Scene, side: number): void {
  const { query, squares, played, piece, attempt, isReachable } = scene;
  const edge = (at: number): number => Math.max(0, Math.min(query.n - side, at - Math.floor(side / 2)));
  const middle = isReachable ? squares[played] : query.end;
  const corner = { row: edge(middle.row), column: edge(middle.column) };
  const shown = ({ row, column }: Place): Place => ({ row: row - corner.row, column: column - corner.column });
  const grid = new Grid(surface, side);
  const { pen, theme } = grid;
  const [light, dark, reached] = [theme.sunken, theme.line, PALETTE.sky].map(rgb);
  grid.number(corner);
  grid.fillCells((cell) => {
    if (grid.pixel * SMALLEST_CHEQUERED > 1) return light;
    const square = { row: corner.row + Math.floor(cell / side), column: corner.column + (cell % side) };
    if (!isReachable && Number.isFinite(distance(query.start, square))) return reached;
    return (square.row + square.column) % 2 === 1 ? dark : light;
  });
  pen.save();
  if (side < query.n) {
    pen.beginPath();
    pen.rect(0, 0, side, side);
    pen.clip();
  }
  const path = squares.map(shown);
  pen.setLineDash([0, grid.atLeast(0.18, 4)]);
  grid.line(path, theme.muted, grid.atLeast(0.07, 1.5));
  pen.setLineDash([]);
  grid.line([...path.slice(0, played), shown(piece)], theme.accent, grid.atLeast(0.1, 2));
  path.forEach((place, i) => {
    grid.disc(place, 0.13, i < played ? theme.accent : theme.muted);
  });
  paintStart(grid, path[0]);
  paintEnd(grid, shown(query.end), isReachable);
  paintPiece(grid, shown(piece));
  pen.restore();
  if (attempt) grid.badMove(shown(piece), shown(attempt));
}

export function views(scene: Scene): View[] {
  const { n, end } = scene.query;
  const { row, column } = scene.squares[scene.played];
  const text = `The piece is at row ${row}, column ${column}; the end is at row ${end.row}, column ${end.column}`;
  const view = (title: string, side: number): View => ({
    title,
    text,
    paint: (surface) => paintPart(surface, scene, side),
  });
  const closeUp = view(scene.isReachable ? 'Close up' : 'The end, close up', CLOSE_UP);
  return n > WIDEST_PLAIN ? [view('Board', n), closeUp] : [view('Board', n)];
}

export function legend({ start, end }: Query): Drawing[] {
  const isReachable = Number.isFinite(distance(start, end));
  const reached = sign('can be reached', (grid) => grid.fillCells(() => rgb(PALETTE.sky)));
  return [
    sign('piece', (grid) => paintPiece(grid, ORIGIN)),
    sign('start', (grid) => paintStart(grid, ORIGIN)),
    sign(isReachable ? 'end' : 'end, out of reach', (grid) => paintEnd(grid, ORIGIN, isReachable)),
    ...(isReachable ? [] : [reached]),
  ];
}
