// A Gaussian process of how well each candidate does. An observation is the sum of
//   the candidate's true signal + the level of its round's cases + those cases' own interaction + a short budget's interaction
//   + noise + roughness, which grows with how far the candidate fell behind.
// So only differences within a round count, and each of them informs every candidate nearby.
import { Matrix } from 'ml-matrix';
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
const WEIGHT: Prior = [-1, 1.5];
const LENGTH_SCALE: Prior = [Math.log(0.7), 0.5];
const VARIANCES: Record<'signal' | 'interaction' | 'noise' | 'roughness', Prior> = {
  signal: [2, 2],
  interaction: [-3, 1.5],
  noise: [0, 2],
  roughness: [-3, 1.5],
};
/** No fitted number strays further from its prior's mean, in deviations. */
const FURTHEST = 4;
const LEVEL_VARIANCE = 1e4;
/** Keeps the covariance positive definite when scores have no noise. */
const JITTER = 1e-5;
/** The variance of what a short budget changes, as a share of the variance of the signal. */
const SCREENED_BIAS = 0.2;

function priors(space: Space): Prior[] {
  return [...space.flatMap(() => [WEIGHT, LENGTH_SCALE]), ...Object.values(VARIANCES)];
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
  /** The expected signal of a point is the sum over the observations of pull × kernel. */
  readonly weights: Float64Array;
  readonly variances: Record<keyof typeof VARIANCES, number>;
  private readonly factored: Factored;
  private readonly solved: Float64Array;
  /** The kernel between observations, row after row up to the diagonal. */
  private readonly likeness: Float64Array;

  /** Takes time in the cube of the number of observations. */
  constructor(space: Space, observations: readonly Observation[], fit: Fit) {
    this.space = space;
    this.observations = observations;
    this.fit = fit;
    this.kernel = new Kernel(space, fit);
    const [signal, interaction, noise, roughness] = fit.slice(2 * space.length).map(Math.exp);
    this.variances = { signal, interaction, noise, roughness };
    const count = observations.length;
    const covariance = new Matrix(count, count);
    this.likeness = new Float64Array((count * (count + 1)) / 2);
    for (let row = 0, pair = 0; row < count; row++) {
      const one = observations[row];
      for (let column = 0; column <= row; column++, pair++) {
        const other = observations[column];
        this.likeness[pair] = this.kernel.between(one.point, other.point);
        let entry = this.likeness[pair] * (this.lasting(one, other) + this.passing(one, other));
        if (one.round === other.round) entry += LEVEL_VARIANCE;
        if (row === column) entry += noise * one.variance + roughness * one.lag ** 2 + JITTER;
        covariance.set(row, column, entry);
        covariance.set(column, row, entry);
      }
    }
    this.factored = new Factored(covariance);
    this.solved = this.factored.solve(observations.map(({ value }) => value));
    this.weights = this.solved.map((value) => value * signal);
  }

  /** The expected signal of a candidate. Only differences between candidates mean anything. */
  mean(point: Point): number {
    let sum = 0;
    for (let at = 0; at < this.weights.length; at++) {
      sum += this.weights[at] * this.kernel.between(point, this.observations[at].point);
    }
    return sum;
  }

  posterior(points: readonly Point[]): Posterior {
    const { kernel, observations } = this;
    const { signal } = this.variances;
    const links = points.map((point) => {
      const link = new Float64Array(observations.length);
      for (let at = 0; at < link.length; at++) link[at] = signal * kernel.between(point, observations[at].point);
      return link;
    });
    const means = links.map((link) => dot(link, this.solved));
    for (const link of links) this.factored.whiten(link);
    return {
      means,
      covariance: (one, other) => signal * kernel.between(points[one], points[other]) - dot(links[one], links[other]),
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
    return new Model(this.space, this.observations, fit);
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
    const [signal, interaction, noise, roughness] = Object.keys(VARIANCES).map((_, at) => 2 * this.space.length + at);
    for (let row = 0, pair = 0; row < observations.length; row++) {
      const one = observations[row];
      for (let column = 0; column <= row; column++, pair++) {
        const other = observations[column];
        const surprise = (solved[row] * solved[column] - inverse(row, column)) * (row === column ? 0.5 : 1);
        const passing = surprise * this.likeness[pair] * this.passing(one, other);
        const shared = surprise * this.likeness[pair] * this.lasting(one, other) + passing;
        this.kernel.addGradient(one.point, other.point, shared, gradient);
        gradient[signal] += shared;
        gradient[interaction] += passing;
        if (row !== column) continue;
        gradient[noise] += surprise * variances.noise * one.variance;
        gradient[roughness] += surprise * variances.roughness * one.lag ** 2;
      }
    }
    return gradient;
  }
}
