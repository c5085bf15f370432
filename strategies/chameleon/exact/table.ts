import { Canvas, type Field, neighbourTable, OFF_FIELD } from '../../../problems/chameleon/rules.ts';
import type { Paint, Plan } from '../plan.ts';
import type { Slice } from '../slice.ts';

export const TABLE_N = 5;
const CELLS = TABLE_N ** 2;
/** A field is a 25-bit number. In a set of fields, its low 5 bits choose a bit and the others a 32-bit word. */
const BIT_CELLS = 5;
const WORDS = 2 ** (CELLS - BIT_CELLS);
/** For each of the first five cells, the bits of a word whose fields have it black; 0 for the other cells. */
const BLACK_BITS = new Int32Array(CELLS);
BLACK_BITS.set([0xaaaaaaaa, 0xcccccccc, 0xf0f0f0f0, 0xff00ff00, 0xffff0000]);
const WORDS_PER_CLOCK = 2 ** 15;
const WORK_PER_WORD = 0.000006;
/** The depth's parity is that of the cursor's cell. Two stored bits give it modulo 8. */
const DEPTH_PERIOD = 8;

function bitsOf(cells: Uint8Array): number {
  return cells.reduce((field, colour, cell) => field | (colour << cell), 0);
}

function has(set: Int32Array, field: number): number {
  return (set[field >> BIT_CELLS] >>> (field & 31)) & 1;
}

/**
 * Breadth-first search over all 2²⁵ fields of side 5 with the cursor on any cell, 32 fields at a time.
 * It holds three bits for each such position: 300 MB.
 */
export class Table {
  /** Every position within this many actions is known. */
  depth = 0;
  private readonly neighbours = neighbourTable(TABLE_N);
  /** By cursor cell: the fields reached, and bits 1 and 2 of their depths. */
  private readonly reached = Array.from({ length: CELLS }, () => new Int32Array(WORDS));
  private readonly twos = Array.from({ length: CELLS }, () => new Int32Array(WORDS));
  private readonly fours = Array.from({ length: CELLS }, () => new Int32Array(WORDS));
  private readonly arrivals = new Int32Array(WORDS_PER_CLOCK);
  private readonly start = bitsOf(new Canvas(TABLE_N).cells);

  constructor() {
    this.reached[0][0] = 1 << this.start;
  }

  /** A shortest plan for a drawable picture, or undefined if the slice ends first; the table is then spoilt. */
  solve({ cells }: Field, slice: Slice): Plan | undefined {
    const field = bitsOf(cells);
    while (!this.reached.some((fields) => has(fields, field))) {
      if (!this.deepen(slice)) return undefined;
    }
    const deadEnds = new Set<number>();
    for (let depth = 0; ; depth++) {
      for (let cursor = depth % 2; cursor < CELLS; cursor += 2) {
        const plan = this.trace(field, cursor, depth, deadEnds);
        if (plan !== undefined) return plan;
      }
    }
  }

  /** Cells of one parity gain positions only from cells of the other, so the sets grow in place. */
  private deepen(slice: Slice): boolean {
    const depth = this.depth + 1;
    for (let first = 0; first < WORDS; first += WORDS_PER_CLOCK) {
      for (let cursor = depth % 2; cursor < CELLS; cursor += 2) {
        if (slice.expired(WORK_PER_WORD * WORDS_PER_CLOCK)) return false;
        this.arrivals.fill(0);
        for (const from of this.neighbours.subarray(4 * cursor, 4 * cursor + 4)) {
          if (from !== OFF_FIELD) this.arrive(from, cursor, first);
        }
        this.record(cursor, first, depth);
      }
    }
    this.depth = depth;
    return true;
  }

  /** A walk keeps its field. A paint gives one whose two cells agree, from the field with `to` turned. */
  private arrive(from: number, to: number, first: number): void {
    const { arrivals } = this;
    const fields = this.reached[from];
    const wordBit = (cell: number): number => (cell < BIT_CELLS ? 0 : 1 << (cell - BIT_CELLS));
    const [fromBit, toBit] = [wordBit(from), wordBit(to)];
    const agreeing = ~(BLACK_BITS[from] ^ BLACK_BITS[to]);
    const black = BLACK_BITS[to];
    const shift = to < BIT_CELLS ? 1 << to : 0;
    for (let i = 0; i < arrivals.length; i++) {
      const word = first + i;
      const other = fields[word ^ toBit];
      const turned = ((other & black) >>> shift) | ((other & ~black) << shift);
      const agree = agreeing ^ (((word & fromBit) - 1) >> 31) ^ (((word & toBit) - 1) >> 31);
      arrivals[i] |= fields[word] | (turned & agree);
    }
  }

  private record(cursor: number, first: number, depth: number): void {
    const { arrivals } = this;
    const [reached, twos, fours] = [this.reached[cursor], this.twos[cursor], this.fours[cursor]];
    for (let i = 0; i < arrivals.length; i++) {
      const fresh = arrivals[i] & ~reached[first + i];
      if (fresh === 0) continue;
      reached[first + i] |= fresh;
      if (depth & 2) twos[first + i] |= fresh;
      if (depth & 4) fours[first + i] |= fresh;
    }
  }

  /** A way to a position in exactly `depth` actions, through positions whose stored depths fit. */
  private trace(field: number, cell: number, depth: number, deadEnds: Set<number>): Paint[] | undefined {
    const stored = (cell % 2) + 2 * has(this.twos[cell], field) + 4 * has(this.fours[cell], field);
    if (!has(this.reached[cell], field) || stored !== depth % DEPTH_PERIOD) return undefined;
    if (depth === 0) return field === this.start && cell === 0 ? [] : undefined;
    const key = (depth * CELLS + cell) * 2 ** CELLS + field;
    if (deadEnds.has(key)) return undefined;
    for (const source of this.neighbours.subarray(4 * cell, 4 * cell + 4)) {
      if (source === OFF_FIELD) continue;
      const canPaint = (((field >> source) ^ (field >> cell)) & 1) === 0;
      const plan =
        (canPaint ? this.trace(field ^ (1 << cell), source, depth - 1, deadEnds) : undefined)?.concat({
          source,
          cell,
        }) ?? this.trace(field, source, depth - 1, deadEnds);
      if (plan !== undefined) return plan;
    }
    deadEnds.add(key);
    return undefined;
  }
}
