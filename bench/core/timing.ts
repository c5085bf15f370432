// Whose fault it is when a job takes long: its own, or that of other load on the machine.
import { GRACE_MS } from './job.ts';
import type { Variant } from './variant.ts';

export interface Timing {
  /** By the wall clock. */
  ms: number;
  /** The part of it in which the job was ready to run, but had no core. */
  lostMs: number;
}

/** Every machine takes this share of a job's time now and then, a contest's too. */
const USUAL_LOSS = 0.05;
const USUAL_LOSS_MS = 5;
/** A wait is only counted once it is over, so under load this much more may be missing. */
const UNSEEN_LOSS_MS = 100;
/** A search that fills its budget is taken to be weakened when it loses this share, and at least this long. */
const HARMFUL_LOSS = 0.2;
const HARMFUL_LOSS_MS = 25;
/** However busy the machine, a job ends after this many times its limit and this much more. */
const MAX_STRETCH = 20;
const MAX_STRETCH_MS = 5000;

function ownMs({ ms, lostMs }: Timing): number {
  return lostMs > USUAL_LOSS * ms + USUAL_LOSS_MS ? ms - lostMs - Math.min(lostMs, UNSEEN_LOSS_MS) : ms;
}

/** Whether a limit has passed. Time that other load took does not count. */
export function isPast(limitMs: number, timing: Timing): boolean {
  return ownMs(timing) > limitMs || timing.ms > MAX_STRETCH * limitMs + MAX_STRETCH_MS;
}

export function isLate(timing: Timing, { budgetMs }: Pick<Variant, 'budgetMs'>): boolean {
  return isPast(budgetMs + GRACE_MS, timing);
}

/** Whether the job might have ended otherwise on an idle machine. */
export function isStarved(timing: Timing, variant: Pick<Variant, 'budgetMs' | 'work'>): boolean {
  const { ms, lostMs } = timing;
  const limitMs = variant.budgetMs + GRACE_MS;
  if (isLate(timing, variant)) return ownMs(timing) <= limitMs;
  if (variant.work !== undefined) return false;
  return ms > limitMs || (fillsBudget(ms, variant) && lostMs > Math.max(HARMFUL_LOSS_MS, HARMFUL_LOSS * ms));
}

/** Whether a job ran long enough to have been paced by the clock. */
export function fillsBudget(ms: number, { budgetMs }: Pick<Variant, 'budgetMs'>): boolean {
  return ms > budgetMs / 2;
}
