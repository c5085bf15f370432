import { InputError, unknownName } from '../../problems/input-error.ts';
import type { Range } from '../../problems/problem.ts';
import { quote } from '../../problems/words.ts';
import { printable } from '../core/printable.ts';
import { STATUSES } from '../core/result.ts';
import { numberIn, rangeIn, splitList } from '../core/values.ts';
import { listed } from '../core/wording.ts';
import { lossOf, referenceScores } from './loss.ts';
import { type CaseColumns, findStrategy, mapColumns, matchStrategies, OK, type ResultSet } from './result-set.ts';
import { keepJobs } from './select.ts';

export type FeatureValue = number | string | null;
export type Cases = { cases: Pick<CaseColumns, 'features'> & Partial<Pick<CaseColumns, 'name'>> };

function featureNames({ cases }: Cases): string[] {
  return [...Object.keys(cases.features), ...(cases.name === undefined ? [] : ['case'])];
}

/** The one of `names` that is meant, in any letter case. */
function nameAmong(names: readonly string[], asked: string, noun: string): string {
  const name = names.includes(asked) ? asked : names.find((known) => known.toLowerCase() === asked.toLowerCase());
  if (name === undefined) throw unknownName(noun, printable(asked), [...new Set(names)].map(printable));
  return name;
}

/** A column of the cases, by its name in any letter case. `case` gives the seeds or file names. */
export function featureColumn(set: Cases, asked: string): { name: string; values: FeatureValue[] } {
  const name = nameAmong(featureNames(set), asked, 'feature');
  const names = name === 'case' ? set.cases.name : undefined;
  // A seed past 2⁵³ stays a word, as a number would stand for its neighbours too.
  const caseValue = (text: string): FeatureValue => (/^\d{16,}$/.test(text) ? text : (numberIn(text) ?? text));
  return { name, values: names?.map(caseValue) ?? set.cases.features[name] };
}

/** The columns of the jobs that a condition may name. The judge's measures come before our own. */
function jobColumns(set: ResultSet): Record<string, () => FeatureValue[]> {
  const { jobs, better } = set;
  const numbers = (column: number[] | undefined) => () =>
    jobs.case.map((_, job) => (Number.isFinite(column?.[job]) ? (column as number[])[job] : null));
  const ofValid = (value: (job: number) => number, ofFailure: number | null): FeatureValue[] =>
    jobs.status.map((status, job) => (status === OK ? value(job) : ofFailure));
  return {
    status: () => jobs.status.map((status) => STATUSES[status]),
    score: () => ofValid((job) => jobs.score[job], null),
    loss() {
      const best = referenceScores(set);
      return ofValid((job) => lossOf(jobs.score[job], best[jobs.case[job]], better), Number.POSITIVE_INFINITY);
    },
    ms: numbers(jobs.ms),
    cpu_ms: numbers(jobs.cpuMs),
    peak_mb: numbers(jobs.peakMb),
    ...mapColumns(jobs.measures, numbers),
  };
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

interface Test {
  /** Set if it asks how a job went, and so picks the job's whole case. */
  isOfOutcome?: boolean;
  passes(job: number): boolean;
}

/** `starved` is 1 for a case on which any job was, so that `starved=0` leaves the others. */
function starvedCases({ cases, jobs }: ResultSet): number[] {
  const marks = cases.name.map(() => 0);
  for (const [job, isStarved] of jobs.starved?.entries() ?? []) marks[jobs.case[job]] ||= isStarved;
  return marks;
}

function testsOf(set: ResultSet, condition: string): Test[] {
  const match = CONDITION.exec(condition);
  if (match === null) {
    throw new InputError(`a filter reads like n=8..11, colors=4,6, family=noise or ms>1900, got ${quote(condition)}`);
  }
  const [, asked, sign, list] = match;
  if (asked.toLowerCase() === 'strategy') return [{ passes: strategyTest(set, sign, list) }];
  const parts = condition.split(BETWEEN_CONDITIONS);
  if (parts.length > 1) return parts.flatMap((part) => testsOf(set, part));
  const [features, ofJobs] = [featureNames(set), jobColumns(set)];
  const name = nameAmong([...features, ...Object.keys(ofJobs), 'starved'], asked, 'column');
  if (features.includes(name) || !Object.hasOwn(ofJobs, name)) {
    const values = features.includes(name) ? featureColumn(set, name).values : starvedCases(set);
    const test = valueTest(name, values, sign, list);
    return [{ passes: (job) => test(values[set.jobs.case[job]]) }];
  }
  if (name === 'status') for (const word of splitList(list)) nameAmong(STATUSES, word, 'status');
  const values = ofJobs[name]();
  const test = valueTest(name, values, sign, name === 'loss' ? list.replaceAll('%', '') : list);
  return [{ isOfOutcome: true, passes: (job) => test(values[job]) }];
}

/** Whether a job is kept: it passes the other tests, and some such job on its case passes those of the outcome. */
function keeper({ cases, jobs }: ResultSet, tests: Test[]): (job: number) => boolean {
  const plain = tests.filter(({ isOfOutcome }) => !isOfOutcome);
  const isKept = (job: number): boolean => plain.every(({ passes }) => passes(job));
  if (plain.length === tests.length) return isKept;
  const isPicked = new Uint8Array(cases.name.length);
  for (let job = 0; job < jobs.case.length; job++)
    if (tests.every(({ passes }) => passes(job))) isPicked[jobs.case[job]] = 1;
  return (job) => isPicked[jobs.case[job]] === 1 && isKept(job);
}

/**
 * The results that meet every condition: `n=8..11`, `n=8,10,12..14`, `family=noise,text`, `density<0.3`, `n!=8`,
 * `case=1..100` or `strategy=beam,greedy`; semicolons part several. A condition on how jobs went, such as `ms>1900`,
 * `loss>5`, `status=crash` or one on a measure, keeps each case on which some job meets it, so that cases stay paired.
 *
 * @param consume Saves memory by reusing the columns of `set`, which must not be read again.
 */
export function filterResults(set: ResultSet, where: string | readonly string[], consume = false): ResultSet {
  if (set.strategies.length === 0) return set;
  const isOneName = (text: string): boolean =>
    matchStrategies(set, text.replace(/^\s*strategy\s*!?=\s*/i, '')).length > 0;
  const conditions = [where].flat().flatMap((text) =>
    isOneName(text)
      ? text
      : text
          .split(';')
          .map((part) => part.trim())
          .filter(Boolean),
  );
  if (conditions.length === 0) return set;
  const tests = conditions.flatMap((condition) => testsOf(set, condition));
  const kept = keepJobs(set, keeper(set, tests), consume);
  const isByOutcome = tests.some(({ isOfOutcome }) => isOfOutcome);
  const opening = isByOutcome ? 'Only cases where some job has' : 'Only results with';
  const notes = [`${kept.strategies.length === 0 ? 'No result has' : opening} ${conditions.join(' and ')}.`];
  if (isByOutcome && kept.strategies.length > 1)
    notes.push('They were picked by their results, which biases any comparison on them.');
  const gone = set.strategies.filter((one) => !kept.strategies.includes(one)).map(({ name }) => name);
  if (gone.length > 0 && kept.strategies.length > 0) notes.push(`Not shown, having none of these: ${listed(gone)}.`);
  return { ...kept, notes: [...set.notes, notes.join(' ')] };
}
