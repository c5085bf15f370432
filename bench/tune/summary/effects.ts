import { describe } from '../../stats/interval.ts';
import { FULL_MARKS } from '../../stats/normalize.ts';
import type { Surrogate } from '../search/surrogate.ts';
import { distinct, type Point, snap, valueOn } from '../space.ts';
import type { Effect } from './summary.ts';

const CURVE_STEPS = 20;
const MIN_SAFETY = 0.5;
/** A gap of this many standard deviations is clear. */
const CLEAR_DEVIATIONS = 3;

function effectOf(surrogate: Surrogate, centre: Point, at: number): Omit<Effect, 'importance'> {
  const { model, unit } = surrogate;
  const axis = model.space[at];
  const indices =
    axis.kind === 'choice'
      ? [...axis.values.keys()]
      : Array.from({ length: CURVE_STEPS + 1 }, (_, step) => step / CURVE_STEPS);
  const points = distinct([centre, ...indices.map((position) => snap(model.space, centre.with(at, position)))]).filter(
    (point, index) => index === 0 || surrogate.safety(point) >= MIN_SAFETY,
  );
  const { means, covariance } = model.posterior(points);
  const curve = [...points.keys()]
    .sort((one, other) => points[one][at] - points[other][at])
    .map((index) => ({
      value: valueOn(axis, points[index][at]),
      gain: FULL_MARKS * unit * (means[index] - means[0]),
      deviation:
        FULL_MARKS *
        unit *
        Math.sqrt(Math.max(0, covariance(index, index) - 2 * covariance(index, 0) + covariance(0, 0))),
    }));
  const gains = curve.map(({ gain }) => gain);
  const isClear = curve.some(({ gain, deviation }) => Math.abs(gain) > CLEAR_DEVIATIONS * deviation);
  return { axis, swing: Math.max(...gains) - Math.min(...gains), isClear, curve };
}

/** What each parameter does around `centre`, the most important first. */
export function effectsAround(surrogate: Surrogate, centre: Point): Effect[] {
  const effects = centre.map((_, at) => effectOf(surrogate, centre, at));
  const variances = effects.map(({ curve }) => {
    const { count, deviation } = describe(curve.map(({ gain }) => gain));
    return (deviation ** 2 * (count - 1)) / count || 0;
  });
  const total = variances.reduce((sum, variance) => sum + variance, 0);
  return effects
    .map((effect, at) => ({ ...effect, importance: variances[at] / total || 0 }))
    .sort((one, other) => other.importance - one.importance);
}
