import tQuantile from '@stdlib/stats-base-dists-t-quantile';

/** The share of samples in which equal strategies may be called different. Intervals miss as often. */
export const LEVEL = 0.05;

export interface Sample {
  count: number;
  /** NaN for an empty sample. */
  mean: number;
  /** The sample standard deviation; NaN for fewer than two values. */
  deviation: number;
}

/** A mean with its confidence interval. A single value has no interval. */
export interface Estimate {
  mean: number;
  low?: number;
  high?: number;
}

/** Count, mean and deviation of the values that are not NaN. */
export function describe(values: ArrayLike<number>): Sample {
  let count = 0;
  let sum = 0;
  for (let i = 0; i < values.length; i++) {
    if (Number.isNaN(values[i])) continue;
    count++;
    sum += values[i];
  }
  const mean = sum / count;
  let squares = 0;
  for (let i = 0; i < values.length; i++) if (!Number.isNaN(values[i])) squares += (values[i] - mean) ** 2;
  return { count, mean, deviation: count < 2 ? Number.NaN : Math.sqrt(squares / (count - 1)) };
}

/** Student's t interval for the mean of a sample. Undefined for an empty one. */
export function estimate({ count, mean, deviation }: Sample, level: number = LEVEL): Estimate | undefined {
  if (count < 2) return count === 0 ? undefined : { mean };
  const margin = (tQuantile(1 - level / 2, count - 1) * deviation) / Math.sqrt(count);
  return { mean, low: mean - margin, high: mean + margin };
}

/** The mean of the values that are not NaN, with its interval (95% by default). For paired data, pass differences. */
export function meanInterval(values: ArrayLike<number>, level: number = LEVEL): Estimate | undefined {
  return estimate(describe(values), level);
}
