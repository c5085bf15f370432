import { InputError, unknownName } from '../../problems/input-error.ts';
import type { Range } from '../../problems/problem.ts';
import { quote } from '../../problems/words.ts';
import type { ResultSet } from './result-set.ts';
import { printable } from './words.ts';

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
  return text.trim() !== '' && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

/** Reads `8`, `8..11`, `8-11`, `8..` or `..11`. Undefined for a word. */
export function rangeIn(text: string): Range | undefined {
  const single = numberIn(text);
  if (single !== undefined) return [single, single];
  const ends = /^(.*?)\.\.(.*)$/.exec(text) ?? /^(\d[\d.]*)\s*-\s*(\d[\d.]*)$/.exec(text);
  if (ends === null) return undefined;
  const low = ends[1].trim() === '' ? Number.NEGATIVE_INFINITY : numberIn(ends[1]);
  const high = ends[2].trim() === '' ? Number.POSITIVE_INFINITY : numberIn(ends[2]);
  if (low === undefined || high === undefined) return undefined;
  if (low > high) throw new InputError(`a range runs from low to high, got ${quote(text)}`);
  return [low, high];
}

export function isWithin(value: FeatureValue, [low, high]: Range): boolean {
  return typeof value === 'number' && value >= low && value <= high;
}
