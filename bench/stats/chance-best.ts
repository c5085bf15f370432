import tCdf from '@stdlib/stats-base-dists-t-cdf';
import { Random } from '../../problems/random.ts';
import { describe } from './interval.ts';

/** A strategy with less chance than this of beating the leader is left out of the draws. */
const NEGLIGIBLE = 1e-6;
const MAX_BLOCKS = 500;
const DRAWS = { least: 500, most: 20_000 };
/** The multiplications that all draws may take, and how many of them a normal variate costs. */
const EFFORT = 2e8;
const VARIATE_COST = 30;

function normalVariate(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random.real())) * Math.cos(2 * Math.PI * random.real());
}

/** A strategy's gap to the leader: its mean, and each case's part in the error of that mean. */
interface Gap {
  strategy: number;
  mean: number;
  errors: Float64Array;
  /** That it is better than the leader. */
  chance: number;
}

/** Many cases are added up in blocks, each with a random sign, which keeps the covariances and bounds a draw's cost. */
function gapOf(differences: Float64Array, strategy: number, signs: Int8Array): Gap {
  const { count, mean, deviation } = describe(differences);
  const errors = new Float64Array(Math.min(count, MAX_BLOCKS));
  const scale = 1 / Math.sqrt(count * (count - 1));
  for (let i = 0; i < count; i++) errors[i % MAX_BLOCKS] += signs[i] * (differences[i] - mean) * scale;
  const chance = mean === 0 ? 0.5 : tCdf((mean / deviation) * Math.sqrt(count), count - 1);
  return { strategy, mean, errors, chance };
}

/** How often each comes first in draws from the multivariate t distribution of the mean gaps. Ties share a draw. */
function drawWinners(gaps: Gap[], random: Random): number[] {
  const blocks = gaps[0].errors.length;
  const affordable = Math.floor(EFFORT / (blocks * (gaps.length + 2 * VARIATE_COST)));
  const draws = Math.min(DRAWS.most, Math.max(DRAWS.least, affordable));
  const weights = new Float64Array(blocks);
  const shares = gaps.map(() => 0);
  for (let draw = 0; draw < draws; draw++) {
    let chiSquare = 0;
    for (let i = 1; i < blocks; i++) chiSquare += normalVariate(random) ** 2;
    const widening = Math.sqrt((blocks - 1) / chiSquare);
    for (let i = 0; i < blocks; i++) weights[i] = widening * normalVariate(random);
    const means = gaps.map(({ mean, errors }) => {
      let drawn = mean;
      for (let i = 0; i < blocks; i++) drawn += weights[i] * errors[i];
      return drawn;
    });
    const top = means.reduce((most, mean) => Math.max(most, mean));
    const winners = [...means.keys()].filter((index) => means[index] === top);
    for (const index of winners) shares[index] += 1 / winners.length;
  }
  return shares.map((share) => share / draws);
}

/**
 * For each strategy, the probability that its mean over all possible cases is the highest, under a flat prior.
 * `toLeader` gives a strategy's gaps to the leader, on two cases or more.
 * The draws are seeded, so the same results give the same figures.
 */
export function chancesOfBeingBest(
  count: number,
  leader: number,
  toLeader: (strategy: number) => Float64Array,
): number[] {
  const random = new Random('chance of being best');
  const signs = new Int8Array(toLeader(leader).length).map(() => 2 * random.below(2) - 1);
  const gaps = Array.from({ length: count }, (_, strategy) => gapOf(toLeader(strategy), strategy, signs));
  const rivals = gaps.filter(({ strategy, chance }) => strategy !== leader && chance > NEGLIGIBLE);
  const contenders = [gaps[leader], ...rivals];
  const rivalChance = rivals[0]?.chance ?? 0;
  const shares = rivals.length <= 1 ? [1 - rivalChance, rivalChance] : drawWinners(contenders, random);
  const chances = gaps.map(() => 0);
  for (const [index, { strategy }] of contenders.entries()) chances[strategy] = shares[index];
  return chances;
}
