// How a search spends its jobs: rounds of racing, then a final, then the validation.
import type { Random } from '../../../problems/random.ts';
import { meanInterval } from '../../stats/interval.ts';
import { clamp, distinct, keyOfPoint, type Point, paramsAt } from '../space.ts';
import { propose } from './propose.ts';
import type { Round, RoundPlan, Stage } from './round.ts';
import { anywhere, spreadOut } from './sample.ts';
import type { Search } from './search.ts';
import { Surrogate } from './surrogate.ts';

/** The smallest study: two rounds of four, a final of two on two cases, and four cases of validation. */
export const MIN_JOBS = 20;
const MIN_FINAL_JOBS = 4;
const MIN_VALIDATION_JOBS = 8;
const MAX_VALIDATION_CASES = 20_000;
const FINAL_SHARE = 0.04;
/** The validation gets between these shares of the jobs: more, the smaller the lead that it has to prove. */
const VALIDATION_SHARES = [0.06, 0.25] as const;
/** It is sized to see the expected lead at this many standard errors. */
const VALIDATION_ERRORS = 4.5;
/** Where its share allows, it has at least this many jobs, as an interval from fewer is very wide. */
const SOUND_VALIDATION_JOBS = 24;
/** About 1 - the kernel between a winner and the defaults. */
const USUAL_UNLIKENESS = 0.3;
const SCREEN_SHARE = 0.3;
/** A small study races fewer candidates at a time, so as to have this many rounds' signal of jobs. */
const SMALL_STUDY_ROUNDS = 10;
const FINALISTS = 3;
const [MIN_RACERS, MAX_RACERS] = [4, 8];
/** A round takes this share of the jobs so far, so a long study has few rounds, and the latest hold much of its data. */
const ROUND_SHARE = 1 / 32;
/** The first rounds take that share of the whole study, up to this many jobs; in a huge study, the least share. */
const FIRST_ROUND_JOBS = 24;
const MIN_ROUND_SHARE = 1 / 600;
/** The fit goes on from round to round, by steps of these lengths. */
const STRIDES = [0.5, 0.25];

/** What a search has to spend. A job here is one case at the full budget, with all its repeats. */
export interface BudgetLeft {
  spent: number;
  /** Under a time limit, an estimate. */
  left: number;
  /** What a limit on jobs leaves. The validation is planned for this, and a time limit cuts it short. */
  mostLeft: number;
  /** Whether the clock says that the search should go on, whatever the estimate. */
  isEarly: boolean;
  /** A round with fewer jobs would leave slots idle. */
  leastRound: number;
  /** Under a time limit, the jobs that fit into the length of one; else 0. No stage can take less. */
  wave: number;
  heldOutCases: number;
  /** Whether there is a short budget to begin at. */
  canScreen: boolean;
  /** How much of `spent` still lacks results. */
  playing: number;
}

/** A plan, and the share of what is left that its stage may take. */
export type Step = { plan: RoundPlan; share: number } | 'wait' | 'done';

/** How far the peak is ahead of the defaults, in the model's unit. */
function leadOf({ defaults }: Search, { model, peak }: Surrogate): number {
  return model.mean(peak) - model.mean(defaults.point);
}

function validationJobs(
  search: Search,
  view: Surrogate | undefined,
  { spent, left, heldOutCases }: BudgetLeft,
): number {
  const [least, most] = VALIDATION_SHARES.map((share) => share * (spent + left));
  let needed = most;
  if (view !== undefined && leadOf(search, view) > 0) {
    const { noise, interaction, signal } = view.model.variances;
    // Of the difference of two scores, doubled because heavy tails are tamed for the model alone.
    const variance = 4 * (noise + interaction * signal * USUAL_UNLIKENESS);
    needed = (2 * VALIDATION_ERRORS ** 2 * variance) / leadOf(search, view) ** 2;
  }
  const jobs = Math.max(MIN_VALIDATION_JOBS, clamp(needed, least, most), Math.min(most, SOUND_VALIDATION_JOBS));
  return 2 * Math.min(Math.floor(jobs / 2), heldOutCases, MAX_VALIDATION_CASES);
}

function planOf(search: Search, view: Surrogate | undefined, stage: Stage, points: Point[], cases: number): RoundPlan {
  return {
    stage,
    candidates: points.map((point) => search.trialAt(point)?.params ?? paramsAt(search.space, point)),
    cases: Math.max(1, Math.floor(cases)),
    fits: view?.fits,
    lead: view && leadOf(search, view) * view.unit,
  };
}

function challengers({ defaults }: Search, points: Point[]): Point[] {
  return distinct(points).filter((point) => keyOfPoint(point) !== keyOfPoint(defaults.point));
}

function racers(search: Search, view: Surrogate | undefined, count: number, cases: number, random: Random): Point[] {
  const { space, defaults } = search;
  if (view !== undefined) {
    return propose(view, count, cases, random);
  }
  const points = spreadOut(space, count - 1, random);
  while (challengers(search, points).length === 0) points.push(anywhere(space, random));
  return distinct([defaults.point, ...points]).slice(0, count);
}

function race(
  search: Search,
  view: Surrogate | undefined,
  budgetLeft: BudgetLeft,
  room: number,
  random: Random,
): RoundPlan {
  const { spent, left, canScreen, leastRound } = budgetLeft;
  const total = spent + left;
  const isScreened = canScreen && search.stage !== 'search' && spent < SCREEN_SHARE * total;
  const first = Math.max(Math.min(total * ROUND_SHARE, FIRST_ROUND_JOBS), total * MIN_ROUND_SHARE);
  const jobs = Math.min(
    room,
    Math.max(first, spent * ROUND_SHARE, leastRound, clamp(total / SMALL_STUDY_ROUNDS, MIN_RACERS, MAX_RACERS)),
  );
  const count = Math.min(MAX_RACERS, Math.floor(jobs));
  const points = racers(search, view, count, jobs / count, random);
  const cases = Math.min(Math.round(jobs / points.length), room / points.length);
  return planOf(search, view, isScreened ? 'screen' : 'search', points, cases);
}

/** Whether a finalist failed more often than another, or fell clearly behind one. */
function hasLost({ bins, failures }: Round, index: number): boolean {
  return failures.some((count, other) => {
    if (count !== failures[index]) return count < failures[index];
    return (meanInterval(bins.map(({ plays, sums }) => (sums[index] - sums[other]) / plays))?.low ?? 0) > 0;
  });
}

/** Of the finalists that held their own in the final, the one that all the evidence favours. */
function challenger(final: Round, { model }: Surrogate): Point {
  return final.trials
    .filter((_, index) => !hasLost(final, index))
    .map(({ point }) => ({ point, mean: model.mean(point) }))
    .reduce((best, other) => (other.mean > best.mean ? other : best)).point;
}

/** The next round of a search. It depends on nothing but its arguments. */
export function planNext(search: Search, budgetLeft: BudgetLeft, random: Random): Step {
  const { spent, left, mostLeft, heldOutCases, playing, wave } = budgetLeft;
  if (search.stage === 'validation') return 'done';
  if (search.stage === 'final' && playing > 0) return 'wait';
  const view = Surrogate.of(search.space, search.rounds, STRIDES);
  const validate = (point: Point): Step => {
    const cases = Math.min(mostLeft / 2, heldOutCases, MAX_VALIDATION_CASES);
    return { plan: planOf(search, view, 'validation', [point, search.defaults.point], cases), share: 1 };
  };
  if (search.stage === 'final' && view) return validate(challenger(search.rounds.at(-1) as Round, view));

  const unreserved = left - Math.max(validationJobs(search, view, budgetLeft), 2 * wave);
  const room = unreserved - Math.max(MIN_FINAL_JOBS, wave, Math.floor(FINAL_SHARE * (spent + left)));
  // The estimate of what is left may be too low to begin with, and a search needs one round.
  if (room >= MIN_RACERS || spent === 0 || budgetLeft.isEarly) {
    return {
      plan: race(search, view, budgetLeft, Math.max(room, MIN_RACERS), random),
      share: room > 0 ? room / left : 0,
    };
  }
  if (playing > (view ? spent / 2 : 0)) return 'wait';
  if (view === undefined) return 'done';

  // The peak may never have been played, so the best candidates that have never failed stand beside it.
  const isSound = (point: Point): boolean => search.trialAt(point)?.failures === 0;
  const finalists = challengers(search, [view.peak, ...view.ranking.filter(isSound), ...view.ranking]).slice(
    0,
    clamp(Math.floor(unreserved / 2), 1, FINALISTS),
  );
  if (finalists.length === 0) return 'done';
  if (finalists.length === 1) return validate(finalists[0]);
  return {
    plan: planOf(search, view, 'final', finalists, unreserved / finalists.length),
    share: unreserved / left,
  };
}
