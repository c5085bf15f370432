import type { Direction } from '../../problems/problem.ts';
import type { Scoring } from '../core/manifest.ts';
import { LEVEL } from './interval.ts';
import { FULL_MARKS, normalizeCase } from './normalize.ts';

/** One stake for each size of gap, from the whole scale down to a billionth of it. */
const STAKES = Array.from({ length: 31 }, (_, power) => 2 ** power / FULL_MARKS);

/**
 * Tells, case by case, when one strategy is clearly the best. Asking after every case does not raise the error rate:
 * among equal strategies, it ever names a winner in at most 5% of runs, however long they last.
 *
 * For two equal strategies each difference d of normalized scores is as likely as -d. Then, for any stake s,
 * exp(s Σd − s² Σd² / 2) is a supermartingale, as is its mean over many stakes, and by Ville's inequality that mean
 * ever reaches x with a chance of at most 1 / x. A winner must get there against every rival, which takes 15 cases
 * or more. Like any test, it knows nothing of failures too rare to have occurred yet.
 */
export class ClearWinner {
  private readonly rule: { better: Direction; scoring: Scoring };
  private readonly marks: Float64Array;
  private readonly totals: Float64Array;
  /** Σd² of strategies i and j < i, at `squares[i][j]`. */
  private readonly squares: Float64Array[];

  constructor({ strategies, better, scoring }: { strategies: number; better: Direction; scoring: Scoring }) {
    this.rule = { better, scoring };
    this.marks = new Float64Array(strategies);
    this.totals = new Float64Array(strategies);
    this.squares = Array.from({ length: strategies }, (_, index) => new Float64Array(index));
  }

  /** Adds one case: each strategy's raw score, or undefined if it failed. Cases must not be ordered by outcome. */
  add(scores: readonly (number | undefined)[]): void {
    const marks = normalizeCase(scores, this.rule, this.marks);
    for (let one = 0; one < marks.length; one++) {
      this.totals[one] += marks[one];
      for (let other = 0; other < one; other++) this.squares[one][other] += (marks[one] - marks[other]) ** 2;
    }
  }

  /** The index of the strategy that is clearly better than every other, if there is one yet. */
  winner(): number | undefined {
    const { totals } = this;
    if (totals.length < 2) return undefined;
    const leader = totals.indexOf(Math.max(...totals));
    // Any of the strategies might be named in error, so each gets its share of the level.
    const needed = totals.length / LEVEL;
    return totals.every((_, rival) => rival === leader || this.evidence(leader, rival) >= needed) ? leader : undefined;
  }

  private evidence(leader: number, rival: number): number {
    const lead = this.totals[leader] - this.totals[rival];
    const squares = this.squares[Math.max(leader, rival)][Math.min(leader, rival)];
    let sum = 0;
    for (const stake of STAKES) sum += Math.exp(stake * lead - (stake * stake * squares) / 2);
    return sum / STAKES.length;
  }
}
