// The learned pieces: 3×3 blocks and 3×4 strips of one colour's mask, by the walls that they touch. A weights file
// holds each piece in one orientation; the kernel (kernel/tables.ts) wants all of them.

/** A rectangle of cells. Along each axis it touches the first wall (-1), none (0) or the last (1). */
export interface Shape {
  height: number;
  width: number;
  rowWall: number;
  columnWall: number;
}

/** One of the eight ways to lay a rectangle down. The flips come before the transposition. */
export interface Symmetry {
  flipRows: boolean;
  flipColumns: boolean;
  transpose: boolean;
}

function shapesOf(height: number, width: number, walls: readonly number[]): Shape[] {
  return walls.flatMap((rowWall) => walls.map((columnWall) => ({ height, width, rowWall, columnWall })));
}

/** A shape has one weight for each mask: bit `row × width + column` is set where the tile has the colour. */
export function maskCount({ height, width }: Shape): number {
  return 2 ** (height * width);
}

const ANY_WALL = [-1, 0, 1];
const KERNEL_SHAPES = [...shapesOf(3, 3, ANY_WALL), ...shapesOf(3, 4, ANY_WALL), ...shapesOf(4, 3, ANY_WALL)];
export const STORED_SHAPES = [
  ...shapesOf(3, 3, [-1, 0]).filter(({ rowWall, columnWall }) => rowWall <= columnWall),
  ...shapesOf(3, 4, [-1, 0]),
];

function weightsIn(shapes: readonly Shape[]): number {
  return shapes.reduce((sum, shape) => sum + maskCount(shape), 0);
}

export const STORED_WEIGHTS = weightsIn(STORED_SHAPES);

export function turnShape(shape: Shape, { flipRows, flipColumns, transpose }: Symmetry): Shape {
  const rowWall = flipRows ? 0 - shape.rowWall : shape.rowWall;
  const columnWall = flipColumns ? 0 - shape.columnWall : shape.columnWall;
  if (!transpose) return { ...shape, rowWall, columnWall };
  return { height: shape.width, width: shape.height, rowWall: columnWall, columnWall: rowWall };
}

/** Where each cell of a shape goes. */
export function turnCells({ height, width }: Shape, { flipRows, flipColumns, transpose }: Symmetry): number[] {
  return Array.from({ length: height * width }, (_, cell) => {
    const row = flipRows ? height - 1 - Math.floor(cell / width) : Math.floor(cell / width);
    const column = flipColumns ? width - 1 - (cell % width) : cell % width;
    return transpose ? column * height + row : row * width + column;
  });
}

/** For each of the kernel's shapes: the first weight of the stored shape that it equals, and its cells in that one. */
export function orientations(): { start: number; cells: number[] }[] {
  return KERNEL_SHAPES.map((shape) => {
    const { height, width, rowWall, columnWall } = shape;
    const transpose = height > width || (height === width && rowWall === 0);
    const symmetry = { flipRows: rowWall === 1, flipColumns: columnWall === 1, transpose };
    const turned = JSON.stringify(turnShape(shape, symmetry));
    const stored = STORED_SHAPES.findIndex((known) => JSON.stringify(known) === turned);
    return { start: weightsIn(STORED_SHAPES.slice(0, stored)), cells: turnCells(shape, symmetry) };
  });
}
