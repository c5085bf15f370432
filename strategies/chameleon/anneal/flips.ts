import { Canvas, type Field, neighbour, OFF_FIELD } from '../../../problems/chameleon/rules.ts';
import { distance, lengthOf, type Plan } from '../plan.ts';

/** An answer as the cells whose colour it changes, in order. The best source for each follows from that. */
export type Flips = Int32Array;

export interface Answer {
  flips: Flips;
  /** The flips take at most this many actions. */
  length: number;
}

export function answerOf(picture: Field, plan: Plan): Answer {
  const { cells } = new Canvas(picture.n);
  const flips: number[] = [];
  for (const { source, cell } of plan) {
    if (cells[cell] !== cells[source]) flips.push(cell);
    cells[cell] = cells[source];
  }
  return { flips: Int32Array.from(flips), length: lengthOf(picture, plan) };
}

/** Paints each cell from the nearest neighbour that has its new colour. */
export function planOf(n: number, flips: Flips): Plan {
  const { cells } = new Canvas(n);
  return Array.from(flips, (cell, i) => {
    const cursor = i > 0 ? flips[i - 1] : 0;
    let source = OFF_FIELD;
    cells[cell] ^= 1;
    for (let direction = 0; direction < 4; direction++) {
      const near = neighbour(n, cell, direction);
      if (near === OFF_FIELD || cells[near] !== cells[cell]) continue;
      if (source === OFF_FIELD || distance(n, cursor, near) < distance(n, cursor, source)) source = near;
    }
    if (source === OFF_FIELD) throw new RangeError(`flip ${i + 1} has no neighbour of its new colour`);
    return { source, cell };
  });
}
