import { type Fit, firstFit, Model } from '../model/model.ts';
import { clamp, distinct, isInside, type Point, type Space, snap } from '../space.ts';
import { evidenceOf, SURE_FAILURE } from './evidence.ts';
import { median, type Round } from './round.ts';

/** The steps by which the peak is climbed. */
const CLIMB_STEPS = [0.2, 0.1, 0.05, 0.02, 0.01, 0.004];
/** A smaller rise in the failure rate may be noise. */
const MIN_HAZARD = 0.15 * SURE_FAILURE;
/** The soundest candidates are this share of those that answered. */
const SOUND_SHARE = 0.2;
/** The peak is sought where the safety is at least this. */
const MIN_SAFETY = 0.6;

export interface Fits {
  scores: Fit;
  hazards?: Fit;
}

/** A model of failures, and its values where candidates are sound and where they fail, always or now and then. */
interface Hazards {
  model: Model;
  sound: number;
  failing: number;
}

function hazardsBeside(answered: Point[], model: Model): Hazards {
  const means = answered.map((point) => model.mean(point)).sort((one, other) => one - other);
  const sound = means[Math.floor(SOUND_SHARE * means.length)];
  const failing = median(model.observations.filter(({ value }) => value > 0).map(({ point }) => model.mean(point)));
  return { model, sound, failing: Math.max(failing, sound + MIN_HAZARD) };
}

/**
 * What the results say of the whole space: how well a candidate scores, and whether it fails. The two are modelled
 * apart, as the best settings often lie at the edge of a cliff, such as the widest beam that ends in time.
 */
export class Surrogate {
  readonly model: Model;
  /** The model's unit, as a share of the score. */
  readonly unit: number;
  /** The played points that answered and may be proposed again, the most promising first. */
  readonly ranking: Point[];
  /** The best point by the model, played or not. */
  readonly peak: Point;
  private readonly hazards?: Hazards;

  private constructor(model: Model, unit: number, hazards?: Model) {
    this.model = model;
    this.unit = unit;
    const played = distinct(model.observations.map(({ point }) => point));
    this.hazards = hazards && hazardsBeside(played, hazards);
    this.ranking = played
      .filter((point) => isInside(model.space, point))
      .map((point) => ({ point, mean: model.mean(point), isSafe: this.safety(point) >= MIN_SAFETY }))
      .sort((one, other) => Number(other.isSafe) - Number(one.isSafe) || other.mean - one.mean)
      .map(({ point }) => point);
    this.peak = this.climb(this.ranking[0] ?? snap(model.space, played[0]));
  }

  /** Undefined until a candidate has answered. The models go on from the last round's fits, by steps of `strides`. */
  static of(space: Space, rounds: readonly Round[], strides: readonly number[] = []): Surrogate | undefined {
    const { scores, unit, hazards } = evidenceOf(rounds);
    if (scores.length === 0) return undefined;
    const fits = rounds.at(-1)?.plan.fits;
    const fitted = (observations: typeof scores, fit: Fit = firstFit(space)): Model =>
      strides.reduce((model, stride) => model.refined(stride), new Model(space, observations, fit));
    return new Surrogate(
      fitted(scores, fits?.scores),
      unit,
      hazards.length > 0 ? fitted(hazards, fits?.hazards) : undefined,
    );
  }

  get fits(): Fits {
    return { scores: this.model.fit, hazards: this.hazards?.model.fit };
  }

  /** 1 where candidates are as sound as any, and 0 where they fail. */
  safety(point: Point): number {
    if (this.hazards === undefined) return 1;
    const { model, sound, failing } = this.hazards;
    return clamp((failing - model.mean(point)) / (failing - sound), 0, 1);
  }

  /** Goes up the model's mean, one axis at a time. */
  private climb(start: Point): Point {
    const { model } = this;
    let [peak, height] = [start, model.mean(start)];
    for (const step of CLIMB_STEPS) {
      for (const [at, axis] of model.space.entries()) {
        const positions = axis.kind === 'choice' ? [...axis.values.keys()] : [peak[at] - step, peak[at] + step];
        for (const position of positions) {
          const point = peak.with(at, snap([axis], [position])[0]);
          const mean = point[at] === peak[at] ? height : model.mean(point);
          if (mean > height && this.safety(point) >= MIN_SAFETY) [peak, height] = [point, mean];
        }
      }
    }
    return peak;
  }
}
