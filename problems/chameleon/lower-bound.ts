import { BLACK, type Field, neighbourTable, OFF_FIELD, WHITE } from './rules.ts';

/** Small cuts are taken first, since they use up the fewest arcs; the size allowed grows by this factor. */
const CUT_GROWTH = 1.2;

/**
 * Wong's dual ascent for the Steiner tree that joins every black cell to the top left, where entering a white cell
 * costs 1. It collects cuts that share no arc and that each part a black cell from the top left; a tree pays for each.
 */
class CutPacking {
  private readonly neighbours: Int32Array;
  /** At `4 * cell + direction`: whether the arc into the cell from that side costs 1 and is in no cut yet. */
  private readonly unpaid: Uint8Array;
  /** Black cells that no free path is known to reach from the top left or from another such cell. */
  private readonly open: Uint8Array;
  private readonly seenAt: Int32Array;
  private searches = 0;

  constructor({ n, cells }: Field) {
    this.neighbours = neighbourTable(n);
    this.unpaid = new Uint8Array(4 * n * n).map((_, arc) => Number(cells[arc >> 2] === WHITE));
    this.open = cells.map((colour, cell) => Number(colour === BLACK && cell > 0));
    this.seenAt = new Int32Array(n * n);
  }

  count(): number {
    let cuts = 0;
    let waiting = [...this.open.keys()].filter((cell) => this.open[cell]).map((cell) => ({ cell, size: 0 }));
    for (let limit = 4; waiting.length > 0; limit *= CUT_GROWTH) {
      for (const terminal of waiting) {
        while (terminal.size <= limit && this.open[terminal.cell]) {
          const cut = this.cutAround(terminal.cell);
          terminal.size = cut.length;
          if (cut.length === 0) this.open[terminal.cell] = 0;
          else if (cut.length <= limit) {
            for (const arc of cut) this.unpaid[arc] = 0;
            cuts++;
          }
        }
      }
      waiting = waiting.filter(({ cell }) => this.open[cell]);
    }
    return cuts;
  }

  /** The arcs into the cells that reach `terminal` for free; none if the top left or an open cell is among those. */
  private cutAround(terminal: number): number[] {
    const { neighbours, seenAt } = this;
    const search = ++this.searches;
    const inside = [terminal];
    const arcs: number[] = [];
    seenAt[terminal] = search;
    for (const cell of inside) {
      for (let arc = 4 * cell; arc < 4 * cell + 4; arc++) {
        const from = neighbours[arc];
        if (from === OFF_FIELD || seenAt[from] === search) continue;
        if (this.unpaid[arc]) arcs.push(arc);
        else if (from === 0 || this.open[from]) return [];
        else {
          seenAt[from] = search;
          inside.push(from);
        }
      }
    }
    return arcs.filter((arc) => seenAt[neighbours[arc]] !== search);
  }
}

/**
 * No answer is shorter than this. Every cell that differs from the starting field is painted once. Black spreads only
 * to neighbours, so white cells that bridge the black areas are painted twice; and before anything is painted white,
 * one action fetches that colour. Besides, the cursor alternates between the two classes of a checkerboard.
 */
export function lowerBound(field: Field): number {
  const { n, cells } = field;
  const changed = [0, 0];
  cells.forEach((colour, cell) => {
    if (colour !== (cell === 0 ? BLACK : WHITE)) changed[(Math.floor(cell / n) + (cell % n)) & 1]++;
  });
  const [even, odd] = changed;
  const bridges = new CutPacking(field).count();
  const fetchWhite = bridges > 0 || cells[0] === WHITE ? 1 : 0;
  return Math.max(even + odd + 2 * bridges + fetchWhite, 2 * even, 2 * odd - 1);
}
