// From rounds to what the models see: a bounded number of observations, with wild cases and wild scores tamed.
import type { Observation } from '../model/model.ts';
import { median, type Round } from './round.ts';

/** Bounds the time that a choice takes. */
const MAX_SIGHTINGS = 176;
/** The share of them that is kept for older rounds, so that bad regions are not forgotten. */
const OLD_SHARE = 0.25;
/** A score further than this many spreads from its case's median counts by its logarithm. */
const WILD_SPREADS = 4.5;
/** A candidate that fails now and then loses the share that it failed, but at most this many spreads. */
const FAILURE_SPREADS = 4;
/** A candidate lags once it is this many spreads behind its round's median. */
const LAG_SPREADS = 1;
/** The hazard of a candidate that always fails, and the variance of any: they suit the model's priors. */
export const SURE_FAILURE = 3;
const HAZARD_VARIANCE = 0.3;
/** If a whole round fails fewer cases than these, the cases may be to blame. */
const DAMNING_PLAYS = 3;

export interface Evidence {
  /** Of the candidates that gave a valid answer. */
  scores: Observation[];
  /** Their unit, as a share of the score. */
  unit: number;
  /** How often each candidate failed. Empty if none did. */
  hazards: Observation[];
}

/** The latest rounds, and older ones at even gaps from the first on. */
function remembered(all: readonly Round[]): Round[] {
  const rounds = all.filter(({ plays, plan }) => plays > 0 && plan.stage !== 'validation');
  const size = (some: Round[]): number => some.reduce((sum, { trials }) => sum + trials.length, 0);
  if (size(rounds) <= MAX_SIGHTINGS) return rounds;
  const latest: Round[] = [];
  while (size(latest) < (1 - OLD_SHARE) * MAX_SIGHTINGS) latest.unshift(rounds.pop() as Round);
  const gap = size(rounds) / (MAX_SIGHTINGS - size(latest));
  const older = Array.from({ length: Math.floor(rounds.length / gap) }, (_, at) => rounds[Math.floor(at * gap)]);
  return [...older, ...latest];
}

/** The indices of the candidates that gave a valid answer. */
function survivors({ failures, plays }: Round): number[] {
  return [...failures.keys()].filter((index) => failures[index] < plays);
}

interface Centred {
  /** Each survivor's lead over their median. */
  leads: number[];
  spread: number;
}

function centred(round: Round): Centred[] {
  const indices = survivors(round);
  return round.bins.map(({ plays, sums }) => {
    const middle = median(indices.map((index) => sums[index]));
    const leads = indices.map((index) => (middle - sums[index]) / plays);
    return { leads, spread: median(leads.map(Math.abs)) };
  });
}

/** On a plateau most candidates tie, and the few that differ set it. */
function usualSpread(bins: readonly Centred[]): number {
  const spreads = bins.map(({ spread }) => spread).filter((spread) => spread > 0);
  if (spreads.length > bins.length / 4) return median(spreads);
  return median(bins.flatMap(({ leads }) => leads.map(Math.abs)).filter((size) => size > 0)) || 1;
}

function scoresOf(round: Round, number: number, bins: readonly Centred[], unit: number): Observation[] {
  const { trials, plan, plays, failures } = round;
  // Cases on which candidates differ much are also the noisier ones, so they weigh less.
  const scales = bins.map(({ spread }) => Math.sqrt((1 + (spread / unit) ** 2) / 2));
  const totalWeight = scales.reduce((sum, scale) => sum + scale ** -2, 0);
  const indices = survivors(round);
  const values = indices.map((index, at) => {
    const tamed = (sum: number, scale: number, bin: number): number =>
      sum + (WILD_SPREADS / scale) * Math.asinh(bins[bin].leads[at] / unit / scale / WILD_SPREADS);
    const penalty = FAILURE_SPREADS * Math.tanh(failures[index] / plays / unit / FAILURE_SPREADS);
    return scales.reduce(tamed, 0) / totalWeight - penalty;
  });
  const middle = median(values);
  return indices.map((index, at) => ({
    point: trials[index].point,
    round: number,
    isScreened: plan.stage === 'screen',
    value: values[at],
    variance: bins.length / totalWeight / plays,
    lag: Math.max(0, middle - values[at] - LAG_SPREADS),
  }));
}

/** Failure rates need no pairing, so they all stand in one round. What every survivor failed is the cases' fault. */
function hazardsOf(round: Round): Observation[] {
  const { trials, plan, plays, failures } = round;
  const isWipedOut = survivors(round).length === 0;
  if (isWipedOut && plays < DAMNING_PLAYS) return [];
  const shared = isWipedOut ? 0 : Math.min(...failures);
  return trials.map(({ point }, index) => ({
    point,
    round: 0,
    isScreened: plan.stage === 'screen',
    value: (SURE_FAILURE * (failures[index] - shared)) / (plays - shared),
    variance: HAZARD_VARIANCE,
    lag: 0,
  }));
}

export function evidenceOf(all: readonly Round[]): Evidence {
  const rounds = remembered(all);
  const bins = rounds.map(centred);
  const unit = usualSpread(bins.flat());
  const hazards = rounds.flatMap(hazardsOf);
  return {
    scores: rounds.flatMap((round, at) => scoresOf(round, at, bins[at], unit)),
    unit,
    hazards: hazards.some(({ value }) => value > 0) ? hazards : [],
  };
}
