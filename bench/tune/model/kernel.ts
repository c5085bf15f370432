// How alike two candidates are expected to score: the product over the axes of 1 - weight × apart, where `apart`
// rises from 0 to 1 with their distance on that axis. Small weights make the axes act one by one, large ones let
// them interact, and a weight near 0 ignores its axis.
import type { Axis } from '../axis.ts';

/** Two different choices are as far apart as numbers can be. */
const CHOICE_LENGTH_SCALE = 1e-3;

function sharpnessOf(axis: Axis, logLengthScale: number): number {
  if (axis.kind !== 'choice') return Math.exp(-2 * logLengthScale);
  return axis.ordered ? Math.exp(-2 * logLengthScale) / (axis.values.length / 2) ** 2 : CHOICE_LENGTH_SCALE ** -2;
}

export class Kernel {
  private readonly weights: Float64Array;
  /** 1 / length scale², where the length scale is the distance at which `apart` is a half. */
  private readonly sharpness: Float64Array;

  /** `shape` holds for each axis the log-odds of its weight and the logarithm of its length scale. */
  constructor(axes: readonly Axis[], shape: readonly number[]) {
    this.weights = Float64Array.from(axes, (_, at) => 1 / (1 + Math.exp(-shape[2 * at])));
    this.sharpness = Float64Array.from(axes, (axis, at) => sharpnessOf(axis, shape[2 * at + 1]));
  }

  /** The factor of one axis, for two positions that are `gap` apart on it. */
  onAxis(axis: number, gap: number): number {
    const stretched = gap * gap * this.sharpness[axis];
    return 1 - (this.weights[axis] * stretched) / (1 + stretched);
  }

  between(one: Float64Array, other: Float64Array): number {
    let product = 1;
    for (let axis = 0; axis < one.length; axis++)
      if (one[axis] !== other[axis]) product *= this.onAxis(axis, one[axis] - other[axis]);
    return product;
  }

  /** Adds `factor` times the gradient of log `between(one, other)`, with respect to `shape`, to `into`. */
  addGradient(one: Float64Array, other: Float64Array, factor: number, into: Float64Array): void {
    for (let axis = 0; axis < one.length; axis++) {
      const gap = one[axis] - other[axis];
      if (gap === 0) continue;
      const stretched = gap * gap * this.sharpness[axis];
      const weight = this.weights[axis];
      const slope = (factor * weight * stretched) / (1 + stretched - weight * stretched);
      into[2 * axis] -= slope * (1 - weight);
      into[2 * axis + 1] += (2 * slope) / (1 + stretched);
    }
  }
}
