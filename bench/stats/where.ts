import { InputError, unknownName } from '../../problems/input-error.ts';
import type { Range } from '../../problems/problem.ts';
import { quote } from '../../problems/words.ts';
import { printable } from '../core/printable.ts';
import { numberIn, rangeIn, splitList } from '../core/values.ts';
import { listed } from '../core/wording.ts';
import { findStrategy, matchStrategies, type ResultSet } from './result-set.ts';
import { keepJobs } from './select.ts';

export type FeatureValue = number | string | null;

/** A column of the cases, by its name in any letter case. `case` gives the seeds or file names. */
export function featureColumn(set: ResultSet, asked: string): { name: string; values: FeatureValue[] } {
  const names = [...Object.keys(set.cases.features), 'case'];
  const name = names.includes(asked) ? asked : names.find((known) => known.toLowerCase() === asked.toLowerCase());
  if (name === undefined) throw unknownName('feature', printable(asked), names.map(printable));
  const values = name === 'case' ? set.cases.name.map((text) => numberIn(text) ?? text) : set.cases.features[name];
  return { name, values };
}

export function isWithin(value: FeatureValue, [low, high]: Range): boolean {
  return typeof value === 'number' && value >= low && value <= high;
}

const CONDITION = /^\s*([^=!<>]+?)\s*(!=|<=|>=|==|=|<|>)\s*(\S.*?)\s*$/s;
/** The comma in `n=8..11,colors=4`, but not those in `n=8,9`. */
const BETWEEN_CONDITIONS = /,(?=[^,=!<>]+(?:!=|=|<|>))/;
const ORDERS: Partial<Record<string, (value: number, bound: number) => boolean>> = {
  '<': (value, bound) => value < bound,
  '<=': (value, bound) => value <= bound,
  '>': (value, bound) => value > bound,
  '>=': (value, bound) => value >= bound,
};

function valueTest(name: string, values: FeatureValue[], sign: string, list: string): (value: FeatureValue) => boolean {
  const order = ORDERS[sign];
  if (order !== undefined) {
    const bound = numberIn(list);
    if (bound === undefined) throw new InputError(`${name}${sign} must be followed by a number, got ${quote(list)}`);
    return (value) => typeof value === 'number' && order(value, bound);
  }
  const items = splitList(list);
  const word = items.find((item) => rangeIn(item) === undefined);
  const hasWords = values.some((value) => typeof value === 'string');
  if (word !== undefined && !hasWords) {
    throw new InputError(`${name} takes numbers and ranges such as 8..11, got ${quote(word)}`);
  }
  const ranges = items.map(rangeIn).filter((range) => range !== undefined);
  const words = new Set(items.map((item) => item.toLowerCase()));
  return (value) =>
    (typeof value === 'string' ? words.has(value.toLowerCase()) : ranges.some((range) => isWithin(value, range))) !==
    (sign === '!=');
}

function strategyTest(set: ResultSet, sign: string, list: string): (job: number) => boolean {
  if (ORDERS[sign] !== undefined) throw new InputError(`strategy takes = or !=, got ${sign}`);
  // A label with parameters has commas of its own.
  const names = matchStrategies(set, list).length > 0 ? [list] : list.split(/,(?![\w-]+=)/).map((item) => item.trim());
  const named = new Set(
    names.flatMap((name) => {
      const indices = matchStrategies(set, name);
      return indices.length > 0 ? indices : findStrategy(set, name);
    }),
  );
  return (job) => named.has(set.jobs.strategy[job]) !== (sign === '!=');
}

function jobTests(set: ResultSet, condition: string): ((job: number) => boolean)[] {
  const match = CONDITION.exec(condition);
  if (match === null) {
    throw new InputError(`a filter reads like n=8..11, colors=4,6, family=noise or n>10, got ${quote(condition)}`);
  }
  const [, asked, sign, list] = match;
  if (asked.toLowerCase() === 'strategy') return [strategyTest(set, sign, list)];
  const parts = condition.split(BETWEEN_CONDITIONS);
  if (parts.length > 1) return parts.flatMap((part) => jobTests(set, part));
  const { name, values } = featureColumn(set, asked);
  const test = valueTest(name, values, sign, list);
  return [(job) => test(values[set.jobs.case[job]])];
}

/**
 * The results that meet every condition: `n=8..11`, `n=8,10,12..14`, `family=noise,text`, `density<0.3`, `n!=8`,
 * `case=1..100` or `strategy=beam,greedy`.
 *
 * @param consume Saves memory by reusing the columns of `set`, which must not be read again.
 */
export function filterResults(set: ResultSet, where: string | readonly string[], consume = false): ResultSet {
  const conditions = [where].flat();
  if (conditions.length === 0 || set.strategies.length === 0) return set;
  const tests = conditions.flatMap((condition) => jobTests(set, condition));
  const kept = keepJobs(set, (job) => tests.every((test) => test(job)), consume);
  const notes = [
    `${kept.strategies.length === 0 ? 'No result has' : 'Only results with'} ${conditions.join(' and ')}.`,
  ];
  const gone = set.strategies.filter((one) => !kept.strategies.includes(one)).map(({ name }) => name);
  if (gone.length > 0 && kept.strategies.length > 0) notes.push(`Not shown, having none of these: ${listed(gone)}.`);
  return { ...kept, notes: [...set.notes, notes.join(' ')] };
}
