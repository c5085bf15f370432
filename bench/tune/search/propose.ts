// Which candidates race next: those whose results would do most to settle where the optimum is.
import normalCdf from '@stdlib/stats-base-dists-normal-cdf';
import type { Random } from '../../../problems/random.ts';
import { ROUGHNESS } from '../model/model.ts';
import { distinct, keyOfPoint, type Point } from '../space.ts';
import { near, redrawn } from './sample.ts';
import type { Surrogate } from './surrogate.ts';

/** New points that are weighed for a round, and played ones. */
const NEW_POINTS = 100;
const PLAYED_POINTS = 12;
/** The shares of new points that have some axes drawn anew, and near a good played point. The rest lie near the peak. */
const ANYWHERE = 0.45;
const NEAR_PLAYED = 0.3;
/** A played candidate that is this many deviations behind the peak has lost. */
const LOST = 3;
/** A round's cases have an unknown level, which its first result mostly settles. */
const LEVEL_VARIANCE = 1e3;
const MIN_VARIANCE = 1e-9;

/** The peak comes first. */
function shortlist({ model: { space }, peak, ranking }: Surrogate, random: Random): Point[] {
  const fresh = Array.from({ length: NEW_POINTS }, () => {
    const kind = random.real();
    if (kind < ANYWHERE) return redrawn(space, peak, Math.sqrt(random.real()), random);
    const played = kind < ANYWHERE + NEAR_PLAYED ? ranking[Math.floor(ranking.length * random.real() ** 3)] : undefined;
    return near(space, played ?? peak, random);
  });
  return distinct([peak, ...ranking.slice(0, PLAYED_POINTS), ...fresh]);
}

/** What would still be unknown of some points, the first of them the peak, once the chosen ones have played. */
class Forecast {
  /** Each point's expected lead over the peak. */
  readonly leads: number[];
  private readonly joint: Float64Array[];
  private readonly noise: number[];
  private readonly safety: number[];

  constructor(surrogate: Surrogate, points: readonly Point[], cases: number) {
    const { means, covariance } = surrogate.model.posterior(points);
    const { noise } = surrogate.model.variances;
    const merits = means.map((mean, at) => mean - surrogate.hopefulPenalty(points[at]));
    this.leads = merits.map((merit) => merit - merits[0]);
    this.noise = means.map((mean) => noise / cases + ROUGHNESS * Math.min(0, mean - means[0] + 1) ** 2 + MIN_VARIANCE);
    this.safety = points.map((point) => Math.max(0, 1 - surrogate.hazard(point)) ** 2);
    this.joint = points.map(() => new Float64Array(points.length));
    for (const [one, row] of this.joint.entries()) {
      for (let other = 0; other <= one; other++) {
        row[other] = covariance(one, other) + LEVEL_VARIANCE;
        this.joint[other][one] = row[other];
      }
    }
  }

  /** Of a point's lead. */
  deviation(at: number): number {
    const { joint } = this;
    return Math.sqrt(Math.max(MIN_VARIANCE, joint[at][at] - 2 * joint[at][0] + joint[0][0]));
  }

  choose(at: number): void {
    const scale = Math.sqrt(this.joint[at][at] + this.noise[at]);
    const update = this.joint[at].map((entry) => entry / scale);
    for (const [one, row] of this.joint.entries()) {
      for (let other = 0; other < row.length; other++) row[other] -= update[one] * update[other];
    }
  }

  /** By how much each point is expected to improve on the peak. */
  improvements(): number[] {
    return this.leads.map((lead, at) => {
      const deviation = this.deviation(at);
      return this.safety[at] * (lead * normalCdf(lead, 0, deviation) + deviation ** 2 * this.density(at));
    });
  }

  /**
   * How much playing each point would improve the final choice: the variance that it takes from every lead, weighed
   * by how near that lead is to changing sign. This is the knowledge gradient to second order. Under noise it favours
   * the slopes around a peak, which locate it better than its flat top does.
   */
  knowledgeGradients(): number[] {
    const stakes = this.safety.map((safety, at) => safety * this.density(at));
    return this.joint.map((row, at) => {
      let sum = 0;
      for (let other = 1; other < row.length; other++) sum += stakes[other] * (row[other] - row[0]) ** 2;
      return (this.safety[at] * sum) / (row[at] + this.noise[at]);
    });
  }

  /** Of a point's lead, at 0. */
  private density(at: number): number {
    const deviation = this.deviation(at);
    return Math.exp(-0.5 * (this.leads[at] / deviation) ** 2) / deviation / Math.sqrt(2 * Math.PI);
  }
}

/**
 * Up to `count` candidates that will each play `cases` cases: the peak, its most promising rival, and then the most
 * instructive points. Played ones compete with new ones, so a good candidate races on and a loser is dropped.
 */
export function propose(surrogate: Surrogate, count: number, cases: number, random: Random): Point[] {
  const points = shortlist(surrogate, random);
  const forecast = new Forecast(surrogate, points, cases);
  const played = new Set(surrogate.ranking.map(keyOfPoint));
  const hasLost = points.map(
    (point, at) => played.has(keyOfPoint(point)) && forecast.leads[at] < -LOST * forecast.deviation(at),
  );
  const chosen = [0];
  while (chosen.length < count) {
    const isRival = chosen.length === 1;
    const open = [...points.keys()].filter((at) => !chosen.includes(at) && (isRival || !hasLost[at]));
    if (open.length === 0) break;
    forecast.choose(chosen[chosen.length - 1]);
    const merits = isRival ? forecast.improvements() : forecast.knowledgeGradients();
    chosen.push(open.reduce((best, at) => (merits[at] > merits[best] ? at : best)));
  }
  return chosen.map((at) => points[at]);
}
