// How long a study goes on, and whether it begins at a short budget.
import { InputError } from '../../problems/input-error.ts';
import type { Budget } from '../../strategies/deadline.ts';
import { formatDuration, parseDuration, parseWhole } from '../core/values.ts';
import { fewestHeldOut } from './classes.ts';
import { MIN_SEARCH_JOBS } from './search/plan.ts';
import type { StudySettings } from './settings.ts';
import { lengthOf } from './study/study.ts';

const MAX_JOBS = 100_000_000;
/** Starting the processes and writing the files take a good part of this. */
const MIN_STUDY_MS = 2000;
/** Screening is at this share of the budget, unless that leaves a strategy too little to show its ways. */
const SCREEN_SHARE = 0.25;
const MIN_SCREEN_MS = 50;
/** A study with time for this many full jobs needs no screening. */
const PLENTY_OF_JOBS = 10_000;

export interface LimitRequest {
  /** As in `8h`. The validation is included, and time between a kill and `resume` is not. */
  for?: string;
  /** Case evaluations, the validation included. */
  jobs?: string | number;
  /** The budget, or under fixed work the work, at which the search begins; or `off`. */
  screen?: string | number;
}

export interface Circumstances {
  budget: Budget;
  /** Whether the strategy fits its effort to its budget. */
  isAnytime: boolean;
  /** Jobs at once; unset if other machines play them. */
  slots?: number;
  classes: number;
  repeats: number;
}

function leastJobs({ classes, repeats }: Circumstances): number {
  return (MIN_SEARCH_JOBS + 2 * fewestHeldOut(classes)) * classes * repeats;
}

function shortened(budget: Budget, length: number): Budget {
  return budget.work === undefined ? { budgetMs: length } : { ...budget, work: length };
}

function chooseScreen(
  { screen }: LimitRequest,
  limits: Pick<StudySettings, 'jobs' | 'forMs'>,
  given: Circumstances,
): Budget | undefined {
  const { budget, isAnytime, slots = 1 } = given;
  const full = lengthOf(budget);
  if (screen === undefined) {
    // A short job saves time, and no jobs.
    const isScarce = limits.jobs === undefined && ((limits.forMs ?? 0) * slots) / full < PLENTY_OF_JOBS;
    const short = Math.round(SCREEN_SHARE * full);
    return isAnytime && isScarce && short >= MIN_SCREEN_MS ? shortened(budget, short) : undefined;
  }
  if (String(screen).trim().toLowerCase() === 'off') return undefined;
  const short =
    budget.work === undefined ? parseDuration('--screen', String(screen)) : parseWhole('--screen', screen, 1, full);
  if (short >= full) throw new InputError(`--screen must be less than a job's full budget or work, got ${screen}`);
  return shortened(budget, short);
}

/** Only a strategy that uses up its budget is known beforehand to need time. */
function leastTimeMs(given: Circumstances): number {
  const { budget, isAnytime, slots } = given;
  if (!isAnytime || budget.work !== undefined || slots === undefined) return MIN_STUDY_MS;
  // However many slots there are, two rounds, the final and the validation follow one another, with one job to spare.
  const inTurn = Math.max(4, Math.ceil(leastJobs(given) / slots)) + 1;
  return Math.max(MIN_STUDY_MS, Math.ceil((1.1 * inTurn * budget.budgetMs) / 1000) * 1000);
}

export function chooseLimits(
  request: LimitRequest,
  given: Circumstances,
): Pick<StudySettings, 'jobs' | 'forMs' | 'screen'> {
  if (request.for === undefined && request.jobs === undefined) {
    throw new InputError('say when the study ends: --for 8h, or --jobs 2000');
  }
  const jobs = request.jobs === undefined ? undefined : parseWhole('--jobs', request.jobs, leastJobs(given), MAX_JOBS);
  const forMs = request.for === undefined ? undefined : parseDuration('--for', request.for);
  const leastMs = leastTimeMs(given);
  if (forMs !== undefined && forMs < leastMs) {
    const advice =
      leastMs > MIN_STUDY_MS ? ` for jobs of ${formatDuration(given.budget.budgetMs)} (or shorten --budget)` : '';
    throw new InputError(`--for must be at least ${formatDuration(leastMs)}${advice}, got ${request.for}`);
  }
  return { jobs, forMs, screen: chooseScreen(request, { jobs, forMs }, given) };
}
