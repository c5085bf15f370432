// Tests two strategies on each case by itself, over their repeats. That speaks of those cases, and of no others.
import { type CaseTable, gapOn } from './case-table.ts';
import type { Outcome } from './gap.ts';
import { LEVEL } from './interval.ts';
import { rankSum } from './rank-sum.ts';
import { compareJobs, type ResultSet } from './result-set.ts';
import { holm } from './signed-rank.ts';

export interface CaseTest {
  case: string;
  /** How many jobs each of the two had. */
  repeats: [number, number];
  /** Vargha and Delaney's A: the chance that a job of the first beats one of the other, with ties as half. */
  effect: number;
  /** Of the two-sided Mann-Whitney test. */
  p: number;
  /** After Holm's correction for the cases, times the number of pairs. */
  correctedP: number;
  /** `better` and `worse` also need the objective on that case to agree. */
  outcome: Outcome;
}

/** Tests a pair of indices in `set.strategies`, which is among a `family` of that many. `cells` are those of `jobsByCell`. */
export function testCases(
  set: ResultSet,
  table: CaseTable,
  cells: number[][][],
  [one, other]: [number, number],
  family: number,
): CaseTest[] {
  const order = (first: number, second: number): number => compareJobs(set, first, second);
  const tests = table.cases.map((_, column) => {
    const [mine, theirs] = [cells[one][column], cells[other][column]];
    if (mine.length === 0 || theirs.length === 0) return { mine, theirs, effect: 0.5, p: 1, isTied: false };
    return {
      mine,
      theirs,
      ...rankSum(mine, theirs, order),
      isTied: [...mine, ...theirs].every((job) => order(job, mine[0]) === 0),
    };
  });
  const corrected = holm(tests.map(({ p }) => p));
  return tests.map(({ mine, theirs, effect, p, isTied }, column) => {
    const correctedP = Math.min(1, family * corrected[column]);
    const side = Math.sign(effect - 0.5);
    const isReal = correctedP <= LEVEL && side === Math.sign(gapOn(table, column, one, other));
    const open = isTied ? 'tied' : 'unsettled';
    return {
      case: set.cases.name[table.cases[column]],
      repeats: [mine.length, theirs.length],
      effect,
      p,
      correctedP,
      outcome: !isReal ? open : side > 0 ? 'better' : 'worse',
    };
  });
}
