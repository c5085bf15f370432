import type { BoardClass } from '../../strategies/square-remover/weights.ts';

/** Sizes that share a set of weights. Walls shape the play on small boards, while large ones play alike. */
const SIZES = [
  [8, 8],
  [9, 9],
  [10, 11],
  [12, 13],
  [14, 16],
];

export const SYLLABUS: BoardClass[] = [4, 5, 6].flatMap((colors) =>
  SIZES.map(([minN, maxN]) => ({ colors, minN, maxN })),
);
