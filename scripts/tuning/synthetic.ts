// Noisy objectives with known optima. Each is a loss that is 0 at its optimum, seen through cases that differ in
// level, in how much the parameters matter, and in which parameters they favour.
import { normal } from '../../bench/tune/search/sample.ts';
import type { Direction } from '../../problems/problem.ts';
import { Random } from '../../problems/random.ts';
import { choice, flag, integer, type Params, real, type ValuesOf } from '../../strategies/params.ts';
import type { Objective } from './objective.ts';

const EVALUATIONS = 1600;
const RIVAL_CASES = 20;

interface Recipe<Declared extends Params> {
  params: Declared;
  /** In percent of a case's level. Undefined where every job fails. */
  loss(values: ValuesOf<Declared>): number | undefined;
  better: Direction;
  /** The standard deviation of one job's luck, in the units of the loss. */
  noise: number;
  /** Luck follows Student's t with 3 degrees of freedom, in place of the normal distribution. */
  hasHeavyTails?: boolean;
  /** Cases add a level of either sign, in place of multiplying by one. */
  isSigned?: boolean;
}

function heavyTailed(random: Random): number {
  return normal(random) / Math.hypot(normal(random), normal(random), normal(random));
}

function synthetic<Declared extends Params>(name: string, recipe: Recipe<Declared>): Objective {
  const { params, better, noise } = recipe;
  const lossOf = recipe.loss as (values: object) => number | undefined;
  return {
    name,
    params,
    better,
    evaluations: EVALUATIONS,
    rivalCases: RIVAL_CASES,
    regret: (values) => lossOf(values) ?? 100,
    score(values, seed) {
      const loss = lossOf(values);
      if (loss === undefined) return undefined;
      const ofCase = new Random(name, seed);
      const level = normal(ofCase);
      const sensitivity = 0.5 + ofCase.real();
      const noisiness = Math.exp(0.4 * normal(ofCase));
      // A case's own taste averages out over cases, so the optimum stays where the loss has it.
      let taste = 0;
      for (const [key, param] of Object.entries(params)) {
        if ('min' in param)
          taste += normal(ofCase) * ((Number(values[key]) - param.min) / (param.max - param.min) - 0.5);
      }
      const ofJob = new Random(name, seed, ...Object.keys(params).map((key) => String(values[key])));
      const luck = recipe.hasHeavyTails ? heavyTailed(ofJob) : normal(ofJob);
      const worse = sensitivity * loss + noise * (0.7 * taste + noisiness * luck);
      const change = better === 'lower' ? worse : -worse;
      return recipe.isSigned ? 100 * level + change : 1000 * Math.exp(level) * Math.max(0, 1 + change / 100);
    },
  };
}

function reals(count: number, min: number, max: number, start: number): Record<string, ReturnType<typeof real>> {
  return Object.fromEntries(Array.from({ length: count }, (_, at) => [`x${at}`, real(min, max, { default: start })]));
}

function listed(values: object, count: number): number[] {
  return Array.from({ length: count }, (_, at) => (values as Record<string, number>)[`x${at}`]);
}

function sum(terms: number[]): number {
  return terms.reduce((total, term) => total + term, 0);
}

/** Those on which the method was developed. */
export const DEVELOPMENT: Objective[] = [
  synthetic('branin-2', {
    params: { x: real(-5, 10, { default: 2.5 }), y: real(0, 15, { default: 7.5 }) },
    loss: ({ x, y }) =>
      (y - (5.1 * x ** 2) / (4 * Math.PI ** 2) + (5 * x) / Math.PI - 6) ** 2 +
      10 * (1 - 1 / (8 * Math.PI)) * (Math.cos(x) + 1),
    better: 'lower',
    noise: 2,
    isSigned: true,
  }),
  synthetic('cliff-4', {
    params: {
      width: integer(1, 1000, { default: 20, log: true }),
      depth: integer(1, 8, { default: 2 }),
      weight: real(0, 1, { default: 0.5 }),
      prune: flag({ default: false }),
    },
    loss({ width, depth, weight, prune }) {
      if (width * depth > 1200) return undefined;
      return (
        2 * Math.log(300 / width) +
        0.5 * (depth - 4) ** 2 +
        2 * Math.log(4 / depth) +
        20 * (weight - 0.27) ** 2 +
        (prune ? 0 : 1)
      );
    },
    better: 'higher',
    noise: 1.5,
  }),
  synthetic('mixed-6', {
    params: {
      width: integer(1, 500, { default: 10, log: true }),
      heat: real(0.001, 10, { default: 1, log: true }),
      a: real(0, 1, { default: 0.5 }),
      b: real(-1, 1, { default: 0 }),
      order: choice(['first', 'best', 'random', 'last'], { default: 'first' }),
      restart: flag({ default: true }),
    },
    loss: ({ width, heat, a, b, order, restart }) =>
      0.4 * Math.log(width / 60) ** 2 +
      6 * (1 - Math.exp(-0.3 * Math.log10(heat / 0.03) ** 2)) +
      8 * Math.abs(a - 0.8) ** 1.5 +
      4 * (b + 0.3 - (a - 0.8)) ** 2 +
      { first: 1.5, best: 0.6, random: 0, last: 3 }[order] +
      (restart ? 0.7 : 0),
    better: 'higher',
    noise: 3,
    hasHeavyTails: true,
  }),
  synthetic('ellipsoid-12', {
    params: {
      ...reals(9, 0, 1, 0.5),
      steps: integer(0, 20, { default: 10 }),
      mode: choice(['a', 'b', 'c'], { default: 'a' }),
      extra: flag({ default: false }),
    },
    loss(values) {
      const offsets = listed(values, 9).map((x, at) => x - (0.15 + ((at * 0.37) % 0.7)));
      const mixed = offsets.map((offset, at) => 40 * 0.6 ** at * (offset + 0.6 * offsets[(at + 1) % 9]) ** 2);
      return sum(mixed) + 0.02 * (values.steps - 15) ** 2 + { a: 1, b: 0, c: 2 }[values.mode];
    },
    better: 'lower',
    noise: 2,
  }),
];

const HARTMANN = {
  heights: [1, 1.2, 3, 3.2],
  widths: [
    [10, 3, 17, 3.5, 1.7, 8],
    [0.05, 10, 17, 0.1, 8, 14],
    [3, 3.5, 1.7, 10, 17, 8],
    [17, 8, 0.05, 10, 0.1, 14],
  ],
  centres: [
    [0.1312, 0.1696, 0.5569, 0.0124, 0.8283, 0.5886],
    [0.2329, 0.4135, 0.8307, 0.3736, 0.1004, 0.9991],
    [0.2348, 0.1451, 0.3522, 0.2883, 0.3047, 0.665],
    [0.4047, 0.8828, 0.8732, 0.5743, 0.1091, 0.0381],
  ],
  top: 3.32237,
};

/** Those that were first run once the method was fixed. */
export const HELD_OUT: Objective[] = [
  synthetic('plateau-3', {
    params: {
      x: real(0, 1, { default: 0.5 }),
      k: integer(1, 40, { default: 20 }),
      kind: choice(['p', 'q', 'r'], { default: 'p' }),
    },
    loss({ x, k, kind }) {
      const [height, atX, atK] = { p: [5, 0.3, 12], q: [8, 0.78, 29], r: [3, 0.5, 8] }[kind];
      return 8 - height * Math.exp(-(((x - atX) / 0.2) ** 2) - ((k - atK) / 10) ** 2);
    },
    better: 'higher',
    noise: 1.5,
  }),
  synthetic('rosenbrock-4', {
    params: reals(4, -2, 2, 0),
    loss(values) {
      const x = listed(values, 4);
      return 5 * Math.log1p(sum([0, 1, 2].map((at) => 100 * (x[at + 1] - x[at] ** 2) ** 2 + (1 - x[at]) ** 2)) / 20);
    },
    better: 'lower',
    noise: 0.5,
  }),
  synthetic('hartmann-6', {
    params: reals(6, 0, 1, 0.5),
    loss(values) {
      const { heights, widths, centres, top } = HARTMANN;
      const distance = (bump: number): number =>
        sum(listed(values, 6).map((x, at) => widths[bump][at] * (x - centres[bump][at]) ** 2));
      return 5 * (top - sum(heights.map((height, bump) => height * Math.exp(-distance(bump)))));
    },
    better: 'higher',
    noise: 2,
    isSigned: true,
  }),
  synthetic('annealer-10', {
    params: {
      hot: real(0.1, 1000, { default: 10, log: true }),
      cold: real(0.0001, 1, { default: 0.01, log: true }),
      ...reals(4, 0, 1, 0.5),
      reach: integer(1, 12, { default: 6 }),
      schedule: choice(['linear', 'geometric', 'cosine'], { default: 'linear' }),
      kick: flag({ default: false }),
      kickSize: integer(1, 100, { default: 10, log: true }),
    },
    loss(values) {
      const { hot, cold, reach, schedule, kick, kickSize } = values;
      const lopsided = (offset: number): number => Math.exp(offset) - offset - 1;
      const [x0, x1, x2] = listed(values, 4);
      return (
        1.5 * lopsided(Math.log10((schedule === 'linear' ? 20 : 80) / hot)) +
        lopsided(Math.log10(cold / 0.002)) +
        6 * (x0 - 0.2) ** 2 +
        5 * (x1 + x0 - 1) ** 2 +
        2 * (1 - x2) +
        0.25 * Math.abs(reach - 3) +
        { linear: 0.8, geometric: 0, cosine: 0.4 }[schedule] +
        (kick ? 0.5 * Math.log(kickSize / 4) ** 2 : 1)
      );
    },
    better: 'lower',
    noise: 2,
    hasHeavyTails: true,
  }),
];
