// What a search has shown.
import { FULL_MARKS } from '../../stats/normalize.ts';
import type { Trial } from './round.ts';
import type { Challenge, Search } from './search.ts';
import type { StudyVerdict } from './validation.ts';

export interface Conclusion {
  challenge?: Challenge;
  verdict?: StudyVerdict;
  /** The challenger if it has proved better, and else the defaults. */
  chosen: Trial;
}

/**
 * A validation may be too short to meet a rare disaster. Its gain must also outweigh those that the search has seen,
 * and hold up with the ablation's cases added. That can only take a gain back, so the error rate stands.
 */
function verdictOf({ validation, hazard, ablation }: Challenge, level: number): StudyVerdict | undefined {
  const verdict = validation.verdict(level);
  if (verdict?.outcome !== 'better') return verdict;
  const isOutweighed = verdict.failures.challenger === 0 && verdict.gain.mean < FULL_MARKS * hazard;
  const isUndone = validation.sumOfGaps() + (ablation.at(-1)?.total.sumOfGaps() ?? 0) <= 0;
  return isOutweighed || isUndone ? { ...verdict, outcome: 'unsettled', isRisky: true } : verdict;
}

/** The latest challenger that has proved better, so that more time never loses a gain; or else the latest of all. */
export function conclude({ challenges, defaults }: Search, level: number): Conclusion {
  const all = challenges.map((challenge) => ({ challenge, verdict: verdictOf(challenge, level) }));
  const proved = all.findLast(({ verdict }) => verdict?.outcome === 'better');
  return {
    ...(proved ?? all.findLast(({ verdict }) => verdict) ?? all.at(-1)),
    chosen: proved?.challenge.trial ?? defaults,
  };
}
