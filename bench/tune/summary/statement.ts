// A search's outcome in words.

import type { Scoring } from '../../core/scoring.ts';
import { counted, figure, whole } from '../../core/wording.ts';
import type { Estimate } from '../../stats/interval.ts';
import { FULL_MARKS } from '../../stats/normalize.ts';
import type { StudyVerdict } from '../search/validation.ts';

const PERCENT = new Intl.NumberFormat('en-US', {
  style: 'percent',
  maximumSignificantDigits: 3,
  signDisplay: 'exceptZero',
});

const OBJECTIVES: Record<Scoring, string> = {
  relative: 'the normalized score gains',
  rank: 'the normalized score gains',
  raw: 'the mean score improves by',
  log: 'the geometric mean of the scores improves by',
};

/** A gain in points, as a share of the whole score. */
export function percent(gain: number): string {
  return PERCENT.format(gain / FULL_MARKS);
}

function withInterval({ mean, low, high }: Estimate, confidence: number, text: (value: number) => string): string {
  if (low === undefined || high === undefined) return text(mean);
  return `${text(mean)} (${Number((100 * confidence).toFixed(1))}% interval ${text(low)} to ${text(high)})`;
}

function details({ raw, failures, confidence }: StudyVerdict): string[] {
  const scores =
    raw &&
    `The mean score goes from ${figure(raw.defaults)} to ${figure(raw.challenger)}, a change of ${withInterval(raw.difference, confidence, figure)}.`;
  const failed = `The defaults failed ${counted(failures.defaults, 'job')} there, and the challenger ${whole(failures.challenger)}.`;
  return [...(scores ? [scores] : []), ...(failures.defaults + failures.challenger > 0 ? [failed] : [])];
}

/** Of a finished search, which has no verdict if its time ran out before the validation. */
export function statementOf(verdict: StudyVerdict | undefined, scoring: Scoring = 'relative'): string {
  if (verdict === undefined) {
    return 'The defaults are kept: the study ended before a candidate could be validated. Give it more time or jobs.';
  }
  const gain = withInterval(verdict.gain, verdict.confidence, percent);
  const cases = `${counted(verdict.cases, 'case')} that took no part in the choice`;
  const kept = 'Nothing beat the defaults, so they are kept';
  const openings = {
    better: `The tuned parameters beat the defaults: ${OBJECTIVES[scoring]} ${gain}, on ${cases}.`,
    worse: `${kept}: the best challenger is worse, at ${gain} on ${cases}.`,
    tied: `${kept}: the best challenger ties with them on all ${cases}.`,
    unsettled: `${kept}: the best challenger shows no clear gain, at ${gain} on ${cases}.`,
  };
  const risky = `${kept}: the best challenger gains ${gain} on ${cases}, but on other cases it, or settings like it, failed or fell far behind often enough to cost more.`;
  return [verdict.isRisky ? risky : openings[verdict.outcome], ...details(verdict)].join(' ');
}
