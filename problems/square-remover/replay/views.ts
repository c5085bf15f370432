import { between, Grid, ORIGIN, PALETTE, type Place, sign } from '../../replay/draw.ts';
import type { Drawing, Surface, View } from '../../replay/replay.ts';
import { type Game, type Puzzle, partner, type Removal, type Swap } from '../rules.ts';

/** One swap or one square, with the game on either side of it. */
export interface Stage {
  before: Game;
  after: Game;
  swap?: Swap;
  removal?: Removal;
}

export interface Scene {
  game: Game;
  /** The finished stages of this move. */
  past: Stage[];
  /** The square that is leaving, or is about to. */
  square?: Removal;
  /** Whether the rest of the board fades to set that square off. A running replay would flash. */
  isDimmed?: boolean;
  motion?: { stage: Stage; done: number };
  /** The bad move. */
  attempt?: { from: Place; to: Place };
}

const LIGHT_MARK = '#ffffffd9';
const DARK_MARK = '#000000a6';
/** Each colour has a shape too: an SVG path about the centre of a tile, which is 1 wide. */
const TILES = [
  { fill: PALETTE.blue, mark: LIGHT_MARK, shape: 'M-.17 0a.17.17 0 1 0 .34 0a.17.17 0 1 0-.34 0' },
  { fill: PALETTE.orange, mark: DARK_MARK, shape: 'M0-.2L.2.15H-.2z' },
  { fill: PALETTE.green, mark: LIGHT_MARK, shape: 'M-.06-.2h.12v.14h.14v.12h-.14v.14h-.12v-.14h-.14v-.12h.14z' },
  { fill: PALETTE.yellow, mark: DARK_MARK, shape: 'M0-.22L.17 0L0 .22L-.17 0z' },
  { fill: PALETTE.purple, mark: DARK_MARK, shape: 'M-.21-.06h.42v.12h-.42z' },
  { fill: PALETTE.sky, mark: DARK_MARK, shape: 'M-.17-.17h.34v.34h-.34zM-.09-.09v.18h.18v-.18z' },
];
const shapes: Path2D[] = [];

/** A square stands out until the first of these shares of its stage, shrinks until the second, then is refilled. */
const SHRINK_FROM = 0.3;
const REFILL_FROM = 0.65;
const DIMMED = 0.35;
const TAPE_SQUARES = 7;
/** The tape is a column of 2×2 blocks, this many tiles apart. */
const TAPE_PITCH = 2.4;
const TAPE_ASPECT = 0.15;

function paintTile({ pen }: Grid, { row, column }: Place, color: number, size = 1): void {
  shapes[color] ??= new Path2D(TILES[color].shape);
  pen.save();
  pen.translate(column + 0.5, row + 0.5);
  pen.scale(size, size);
  pen.beginPath();
  pen.roundRect(-0.46, -0.46, 0.92, 0.92, 0.14);
  pen.fillStyle = TILES[color].fill;
  pen.fill();
  pen.fillStyle = TILES[color].mark;
  pen.fill(shapes[color]);
  pen.restore();
}

function shift({ row, column }: Place, by: number): Place {
  return { row: row + by, column: column + by };
}

function covers(square: Place, { row, column }: Place): boolean {
  return [row - square.row, column - square.column].every((offset) => offset === 0 || offset === 1);
}

/** How far the refill of a leaving square has come, from 0 to 1. */
function refilled({ motion }: Scene): number {
  return motion?.stage.removal ? Math.max(0, (motion.done - REFILL_FROM) / (1 - REFILL_FROM)) : 0;
}

function paintTiles(grid: Grid, scene: Scene): void {
  const { game, square, motion } = scene;
  const { n } = grid;
  const swap = motion?.stage.swap;
  const pair = swap ? [partner(swap), swap] : [];
  const sliding = pair.map(({ row, column }) => row * n + column);
  game.tiles.forEach((color, cell) => {
    const place = { row: Math.floor(cell / n), column: cell % n };
    const isLeaving = square !== undefined && covers(square, place);
    grid.pen.globalAlpha = square && scene.isDimmed && !isLeaving ? DIMMED : 1;
    if (!(isLeaving && motion)) {
      if (!sliding.includes(cell)) paintTile(grid, place, color);
    } else if (refilled(scene) > 0) paintTile(grid, place, motion.stage.after.tiles[cell], refilled(scene));
    else paintTile(grid, place, color, Math.min(1, (REFILL_FROM - motion.done) / (REFILL_FROM - SHRINK_FROM)));
  });
  grid.pen.globalAlpha = 1;
  sliding.forEach((cell, i) => {
    paintTile(grid, between(pair[i], pair[1 - i], motion?.done ?? 0), game.tiles[cell]);
  });
}

function paintSwapMark(grid: Grid, centre: Place, isVertical: boolean): void {
  const radius = grid.atLeast(0.24, 7);
  grid.disc(centre, radius, grid.theme.ink);
  grid.write(isVertical ? '↕\uFE0E' : '↔\uFE0E', centre, 1.6 * radius, grid.theme.card);
}

function paintSquareMark(grid: Grid, centre: Place, order: number): void {
  const radius = grid.atLeast(0.26, 7);
  grid.disc(centre, radius, grid.theme.card);
  grid.ring(centre, radius, grid.theme.ink, 1.5 * grid.pixel);
  grid.write(String(order), centre, 1.4 * radius, grid.theme.ink);
}

function paintBoard(surface: Surface, scene: Scene): void {
  const { game, past, square, motion, attempt } = scene;
  const grid = new Grid(surface, game.puzzle.n);
  const { ink, bad } = grid.theme;
  grid.number(ORIGIN);
  paintTiles(grid, scene);
  const removals = past.flatMap(({ removal }) => removal ?? []);
  for (const removal of removals) grid.outline(removal, shift(removal, 1), ink, 1.5);
  const swap = motion?.stage.swap ?? past.find((stage) => stage.swap)?.swap;
  if (square) grid.outline(square, shift(square, 1), ink, 3.5);
  else if (swap) grid.outline(swap, partner(swap), ink, 3);
  if (swap && !square) paintSwapMark(grid, between(swap, partner(swap), 0.5), partner(swap).column === swap.column);
  removals.forEach((removal, i) => {
    paintSquareMark(grid, shift(removal, 0.5), i + 1);
  });
  if (attempt) {
    grid.outline(attempt.from, attempt.from, bad, 3.5);
    grid.badMove(attempt.from, attempt.to);
  }
}

export function boardView(scene: Scene): View {
  const { tiles, puzzle } = scene.game;
  const rows = puzzle.board.map((_, row) => tiles.subarray(row * puzzle.n, (row + 1) * puzzle.n).join(''));
  return { title: 'Board', text: `Colours by row: ${rows.join(' ')}`, paint: (surface) => paintBoard(surface, scene) };
}

/** The coming tiles, in blocks of four as they will land. */
export function tapeView(scene: Scene): View {
  const colors = scene.game.upcoming(4 * TAPE_SQUARES);
  const paint = (surface: Surface): void => {
    const grid = new Grid(surface, 2, surface.width / 8);
    colors.forEach((color, i) => {
      const block = Math.floor(i / 4) - refilled(scene);
      grid.pen.globalAlpha = Math.min(1, 1 + block);
      paintTile(grid, { row: 0.35 + block * TAPE_PITCH + ((i >> 1) & 1), column: i & 1 }, color);
    });
  };
  return { title: 'Tape', aspect: TAPE_ASPECT, text: `Coming colours: ${colors.join(' ')}`, paint };
}

export function legend({ colors }: Puzzle): Drawing[] {
  return [
    ...TILES.slice(0, colors).map((_, color) => sign(String(color), (grid) => paintTile(grid, ORIGIN, color))),
    sign('the swap', (grid) => paintSwapMark(grid, ORIGIN, false)),
    sign('squares removed, in order', (grid) => paintSquareMark(grid, ORIGIN, 1)),
  ];
}
