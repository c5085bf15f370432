import { BLACK, type Field, neighbourTable, OFF_FIELD } from '../../../problems/chameleon/rules.ts';
import { loadKernel } from '../kernel.ts';
import type { Paint, Plan } from '../plan.ts';
import type { Slice } from '../slice.ts';

export const TABLE_N = 5;
/** About the table's time for each action of the answer; also its fixed work. */
export const TABLE_MS_PER_ACTION = 40;
const CELLS = TABLE_N ** 2;
const DEPTH_PERIOD = 8;

/** The fewest actions for every field of side 5, found as deep as needed by kernel/table.ts. It takes 300 MB. */
export class Table {
  /** Every position within this many actions is known. */
  private depth = -1;
  private readonly kernel = loadKernel(TABLE_N);
  private readonly neighbours = neighbourTable(TABLE_N);

  /** A shortest plan for a drawable picture, or undefined if the slice ends first. */
  solve({ cells }: Field, slice: Slice): Plan | undefined {
    const field = cells.reduce((bits, colour, cell) => bits | (colour << cell), 0);
    const deadEnds = new Set<number>();
    for (let depth = 0; depth <= this.depth || this.deepen(slice); depth++) {
      for (let cursor = 0; cursor < CELLS; cursor++) {
        const plan = this.trace(field, cursor, depth, deadEnds);
        if (plan !== undefined) return plan;
      }
    }
    return undefined;
  }

  private deepen(slice: Slice): boolean {
    const slabs = this.kernel.SLABS.value;
    for (let slab = 0; slab < slabs; slab++) {
      if (slice.expired(TABLE_MS_PER_ACTION / slabs)) return false;
      this.kernel.deepenSlab(slab, this.depth + 1);
    }
    this.depth++;
    return true;
  }

  /** A way to a position in exactly `depth` actions, through positions whose stored depths fit. */
  private trace(field: number, cell: number, depth: number, deadEnds: Set<number>): Paint[] | undefined {
    if (this.kernel.storedDepth(field, cell) !== depth % DEPTH_PERIOD) return undefined;
    if (depth === 0) return field === BLACK && cell === 0 ? [] : undefined;
    const key = (depth * CELLS + cell) * 2 ** CELLS + field;
    if (deadEnds.has(key)) return undefined;
    for (const source of this.neighbours.subarray(4 * cell, 4 * cell + 4)) {
      if (source === OFF_FIELD) continue;
      const agree = (((field >> source) ^ (field >> cell)) & 1) === 0;
      const painted = agree ? this.trace(field ^ (1 << cell), source, depth - 1, deadEnds) : undefined;
      const plan = painted?.concat({ source, cell }) ?? this.trace(field, source, depth - 1, deadEnds);
      if (plan !== undefined) return plan;
    }
    deadEnds.add(key);
    return undefined;
  }
}
