// The challenger against the defaults, on cases that took no part in choosing it.
import { type Estimate, meanInterval } from '../../stats/interval.ts';
import { normalizeCase, type ScoreRule } from '../../stats/normalize.ts';

/** Fewer cases prove nothing, however they fall. */
export const MIN_VALIDATION_CASES = 3;

export interface StudyVerdict {
  /** Only `better` replaces the defaults. */
  outcome: 'better' | 'worse' | 'tied' | 'unsettled';
  cases: number;
  /** The challenger's normalized score less that of the defaults. */
  gain: Estimate;
  /** The confidence of the intervals, such as 0.95. */
  confidence: number;
  /** Raw scores, on the cases that neither failed. */
  raw?: { challenger: number; defaults: number; difference: Estimate };
  failures: { challenger: number; defaults: number };
}

interface Totals {
  plays: number;
  gain: number;
  validPlays: number;
  challenger: number;
  defaults: number;
}

export class Validation {
  private readonly rule: ScoreRule;
  /** The repeats of one case are not independent, so they count as one. */
  private readonly cases = new Map<number, Totals>();
  private readonly failures = { challenger: 0, defaults: 0 };

  constructor(rule: ScoreRule) {
    this.rule = rule;
  }

  /** Takes the raw scores of the challenger and the defaults on one case; NaN is a failure. */
  add(index: number, scores: readonly number[]): void {
    const totals = this.cases.get(index) ?? { plays: 0, gain: 0, validPlays: 0, challenger: 0, defaults: 0 };
    this.cases.set(index, totals);
    const [challenger, defaults] = scores;
    const normalized = normalizeCase(scores, this.rule);
    totals.plays++;
    totals.gain += normalized[0] - normalized[1];
    if (Number.isNaN(challenger)) this.failures.challenger++;
    if (Number.isNaN(defaults)) this.failures.defaults++;
    if (Number.isNaN(challenger + defaults)) return;
    totals.validPlays++;
    totals.challenger += challenger;
    totals.defaults += defaults;
  }

  /** Undefined while there are too few cases. `level` is the chance that an interval misses. */
  verdict(level: number): StudyVerdict | undefined {
    const all = [...this.cases.values()];
    if (all.length < MIN_VALIDATION_CASES) return undefined;
    const over = (value: (totals: Totals) => number): Estimate | undefined => meanInterval(all.map(value), level);
    const gain = over((totals) => totals.gain / totals.plays) as Required<Estimate>;
    const difference = over((totals) => (totals.challenger - totals.defaults) / totals.validPlays);
    const meanOf = (side: 'challenger' | 'defaults'): number =>
      over((totals) => totals[side] / totals.validPlays)?.mean ?? 0;
    const unproven = gain.low === gain.high ? 'tied' : 'unsettled';
    return {
      outcome: gain.low > 0 ? 'better' : gain.high < 0 ? 'worse' : unproven,
      cases: all.length,
      gain,
      confidence: 1 - level,
      raw: difference && { challenger: meanOf('challenger'), defaults: meanOf('defaults'), difference },
      failures: { ...this.failures },
    };
  }
}
