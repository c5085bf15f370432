// The numbers behind the figures that traces give: convergence, time to a target, and the ECDF over targets.
import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { bisectRight } from 'd3-array';
import { describe, type Estimate, LEVEL, meanInterval } from './interval.ts';
import { cumulativeSteps } from './profile.ts';
import type { ResultSet } from './result-set.ts';
import { type Descent, type Descents, descentsOf, stepOf } from './traces.ts';

const MAX_TARGETS = 10;
/** A curve's steps for each doubling of the time. */
const MAX_DETAIL = 16;

type Measured = Pick<Descents, 'measure' | 'reference'>;
/** From this time on, this share is reached. */
type Step = { ms: number; share: number };

export interface Convergence extends Measured {
  /** What the bands' 95% intervals are over: the repeats on these very cases, or without repeats the cases. */
  band: 'repeats' | 'cases';
  /** A curve starts once each of its jobs has a score. `leftOut` of them never had one. */
  curves: { name: string; leftOut: number; points: { ms: number; value: number; low?: number; high?: number }[] }[];
}

export interface TimeToTarget extends Measured {
  /** The target, in the units of `measure`. */
  percent: number;
  /** `medianMs` is unset unless half of the jobs reached the target. */
  curves: { name: string; reached: number; jobs: number; medianMs?: number; points: Step[] }[];
}

export interface Ecdf extends Measured {
  /** Easiest first, in the units of `measure`. */
  targets: number[];
  /** The share of all pairs of a job and a target that were reached. */
  curves: { name: string; points: Step[] }[];
}

const hasPoints = ({ times }: Descent): boolean => times.length > 0;
const median = (values: number[]): number => Float64Array.from(values).sort()[(values.length - 1) >> 1];

/** The mean over cases of the mean over repeats. */
function meanOfCases(values: number[][], band: Convergence['band']): Estimate {
  const samples = values.map(describe);
  const overCases = meanInterval(samples.map(({ mean }) => mean)) as Estimate;
  if (band === 'cases') return overCases;
  const repeated = samples.filter(({ count }) => count > 1);
  const variances = repeated.map(({ count, deviation }) => deviation ** 2 / count);
  const variance = variances.reduce((sum, one) => sum + one, 0);
  // Welch and Satterthwaite's degrees of freedom.
  const freedom = variance ** 2 / variances.reduce((sum, one, at) => sum + one ** 2 / (repeated[at].count - 1), 0);
  const margin = variance && (tQuantile(1 - LEVEL / 2, freedom) * Math.sqrt(variance)) / samples.length;
  return { mean: overCases.mean, low: overCases.mean - margin, high: overCases.mean + margin };
}

/** Each strategy's mean gap over time, on a logarithmic grid. Undefined if the set has no traces. */
export function convergence(set: ResultSet): Convergence | undefined {
  const descents = descentsOf(set);
  if (descents === undefined) return undefined;
  const { strategies, ...measured } = descents;
  const band = strategies.every(({ cases }) => cases.every((jobs) => jobs.length > 1)) ? 'repeats' : 'cases';
  const end = strategies
    .flatMap(({ cases }) => cases.flat())
    .reduce((last, { times }) => Math.max(last, times.at(-1) ?? 0), 0);
  const detail = Math.min(MAX_DETAIL, set.traceDetail ?? MAX_DETAIL);
  const curves = strategies.map(({ name, cases: all }) => {
    const cases = all.map((jobs) => jobs.filter(hasPoints)).filter((jobs) => jobs.length > 0);
    const start = cases.flat().reduce((last, { times }) => Math.max(last, times[0]), 0);
    const points: Convergence['curves'][number]['points'] = [];
    for (let step = stepOf(start, detail); cases.length > 0 && step <= stepOf(end, detail); step++) {
      const ms = Math.min(2 ** (step / detail), end);
      const gapAt = ({ times, gaps }: Descent): number => gaps[bisectRight(times, ms * (1 + 1e-9)) - 1];
      const { mean, low, high } = meanOfCases(
        cases.map((jobs) => jobs.map(gapAt)),
        band,
      );
      points.push({ ms, value: mean, low, high });
    }
    return { name, leftOut: all.flat().length - cases.flat().length, points };
  });
  return { ...measured, band, curves };
}

/** Infinite if it never did. */
function timeToReach({ times, gaps }: Descent, target: number): number {
  return times[gaps.findIndex((gap) => gap <= target)] ?? Number.POSITIVE_INFINITY;
}

function stepsOf(times: number[]): Step[] {
  return cumulativeSteps(times, times.length).map(([ms, share]) => ({ ms, share }));
}

/** The round numbers 1, 2, 5, 10 and so on, by their index; 0 gives 1. */
function roundNumber(index: number): number {
  const power = Math.floor(index / 3);
  return Number(`${[1, 2, 5][index - 3 * power]}e${power}`);
}

/** The index of the least round number that is at least `value`, which is above 0. */
function roundIndex(value: number): number {
  let index = 3 * Math.floor(Math.log10(value));
  while (roundNumber(index) < value) index++;
  return index;
}

function allJobs({ strategies }: Descents): Descent[] {
  return strategies.flatMap(({ cases }) => cases.flat()).filter(hasPoints);
}

/** When each job came within `percent` of the reference. By default that is the first round target that half of all reach. */
export function timeToTarget(set: ResultSet, percent?: number): TimeToTarget | undefined {
  const descents = descentsOf(set);
  if (descents === undefined) return undefined;
  const { strategies, ...measured } = descents;
  const typical = median(allJobs(descents).map(({ gaps }) => gaps[gaps.length - 1]));
  const target = percent ?? (typical > 0 ? roundNumber(roundIndex(typical)) : 0);
  const curves = strategies.map(({ name, cases }) => {
    const times = cases.flat().map((job) => timeToReach(job, target));
    const middle = median(times);
    const medianMs = Number.isFinite(middle) ? middle : undefined;
    return {
      name,
      reached: times.filter(Number.isFinite).length,
      jobs: times.length,
      medianMs,
      points: stepsOf(times),
    };
  });
  return { ...measured, percent: target, curves };
}

/** Round targets from where the jobs typically start down to the closest miss, and then the reference itself. */
function targetsFor(jobs: Descent[]): number[] {
  const start = median(jobs.map(({ gaps }) => gaps[0]));
  if (!(start > 0)) return [0];
  const closest = jobs.reduce((least, { gaps }) => Math.min(least, gaps.findLast((gap) => gap > 0) ?? least), start);
  const [first, last] = [roundIndex(start), roundIndex(closest)];
  // Scores that fall by many powers of ten get a target for each few of them.
  const stride = first - last < 2 * MAX_TARGETS ? 1 : 3 * Math.ceil((first - last) / 3 / MAX_TARGETS);
  const count = Math.min(MAX_TARGETS - 1, Math.floor((first - last) / stride) + 1);
  return [...Array.from({ length: count }, (_, index) => roundNumber(first - index * stride)), 0];
}

/** The share of targets reached over time, as COCO draws it. */
export function ecdf(set: ResultSet, targets?: number[]): Ecdf | undefined {
  const descents = descentsOf(set);
  if (descents === undefined) return undefined;
  const { strategies, ...measured } = descents;
  const aims = targets ?? targetsFor(allJobs(descents));
  const curves = strategies.map(({ name, cases }) => ({
    name,
    points: stepsOf(cases.flat().flatMap((job) => aims.map((target) => timeToReach(job, target)))),
  }));
  return { ...measured, targets: aims, curves };
}
