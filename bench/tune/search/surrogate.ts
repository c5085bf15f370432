import { Random } from '../../../problems/random.ts';
import { fitHazard } from '../model/hazard.ts';
import { firstFit, Model } from '../model/model.ts';
import type { Point } from '../space.ts';
import { type Evidence, evidenceOf, exposuresOf } from './evidence.ts';
import { median } from './round.ts';
import type { Search } from './search.ts';

/** The steps by which the peak is climbed. */
const CLIMB_STEPS = [0.3, 0.2, 0.1, 0.05, 0.02, 0.01, 0.004];
/** Choices are tried only beside the longer steps. */
const MIN_CHOICE_STEP = 0.1;
/** Of the whole gain. */
const NEGLIGIBLE_SHARE = 0.005;
/** A smaller rise is rounding. */
const MIN_RISE = 1e-9;
/** In a choice, disasters count this many times their expected cost, as that rests on few of them. */
const CAUTION = 2;
/** A candidate is good unless the model puts it this far below the median of those played. */
const GOOD_MARGIN = 1;

/** What the results say of the whole space: how well a candidate scores, and what it loses to rare disasters. */
export class Surrogate {
  readonly model: Model;
  /** The model's unit, as the logarithm of a ratio of scores. */
  readonly unit: number;
  /** The share of the score that a point is expected to lose to disasters. */
  readonly hazard: (point: Point) => number;
  /** As `penalty`, with some luck. */
  readonly hopefulPenalty: (point: Point) => number;
  /** The played points that answered and may be proposed again, the most promising first. */
  readonly ranking: Point[];
  /** The best point by the models, played or not. */
  readonly peak: Point;

  private constructor({ space, rounds, rule }: Search, model: Model, { unit, level }: Evidence) {
    this.model = model;
    this.unit = unit;
    const observed = new Map(model.observedMeans().map((mean, at) => [model.observations[at].point, mean]));
    const [played, means] = [[...observed.keys()], [...observed.values()]];
    const good = median(means) - GOOD_MARGIN;
    // Among scores of both signs, one near 0 is many times worse than another by mere chance.
    const hasRatios = rule.scoring === 'raw' || new Set(rounds.flatMap(({ signs }) => [...signs])).size < 2;
    const exposures = exposuresOf(rounds, level, (point) => hasRatios && model.mean(point) >= good);
    const { expected, hopeful } = fitHazard(space.axes, exposures, new Random('hazard', exposures.length));
    this.hazard = expected;
    this.hopefulPenalty = (point) => (CAUTION * hopeful(point)) / unit;
    this.ranking = played
      .map((point, at) => ({ point, merit: means[at] - this.penalty(point) }))
      .filter(({ point }) => space.contains(point))
      .sort((one, other) => other.merit - one.merit)
      .map(({ point }) => point);
    this.peak = this.climb(this.ranking[0] ?? space.snap(played[0]) ?? played[0]);
  }

  /** Undefined until a candidate has answered. The model goes on from the last round's fit, by steps of `strides`. */
  static of(search: Search, strides: readonly number[] = []): Surrogate | undefined {
    const { space, rounds, rule } = search;
    const evidence = evidenceOf(rounds, rule.scoring, true);
    if (evidence.observations.length === 0) return undefined;
    const first = new Model(space, evidence.observations, rounds.at(-1)?.plan.fits?.scores ?? firstFit(space));
    return new Surrogate(
      search,
      strides.reduce((model, stride) => model.refined(stride), first),
      evidence,
    );
  }

  /** What disasters take from a point's merit. */
  penalty(point: Point): number {
    return (CAUTION * this.hazard(point)) / this.unit;
  }

  /** What the search maximizes, in the model's unit. Only differences mean anything. */
  merit(point: Point): number {
    return this.model.mean(point) - this.penalty(point);
  }

  /** Takes back each change from the defaults that adds next to nothing. */
  simplified(start: Point): Point {
    const { space } = this.model;
    const slack = NEGLIGIBLE_SHARE * Math.max(0, this.merit(start) - this.merit(space.origin));
    return space.origin.reduce((point, position, at) => {
      const plainer = position === point[at] ? undefined : space.moved(point, at, position);
      return plainer && space.contains(plainer) && this.merit(plainer) >= this.merit(point) - slack ? plainer : point;
    }, start);
  }

  /** Goes up the merit, one axis at a time. */
  private climb(start: Point): Point {
    const { space } = this.model;
    let [peak, height, meanOf] = [start, this.merit(start), this.model.meanNear(start)];
    for (const step of CLIMB_STEPS) {
      for (const [at, axis] of space.axes.entries()) {
        if (axis.kind === 'choice' && step < MIN_CHOICE_STEP) continue;
        const nearby = axis.kind === 'choice' ? [...axis.values.keys()] : [peak[at] - step, peak[at] + step];
        for (const position of [...nearby, space.origin[at]]) {
          const point = position === peak[at] ? undefined : space.moved(peak, at, position);
          const merit = point === undefined ? height : meanOf(point) - this.penalty(point);
          if (point && merit > height + MIN_RISE) [peak, height, meanOf] = [point, merit, this.model.meanNear(point)];
        }
      }
    }
    return peak;
  }
}
