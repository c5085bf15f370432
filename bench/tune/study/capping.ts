// Adaptive capping: in a race for run time the leader plays a case first, and a job that takes far longer is cut short.
import type { StudySettings } from '../settings.ts';
import type { PendingCase } from './schedule.ts';

/** A job may take this many times as long as the leader took. */
const CAP_FACTOR = 2.5;
/** A job that was cut short is taken to have needed this many times its cap. */
const CAPPED_FACTOR = 1.25;
/** Timers are too coarse for less. */
const MIN_CAP_SECONDS = 0.005;

/** Only the search is capped, so that every figure that is measured after it comes from whole jobs. */
export function isCapped({ capping }: StudySettings, { scheduled }: PendingCase): boolean {
  return capping !== undefined && scheduled.plan.stage === 'search';
}

/** The seconds that all but the leader may take on this case, once the leader has played it. Undefined for no cap. */
export function capOf(settings: StudySettings, pending: PendingCase): number | undefined {
  if (settings.capping === undefined || !isCapped(settings, pending)) return undefined;
  const { limit, digits } = settings.capping;
  const wanted = Math.max(MIN_CAP_SECONDS, CAP_FACTOR * (pending.scores[0] ?? Number.NaN));
  const cap = Math.ceil(wanted * 10 ** digits) / 10 ** digits;
  return cap < limit ? cap : undefined;
}

/** What a job's score counts as in the search. */
export function uncensored(settings: StudySettings, pending: PendingCase, score: number): number {
  const cap = capOf(settings, pending);
  return cap !== undefined && score >= cap ? CAPPED_FACTOR * cap : score;
}
