// Random points for the model to choose from.
import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import type { Random } from '../../../problems/random.ts';
import { along, type Point, type Space, snap } from '../space.ts';

const SHORTEST_STEP = 0.03;
const LONGEST_STEP = 0.5;

export function normal(random: Random): number {
  return normalQuantile((random.uint32() + 0.5) / 2 ** 32, 0, 1);
}

export function anywhere(space: Space, random: Random): Point {
  return snap(
    space,
    space.map((axis) => along(axis, random.real())),
  );
}

/** A Latin hypercube: on every axis, one point in each of `count` equal parts. */
export function spreadOut(space: Space, count: number, random: Random): Point[] {
  const parts = space.map(() => Array.from({ length: count }, (_, part) => part));
  const draw = (left: number[]): number => (left.splice(random.below(left.length), 1)[0] + random.real()) / count;
  return Array.from({ length: count }, () =>
    snap(
      space,
      space.map((axis, at) => along(axis, draw(parts[at]))),
    ),
  );
}

/** A step of any size, on anything from one axis to all of them. */
export function near(space: Space, centre: Point, random: Random): Point {
  const step = SHORTEST_STEP * (LONGEST_STEP / SHORTEST_STEP) ** random.real();
  const [surely, share] = [random.below(space.length), random.real()];
  const positions = space.map((axis, at) => {
    if (at !== surely && random.real() > share) return centre[at];
    if (axis.kind !== 'choice') return centre[at] + step * normal(random);
    return at === surely || random.real() < 2 * step ? along(axis, random.real()) : centre[at];
  });
  return snap(space, positions);
}
