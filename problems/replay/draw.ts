// Drawing on a square grid, in units of one cell.
import type { Drawing, Pointer, Surface, Theme } from './replay.ts';

/** A cell, or with fractions a place between cells. */
export interface Place {
  row: number;
  column: number;
}

/** The Okabe–Ito palette, which stays distinct under the common kinds of colour blindness. */
export const PALETTE = {
  blue: '#0072b2',
  orange: '#e69f00',
  green: '#009e73',
  yellow: '#f0e442',
  purple: '#cc79a7',
  sky: '#56b4e9',
  red: '#d55e00',
} as const;

/** Room around a board for its numbers, and for a move that leaves it. In pixels, as are the next two. */
const MARGIN = 22;
const LABEL_SIZE = 10;
const LABEL_SPACING = 24;

/** The place `done` of the way from one cell to another, starting and ending gently. */
export function between(from: Place, to: Place, done: number): Place {
  const eased = done * done * (3 - 2 * done);
  return { row: from.row + (to.row - from.row) * eased, column: from.column + (to.column - from.column) * eased };
}

/** The index of the cell under the pointer, on a `Grid` of `n` cells across. */
export function cellAt({ x, y, width }: Pointer, n: number): number | undefined {
  const [row, column] = [y, x].map((pixels) => Math.floor(((pixels - MARGIN) * n) / (width - 2 * MARGIN)));
  return Math.min(row, column) >= 0 && Math.max(row, column) < n ? row * n + column : undefined;
}

interface Bitmap {
  image: ImageData;
  canvas: OffscreenCanvas;
}

const bitmaps = new Map<number, Bitmap>();

/** Scratch space of one pixel a cell. It is kept, as a new canvas for every frame is slow. */
function bitmapOf(n: number): Bitmap {
  const bitmap = bitmaps.get(n) ?? { image: new ImageData(n, n), canvas: new OffscreenCanvas(n, n) };
  bitmaps.set(n, bitmap);
  return bitmap;
}

export class Grid {
  readonly pen: CanvasRenderingContext2D;
  readonly theme: Theme;
  /** Cells across. */
  readonly n: number;
  /** One screen pixel, in cells. */
  readonly pixel: number;

  /** Fits `n` cells across the surface. From now on the pen's unit is a cell. */
  constructor({ pen, width, theme }: Surface, n: number, margin = MARGIN) {
    this.pen = pen;
    this.theme = theme;
    this.n = n;
    this.pixel = n / Math.max(1, width - 2 * margin);
    pen.translate(margin, margin);
    pen.scale(1 / this.pixel, 1 / this.pixel);
    pen.lineCap = 'round';
    pen.lineJoin = 'round';
  }

  /** A length of this many cells, but of no fewer than this many pixels. */
  atLeast(cells: number, pixels: number): number {
    return Math.max(cells, pixels * this.pixel);
  }

  /** Fills every cell at once. `colorOf` gives 0xRRGGBB. */
  fillCells(colorOf: (cell: number) => number): void {
    const { n, pen } = this;
    const { image, canvas } = bitmapOf(n);
    const pixels = new DataView(image.data.buffer);
    for (let cell = 0; cell < n * n; cell++) pixels.setUint32(4 * cell, (colorOf(cell) << 8) | 0xff);
    canvas.getContext('2d')?.putImageData(image, 0, 0);
    pen.imageSmoothingEnabled = false;
    pen.drawImage(canvas, 0, 0);
  }

  /** Numbers the rows and columns in the margin, as many as fit. The top left cell is `first`. */
  number(first: Place): void {
    const every = [1, 2, 5, 10, 20, 50].find((gap) => gap >= LABEL_SPACING * this.pixel) ?? 100;
    const outside = -0.5 - (MARGIN / 2) * this.pixel;
    const size = LABEL_SIZE * this.pixel;
    for (let i = 0; i < this.n; i++) {
      const [row, column] = [first.row + i, first.column + i];
      if (row % every === 0) this.write(String(row), { row: i, column: outside }, size, this.theme.muted);
      if (column % every === 0) this.write(String(column), { row: outside, column: i }, size, this.theme.muted);
    }
  }

  write(text: string, { row, column }: Place, size: number, color: string): void {
    const { pen, pixel } = this;
    pen.save();
    // Fonts of a fraction of a unit render badly, so text is set in pixels.
    pen.scale(pixel, pixel);
    pen.font = `${size / pixel}px system-ui, sans-serif`;
    pen.textAlign = 'center';
    pen.textBaseline = 'middle';
    pen.fillStyle = color;
    pen.fillText(text, (column + 0.5) / pixel, (row + 0.55) / pixel);
    pen.restore();
  }

  disc({ row, column }: Place, radius: number, color: string): void {
    this.pen.beginPath();
    this.pen.arc(column + 0.5, row + 0.5, radius, 0, 2 * Math.PI);
    this.pen.fillStyle = color;
    this.pen.fill();
  }

  ring({ row, column }: Place, radius: number, color: string, width: number): void {
    this.pen.beginPath();
    this.pen.arc(column + 0.5, row + 0.5, radius, 0, 2 * Math.PI);
    this.stroke(color, width);
  }

  /** Joins the centres of cells. */
  line(places: readonly Place[], color: string, width: number): void {
    this.pen.beginPath();
    for (const { row, column } of places) this.pen.lineTo(column + 0.5, row + 0.5);
    this.stroke(color, width);
  }

  /** Outlines the block that has these two cells as opposite corners, with a halo that shows on any colour. */
  outline(a: Place, b: Place, color: string, pixels: number): void {
    const [width, height] = [Math.abs(a.column - b.column) + 1, Math.abs(a.row - b.row) + 1];
    this.pen.beginPath();
    this.pen.roundRect(Math.min(a.column, b.column), Math.min(a.row, b.row), width, height, 0.18);
    this.stroke(this.theme.card, (pixels + 3) * this.pixel);
    this.stroke(color, pixels * this.pixel);
  }

  /** Marks a bad move from a cell: a line to a cross, which stops in the margin if the move leaves the board. */
  badMove(from: Place, to: Place = from): void {
    const reach = 0.5 + (MARGIN / 2) * this.pixel;
    const keep = (value: number): number => Math.max(-reach, Math.min(this.n - 1 + reach, value));
    const end = { row: keep(to.row), column: keep(to.column) };
    this.line([from, end], this.theme.card, 7 * this.pixel);
    this.line([from, end], this.theme.bad, 3.5 * this.pixel);
    this.cross(end);
  }

  cross({ row, column }: Place): void {
    const { pixel, theme } = this;
    this.disc({ row, column }, 10 * pixel, theme.card);
    this.disc({ row, column }, 8.5 * pixel, theme.bad);
    const arm = 3.2 * pixel;
    for (const slope of [arm, -arm]) {
      const ends = [1, -1].map((side) => ({ row: row + side * slope, column: column + side * arm }));
      this.line(ends, theme.card, 2 * pixel);
    }
  }

  private stroke(color: string, width: number): void {
    this.pen.strokeStyle = color;
    this.pen.lineWidth = width;
    this.pen.stroke();
  }
}

export const ORIGIN: Place = { row: 0, column: 0 };

/** An entry of a legend, painted on a grid of one cell. */
export function sign(text: string, paint: (grid: Grid) => void): Drawing {
  return { text, paint: (surface) => paint(new Grid(surface, 1, 2)) };
}

/** Reads `#rrggbb` for `fillCells`. */
export function rgb(color: string): number {
  return Number.parseInt(color.slice(1), 16);
}
