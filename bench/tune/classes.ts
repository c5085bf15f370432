// The classes of cases that `--by` asks for.
import { InputError, unknownName } from '../../problems/input-error.ts';
import type { Features, Problem, Range } from '../../problems/problem.ts';
import { loadCase } from '../core/case.ts';
import type { CaseSet } from '../core/case-set.ts';
import { rangeIn, splitList } from '../core/values.ts';
import { fitsPreset } from '../core/variant.ts';
import type { CaseClass } from './settings.ts';
import { MIN_CASES, shuffled } from './study/case-split.ts';

const MAX_CLASSES = 16;
/** The classes are found among this many cases. */
const SAMPLE = 500;

type When = CaseClass['when'];

/** As in `n=8..11 colors=4`; empty for all cases. */
export function classLabel(when: When): string {
  return Object.entries(when)
    .map(([name, allowed]) => `${name}=${[...new Set<string | number>(allowed)].join('..')}`)
    .join(' ');
}

function listedRanges(name: string, items: string[]): Range[] {
  const ranges = items.map((item) => {
    const range = rangeIn(item);
    if (range === undefined) throw new InputError(`--by ${name} takes numbers and ranges such as 8..11, got ${item}`);
    return range;
  });
  ranges.sort((one, other) => one[0] - other[0]);
  if (ranges.some(([low], at) => at > 0 && low <= ranges[at - 1][1])) {
    throw new InputError(`the ranges of --by ${name} must not overlap, got ${items}`);
  }
  return ranges;
}

/** The parts of one term: `colors` for each value, or `n=8..11,12..16`. */
function partsOf(term: string, sample: Features[]): When[] {
  const [name, list] = term.split(/=(.*)/).map((part) => part.trim());
  if (!Object.hasOwn(sample[0], name)) throw unknownName('feature', name, Object.keys(sample[0]));
  const seen = [...new Set(sample.map((features) => String(features[name])))];
  if (list === undefined && seen.length > MAX_CLASSES) {
    throw new InputError(`${name} has over ${MAX_CLASSES} values: list ranges, as in --by ${name}=1..10,11..50`);
  }
  const items = list === undefined ? seen.sort() : [...new Set(splitList(list))];
  const parts = typeof sample[0][name] === 'number' ? listedRanges(name, items) : items.map((item) => [item]);
  return parts.map((allowed) => ({ [name]: allowed }));
}

function sampledClasses(problem: Problem, cases: CaseSet, terms: string[]): CaseClass[] {
  const caseAt = shuffled(cases);
  const sample = Array.from(
    { length: Math.min(SAMPLE, cases.count) },
    (_, at) => loadCase(problem, caseAt(at), cases.choice).features,
  );
  const countOf = (when: When): number => sample.filter((features) => fitsPreset({ when }, features)).length;
  let whens: When[] = [{}];
  for (const term of terms) {
    const parts = partsOf(term, sample);
    if (parts.some((part) => Object.hasOwn(whens[0], Object.keys(part)[0])))
      throw new InputError(`--by names a feature twice: ${term}`);
    whens = whens.flatMap((when) => parts.map((part) => ({ ...when, ...part }))).filter((when) => countOf(when) > 0);
    if (whens.length === 0) throw new InputError(`no case has ${term}`);
    if (whens.length > MAX_CLASSES)
      throw new InputError(`a study takes at most ${MAX_CLASSES} classes, got ${whens.length}`);
  }
  const small = whens.find((when) => countOf(when) < MIN_CASES);
  if (small !== undefined) {
    throw new InputError(
      `a class needs ${MIN_CASES} cases or more, and ${classLabel(small)} has ${countOf(small)} among ${sample.length}`,
    );
  }
  return whens.map((when) => ({ when, size: Math.floor((countOf(when) * cases.count) / sample.length) }));
}

/** Without `by`, one class of all cases. */
export function chooseClasses(problem: Problem, cases: CaseSet, by: string | readonly string[] = []): CaseClass[] {
  if (cases.count < MIN_CASES) {
    throw new InputError(
      `a study needs ${MIN_CASES} cases or more, as it holds some out to measure its gain; got ${cases.count}`,
    );
  }
  const features = [by].flat().flatMap((list) => list.split(/,(?=[^,]*=)/));
  const terms = features.flatMap((term) => (term.includes('=') ? [term] : splitList(term)));
  return terms.length === 0 ? [{ when: {}, size: cases.count }] : sampledClasses(problem, cases, terms);
}
