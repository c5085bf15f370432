// A Gaussian process of how well each candidate does. An observation is the sum of
//   the signal + the level of its round's cases + its interaction with those cases + a short budget's bias
//   + noise + roughness, which grows with how far the candidate fell behind.
// So only differences within a round count, and each of them informs every candidate nearby.
import type { Point, Space } from '../space.ts';
import { dot, Factored } from './factored.ts';
import { Kernel } from './kernel.ts';

/** How one candidate did in one round, in units of the usual spread between candidates. More is better. */
export interface Observation {
  point: Point;
  round: number;
  isScreened: boolean;
  value: number;
  /** The variance of `value`, up to a factor that is fitted: about 1 / cases. */
  variance: number;
  /** How far it is behind the round's better candidates. */
  lag: number;
}

/** What is fitted: the kernel's shape, then the logarithms of the variances in the order of `VARIANCES`. */
export type Fit = readonly number[];

type Prior = readonly [mean: number, deviation: number];
/** The axes share about this much weight, so that however many they are, a result says something of distant points. */
const TOTAL_WEIGHT = 1.5;
const MAX_WEIGHT_ODDS = 0.37;
const WEIGHT_DEVIATION = 1.5;
/** Someone chose the defaults, so until results say otherwise, each change from them is taken to cost this much. */
const CHANGE_COST = 0.05;
/** A number has changed in full once it has moved by this share of its range. */
const FULL_CHANGE = 0.5;
const LENGTH_SCALE: Prior = [Math.log(0.7), 0.5];
const VARIANCES: Record<'signal' | 'interaction' | 'noise', Prior> = {
  signal: [2, 2],
  interaction: [-3, 1.5],
  noise: [0, 2],
};
/** The variance for each squared unit of `lag`. If it were fitted, it would explain away every bad result. */
export const ROUGHNESS = 0.08;
/** No fitted number strays further from its prior's mean, in deviations. */
const FURTHEST = 4;
const LEVEL_VARIANCE = 1e4;
/** Keeps the covariance positive definite when scores have no noise. */
const JITTER = 1e-5;
/** The variance of what a short budget changes, as a share of the variance of the signal. */
const SCREENED_BIAS = 0.2;

function priors(space: Space): Prior[] {
  const weight: Prior = [Math.log(Math.min(MAX_WEIGHT_ODDS, TOTAL_WEIGHT / space.axes.length)), WEIGHT_DEVIATION];
  return [...space.axes.flatMap(() => [weight, LENGTH_SCALE]), ...Object.values(VARIANCES)];
}

function changesFromDefaults({ origin }: Space, point: Point): number {
  let changes = 0;
  for (let at = 0; at < point.length; at++) changes += Math.min(1, ((point[at] - origin[at]) / FULL_CHANGE) ** 2);
  return changes;
}

export function firstFit(space: Space): Fit {
  return priors(space).map(([mean]) => mean);
}

/** What the model believes of some candidates together. */
export interface Posterior {
  means: number[];
  covariance(one: number, other: number): number;
}

export class Model {
  readonly space: Space;
  readonly observations: readonly Observation[];
  readonly fit: Fit;
  readonly kernel: Kernel;
  /** The expected signal of a point is its prior mean plus the sum over the observations of weight × kernel. */
  readonly weights: Float64Array;
  readonly variances: Record<keyof typeof VARIANCES, number>;
  private readonly changeCost: number;
  /** Those of the observations, in the form that the kernel is fastest on. */
  private readonly points: Float64Array[];
  private readonly factored: Factored;
  private readonly solved: Float64Array;
  /** The kernel between observations, row after row up to the diagonal. */
  private readonly likeness: Float64Array;

  /** Takes time in the cube of the number of observations. */
  constructor(space: Space, observations: readonly Observation[], fit: Fit, changeCost: number = CHANGE_COST) {
    this.changeCost = changeCost;
    this.space = space;
    this.observations = observations;
    this.fit = fit;
    this.kernel = new Kernel(space.axes, fit);
    const [signal, interaction, noise] = fit.slice(2 * space.axes.length).map(Math.exp);
    this.variances = { signal, interaction, noise };
    const count = observations.length;
    this.points = observations.map(({ point }) => Float64Array.from(point));
    const covariance = new Float64Array(count * count);
    this.likeness = new Float64Array((count * (count + 1)) / 2);
    for (let row = 0, pair = 0; row < count; row++) {
      const one = observations[row];
      for (let column = 0; column <= row; column++, pair++) {
        const other = observations[column];
        this.likeness[pair] = this.kernel.between(this.points[row], this.points[column]);
        let entry = this.likeness[pair] * (this.lasting(one, other) + this.passing(one, other));
        if (one.round === other.round) entry += LEVEL_VARIANCE;
        if (row === column) entry += noise * one.variance + ROUGHNESS * one.lag ** 2 + JITTER;
        covariance[row * count + column] = entry;
      }
    }
    this.factored = new Factored(count, covariance);
    this.solved = this.factored.solve(observations.map(({ point, value }) => value - this.priorMean(point)));
    this.weights = this.solved.map((value) => value * signal);
  }

  /** The expected signal of a candidate. Only differences between candidates mean anything. */
  mean(point: Point): number {
    return this.priorMean(point) + dot(this.weights, this.likenessTo(point));
  }

  /** As `mean`, for each observation's point. */
  observedMeans(): number[] {
    const { observations, weights, likeness } = this;
    const means = observations.map(({ point }) => this.priorMean(point));
    for (let row = 0, pair = 0; row < means.length; row++) {
      for (let column = 0; column <= row; column++, pair++) {
        means[row] += likeness[pair] * weights[column];
        if (column < row) means[column] += likeness[pair] * weights[row];
      }
    }
    return means;
  }

  /** As `mean`, for points that differ from `centre` on few axes. It takes time only for those. */
  meanNear(centre: Point): (point: Point) => number {
    const { kernel, points, weights } = this;
    const base = this.likenessTo(centre);
    const likeness = new Float64Array(base.length);
    return (point) => {
      likeness.set(base);
      for (let axis = 0; axis < point.length; axis++) {
        const [from, to] = [centre[axis], point[axis]];
        for (let at = 0; from !== to && at < points.length; at++)
          likeness[at] *= kernel.onAxis(axis, to - points[at][axis]) / kernel.onAxis(axis, from - points[at][axis]);
      }
      return this.priorMean(point) + dot(weights, likeness);
    };
  }

  posterior(points: readonly Point[]): Posterior {
    const { signal } = this.variances;
    const typed = points.map((point) => Float64Array.from(point));
    const links = points.map((point) => this.likenessTo(point));
    const means = links.map((link, at) => this.priorMean(points[at]) + dot(link, this.weights));
    for (const link of links) this.factored.whiten(link);
    return {
      means,
      covariance: (one, other) =>
        signal * (this.kernel.between(typed[one], typed[other]) - signal * dot(links[one], links[other])),
    };
  }

  /** The model after a step of about `stride` up the posterior density of the fitted numbers. */
  refined(stride: number): Model {
    const gradient = this.gradient();
    const fit = priors(this.space).map(([mean, deviation], at) => {
      const slope = gradient[at] - (this.fit[at] - mean) / deviation ** 2;
      const moved = this.fit[at] + stride * Math.min(1, deviation) * Math.tanh(slope);
      return Math.min(mean + FURTHEST * deviation, Math.max(mean - FURTHEST * deviation, moved));
    });
    return new Model(this.space, this.observations, fit, this.changeCost);
  }

  private likenessTo(point: Point): Float64Array {
    const typed = Float64Array.from(point);
    const likeness = new Float64Array(this.points.length);
    for (let at = 0; at < likeness.length; at++) likeness[at] = this.kernel.between(typed, this.points[at]);
    return likeness;
  }

  private priorMean(point: Point): number {
    return -this.changeCost * changesFromDefaults(this.space, point);
  }

  /** The variance that two observations share whatever their cases, per unit of the kernel. */
  private lasting(one: Observation, other: Observation): number {
    return this.variances.signal * (one.isScreened && other.isScreened ? 1 + SCREENED_BIAS : 1);
  }

  /** The variance that they share through their cases. */
  private passing(one: Observation, other: Observation): number {
    return one.round === other.round ? this.variances.signal * this.variances.interaction * one.variance : 0;
  }

  /** Of the log marginal likelihood, with respect to `fit`. */
  private gradient(): Float64Array {
    const { observations, solved, variances } = this;
    const inverse = this.factored.inverse();
    const gradient = new Float64Array(this.fit.length);
    const [signal, interaction, noise] = Object.keys(VARIANCES).map((_, at) => 2 * this.space.axes.length + at);
    for (let row = 0, pair = 0; row < observations.length; row++) {
      const one = observations[row];
      for (let column = 0; column <= row; column++, pair++) {
        const other = observations[column];
        const surprise = (solved[row] * solved[column] - inverse(row, column)) * (row === column ? 0.5 : 1);
        const passing = surprise * this.likeness[pair] * this.passing(one, other);
        const shared = surprise * this.likeness[pair] * this.lasting(one, other) + passing;
        this.kernel.addGradient(this.points[row], this.points[column], shared, gradient);
        gradient[signal] += shared;
        gradient[interaction] += passing;
        if (row === column) gradient[noise] += surprise * variances.noise * one.variance;
      }
    }
    return gradient;
  }
}
