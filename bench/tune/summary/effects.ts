import { describe } from '../../stats/interval.ts';
import { FULL_MARKS } from '../../stats/normalize.ts';
import { valueOn } from '../axis.ts';
import { distinct, type Point, type Space } from '../space.ts';
import type { Effect } from './summary.ts';
import type { TrueModel } from './true-model.ts';

const CURVE_STEPS = 20;
/** Where jobs lose more than this to disasters, there are too few scores to go by. */
const MAX_HAZARD = 0.3;
/** A gap of this many standard deviations is clear. It allows for the many gaps that are looked at. */
const CLEAR_DEVIATIONS = 3.5;
/** Without noise every ripple of the model would be clear, so a swing must also be this share of the largest. */
const MIN_SWING_SHARE = 0.02;

function effectOf(space: Space, model: TrueModel, centre: Point, at: number): Omit<Effect, 'importance'> {
  const axis = space.axes[at];
  const { hazard } = model.surrogate;
  const positions =
    axis.kind === 'choice'
      ? [...axis.values.keys()]
      : Array.from({ length: CURVE_STEPS + 1 }, (_, step) => step / CURVE_STEPS);
  const points = distinct([centre, ...positions.map((position) => space.moved(centre, at, position))]).filter(
    (point, index) => index === 0 || hazard(point) <= hazard(centre) + MAX_HAZARD,
  );
  const estimates = model.gainsOverFirst(points);
  const curve = [...points.keys()]
    .sort((one, other) => points[one][at] - points[other][at])
    .map((index) => ({ value: valueOn(axis, points[index][at]), ...estimates[index] }));
  const gains = curve.map(({ gain }) => gain);
  const isClear = estimates.some(({ gain, deviation }, index) => {
    const fromScores = gain + FULL_MARKS * (hazard(points[index]) - hazard(centre));
    return Math.abs(fromScores) > CLEAR_DEVIATIONS * deviation;
  });
  const isInactive = axis.name in space.paramsAt(centre) ? undefined : true;
  return { axis, isInactive, swing: Math.max(...gains) - Math.min(...gains), isClear, curve };
}

/** What each parameter does around `centre`, the most important first. */
export function effectsAround(space: Space, model: TrueModel, centre: Point): Effect[] {
  const effects = centre.map((_, at) => effectOf(space, model, centre, at));
  const variances = effects.map(({ curve }) => {
    const { count, deviation } = describe(curve.map(({ gain }) => gain));
    return (deviation ** 2 * (count - 1)) / count || 0;
  });
  const total = variances.reduce((sum, variance) => sum + variance, 0);
  const minSwing = MIN_SWING_SHARE * Math.max(...effects.map(({ swing }) => swing));
  return effects
    .map((effect, at) => ({
      ...effect,
      isClear: effect.isClear && effect.swing > minSwing,
      importance: variances[at] / total || 0,
    }))
    .sort((one, other) => other.importance - one.importance);
}
