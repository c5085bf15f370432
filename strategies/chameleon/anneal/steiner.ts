import { BLACK, type Field, neighbourTable, OFF_FIELD, WHITE } from '../../../problems/chameleon/rules.ts';
import type { Random } from '../../../problems/random.ts';

const OUT = -1;
const ROOT = 0;
/** The most cells of a new link. */
const LONGEST_LINK = 24;

/** For each cell, the first cell of its area of one colour. The top left counts as black, since it starts so. */
function areasOf(colours: Uint8Array, neighbours: Int32Array): Int32Array {
  const areas = new Int32Array(colours.length).fill(OUT);
  for (let first = 0; first < colours.length; first++) {
    if (areas[first] !== OUT) continue;
    areas[first] = first;
    const members = [first];
    for (const cell of members) {
      for (let side = 4 * cell; side < 4 * cell + 4; side++) {
        const next = neighbours[side];
        if (next === OFF_FIELD || areas[next] !== OUT || colours[next] !== colours[first]) continue;
        areas[next] = first;
        members.push(next);
      }
    }
  }
  return areas;
}

/**
 * A tree that joins the black areas to the top left through few white cells, the bridges. Its nodes are the bridges
 * and one cell for each black area. One cell of each white area is spared, as the source that whitens its bridges.
 */
export class SteinerTree {
  private readonly neighbours: Int32Array;
  private readonly random: Random;
  private readonly colours: Uint8Array;
  /** By cell: its node, or `OUT` for a spared cell. */
  private readonly nodeOf: Int32Array;
  /** By node: its parent, or `OUT` if it is not in the tree. The root is its own parent. */
  private readonly parents: Int32Array;
  private readonly childCounts: Int32Array;
  private readonly marks: Int32Array;
  private readonly isRootWhite: boolean;
  private mark = 0;

  constructor({ n, cells }: Field, random: Random) {
    this.neighbours = neighbourTable(n);
    this.random = random;
    this.isRootWhite = cells[ROOT] === WHITE;
    this.colours = cells.with(ROOT, BLACK);
    const areas = areasOf(this.colours, this.neighbours);
    this.nodeOf = areas.map((area, cell) => (this.colours[cell] === BLACK ? area : cell));
    this.parents = new Int32Array(n * n).fill(OUT);
    this.childCounts = new Int32Array(n * n);
    this.marks = new Int32Array(n * n);
    this.spareWhiteCells(areas);
  }

  /** Whether each cell is in the tree. */
  cells(): Uint8Array {
    return this.colours.map((_, cell) => Number(this.holds(cell)));
  }

  /**
   * The cells that stand in a tour's way: spared ones that wall some area in, as they do on a checkerboard, and a top
   * left that must turn white but has no neighbour to take that from.
   */
  walls(): number[] {
    const { neighbours, colours } = this;
    const isSpared = Uint8Array.from(this.nodeOf, (node) => Number(node === OUT));
    const areas = areasOf(isSpared, neighbours);
    const around = (cell: number): Int32Array =>
      neighbours.subarray(4 * cell, 4 * cell + 4).filter((to) => to !== OFF_FIELD);
    const walls = this.isRootWhite && around(ROOT).every((near) => colours[near] === BLACK) ? [ROOT] : [];
    for (let cell = 0; cell < areas.length; cell++) {
      if (isSpared[cell] && new Set(around(cell).map((near) => areas[near])).size > 1) walls.push(cell);
    }
    return walls;
  }

  /** Joins the nearest black area by a shortest path, again and again (Takahashi and Matsuyama), up to any walls. */
  grow(): void {
    const { neighbours, nodeOf, colours, random } = this;
    const gaps = new Int32Array(colours.length).fill(colours.length);
    const towardTree = new Int32Array(colours.length);
    const buckets: number[][] = [[ROOT]];
    this.parents[ROOT] = ROOT;
    gaps[ROOT] = 0;
    for (let gap = 0; gap < buckets.length; gap++) {
      const bucket = buckets[gap];
      while (bucket.length > 0) {
        const pick = random.below(bucket.length);
        const cell = bucket[pick];
        bucket[pick] = bucket[bucket.length - 1];
        bucket.pop();
        if (gaps[cell] !== gap) continue;
        if (colours[cell] === BLACK && gap > 0) {
          for (let step = cell; gaps[step] > 0; step = towardTree[step]) {
            if (!this.holds(step)) this.attach(nodeOf[step], nodeOf[towardTree[step]]);
            gaps[step] = 0;
            buckets[0].push(step);
          }
          gap = -1;
          break;
        }
        buckets[gap + 1] ??= [];
        for (let side = 4 * cell; side < 4 * cell + 4; side++) {
          const next = neighbours[side];
          if (next === OFF_FIELD || nodeOf[next] === OUT || gaps[next] <= gap + 1) continue;
          gaps[next] = gap + 1;
          towardTree[next] = cell;
          buckets[gap + 1].push(next);
        }
      }
    }
  }

  /** Tries this many random links. Each closes a cycle, and replaces its longest chain of bridges if no longer. */
  improve(tries: number): void {
    for (let i = 0; i < tries; i++) {
      const link = this.randomLink();
      if (link !== undefined) this.exchange(link);
    }
  }

  private holds(cell: number): boolean {
    return this.nodeOf[cell] !== OUT && this.parents[this.nodeOf[cell]] !== OUT;
  }

  private attach(node: number, parent: number): void {
    if (this.parents[node] !== OUT) this.childCounts[this.parents[node]]--;
    this.parents[node] = parent;
    if (parent !== OUT) this.childCounts[parent]++;
  }

  /** Spares in each white area a cell with the fewest black neighbours. */
  private spareWhiteCells(areas: Int32Array): void {
    const spared = new Map<number, { cell: number; use: number }>();
    for (let cell = 0; cell < areas.length; cell++) {
      if (this.colours[cell] === BLACK) continue;
      let use = this.random.real();
      for (let side = 4 * cell; side < 4 * cell + 4; side++) use += this.colours[this.neighbours[side]] ?? 0;
      if (use < (spared.get(areas[cell])?.use ?? Number.POSITIVE_INFINITY)) spared.set(areas[cell], { cell, use });
    }
    for (const { cell } of spared.values()) this.nodeOf[cell] = OUT;
  }

  /** The nodes of a random path, in two directions only, from the tree through free white cells back to the tree. */
  private randomLink(): number[] | undefined {
    const { random, nodeOf, neighbours } = this;
    let cell = random.below(nodeOf.length);
    if (!this.holds(cell)) return undefined;
    const link = [nodeOf[cell]];
    const heading = random.below(4);
    const lean = random.real();
    while (link.length < LONGEST_LINK) {
      cell = neighbours[4 * cell + ((heading + Number(random.real() < lean)) & 3)];
      if (cell === OFF_FIELD || nodeOf[cell] === OUT) return undefined;
      link.push(nodeOf[cell]);
      if (this.holds(cell)) return nodeOf[cell] === link[0] ? undefined : link;
    }
    return undefined;
  }

  /** The nearest common ancestor, found by climbing from both nodes in turn. */
  private meeting(first: number, second: number): number {
    const { marks, parents } = this;
    const mark = ++this.mark;
    let [a, b] = [first, second];
    marks[a] = marks[b] = mark;
    for (;;) {
      if (a !== ROOT) {
        a = parents[a];
        if (marks[a] === mark) return a;
        marks[a] = mark;
      }
      [a, b] = [b, a];
    }
  }

  /** Whether a node on a cycle is a bridge that only serves the one node below it. */
  private isChained(node: number, top: number): boolean {
    return node !== top && this.colours[node] === WHITE && this.childCounts[node] === 1;
  }

  private exchange(link: number[]): void {
    const { parents } = this;
    const ends = [link[0], link[link.length - 1]];
    const top = this.meeting(ends[0], ends[1]);
    let best = { saving: -1, below: OUT, end: OUT };
    for (const end of ends) {
      for (let below = end; below !== top; ) {
        let saving = this.random.real();
        let above = parents[below];
        for (; this.isChained(above, top); above = parents[above]) saving++;
        if (saving > best.saving) best = { saving, below, end };
        below = above;
      }
    }
    if (link.length - 2 > best.saving) return;
    // The link takes over the nodes from its end up to the chain, which then hangs loose.
    const path = best.end === ends[0] ? link.reverse() : link;
    for (let node = best.end; node !== best.below; node = parents[node]) path.push(parents[node]);
    let loose = parents[best.below];
    for (let i = 1; i < path.length; i++) this.attach(path[i], path[i - 1]);
    while (this.colours[loose] === WHITE && this.childCounts[loose] === 0) {
      const above = parents[loose];
      this.attach(loose, OUT);
      loose = above;
    }
  }
}
