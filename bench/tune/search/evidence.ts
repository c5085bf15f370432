// From rounds to what the models see: a bounded number of observations of scores, and every disaster.
import type { ScoreRule } from '../../stats/normalize.ts';
import { clamp } from '../axis.ts';
import type { Exposure } from '../model/hazard.ts';
import type { Observation } from '../model/model.ts';
import type { Point } from '../space.ts';
import { median, type Round, type RoundBin, type Trial } from './round.ts';

/** Bounds the time that a choice takes: so many observations a parameter, within these. */
const MAX_OBSERVATIONS = [240, 400] as const;
const OBSERVATIONS_AN_AXIS = 35;
/** The share of them that is kept for older rounds, so that bad regions are not forgotten. */
const OLD_SHARE = 0.25;
/** For the search, a lead of more than this many spreads counts by its logarithm. */
const TAMED_SPREADS = 4.5;
/** A candidate lags once it is this many spreads behind its round's median. */
const LAG_SPREADS = 1;

export interface Evidence {
  /** Of the candidates that gave a valid answer. */
  observations: Observation[];
  /** Their unit, as the logarithm of a ratio of scores. */
  unit: number;
  /** What a usual case adds to the objective. */
  level: number;
}

/** The validation's cases never take part in a choice. */
function searched(rounds: readonly Round[]): Round[] {
  return rounds.filter(({ plays, plan }) => plays > 0 && plan.stage !== 'validation');
}

/** The latest rounds, and older ones at even gaps from the first on. */
function remembered(all: readonly Round[], limit?: number): Round[] {
  const rounds = all.filter(({ bins }) => bins.length > 0);
  const size = (some: Round[]): number => some.reduce((sum, { trials }) => sum + trials.length, 0);
  const axes = rounds[0]?.trials[0].point.length ?? 0;
  const most = limit ?? clamp(OBSERVATIONS_AN_AXIS * axes, ...MAX_OBSERVATIONS);
  if (size(rounds) <= most) return rounds;
  const latest: Round[] = [];
  while (size(latest) < (1 - OLD_SHARE) * most) latest.unshift(rounds.pop() as Round);
  const gap = size(rounds) / Math.max(1, most - size(latest));
  const older = Array.from({ length: Math.floor(rounds.length / gap) }, (_, at) => rounds[Math.floor(at * gap)]);
  return [...older, ...latest];
}

/** The indices of the candidates that gave a valid answer. */
function survivors({ mishaps, plays }: Round): number[] {
  return [...mishaps.keys()].filter((index) => mishaps[index].failures < plays);
}

interface Centred {
  /** Each survivor's lead over their median: the logarithm of a ratio or, where signs differ, a share. */
  leads: number[];
  spread: number;
  plays: number;
  /** How much these cases count in the objective. */
  level: number;
}

function centred({ plays, sums }: RoundBin, indices: number[], scoring: ScoreRule['scoring']): Centred {
  const means = indices.map((index) => sums[index] / plays);
  const sizes = means.map(Math.abs);
  const size = median(sizes) || Math.max(...sizes);
  const hasOneSign = means.every((mean) => mean * means[0] > 0);
  const scaled = (mean: number): number => (hasOneSign ? Math.sign(mean) * Math.log(Math.abs(mean)) : mean / size || 0);
  const values = scoring === 'log' ? means : means.map(scaled);
  const middle = median(values);
  const leads = values.map((value) => value - middle);
  return { leads, spread: median(leads.map(Math.abs)), plays, level: scoring === 'raw' ? size : 1 };
}

/** On a plateau most candidates tie, and the few that differ set it. */
function usualSpread(bins: readonly Centred[]): number {
  const spreads = bins.map(({ spread }) => spread).filter((spread) => spread > 0);
  if (spreads.length > bins.length / 4) return median(spreads);
  return median(bins.flatMap(({ leads }) => leads.map(Math.abs)).filter((size) => size > 0)) || 1;
}

function observationsOf(
  round: Round,
  number: number,
  bins: readonly Centred[],
  { unit, level }: Omit<Evidence, 'observations'>,
  isTamed: boolean,
): Observation[] {
  // Cases on which candidates differ much are also the noisier ones, so for the search they weigh less.
  const scales = bins.map(({ spread }) => (isTamed ? Math.sqrt((1 + (spread / unit) ** 2) / 2) : 1));
  const weights = bins.map((bin, at) => (bin.plays * Math.max(1e-3, bin.level / level)) / scales[at] ** 2);
  const totalWeight = weights.reduce((sum, weight) => sum + weight, 0);
  const indices = survivors(round);
  const values = indices.map((_, at) => {
    const leadIn = (bin: number): number => {
      const [lead, limit] = [bins[bin].leads[at] / unit, TAMED_SPREADS * scales[bin]];
      return isTamed ? limit * Math.asinh(lead / limit) : lead;
    };
    return weights.reduce((sum, weight, bin) => sum + weight * leadIn(bin), 0) / totalWeight;
  });
  const middle = median(values);
  return indices.map((index, at) => ({
    point: round.trials[index].point,
    round: number,
    isScreened: round.plan.stage === 'screen',
    value: values[at],
    variance: 1 / totalWeight,
    lag: Math.max(0, middle - values[at] - LAG_SPREADS),
  }));
}

/** Tamed evidence resists wild cases and wild scores, which suits a search. Untamed evidence is in true units, and is only shown. */
export function evidenceOf(
  all: readonly Round[],
  scoring: ScoreRule['scoring'],
  isTamed: boolean,
  limit?: number,
): Evidence {
  const rounds = remembered(isTamed ? searched(all) : all, limit);
  const bins = rounds.map((round) => round.bins.map((bin) => centred(bin, survivors(round), scoring)));
  const scale = { unit: usualSpread(bins.flat()), level: median(bins.flat().map(({ level }) => level)) || 1 };
  return { ...scale, observations: rounds.flatMap((round, at) => observationsOf(round, at, bins[at], scale, isTamed)) };
}

/**
 * Every candidate's disasters, from all rounds. A failure costs a whole score.
 *
 * @param isGood Whether a wild score would come as a surprise. Those of poor candidates are the other model's matter.
 */
export function exposuresOf(all: readonly Round[], level: number, isGood: (point: Point) => boolean): Exposure[] {
  const rounds = searched(all);
  // Once the defaults, which mostly answer, have failed a case along with all others, such cases are to blame.
  const areCasesToBlame = rounds.some(
    ({ wipeouts, trials }) => wipeouts > 0 && trials.some(({ id, jobs, failures }) => id === 0 && 2 * failures < jobs),
  );
  const excused = (round: Round): number => (areCasesToBlame ? round.wipeouts : 0);
  const sumOf = (key: 'plays' | 'harshPlays'): number =>
    rounds.reduce((sum, round) => sum + round[key] - excused(round), 0);
  // Disasters often depend on the case. Coming through one that felled others then says far more than a calm one.
  const calmWeight = Math.max(0.02, sumOf('harshPlays') / sumOf('plays'));
  const exposures = new Map<Trial, Exposure>();
  for (const round of rounds) {
    const [plays, harshPlays] = [round.plays, round.harshPlays].map((count) => count - excused(round));
    for (const [at, trial] of plays > 0 ? round.trials.entries() : []) {
      const { point } = trial;
      const exposure = exposures.get(trial) ?? { point, jobs: 0, disasters: 0, escapes: 0, loss: 0 };
      const { wild, wildLoss } = round.mishaps[at];
      const failures = round.mishaps[at].failures - excused(round);
      const surprises = Number(wild > 0 && isGood(point));
      exposure.jobs += plays;
      exposure.disasters += failures + surprises * wild;
      exposure.escapes += harshPlays - failures - wild + calmWeight * (plays - harshPlays);
      exposure.loss += failures + (surprises * wildLoss) / level;
      exposures.set(trial, exposure);
    }
  }
  return [...exposures.values()];
}
