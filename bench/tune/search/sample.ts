// Random points for the model to choose from. Each is undefined if it is forbidden.
import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import type { Random } from '../../../problems/random.ts';
import { along } from '../axis.ts';
import type { Point, Space } from '../space.ts';

const SHORTEST_STEP = 0.03;
const LONGEST_STEP = 0.5;

export function normal(random: Random): number {
  return normalQuantile((random.uint32() + 0.5) / 2 ** 32, 0, 1);
}

/** Draws each axis anew with the chance `share`, and keeps the centre's position on the others. */
export function redrawn(space: Space, centre: Point, share: number, random: Random): Point | undefined {
  return space.snap(space.axes.map((axis, at) => (random.real() < share ? along(axis, random.real()) : centre[at])));
}

/** A Latin hypercube: on every axis, one point in each of `count` equal parts. Only `share` of the axes leave the defaults. */
export function spreadOut(space: Space, count: number, share: number, random: Random): (Point | undefined)[] {
  const parts = space.axes.map(() => Array.from({ length: count }, (_, part) => part));
  const draw = (left: number[]): number => (left.splice(random.below(left.length), 1)[0] + random.real()) / count;
  return Array.from({ length: count }, () =>
    space.snap(space.axes.map((axis, at) => (random.real() < share ? along(axis, draw(parts[at])) : space.origin[at]))),
  );
}

/** A step of any size, on anything from one axis to all of them. */
export function near(space: Space, centre: Point, random: Random): Point | undefined {
  const step = SHORTEST_STEP * (LONGEST_STEP / SHORTEST_STEP) ** random.real();
  const [surely, share] = [random.below(centre.length), random.real()];
  const positions = space.axes.map((axis, at) => {
    if (at !== surely && random.real() > share) return centre[at];
    if (axis.kind !== 'choice') return centre[at] + step * normal(random);
    return at === surely || random.real() < 2 * step ? along(axis, random.real()) : centre[at];
  });
  return space.snap(positions);
}
