// The search's model sees tamed scores, so its figures only rank. What is shown comes from this one, in true units.
import { FULL_MARKS } from '../../stats/normalize.ts';
import { Model } from '../model/model.ts';
import { evidenceOf } from '../search/evidence.ts';
import type { Search } from '../search/search.ts';
import { Surrogate } from '../search/surrogate.ts';
import { gainOfLogRatio } from '../search/validation.ts';
import type { Point } from '../space.ts';

/** The fit starts from the search's, which may be far off in scale. A study that still runs takes fewer steps. */
const STRIDES = { final: [1, 1, 1, 1, 0.7, 0.7, 0.5, 0.5, 0.3, 0.2], interim: [1, 1, 0.7] };

/** The early rounds tell most of poor values, so the last fit remembers more than the search does. */
const FINAL_OBSERVATIONS = 480;
/** The search makes light of poor results, but an effect is measured by them. */
const LAG_SHARE = 0.3;

/** A gain in points, with its standard deviation. */
export interface GainEstimate {
  gain: number;
  deviation: number;
}

export class TrueModel {
  readonly surrogate: Surrogate;
  private readonly search: Search;
  private readonly model: Model;
  private readonly unit: number;

  constructor(search: Search, surrogate: Surrogate, isFinal: boolean) {
    const { observations, unit } = evidenceOf(
      search.rounds,
      search.rule.scoring,
      false,
      isFinal ? FINAL_OBSERVATIONS : undefined,
    );
    const heeded = observations.map((observation) => ({ ...observation, lag: LAG_SHARE * observation.lag }));
    const first = new Model(search.space, heeded, surrogate.model.fit, 0);
    this.model = STRIDES[isFinal ? 'final' : 'interim'].reduce((model, stride) => model.refined(stride), first);
    this.search = search;
    this.surrogate = surrogate;
    this.unit = unit;
  }

  /** Undefined until a candidate has answered. */
  static of(search: Search, isFinal: boolean): TrueModel | undefined {
    const surrogate = Surrogate.of(search);
    return surrogate && new TrueModel(search, surrogate, isFinal);
  }

  /** The gain of one point over another, disasters included. */
  gain(point: Point, over: Point): number {
    const { hazard } = this.surrogate;
    return this.points(this.model.mean(point) - this.model.mean(over)) - FULL_MARKS * (hazard(point) - hazard(over));
  }

  /** The gain of each point over the first. */
  gainsOverFirst(points: readonly Point[]): GainEstimate[] {
    const { means, covariance } = this.model.posterior(points);
    return points.map((point, at) => {
      const lead = means[at] - means[0];
      const deviation = Math.sqrt(Math.max(0, covariance(at, at) - 2 * covariance(at, 0) + covariance(0, 0)));
      return {
        gain: this.gain(point, points[0]),
        deviation: (this.points(lead + deviation) - this.points(lead - deviation)) / 2,
      };
    });
  }

  private points(lead: number): number {
    return FULL_MARKS * gainOfLogRatio(this.unit * lead, this.search.rule);
  }
}
