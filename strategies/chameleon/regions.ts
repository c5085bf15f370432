/** A rectangle of cells. `bottom` and `right` lie just outside it. */
export interface Region {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/** What it costs to draw a region apart from the rest: this many actions, and some for each of its rows and columns. */
const OVERHEAD = 10;
const OVERHEAD_PER_LINE = 1.5;
const MAX_GAINFUL_REGIONS = 12;
const MIN_SIDE = 5;

export function wholeField(n: number): Region {
  return { top: 0, left: 0, bottom: n, right: n };
}

export function areaOf({ top, left, bottom, right }: Region): number {
  return (bottom - top) * (right - left);
}

export function holds(n: number, { top, left, bottom, right }: Region, cell: number): boolean {
  return cell >= top * n && cell < bottom * n && cell % n >= left && cell % n < right;
}

/** The sum of a region's entries in an array over the cells. */
export function sumOver(n: number, values: Float64Array, { top, left, bottom, right }: Region): number {
  let sum = 0;
  for (let row = top; row < bottom; row++)
    for (let column = left; column < right; column++) sum += values[row * n + column];
  return sum;
}

/** The square around a cell, as far as it lies on the field. */
export function regionAround(n: number, cell: number, margin: number): Region {
  const [row, column] = [Math.floor(cell / n), cell % n];
  return {
    top: Math.max(0, row - margin),
    left: Math.max(0, column - margin),
    bottom: Math.min(n, row + margin + 1),
    right: Math.min(n, column + margin + 1),
  };
}

/** Replaces regions that overlap by the smallest one that holds them, until none overlap. */
export function disjoint(regions: Region[]): Region[] {
  const apart: Region[] = [];
  for (let region of regions) {
    for (let i = apart.length - 1; i >= 0; i--) {
      const other = apart[i];
      if (other.top >= region.bottom || region.top >= other.bottom) continue;
      if (other.left >= region.right || region.left >= other.right) continue;
      region = {
        top: Math.min(region.top, other.top),
        left: Math.min(region.left, other.left),
        bottom: Math.max(region.bottom, other.bottom),
        right: Math.max(region.right, other.right),
      };
      apart.splice(i, 1);
      i = apart.length;
    }
    apart.push(region);
  }
  return apart;
}

/** The region whose cells gain the most above its overhead, if any does (Kadane's algorithm for each span of rows). */
function mostGainful(n: number, gains: Float64Array): Region | undefined {
  let best: Region | undefined;
  let most = 0;
  for (let top = 0; top < n; top++) {
    const columns = new Float64Array(n).fill(-OVERHEAD_PER_LINE);
    for (let bottom = top + 1; bottom <= n; bottom++) {
      const overhead = OVERHEAD + OVERHEAD_PER_LINE * (bottom - top);
      for (let column = 0, left = 0, sum = 0; column < n; column++) {
        columns[column] += gains[(bottom - 1) * n + column];
        if (sum <= 0) {
          left = column;
          sum = 0;
        }
        sum += columns[column];
        if (sum - overhead <= most || Math.min(bottom - top, column + 1 - left) < MIN_SIDE) continue;
        most = sum - overhead;
        best = { top, left, bottom, right: column + 1 };
      }
    }
  }
  return best;
}

/** The regions that are worth drawing apart, given what each cell gains by that. They do not overlap. */
export function gainfulRegions(n: number, gains: Float64Array): Region[] {
  const open = gains.slice();
  const regions: Region[] = [];
  while (regions.length < MAX_GAINFUL_REGIONS) {
    const region = mostGainful(n, open);
    if (region === undefined) break;
    regions.push(region);
    for (let row = region.top; row < region.bottom; row++) {
      open.fill(Number.NEGATIVE_INFINITY, row * n + region.left, row * n + region.right);
    }
  }
  return regions;
}
