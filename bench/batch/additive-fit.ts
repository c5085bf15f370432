// Versions that played different cases can't be ranked by their means, as some cases are easier. Least squares splits
// each result into a version's strength and a case's ease. Where all played the same cases, it gives the plain means.
import { mean } from 'd3-array';

/** The results on one case: `values[i]` is that of version `versions[i]`. */
export interface CaseValues {
  versions: number[];
  values: number[];
}

const MAX_STEPS = 300;
const TOLERANCE = 1e-24;

function dot(one: Float64Array, other: Float64Array): number {
  return one.reduce((sum, value, index) => sum + value * other[index], 0);
}

/** For each version, the sum over its cases of how far its value lies above the case's mean. */
function excesses(cases: readonly CaseValues[], count: number, strengths?: Float64Array): Float64Array {
  const sums = new Float64Array(count);
  for (const { versions, values } of cases) {
    let level = 0;
    for (let i = 0; i < versions.length; i++) level += strengths ? strengths[versions[i]] : values[i];
    level /= versions.length;
    for (let i = 0; i < versions.length; i++)
      sums[versions[i]] += (strengths ? strengths[versions[i]] : values[i]) - level;
  }
  return sums;
}

/** The strengths whose excesses equal those of the values, by conjugate gradients. */
function solve(cases: readonly CaseValues[], count: number): Float64Array {
  const strengths = new Float64Array(count);
  const residual = excesses(cases, count);
  const direction = residual.slice();
  let size = dot(residual, residual);
  const squares = cases.reduce((sum, { values }) => values.reduce((total, value) => total + value * value, sum), 0);
  for (let step = 0; step < MAX_STEPS && size > TOLERANCE * squares; step++) {
    const change = excesses(cases, count, direction);
    const length = size / dot(direction, change);
    for (let i = 0; i < count; i++) {
      strengths[i] += length * direction[i];
      residual[i] -= length * change[i];
    }
    const before = size;
    size = dot(residual, residual);
    for (let i = 0; i < count; i++) direction[i] = residual[i] + (size / before) * direction[i];
  }
  return strengths;
}

function only({ versions, values }: CaseValues, isKept: readonly boolean[]): CaseValues {
  return {
    versions: versions.filter((version) => isKept[version]),
    values: values.filter((_, index) => isKept[versions[index]]),
  };
}

/**
 * Each version's mean value, had it played all the cases that several did. Only the `isFitted` versions, which shared
 * cases must link, decide how easy a case is. Any other is measured on the cases that it shares with them, and is NaN
 * if there are none.
 */
export function adjustedMeans(cases: readonly CaseValues[], isFitted: readonly boolean[]): number[] {
  const fitted = isFitted.every(Boolean) ? cases : cases.map((values) => only(values, isFitted));
  const shared = fitted.filter(({ versions }) => versions.length > 1);
  const strengths = solve(shared, isFitted.length);
  const sums = new Float64Array(isFitted.length);
  const counts = new Float64Array(isFitted.length);
  const usualEases: number[] = [];
  for (const [index, { versions, values }] of fitted.entries()) {
    if (versions.length === 0) continue;
    const ease = values.reduce((sum, value, i) => sum + value - strengths[versions[i]], 0) / versions.length;
    if (versions.length > 1 || shared.length === 0) usualEases.push(ease);
    const all = cases[index];
    for (let i = 0; i < all.versions.length; i++) {
      sums[all.versions[i]] += all.values[i] - ease;
      counts[all.versions[i]]++;
    }
  }
  const usualEase = mean(usualEases) as number;
  return isFitted.map((_, version) => sums[version] / counts[version] + usualEase);
}
