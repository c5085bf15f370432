import type { Range } from '../problem.ts';
import type { Random } from '../random.ts';
import { BLACK, neighbour, OFF_FIELD } from './rules.ts';

/** A kind of picture. */
export interface Family {
  /** The densities drawn by default. A family without them has a density of its own and ignores the one given. */
  densities?: Range;
  paint(n: number, density: number, random: Random): Uint8Array;
}

function fill(n: number, isBlack: (row: number, column: number) => boolean): Uint8Array {
  return new Uint8Array(n * n).map((_, cell) => Number(isBlack(Math.floor(cell / n), cell % n)));
}

/** A smooth random surface with a standard deviation near 1: a sum of waves about `wavelength` cells long. */
function surface(n: number, wavelength: number, random: Random): Float64Array {
  const waves = 12;
  const heights = new Float64Array(n * n);
  for (let wave = 0; wave < waves; wave++) {
    const angle = 2 * Math.PI * random.real();
    const phase = 2 * Math.PI * random.real();
    const frequency = (2 * Math.PI * (0.3 + 1.4 * random.real())) / wavelength;
    const [down, across] = [frequency * Math.sin(angle), frequency * Math.cos(angle)];
    for (let cell = 0; cell < n * n; cell++) {
      heights[cell] += Math.sin(phase + down * Math.floor(cell / n) + across * (cell % n)) / Math.sqrt(waves / 2);
    }
  }
  return heights;
}

/** Silhouettes: the low ground of a smooth surface. */
function blobs(n: number, density: number, random: Random): Uint8Array {
  const heights = surface(n, 4 + n * (0.15 + 0.6 * random.real()), random);
  const level = heights.toSorted()[Math.round(density * n * n)] ?? Number.POSITIVE_INFINITY;
  return fill(n, (row, column) => heights[row * n + column] < level);
}

/** Handwriting: curves from a pen 1 to 3 cells wide. */
function strokes(n: number, density: number, random: Random): Uint8Array {
  const cells = new Uint8Array(n * n);
  const pen = random.between(1, Math.min(3, Math.ceil(n / 16)));
  let ink = Math.round(density * n * n);
  while (ink > 0) {
    let [y, x, heading, bend] = [n * random.real(), n * random.real(), 2 * Math.PI * random.real(), 0];
    for (let steps = random.between(3, 2 * n); steps > 0 && Math.min(x, y) >= 0 && Math.max(x, y) < n; steps--) {
      for (let dot = 0; dot < pen * pen && ink > 0; dot++) {
        const row = Math.min(n - 1, Math.floor(y + dot / pen));
        const cell = row * n + Math.min(n - 1, Math.floor(x) + (dot % pen));
        if (cells[cell] !== BLACK) ink--;
        cells[cell] = BLACK;
      }
      bend = 0.9 * bend + 0.25 * (random.real() - 0.5);
      heading += bend;
      y += Math.sin(heading);
      x += Math.cos(heading);
    }
  }
  return cells;
}

function stripes(n: number, density: number, random: Random): Uint8Array {
  const period = random.between(2, Math.min(12, n - 1));
  const down = random.between(0, 2);
  const across = down === 0 ? 1 : random.between(-1, 1);
  const shift = period * n + random.below(period);
  return fill(n, (row, column) => (shift + down * row + across * column) % period < Math.round(density * period));
}

/** Error diffusion: where a cell's rounding error goes, as rows down, columns across and share. */
// biome-ignore format: a kernel a line
const DIFFUSIONS = [
  [[0, 1, 7 / 16], [1, -1, 3 / 16], [1, 0, 5 / 16], [1, 1, 1 / 16]], // Floyd and Steinberg
  [[0, 1, 1 / 8], [0, 2, 1 / 8], [1, -1, 1 / 8], [1, 0, 1 / 8], [1, 1, 1 / 8], [2, 0, 1 / 8]], // Atkinson
];
const BAYER = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];

/** A dithered photograph: smooth shades with some sharp edges, by error diffusion or by Bayer's matrix. */
function dither(n: number, density: number, random: Random): Uint8Array {
  const edges = surface(n, 4 + n, random);
  const contrast = Math.min(density, 1 - density) * (0.2 + 0.4 * random.real());
  const grey = surface(n, 4 + n / 2, random).map((shade, cell) =>
    Math.min(1, Math.max(0, density + contrast * (0.7 * shade + Math.sign(edges[cell])))),
  );
  const diffusion = DIFFUSIONS.at(random.below(DIFFUSIONS.length + 1));
  return fill(n, (row, column) => {
    const shade = grey[row * n + column];
    if (diffusion === undefined) return shade * BAYER.length > BAYER[4 * (row % 4) + (column % 4)] + 0.5;
    const error = shade - Math.round(shade);
    for (const [down, across, share] of diffusion) {
      const inside = row + down < n && column + across >= 0 && column + across < n;
      if (inside) grey[(row + down) * n + column + across] += error * share;
    }
    return shade >= 0.5;
  });
}

/** Lines of made-up letters, each a few bars between the points of a 3×3 grid. */
function text(n: number, _density: number, random: Random): Uint8Array {
  const cells = new Uint8Array(n * n);
  const [halfWidth, halfHeight] = [random.between(1, 3), random.between(2, 4)];
  const lineHeight = 2 * halfHeight + random.between(2, 5);
  const bar = (top: number, left: number): void => {
    const [fromY, fromX, toY, toX] = [random.below(3), random.below(3), random.below(3), random.below(3)];
    const steps = 2 * Math.max(halfWidth, halfHeight);
    for (let step = 0; step <= steps; step++) {
      const row = top + Math.round(halfHeight * (fromY + ((toY - fromY) * step) / steps));
      const column = left + Math.round(halfWidth * (fromX + ((toX - fromX) * step) / steps));
      if (row < n && column < n) cells[row * n + column] = BLACK;
    }
  };
  for (let top = random.below(2); top < n; top += lineHeight) {
    for (let left = random.below(2); left < n; left += 2 * halfWidth + 2) {
      const isSpace = random.below(7) === 0;
      for (let bars = isSpace ? 0 : random.between(3, 5); bars > 0; bars--) bar(top, left);
    }
  }
  return cells;
}

/** Black walls around a tree of white corridors. */
function maze(n: number, _density: number, random: Random): Uint8Array {
  const cells = fill(n, () => true);
  const trail = [n + 1];
  cells[n + 1] = 0;
  while (trail.length > 0) {
    const room = trail[trail.length - 1];
    const doors = [0, 1, 2, 3].filter((direction) => {
      const door = neighbour(n, room, direction);
      return door !== OFF_FIELD && cells[neighbour(n, door, direction)] === BLACK;
    });
    if (doors.length === 0) trail.pop();
    else {
      const door = neighbour(n, room, random.pick(doors));
      cells[door] = cells[2 * door - room] = 0;
      trail.push(2 * door - room);
    }
  }
  return cells;
}

/** A checkerboard with a few cells flipped. */
function nearCheckerboard(n: number, _density: number, random: Random): Uint8Array {
  const corner = random.below(2);
  const cells = fill(n, (row, column) => (row + column) % 2 === corner);
  for (let flips = random.pick([1, 1, 2, 3, n]); flips > 0; flips--) cells[random.below(n * n)] ^= 1;
  return cells;
}

/** Those that a seed chooses among when no family is asked for. A change to this list changes every seed's case. */
export const PLAIN_FAMILIES: Record<string, Family> = {
  noise: { densities: [0.05, 0.95], paint: (n, density, random) => fill(n, () => random.real() < density) },
  blobs: { densities: [0.15, 0.75], paint: blobs },
  strokes: { densities: [0.04, 0.3], paint: strokes },
  stripes: { densities: [0.3, 0.7], paint: stripes },
  dither: { densities: [0.25, 0.75], paint: dither },
  text: { paint: text },
  maze: { paint: maze },
  'near-checkerboard': { paint: nearCheckerboard },
};

/** A collage: one to three rectangles of other families, each at a density of its own, pasted over a first. */
function mixed(n: number, _density: number, random: Random): Uint8Array {
  const unused = Object.values(PLAIN_FAMILIES);
  const paintAnother = (): Uint8Array => {
    const [{ densities: [low, high] = [0, 0], paint }] = unused.splice(random.below(unused.length), 1);
    return paint(n, low + (high - low) * random.real(), random);
  };
  const anySpan = (): Range => {
    const length = random.between(Math.ceil(n / 8), Math.ceil((2 * n) / 3));
    const start = random.between(0, n - length);
    return [start, start + length];
  };
  const cells = paintAnother();
  for (let patches = random.between(1, 3); patches > 0; patches--) {
    const [patch, [top, bottom], [left, right]] = [paintAnother(), anySpan(), anySpan()];
    for (let row = top; row < bottom; row++) cells.set(patch.subarray(row * n + left, row * n + right), row * n + left);
  }
  return cells;
}

export const FAMILIES: Record<string, Family> = { ...PLAIN_FAMILIES, mixed: { paint: mixed } };
