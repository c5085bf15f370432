import { InputError } from '../../problems/input-error.ts';
import type { Features } from '../../problems/problem.ts';
import { quote } from '../../problems/words.ts';
import { printable } from '../core/printable.ts';
import { numberIn, rangeIn, splitList } from '../core/values.ts';
import { whole } from '../core/wording.ts';
import { type Cases, type FeatureValue, featureColumn, isWithin } from './where.ts';

const MAX_GROUPS = 2000;
/** A numeric feature with more values than this is cut into bins unasked. */
const MAX_VALUES = { whole: 200, fractional: 12 };
const DEFAULT_BINS = 5;

/** Some of the shared cases. */
export interface CaseGroup {
  /** The value or bin of each feature. */
  values: Features;
  /** Indices among the cases that were grouped. */
  columns: number[];
}

interface FeatureBin {
  label: number | string;
  /** Sorts the bins of numbers; words follow by the alphabet. */
  order: number;
}
type Binning = (value: number) => FeatureBin;

const NO_VALUE: FeatureBin = { label: '(none)', order: Number.POSITIVE_INFINITY };
const OTHER_VALUE: FeatureBin = { label: '(other)', order: Number.MAX_VALUE };

const eachValue: Binning = (value) => ({ label: value, order: value });
const spanLabel = (low: number, high: number): number | string => (low === high ? low : `${low}..${high}`);

/** Bins with about equal numbers of cases. Equal values stay together. */
function equalCounts(numbers: Float64Array, count: number): Binning {
  const sorted = numbers.toSorted();
  const bins: (FeatureBin & { high: number })[] = [];
  for (let start = 0; start < sorted.length; ) {
    let end = start + Math.max(1, Math.round((sorted.length - start) / (count - bins.length)));
    while (end < sorted.length && sorted[end] === sorted[end - 1]) end++;
    bins.push({ label: spanLabel(sorted[start], sorted[end - 1]), order: sorted[start], high: sorted[end - 1] });
    start = end;
  }
  return (value) => bins.find(({ high }) => value <= high) ?? OTHER_VALUE;
}

function equalWidths(numbers: Float64Array, width: number): Binning {
  const isWhole = Number.isInteger(width) && numbers.every(Number.isInteger);
  // Without rounding, 0.3 / 0.1 falls just short of 3.
  const tidy = (value: number): number => Number(value.toPrecision(15));
  return (value) => {
    const low = tidy(Math.floor(tidy(value / width)) * width);
    return { label: isWhole ? spanLabel(low, low + width - 1) : `${low}..<${tidy(low + width)}`, order: low };
  };
}

function listedRanges(items: string[]): Binning {
  const bins = items.map((label, order) => {
    const range = rangeIn(label);
    if (range === undefined) throw new InputError(`a bin is a number or a range such as 8..11, got ${quote(label)}`);
    return { label, order, range };
  });
  return (value) => bins.find(({ range }) => isWithin(value, range)) ?? OTHER_VALUE;
}

function binning(sign: string | undefined, argument: string, numbers: Float64Array): Binning {
  if (sign === undefined) {
    const most = numbers.every(Number.isInteger) ? MAX_VALUES.whole : MAX_VALUES.fractional;
    const seen = new Set<number>();
    return numbers.some((value) => seen.add(value).size > most) ? equalCounts(numbers, DEFAULT_BINS) : eachValue;
  }
  if (sign === '=') return listedRanges(splitList(argument));
  const size = numberIn(argument) ?? 0;
  if (sign === '/') {
    if (size <= 0) throw new InputError(`the width of a bin must be above 0, got ${quote(argument)}`);
    return equalWidths(numbers, size);
  }
  if (!Number.isInteger(size) || size < 1 || size > MAX_GROUPS) {
    throw new InputError(`the number of bins must be 1 to ${whole(MAX_GROUPS)}, got ${quote(argument)}`);
  }
  return equalCounts(numbers, size);
}

/** The bin of each case under one term such as `n:4`. Cases in one bin get the same object. */
function binCases(set: Cases, cases: readonly number[], term: string): { name: string; bins: FeatureBin[] } {
  const [, asked, sign, argument = ''] = /^([^:/=]*)(?:([:/=])(.*))?$/s.exec(term) ?? [];
  const { name, values } = featureColumn(set, asked.trim());
  const numbers = new Float64Array(cases.length);
  let count = 0;
  for (const index of cases) if (typeof values[index] === 'number') numbers[count++] = values[index];
  if (sign !== undefined && count === 0 && cases.length > 0) {
    throw new InputError(`only numbers fall into bins, and ${printable(name)} has none`);
  }
  const binOf = binning(sign, argument, numbers.subarray(0, count));
  const byValue = new Map<FeatureValue, FeatureBin>([[null, NO_VALUE]]);
  const byLabel = new Map<FeatureBin['label'], FeatureBin>();
  const meet = (value: number | string): FeatureBin => {
    const made = typeof value === 'number' ? binOf(value) : { label: value, order: OTHER_VALUE.order };
    const bin = byLabel.get(made.label) ?? made;
    byLabel.set(bin.label, bin);
    if (byValue.size < MAX_GROUPS) byValue.set(value, bin);
    return bin;
  };
  return { name, bins: cases.map((index) => byValue.get(values[index]) ?? meet(values[index] as number | string)) };
}

function compareBins(one: FeatureBin, other: FeatureBin): number {
  return one.order - other.order || String(one.label).localeCompare(String(other.label), 'en', { numeric: true });
}

/**
 * Splits cases by every combination of features that occurs. A term is `n` (each value), `n:4` (four bins with about
 * equal numbers of cases), `n/10` (bins ten wide) or `n=8..11,12..16` (these bins); commas part the terms.
 */
export function groupCases(
  set: Cases,
  cases: readonly number[],
  by: string | readonly string[],
): { features: string[]; groups: CaseGroup[] } {
  const terms = [by].flat().flatMap((list) => list.split(/,(?!\s*[-.\d])/));
  const axes = terms.filter((term) => term.trim() !== '').map((term) => binCases(set, cases, term));
  const features = axes.map(({ name }) => name);
  const twice = features.find((name, index) => features.indexOf(name) < index);
  if (twice !== undefined) throw new InputError(`results are grouped by ${printable(twice)} twice`);
  let groups: CaseGroup[] = axes.length === 0 ? [] : [{ values: {}, columns: cases.map((_, column) => column) }];
  for (const { name, bins } of axes) {
    groups = groups.flatMap(({ values, columns }) => {
      const parts = new Map<FeatureBin, number[]>();
      for (const column of columns) parts.get(bins[column])?.push(column) ?? parts.set(bins[column], [column]);
      return [...parts]
        .sort(([one], [other]) => compareBins(one, other))
        .map(([bin, part]) => ({ values: { ...values, [name]: bin.label }, columns: part }));
    });
    if (groups.length > MAX_GROUPS) {
      const advice = `use bins, as in ${printable(name)}:${DEFAULT_BINS}`;
      throw new InputError(`there may be ${whole(MAX_GROUPS)} groups, got ${whole(groups.length)}; ${advice}`);
    }
  }
  return { features, groups };
}

/** The same for cases that are given by their features alone. */
export function groupFeatures(
  rows: readonly Features[],
  by: string | readonly string[],
): ReturnType<typeof groupCases> {
  const names = [...new Set(rows.flatMap(Object.keys))];
  const features = Object.fromEntries(names.map((name) => [name, rows.map((row) => row[name] ?? null)]));
  return groupCases({ cases: { features } }, [...rows.keys()], by);
}
