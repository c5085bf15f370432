import { BLACK, type Field } from '../../../problems/chameleon/rules.ts';
import type { Kernel } from '../kernel.ts';
import type { Plan } from '../plan.ts';
import { holds, type Region } from '../regions.ts';
import { nearestPair } from '../sweep.ts';
import { type Pacing, planBands } from './paced.ts';

/** A region can be laid out for the search in eight ways, the sums of these. */
export const TRANSPOSED = 1;
const UPSIDE_DOWN = 2;
const BACK_TO_FRONT = 4;
export const SYMMETRIES = 8;

/**
 * Paints that draw a region's tokens from one black corner, without leaving it. The symmetry chooses that corner, and
 * whether the bands are rows or columns. Undefined if there is nothing to draw, or the search fails.
 */
export function planRegion(
  kernel: Kernel,
  { n, cells }: Field,
  { top, left, bottom, right }: Region,
  symmetry: number,
  pacing: Pacing,
): Plan | undefined {
  const sides = [bottom - top, right - left];
  const [rows, columns] = symmetry & TRANSPOSED ? sides.reverse() : sides;
  const corner = (symmetry & UPSIDE_DOWN ? bottom - 1 : top) * n + (symmetry & BACK_TO_FRONT ? right - 1 : left);
  const steps = [symmetry & UPSIDE_DOWN ? -n : n, symmetry & BACK_TO_FRONT ? -1 : 1];
  const [down, across] = symmetry & TRANSPOSED ? steps.reverse() : steps;
  const original = (cell: number): number => corner + Math.floor(cell / n) * down + (cell % n) * across;

  const frame = { top: 0, left: 0, bottom: rows, right: columns };
  const image = { n, cells: cells.map((_, cell) => (holds(n, frame, cell) ? cells[original(cell)] : 0)) };
  if (!image.cells.includes(BLACK) || nearestPair(image, 0, frame) === undefined) return undefined;
  const plan = planBands(kernel, image, frame, pacing);
  if (!plan?.every(({ source, cell }) => holds(n, frame, source) && holds(n, frame, cell))) return undefined;
  return plan.map(({ source, cell }) => ({ source: original(source), cell: original(cell) }));
}
