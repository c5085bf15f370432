// How a search spends its jobs: rounds of racing, perhaps a final, the validation, and then the ablation.
import { InputError } from '../../../problems/input-error.ts';
import type { Random } from '../../../problems/random.ts';
import { meanInterval } from '../../stats/interval.ts';
import { clamp } from '../axis.ts';
import { distinct, keyOfPoint, type Point } from '../space.ts';
import { ablationPath } from './ablation.ts';
import { propose } from './propose.ts';
import { chooseReplays } from './replay.ts';
import { ablationJobs, leastValidationJobs, MAX_MEASURED_CASES, reserve } from './reserve.ts';
import type { Round, RoundPlan, Stage } from './round.ts';
import { redrawn, spreadOut } from './sample.ts';
import type { Search } from './search.ts';
import { Surrogate } from './surrogate.ts';

/** The smallest search: two rounds of four. */
export const MIN_SEARCH_JOBS = 8;
/** The smallest study, with the six cases of validation that a real gap needs. */
export const MIN_JOBS = 20;
/** A study of fewer jobs has no final, which would be too short to tell anything, unless it screened. */
const MIN_JOBS_FOR_FINAL = 1000;
const MIN_FINAL_JOBS = 4;
const FINAL_SHARE = 0.04;
const FINALISTS = 3;
/** An ablation takes as many single steps as leave each this many cases. */
const ABLATION_CASES = 8;
const [MIN_ABLATION_CASES, MAX_ABLATION_STEPS] = [3, 6];
const SCREEN_SHARE = 0.3;
/** A small study races fewer candidates at a time, so as to have this many rounds' worth of jobs. */
const SMALL_STUDY_ROUNDS = 10;
const SMALL_STUDY_RACERS = 12;
const MIN_RACERS = 4;
/** The most candidates of a round: 1.5 a parameter, within these. Fewer meet more cases, and more cover a large space. */
const MAX_RACERS = [8, 24] as const;
const RACERS_AN_AXIS = 1.5;
/** The first round changes about this many parameters of each candidate. */
const FIRST_CHANGES = 12;
/** From this many jobs on, the defaults play in every round. */
const MIN_JOBS_FOR_CONTROL = 700;
const MAX_DRAWS = 10_000;
/** A round takes this share of the jobs so far, so a long study has few rounds, and the latest hold much of its data. */
const ROUND_SHARE = 1 / 32;
/** The first rounds take that share of the whole study, up to this many jobs; in a huge study, the least share. */
const FIRST_ROUND_JOBS = 24;
const MIN_ROUND_SHARE = 1 / 600;
/** The fit goes on from round to round, by steps of these lengths. */
const STRIDES = [0.5];

/** What a search has to spend. A job here is one case at the full budget, with all its repeats. */
export interface BudgetLeft {
  /** Since the study began, or was last given more time. */
  spent: number;
  /** What it had spent before that. */
  earlier: number;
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
  /** No gain can be proved on fewer of them. */
  fewestCases: number;
  /** Whether there is a short budget to begin at. */
  canScreen: boolean;
  /** How much of `spent` still lacks results. */
  playing: number;
}

/** A plan, and the share of what is left that its stage may take. */
export type NextStep = { plan: RoundPlan; share: number } | 'wait' | 'done';

function planOf(search: Search, view: Surrogate | undefined, stage: Stage, points: Point[], cases: number): RoundPlan {
  return {
    stage,
    candidates: points.map((point) => search.trialAt(point)?.params ?? search.space.paramsAt(point)),
    cases: Math.max(1, Math.floor(cases)),
    fits: view && { scores: view.model.fit },
  };
}

function challengers({ defaults }: Search, points: (Point | undefined)[]): Point[] {
  return distinct(points).filter((point) => keyOfPoint(point) !== keyOfPoint(defaults.point));
}

/** Until a candidate has answered: the defaults, and points that are spread out around them. */
function firstRacers(search: Search, count: number, random: Random): Point[] {
  const { space, defaults, rounds } = search;
  const share = rounds.length === 0 ? FIRST_CHANGES / space.axes.length : 1;
  let points = challengers(search, spreadOut(space, count - 1, share, random));
  for (let draws = 0; draws < MAX_DRAWS && points.length < (draws < 10 * count ? count - 1 : 1); draws++)
    points = challengers(search, [...points, redrawn(space, space.origin, random.real(), random)]);
  if (points.length === 0) throw new InputError('the conditions leave nothing to try besides the defaults');
  return [defaults.point, ...points];
}

/** Whether the defaults play beside the others, as only they show a disaster that befalls all of those. */
function needsControl({ defaults, trials }: Search, total: number, hasSuspectCase: boolean): boolean {
  const isWanted = hasSuspectCase || total >= MIN_JOBS_FOR_CONTROL || trials.some(({ failures }) => failures > 0);
  return isWanted && 2 * defaults.failures <= defaults.jobs;
}

function race(
  search: Search,
  view: Surrogate | undefined,
  budget: BudgetLeft,
  room: number,
  random: Random,
): RoundPlan {
  const { canScreen, leastRound } = budget;
  const spent = budget.earlier + budget.spent;
  const total = spent + budget.left;
  const isScreened = canScreen && search.stage !== 'search' && spent < SCREEN_SHARE * total;
  const first = Math.max(Math.min(total * ROUND_SHARE, FIRST_ROUND_JOBS), total * MIN_ROUND_SHARE);
  const most = clamp(Math.round(RACERS_AN_AXIS * search.space.axes.length), ...MAX_RACERS);
  const jobs = Math.min(
    room,
    Math.max(
      first,
      spent * ROUND_SHARE,
      leastRound,
      clamp(total / SMALL_STUDY_ROUNDS, MIN_RACERS, Math.min(most, SMALL_STUDY_RACERS)),
    ),
  );
  const count = Math.min(most, Math.floor(jobs));
  const { replays, hasSuspectCase } = chooseReplays(search, Math.round(jobs / count));
  const [leader, ...others] = view ? propose(view, count, jobs / count, random) : firstRacers(search, count, random);
  const control = count > MIN_RACERS && needsControl(search, total, hasSuspectCase) ? [search.defaults.point] : [];
  const waiting = search.starts.filter((point) => search.trialAt(point) === undefined);
  const points = distinct([leader, ...control, ...waiting, ...others]).slice(0, count);
  const cases = Math.min(Math.round(jobs / points.length), room / points.length);
  const plan = planOf(search, view, isScreened ? 'screen' : 'search', points, cases);
  return replays.length > 0 ? { ...plan, replays: replays.slice(0, plan.cases) } : plan;
}

/** Of the finalists that fell clearly behind no other, the one that all the evidence favours. */
function winnerOf({ trials, bins }: Round, view: Surrogate): Point {
  const isBehind = (one: number, other: number): boolean =>
    (meanInterval(bins.map(({ plays, sums }) => (sums[other] - sums[one]) / plays))?.low ?? 0) > 0 &&
    view.hazard(trials[other].point) <= view.hazard(trials[one].point);
  return trials
    .filter((_, one) => !trials.some((_, other) => isBehind(one, other)))
    .map(({ point }) => ({ point, merit: view.merit(point) }))
    .reduce((best, other) => (other.merit > best.merit ? other : best)).point;
}

/** It is planned for all that the ablation leaves, and hands back what it does not need. */
function validation(search: Search, view: Surrogate, point: Point, budget: BudgetLeft): NextStep {
  const { left, mostLeft, heldOutCases, fewestCases } = budget;
  const plan = planOf(search, view, 'validation', [point, search.defaults.point], 1);
  const hasSteps = ablationPath(search, view, plan.candidates[0], 1).length > 2;
  const kept = hasSteps ? Math.max(0, Math.min(ablationJobs(budget), left - 2 * fewestCases)) : 0;
  const cases = Math.max(1, Math.floor(Math.min((mostLeft - kept) / 2, heldOutCases, MAX_MEASURED_CASES)));
  const minCases = hasSteps ? Math.ceil(Math.max(leastValidationJobs(budget), left / 2) / 2) : undefined;
  const hazard = view.hazard(point) - view.hazard(search.defaults.point);
  return { plan: { ...plan, cases, minCases, hazard }, share: kept > 0 ? 1 - kept / left : 1 };
}

function ablation(search: Search, view: Surrogate, { left, mostLeft }: BudgetLeft): NextStep {
  const steps = clamp(Math.floor(left / ABLATION_CASES) - 2, 1, MAX_ABLATION_STEPS);
  const candidates = ablationPath(search, view, search.challenges[search.challenges.length - 1].trial.params, steps);
  if (candidates.length < 3 || left < MIN_ABLATION_CASES * candidates.length) return 'done';
  const cases = Math.min(Math.floor(mostLeft / candidates.length), MAX_MEASURED_CASES);
  return { plan: { stage: 'ablation', candidates, cases, fits: { scores: view.model.fit } }, share: 1 };
}

/** The next round of a search. It depends on nothing but its arguments. */
export function planNext(search: Search, budget: BudgetLeft, random: Random): NextStep {
  const { spent, left, playing, wave } = budget;
  const { stage } = search;
  if (stage === 'ablation' || (stage === 'validation' && left < 3 * MIN_ABLATION_CASES)) return 'done';
  if (stage === 'final' && playing > 0) return 'wait';
  const view = Surrogate.of(search, STRIDES);
  if (stage === 'validation') return view ? ablation(search, view, budget) : 'done';
  if (stage === 'final' && view) return validation(search, view, winnerOf(search.rounds.at(-1) as Round, view), budget);

  const hasFinal = budget.canScreen || spent + left >= MIN_JOBS_FOR_FINAL;
  const unreserved = left - Math.max(reserve(search, view, budget), 2 * wave);
  const room = unreserved - (hasFinal ? Math.max(MIN_FINAL_JOBS, wave, Math.floor(FINAL_SHARE * (spent + left))) : 0);
  // The estimate of what is left may be too low to begin with, and a search needs one round.
  if (room >= MIN_RACERS || spent === 0 || budget.isEarly)
    return { plan: race(search, view, budget, Math.max(room, MIN_RACERS), random), share: room > 0 ? room / left : 0 };
  if (playing > (view && hasFinal ? spent / 2 : 0)) return 'wait';
  if (view === undefined) return 'done';

  // The peak may never have been played, so the best candidates that were stand beside it.
  const count = hasFinal ? clamp(Math.floor(unreserved / 2), 1, FINALISTS) : 1;
  const finalists = challengers(search, [view.simplified(view.peak), ...view.ranking]).slice(0, count);
  if (finalists.length === 0) return 'done';
  if (finalists.length === 1) return validation(search, view, finalists[0], budget);
  return { plan: planOf(search, view, 'final', finalists, unreserved / finalists.length), share: unreserved / left };
}
