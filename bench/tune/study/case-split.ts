// The order in which a study meets its cases, and which of them it holds out.
import type { Case } from '../../core/case.ts';
import type { CaseSet } from '../../core/case-set.ts';
import { MIN_VALIDATION_CASES } from '../search/validation.ts';

/** One case in this many is held out, and at least as many as a validation needs. */
const HELD_OUT_EVERY = 3;
export const MIN_CASES = MIN_VALIDATION_CASES + 2;
/** A study never gets round more seeds than these, so it takes them in their order. */
const MAX_SHUFFLED = 10_000_000;
const GOLDEN_SHARE = 0.618;

function commonDivisor(one: number, other: number): number {
  return other === 0 ? one : commonDivisor(other, one % other);
}

/** The cases in an order of which every stretch samples the whole set, even if that is sorted by size. */
export function shuffled({ count, at }: CaseSet): (index: number) => Case {
  let stride = count > MAX_SHUFFLED ? 1 : Math.round(count * GOLDEN_SHARE);
  while (commonDivisor(stride, count) > 1) stride++;
  return (index) => at((index * stride) % count);
}

/** How many of a class's first `size` cases are held out. */
export function heldOutCount(size: number): number {
  return Math.max(Math.min(size, MIN_VALIDATION_CASES), Math.ceil(size / HELD_OUT_EVERY));
}

export interface Draw {
  case: Case;
  /** How often it was drawn before. */
  lap: number;
}

/** The cases of one class, in two parts that share none. */
export interface CaseSplit {
  /** Endless: it starts again when the cases run out. */
  tuning: Iterator<Draw, undefined>;
  heldOut: Iterator<Draw, undefined>;
}

export function splitCases(cases: CaseSet, belongs: (source: Case) => boolean): CaseSplit {
  const caseAt = shuffled(cases);
  function* part(isHeldOut: boolean): Generator<Draw, undefined> {
    for (let lap = 0; lap === 0 || !isHeldOut; lap++) {
      for (let index = 0, size = 0; index < cases.count; index++) {
        const source = caseAt(index);
        if (!belongs(source)) continue;
        size++;
        if (heldOutCount(size) > heldOutCount(size - 1) === isHeldOut) yield { case: source, lap };
      }
    }
  }
  return { tuning: part(false), heldOut: part(true) };
}
