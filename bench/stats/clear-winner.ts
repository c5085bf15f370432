import { SequentialGap } from './gap.ts';
import { LEVEL } from './interval.ts';
import type { ScoreRule } from './normalize.ts';
import { CaseScorer, type CaseScores } from './objective.ts';

/** A few straight wins would pass the test, but say too little of failures. */
export const MIN_CASES = 15;

/**
 * Tells, case by case, when one strategy is clearly better than every other. Among equal strategies it ever names a
 * winner in at most 5% of runs, however long they last, and `compare` names the same one on the same cases. Like any
 * test, it knows nothing of failures too rare to have occurred yet.
 */
export class ClearWinner {
  private readonly scorer: CaseScorer;
  /** By strategy and case. */
  private readonly objective: number[][];
  private readonly fine: number[][];
  /** Each strategy's total lead over the first. */
  private readonly leads: number[];
  /** Only the pairs that were asked about are kept, and each catches up when it is asked about again. */
  private readonly tests = new Map<number, SequentialGap>();

  constructor({ strategies, ...rule }: { strategies: number } & Omit<ScoreRule, 'baseline'>) {
    this.scorer = new CaseScorer(strategies, rule);
    this.leads = new Array(strategies).fill(0);
    this.objective = this.leads.map(() => []);
    this.fine = this.leads.map(() => []);
  }

  /** Adds one case. Cases must not be ordered by their outcome. */
  add(scores: CaseScores): void {
    const { objective, fine } = this.scorer.scoreAll(scores);
    for (const one of this.leads.keys()) {
      const column = this.objective[one].push(objective[one]) - 1;
      if (fine[one] !== 0) this.fine[one][column] = fine[one];
      this.leads[one] += this.gap(column, one, 0);
    }
  }

  /** The index of the strategy that is clearly better than every other, if there is one yet. */
  winner(): number | undefined {
    const { leads } = this;
    if (leads.length < 2 || this.objective[0].length < MIN_CASES) return undefined;
    const [leader, ...rivals] = [...leads.keys()].sort((one, other) => leads[other] - leads[one]);
    return rivals.every((rival) => this.beats(leader, rival)) ? leader : undefined;
  }

  private gap(column: number, one: number, other: number): number {
    const fine = (this.fine[one][column] ?? 0) - (this.fine[other][column] ?? 0);
    return this.objective[one][column] - this.objective[other][column] + fine;
  }

  private beats(one: number, other: number): boolean {
    const count = this.leads.length;
    const key = one * count + other;
    // Each pair gets its share of the level, as in `compare`.
    const test = this.tests.get(key) ?? new SequentialGap(LEVEL / ((count * (count - 1)) / 2));
    this.tests.set(key, test);
    while (test.count < this.objective[one].length) test.add(this.gap(test.count, one, other));
    return test.outcome === 'better';
  }
}
