// The classes of cases that `--by` asks for.
import { InputError } from '../../problems/input-error.ts';
import type { Features, Range } from '../../problems/problem.ts';
import { rangeIn } from '../core/values.ts';
import { fitsPreset, type Variant } from '../core/variant.ts';
import type { ProblemSetup } from '../project/setup.ts';
import { featureFinder, needsPlay } from '../session/case-features.ts';
import { fewestCases } from '../stats/gap.ts';
import { groupFeatures } from '../stats/groups.ts';
import { LEVEL } from '../stats/interval.ts';
import type { CaseClass } from './settings.ts';
import { type CaseList, namedParts, shuffled } from './study/case-split.ts';
import type { StudyCases } from './study-cases.ts';

const MAX_CLASSES = 16;
const MIN_TRAINING_CASES = 2;
/** The classes are found among this many cases. */
const SAMPLE = 500;
/** Or this many, where only a job tells a case's features. */
const PLAYED_SAMPLE = 60;
/** The groups of cases that lack a feature, or lie in none of its listed bins. */
const NO_CLASS = ['(none)', '(other)'];
/** An open end of a range is closed this share of its size further in. */
const OPEN_END = 1e-12;

type When = CaseClass['when'];
type Label = Features[string];

/** As in `n=8..11 colors=4`; empty for all cases. */
export function classLabel({ when, label }: Pick<CaseClass, 'when' | 'label'>): string {
  const terms = Object.entries(when).map(([name, allowed]) => `${name}=${[...new Set<Label>(allowed)].join('..')}`);
  return label ?? terms.join(' ');
}

/** The fewest held-out cases on which each of so many classes can show a real gain. */
export function fewestHeldOut(classes: number): number {
  return fewestCases(LEVEL / classes);
}

function rangeOfLabel(label: Label): Range {
  const [low, high] = rangeIn(String(label).replace('..<', '..')) as Range;
  return [low, String(label).includes('..<') ? high - OPEN_END * Math.max(Math.abs(high), high - low) : high];
}

/** What each bin of a feature allows. Bins that were cut from the sample are widened until they meet. */
function binsOf(name: string, labels: Label[], sample: Features[], isListed: boolean): Map<Label, When[string]> {
  const values = sample.map((features) => features[name]);
  if (values.some((value) => typeof value === 'string')) return new Map(labels.map((label) => [label, [`${label}`]]));
  const bins = labels.map((label) => ({ label, range: rangeOfLabel(label) }));
  bins.sort((one, other) => one.range[0] - other.range[0]);
  if (bins.some(({ range }, at) => at > 0 && range[0] <= bins[at - 1].range[1]))
    throw new InputError(`the ranges of --by ${name} must not overlap, got ${labels}`);
  const areSpans = !isListed && labels.some((label) => typeof label === 'string');
  const below = (end: number): number =>
    values.every(Number.isInteger) ? end - 1 : end - OPEN_END * Math.abs(end || 1);
  return new Map(
    bins.map(({ label, range }, at) => [
      label,
      areSpans && at + 1 < bins.length ? [range[0], below(bins[at + 1].range[0])] : range,
    ]),
  );
}

function classesOf(sample: Features[], by: string[]): Pick<CaseClass, 'when' | 'label'>[] {
  const { features, groups } = groupFeatures(sample, by);
  const kept = groups
    .map(({ values }) => values)
    .filter((values) => !features.some((name) => NO_CLASS.includes(`${values[name]}`)));
  if (kept.length === 0) throw new InputError(`no case has ${by.join(' and ')}`);
  if (kept.length > MAX_CLASSES) {
    const advice = `use bins, as in --by ${features[0]}:4`;
    throw new InputError(`a study takes at most ${MAX_CLASSES} classes, got ${kept.length}: ${advice}`);
  }
  const fixedBins = [...by.join().matchAll(/([^,=/]+)[=/]/g)].map(([, name]) => name.trim().toLowerCase());
  const bins = features.map((name) =>
    binsOf(name, [...new Set(kept.map((values) => values[name]))], sample, fixedBins.includes(name.toLowerCase())),
  );
  return kept.map((values) => ({
    when: Object.fromEntries(features.map((name, at) => [name, bins[at].get(values[name]) as When[string]])),
    label: features.map((name) => `${name}=${values[name]}`).join(' '),
  }));
}

function requireEnough(caseClass: CaseClass, classes: number): void {
  const { size, testCases } = caseClass;
  const [label, fewest] = [classLabel(caseClass), fewestHeldOut(classes)];
  const who = label === '' ? 'a study' : `the class ${label}`;
  const reason = `as no gain can be proved on fewer than ${fewest}`;
  if (testCases !== undefined && testCases < fewest)
    throw new InputError(`${who} needs more test cases, ${reason}; got ${testCases}`);
  if (testCases !== undefined && size === 0) throw new InputError(`${who} has no training case`);
  if (testCases === undefined && size < fewest + MIN_TRAINING_CASES)
    throw new InputError(
      `${who} needs ${fewest + MIN_TRAINING_CASES} cases or more, ${reason} that are held out; got ${size}`,
    );
}

/** Without `by`, one class of all cases. */
export function chooseClasses(
  setup: ProblemSetup,
  base: Variant,
  { cases, test }: StudyCases,
  by: string | readonly string[] = [],
): CaseClass[] {
  const terms = [by].flat().filter((term) => term.trim() !== '');
  const lists: CaseList[] = test ? namedParts(cases, test) : [cases];
  const featuresOf = featureFinder(setup, base, { codeFolder: setup.codeFolder, choice: cases.choice }, terms);
  const most = needsPlay(setup, terms) ? PLAYED_SAMPLE : SAMPLE;
  const samples = lists.map((list) => {
    const caseAt = shuffled(list);
    const featuresAt = (at: number): Features => (terms.length > 0 ? featuresOf(caseAt(at)) : {});
    return Array.from({ length: Math.min(most, list.count) }, (_, at) => featuresAt(at));
  });
  const classes = (terms.length > 0 ? classesOf(samples[0], terms) : [{ when: {} }]).map((caseClass): CaseClass => {
    const [size, testCases] = samples.map((sample, at) =>
      Math.floor(
        (sample.filter((features) => fitsPreset(caseClass, features)).length * lists[at].count) / sample.length,
      ),
    );
    return { ...caseClass, size, testCases };
  });
  for (const caseClass of classes) requireEnough(caseClass, classes.length);
  return classes;
}
