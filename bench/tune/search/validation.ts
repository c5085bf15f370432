// One setting against another on the same cases, by the problem's objective and the workbench's test of a real gap.
import { type Outcome, SequentialGap, testGap } from '../../stats/gap.ts';
import { describe, type Estimate, meanInterval } from '../../stats/interval.ts';
import { FULL_MARKS, type ScoreRule } from '../../stats/normalize.ts';
import { caseGap, caseObjective } from '../../stats/objective.ts';

/** Fewer cases give no interval that is worth printing. */
const MIN_CASES_FOR_VERDICT = 3;
/** A validation ends early at this level, so strict that it adds next to nothing to the chance of a false gain. */
const EARLY_LEVEL = 0.01;

export interface StudyVerdict {
  /** Only `better` replaces the defaults. */
  outcome: Outcome;
  /** Set if it is `unsettled` because failures or wild scores on other cases outweigh the gain. */
  isRisky?: boolean;
  cases: number;
  /** The challenger's lead by the problem's scoring, in points of which the whole score has 1,000,000. */
  gain: Estimate;
  /** The confidence of the intervals, such as 0.95. */
  confidence: number;
  /** Raw scores, on the cases that neither failed. */
  raw?: { challenger: number; defaults: number; difference: Estimate };
  failures: { challenger: number; defaults: number };
}

/** The gain, as a share, of a score that is better by this logarithm of a ratio. */
export function gainOfLogRatio(logRatio: number, { better, scoring = 'relative' }: ScoreRule): number {
  if (scoring === 'relative' || scoring === 'rank') return -Math.sign(logRatio) * Math.expm1(-Math.abs(logRatio)) + 0;
  return better === 'higher' ? Math.expm1(logRatio) : -Math.expm1(-logRatio) + 0;
}

/** Each side's repeats on one case. They are not independent, so together they count as one case. */
type CasePair = [challenger: number[], defaults: number[]];

export class PairedScores {
  private readonly rule: ScoreRule;
  private readonly cases = new Map<number, CasePair>();
  private readonly sequential = new SequentialGap(EARLY_LEVEL);

  constructor(rule: ScoreRule) {
    this.rule = rule;
  }

  /** Takes raw scores; NaN is a failure. */
  add(index: number, challenger: number, defaults: number): void {
    const pair = this.cases.get(index) ?? [[], []];
    this.cases.set(index, pair);
    pair[0].push(challenger);
    pair[1].push(defaults);
  }

  /** Cases count in the order in which they were handed out, since the order of their ends may depend on the scores. */
  isBeyondDoubt(repeats: number): boolean {
    const { sequential, cases, rule } = this;
    for (let next = cases.get(sequential.count); next?.[0].length === repeats; next = cases.get(sequential.count))
      sequential.add(caseGap(next, rule));
    return sequential.outcome === 'better';
  }

  sumOfGaps(): number {
    return [...this.cases.values()].reduce((sum, pair) => sum + caseGap(pair, this.rule), 0);
  }

  /**
   * Undefined while there are too few cases.
   *
   * @param level The chance that an interval misses.
   * @param base Under `raw`, gains are shares of the mean score of its second side.
   */
  verdict(level: number, base: PairedScores = this): StudyVerdict | undefined {
    const pairs = [...this.cases].sort(([one], [other]) => one - other).map(([, pair]) => pair);
    if (pairs.length < MIN_CASES_FOR_VERDICT) return undefined;
    const { outcome, difference } = testGap(
      pairs.map((pair) => caseGap(pair, this.rule)),
      level,
    );
    const inPoints = base.pointsOfGap();
    const { mean, low = mean, high = mean } = difference;
    const valid = pairs
      .map((pair) => pair.map((side) => describe(side).mean))
      .filter(([one, other]) => !Number.isNaN(one + other));
    const [challenger, defaults] = [0, 1].map((side) => describe(valid.map((means) => means[side])).mean);
    const change = meanInterval(
      valid.map(([one, other]) => one - other),
      level,
    );
    const failures = [0, 1].map((side) => pairs.flatMap((pair) => pair[side]).filter(Number.isNaN).length);
    return {
      outcome,
      cases: pairs.length,
      gain: { mean: inPoints(mean), low: inPoints(low), high: inPoints(high) },
      confidence: 1 - level,
      raw: change && { challenger, defaults, difference: change },
      failures: { challenger: failures[0], defaults: failures[1] },
    };
  }

  private pointsOfGap(): (gap: number) => number {
    const { rule } = this;
    if (rule.scoring === 'log') return (gap) => FULL_MARKS * gainOfLogRatio(gap, rule);
    if (rule.scoring !== 'raw') return (gap) => gap;
    const objectives = [...this.cases.values()].map((pair) => caseObjective(pair, rule));
    const [challenger, defaults] = [0, 1].map((side) => Math.abs(describe(objectives.map((pair) => pair[side])).mean));
    return (gap) => (FULL_MARKS * gap) / (defaults || challenger || 1);
  }
}
