import { BLACK, Canvas, type Field, neighbourTable, WHITE } from '../../../problems/chameleon/rules.ts';
import type { Flips } from './flips.ts';

/** Each cell's children in a depth-first tree that hugs the edges (Warnsdorff's rule), the lowest subtree first. */
function spanningTree(open: Uint8Array, neighbours: Int32Array): number[][] {
  const children: number[][] = Array.from(open, () => []);
  const heights = new Int32Array(open.length);
  const exits = (cell: number): number[] => [...neighbours.subarray(4 * cell, 4 * cell + 4)].filter((to) => open[to]);
  const trail = [0];
  open[0] = 0;
  while (trail.length > 0) {
    const cell = trail[trail.length - 1];
    const [next] = exits(cell).sort((a, b) => exits(a).length - exits(b).length);
    if (next === undefined) {
      trail.pop();
      children[cell].sort((a, b) => heights[a] - heights[b]);
      heights[cell] = 1 + Math.max(0, ...children[cell].map((child) => heights[child]));
    } else {
      open[next] = 0;
      children[cell].push(next);
      trail.push(next);
    }
  }
  return children;
}

/**
 * A walk around a tree: each cell turns black on the way out, and each bridge white again on the way back, or as soon
 * after that as a neighbour is white. `tree` marks the cells of a `SteinerTree`. Undefined if a bridge stays black.
 */
export function treeTour({ n, cells }: Field, tree: Uint8Array): Flips | undefined {
  const neighbours = neighbourTable(n);
  const children = spanningTree(tree.slice(), neighbours);
  const { cells: colours } = new Canvas(n);
  const flips: number[] = [];
  const finished = new Uint8Array(n * n);
  const whiten = (first: number): void => {
    const waiting = [first];
    for (const cell of waiting) {
      if (!finished[cell] || colours[cell] === cells[cell]) continue;
      const around = neighbours.subarray(4 * cell, 4 * cell + 4);
      if (!around.some((near) => colours[near] === WHITE)) continue;
      colours[cell] = WHITE;
      flips.push(cell);
      waiting.push(...around);
    }
  };
  const trail = [0];
  while (trail.length > 0) {
    const cell = trail[trail.length - 1];
    const child = children[cell].shift();
    if (child === undefined) {
      trail.pop();
      finished[cell] = 1;
      whiten(cell);
    } else {
      colours[child] = BLACK;
      flips.push(child);
      trail.push(child);
    }
  }
  return colours.every((colour, cell) => colour === cells[cell]) ? Int32Array.from(flips) : undefined;
}
