// The order in which a study meets its cases, and which of them it holds out.
import type { Case } from '../../core/case.ts';
import { type CaseSet, seedSet } from '../../core/case-set.ts';
import type { NamedTest, StudySettings } from '../settings.ts';

/** One case in this many is held out. */
const HELD_OUT_EVERY = 3;
/** What `minHeldOut` is in a study of format 1. */
const FIRST_MIN_HELD_OUT = 3;
/** A study never gets round more seeds than these, so it takes them in their order. */
const MAX_SHUFFLED = 10_000_000;
const GOLDEN_SHARE = 0.618;

export type CaseList = Pick<CaseSet, 'count' | 'at'>;
export type SplitSettings = Pick<StudySettings, 'test' | 'minHeldOut'>;

function commonDivisor(one: number, other: number): number {
  return other === 0 ? one : commonDivisor(other, one % other);
}

/** The cases in an order of which every stretch samples the whole set, even if that is sorted by size. */
export function shuffled({ count, at }: CaseList): (index: number) => Case {
  let stride = count > MAX_SHUFFLED ? 1 : Math.round(count * GOLDEN_SHARE);
  while (commonDivisor(stride, count) > 1) stride++;
  return (index) => at((index * stride) % count);
}

/** The cases that the user named for training, and those for testing. */
export function namedParts({ count, at, choice }: CaseSet, test: NamedTest): [training: CaseList, test: CaseList] {
  if ('seeds' in test) return [seedSet(test.trainingSeeds, choice), seedSet(test.seeds, choice)];
  return [
    { count: count - test.files, at },
    { count: test.files, at: (index) => at(count - test.files + index) },
  ];
}

/** How many of a class's first `size` cases are held out. */
export function heldOutCount(size: number, { minHeldOut = FIRST_MIN_HELD_OUT }: SplitSettings): number {
  return Math.max(Math.min(size, minHeldOut), Math.ceil(size / HELD_OUT_EVERY));
}

export interface Draw {
  case: Case;
  /** How often it was drawn before. */
  lap: number;
}

/** The cases of one class, in two parts that share none. Each starts again when its cases run out. */
export interface CaseSplit {
  tuning: Iterator<Draw, undefined>;
  heldOut: Iterator<Draw, undefined>;
}

export function splitCases(cases: CaseSet, settings: SplitSettings, belongs: (source: Case) => boolean): CaseSplit {
  const { test } = settings;
  function* part(isHeldOut: boolean): Generator<Draw, undefined> {
    const list = test === undefined ? cases : namedParts(cases, test)[Number(isHeldOut)];
    const caseAt = shuffled(list);
    for (let lap = 0; ; lap++) {
      for (let index = 0, size = 0; index < list.count; index++) {
        const source = caseAt(index);
        if (!belongs(source)) continue;
        size++;
        const isDue = heldOutCount(size, settings) > heldOutCount(size - 1, settings);
        if (test !== undefined || isDue === isHeldOut) yield { case: source, lap };
      }
    }
  }
  return { tuning: part(false), heldOut: part(true) };
}
