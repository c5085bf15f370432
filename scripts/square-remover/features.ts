// The trainer's parameters. Each stored weight is a sum of parameters for the patterns within its piece, shared under
// the eight symmetries, so that what is learned about a small pattern at once serves all pieces that hold it.
import {
  maskCount,
  type Shape,
  STORED_SHAPES,
  type Symmetry,
  turnCells,
  turnShape,
} from '../../strategies/square-remover/pieces.ts';

/** A rectangle within a piece. */
interface Part extends Shape {
  top: number;
  left: number;
}

/** Stored weight `weight[i]` includes `share[i]` times parameter `parameter[i]`. */
export interface Features {
  weight: Int32Array;
  parameter: Int32Array;
  share: Float32Array;
  /** For each parameter: how fast it learns, and where it starts, in nats. */
  rates: number[];
  start: number[];
}

/** By a pattern's cells. Large patterns are many and seldom seen, so they learn slowly. */
const RATES: Record<number, number> = { 4: 0.3, 6: 0.3, 9: 0.15, 12: 0.1 };
/** The rate of a pattern's parameter for one kind of place, as a share of that of the pattern itself. */
const PLACED_RATE = 0.3;
/** What a 2×2 square starts at, by its number of tiles of one colour. */
const START_BY_TILES = [0, 0, 0.2, 1.3, 6];

/** The heights and widths of the patterns in a 3×3 block. A strip has only its own. */
const BLOCK_PATTERNS = [2, 3].flatMap((height) => [2, 3].map((width) => [height, width]));

const BOTH = [false, true];
const SYMMETRIES: Symmetry[] = BOTH.flatMap((flipRows) =>
  BOTH.flatMap((flipColumns) => BOTH.map((transpose) => ({ flipRows, flipColumns, transpose }))),
);

function wallOfPart(wall: number, offset: number): number {
  return offset === 0 ? wall : 0;
}

function partsOf(piece: Shape, height: number, width: number): Part[] {
  const parts: Part[] = [];
  for (let top = 0; top + height <= piece.height; top++) {
    for (let left = 0; left + width <= piece.width; left++) {
      const [rowWall, columnWall] = [wallOfPart(piece.rowWall, top), wallOfPart(piece.columnWall, left)];
      parts.push({ height, width, top, left, rowWall, columnWall });
    }
  }
  return parts;
}

function maskOfPart(piece: Shape, mask: number, { height, width, top, left }: Part): number {
  let part = 0;
  for (let row = 0; row < height; row++) {
    part |= ((mask >> ((top + row) * piece.width + left)) & ((1 << width) - 1)) << (row * width);
  }
  return part;
}

/** Blocks overlap: a part shorter than a block lies in two of them along that axis, unless it touches a wall. */
function shareOfPart({ height, width, rowWall, columnWall }: Part): number {
  return (height === 2 && rowWall === 0 ? 0.5 : 1) * (width === 2 && columnWall === 0 ? 0.5 : 1);
}

function turnMask(mask: number, cells: number[]): number {
  return cells.reduce((turned, cell, bit) => turned | (((mask >> bit) & 1) << cell), 0);
}

/** Names each mask of a shape so that patterns which a symmetry makes equal have one name. */
function namesOf(shape: Shape): string[] {
  const views = SYMMETRIES.map((symmetry) => {
    const { height, width, rowWall, columnWall } = turnShape(shape, symmetry);
    return { label: [height, width, rowWall, columnWall].join(), cells: turnCells(shape, symmetry) };
  });
  return Array.from(
    { length: maskCount(shape) },
    (_, mask) => views.map(({ label, cells }) => `${label}:${turnMask(mask, cells)}`).sort()[0],
  );
}

/** One pattern's parameters, by mask: either for the pattern anywhere, or for it by the walls that it touches. */
interface Term {
  part: Part;
  names: string[];
  rate: number;
  isPlaced: boolean;
}

function termsOf(piece: Shape): Term[] {
  return (piece.width === 3 ? BLOCK_PATTERNS : [[3, 4]])
    .flatMap(([height, width]) => partsOf(piece, height, width))
    .flatMap((part) => {
      const rate = RATES[part.height * part.width];
      const anywhere = { part, names: namesOf({ ...part, rowWall: 0, columnWall: 0 }), rate, isPlaced: false };
      const names = namesOf(part).map((name) => `placed ${name}`);
      return [anywhere, { part, names, rate: rate * PLACED_RATE, isPlaced: true }];
    });
}

export function buildFeatures(): Features {
  const numbers = new Map<string, number>();
  const [weight, parameter, share, rates, start]: number[][] = [[], [], [], [], []];
  let first = 0;
  for (const piece of STORED_SHAPES) {
    for (const { part, names, rate, isPlaced } of termsOf(piece)) {
      for (let mask = 0; mask < maskCount(piece); mask++) {
        const pattern = maskOfPart(piece, mask, part);
        const number = numbers.get(names[pattern]) ?? numbers.size;
        if (number === numbers.size) {
          numbers.set(names[pattern], number);
          rates.push(rate);
          const tiles = pattern.toString(2).replaceAll('0', '').length;
          start.push(part.height * part.width === 4 && !isPlaced ? START_BY_TILES[tiles] : 0);
        }
        weight.push(first + mask);
        parameter.push(number);
        share.push(shareOfPart(part));
      }
    }
    first += maskCount(piece);
  }
  return {
    weight: Int32Array.from(weight),
    parameter: Int32Array.from(parameter),
    share: Float32Array.from(share),
    rates,
    start,
  };
}
