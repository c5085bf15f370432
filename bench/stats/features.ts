import { unknownName } from '../../problems/input-error.ts';
import type { Range } from '../../problems/problem.ts';
import { printable } from '../core/printable.ts';
import { parseNumber, parseRange } from '../core/values.ts';
import type { ResultSet } from './result-set.ts';

export type FeatureValue = number | string | null;

/** A column of the cases, by its name in any letter case. `case` gives the seeds or file names. */
export function featureColumn(set: ResultSet, asked: string): { name: string; values: FeatureValue[] } {
  const names = [...Object.keys(set.cases.features), 'case'];
  const name = names.includes(asked) ? asked : names.find((known) => known.toLowerCase() === asked.toLowerCase());
  if (name === undefined) throw unknownName('feature', printable(asked), names.map(printable));
  const values = name === 'case' ? set.cases.name.map((text) => numberIn(text) ?? text) : set.cases.features[name];
  return { name, values };
}

export function numberIn(text: string): number | undefined {
  const value = parseNumber(text);
  return Number.isFinite(value) ? value : undefined;
}

/** Reads `8`, `8..11` or `8-11`. Undefined for a word. */
export function rangeIn(text: string): Range | undefined {
  const range = parseRange('a range', text, parseNumber);
  return range.every(Number.isFinite) ? range : undefined;
}

export function isWithin(value: FeatureValue, [low, high]: Range): boolean {
  return typeof value === 'number' && value >= low && value <= high;
}
