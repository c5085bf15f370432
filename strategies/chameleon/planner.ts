import type { Field } from '../../problems/chameleon/rules.ts';
import type { Random } from '../../problems/random.ts';
import { integer, real, resolveParams, type ValuesOf } from '../params.ts';
import type { Context } from '../strategy.ts';
import { Annealer } from './anneal/annealer.ts';
import { type Answer, answerOf, type Flips, planOf } from './anneal/flips.ts';
import { affordableWidth } from './bands/paced.ts';
import { TRANSPOSED } from './bands/region.ts';
import { Drafter, type DraftTime } from './drafter.ts';
import { MAX_WIDTH } from './kernel/bands/layout.ts';
import { loadKernel } from './kernel.ts';
import { actionsByCell, type Plan } from './plan.ts';
import { areaOf, gainfulRegions, regionAround, wholeField } from './regions.ts';
import type { Slice } from './slice.ts';

export const PLANNER_PARAMS = {
  width: integer(4, MAX_WIDTH, {
    default: 2000,
    log: true,
    about: 'The widest beam; within it, the width follows the clock',
  }),
  beamShare: real(0.05, 0.9, { default: 0.45, about: "The beam's share of an attempt; annealing gets the rest" }),
  hot: real(0.2, 1.2, { default: 0.5, about: 'The temperature at which annealing starts, in actions' }),
  cold: real(0.05, 0.3, { default: 0.15, about: 'The temperature at which it ends' }),
  effort: real(0.05, 20, { default: 4, log: true, about: 'The longest attempt, in milliseconds for each action' }),
  polish: real(0, 0.9, {
    default: 0.3,
    about: 'The share of the time kept for planning regions of the best attempt anew',
  }),
};

export type PlannerParams = ValuesOf<typeof PLANNER_PARAMS>;

/** The first attempt of each method gets this share of the time. */
const PROBE_SHARE = 0.04;
/** A short attempt understates the bands more than the tour, by about this share. */
const BANDS_HANDICAP = 0.015;
/** The methods that are behind by less than this factor still share every third attempt. */
const CLOSE = 1.04;
/** A narrower beam is no better than the draft at hand. */
const WORTHWHILE_WIDTH = 10;
/** Annealing starts this much cooler on bands, whose order of flips is good already. */
const BANDS_COOLING = 0.5;
/** A polished region reaches this many flips to each side of its centre, and gets this long. */
const POLISH_MARGINS = [2, 5] as const;
const POLISH_MS = 2;
const EDITS_PER_CLOCK = 2500;
/** Fixed work for an edit that annealing tries, and for a look at the clock. */
const WORK_PER_EDIT = 0.00006;
const WORK_PER_LOOK = 0.01;
/** Regions are chosen without a look at the clock, so only when there is this long for each cell. */
const REGIONS_ROOM_MS = 0.03;

/** A way to draft, and how it has done. */
interface Method {
  draft(time: DraftTime): Plan | undefined;
  /** The share of the field that it draws by bands. */
  bandShare: number;
  best?: Answer;
  /** The length of its best answer, less the handicap if that is its first. */
  rating: number;
}

function byRating(a: Method, b: Method): number {
  return a.rating - b.rating;
}

/** Shortens an answer by attempts. Each drafts a new answer, by bands, a tree tour or both, and anneals it. */
export class Planner {
  private best: Answer;
  private readonly picture: Field;
  private readonly params: PlannerParams;
  private readonly random: Random;
  private readonly trace: Context['trace'];
  private readonly annealer: Annealer;
  private readonly drafter: Drafter;
  /** No answer is shorter. */
  private floor = 0;
  /** The last draft of the bands, before annealing. */
  private bandsDraft: Plan;
  private reported: number;

  constructor(
    picture: Field,
    first: Plan,
    { random, trace }: Pick<Context, 'random' | 'trace'>,
    params = resolveParams(PLANNER_PARAMS) as PlannerParams,
  ) {
    const kernel = loadKernel(picture.n);
    this.picture = picture;
    this.params = params;
    this.random = random;
    this.trace = trace;
    this.annealer = new Annealer(kernel, random);
    this.drafter = new Drafter(picture, kernel, random, params, actionsByCell(picture, first));
    this.bandsDraft = first;
    this.best = answerOf(picture, first);
    this.reported = this.best.length;
  }

  /** The length of the shortest answer so far. */
  get length(): number {
    return this.best.length;
  }

  plan(): Plan {
    return planOf(this.picture.n, this.best.flips);
  }

  /** Takes a plan that was found elsewhere, if it is no longer. */
  offer(plan: Plan): void {
    this.keep(answerOf(this.picture, plan));
  }

  /** Searches until the slice ends or the answer has `floor` actions. */
  improve(slice: Slice, floor: number): void {
    this.floor = floor;
    const longestMs = this.params.effort * this.length;
    const methods = this.probe(slice, longestMs);
    const makeAttempts = (part: Slice): void => {
      for (let attempt = 1; this.isOpen(part); attempt++) {
        const [first, ...others] = methods.sort(byRating);
        const close = others.filter(({ rating }) => rating < CLOSE * first.rating);
        const method = attempt % 3 === 0 && close.length > 0 ? this.random.pick(close) : first;
        this.attempt(method, part.part(1 / Math.max(1, Math.round(part.leftMs() / longestMs))), slice);
      }
    };
    makeAttempts(slice.part(1 - this.params.polish));
    this.polish(slice);
    // Time is left only if the annealer cannot hold the best answer.
    makeAttempts(slice);
  }

  /**
   * Plans one small region of the best answer anew after another: melts it, cools it, and keeps the result if it is no
   * longer. Melting the whole answer would lose in some regions what it gains in others.
   */
  private polish(slice: Slice): void {
    const { n } = this.picture;
    while (this.isOpen(slice)) {
      const { flips } = this.best;
      const spacing = n / Math.sqrt(flips.length);
      const margin = Math.round(spacing * this.random.between(...POLISH_MARGINS));
      const region = regionAround(n, flips[this.random.below(flips.length)], margin);
      if (this.anneal(flips, this.params.hot, slice.part(1, POLISH_MS), region) === undefined) return;
    }
  }

  /** Looking costs a little work, so that time passes even if an attempt spends none. */
  private isOpen(slice: Slice): boolean {
    return this.length > this.floor && !slice.expired(WORK_PER_LOOK);
  }

  /** Tries the tour and both ways of bands briefly, and then the tour with bands in the regions where those did better. */
  private probe(slice: Slice, longestMs: number): Method[] {
    const { picture, drafter } = this;
    const tryOut = (bandShare: number, draft: Method['draft']): Method => {
      const method = { draft, bandShare, rating: Number.MAX_VALUE };
      if (this.isOpen(slice)) this.attempt(method, slice.part(PROBE_SHARE, longestMs), slice);
      method.rating *= 1 - BANDS_HANDICAP * bandShare;
      return method;
    };
    const tour = tryOut(0, (time) => drafter.tour([], time));
    const banded = [0, TRANSPOSED].map((symmetry) => tryOut(1, (time) => this.draftBands(symmetry, time)));
    const [bands] = banded.sort(byRating);
    const methods = [...banded, tour];
    if (!tour.best || !bands.best || slice.leftMs() < REGIONS_ROOM_MS * picture.cells.length) return methods;
    const [byTour, byBands] = [tour.best, bands.best].map(({ flips }) =>
      actionsByCell(picture, planOf(picture.n, flips)),
    );
    const regions = gainfulRegions(
      picture.n,
      byTour.map((actions, cell) => actions - (1 - BANDS_HANDICAP) * byBands[cell]),
    );
    if (regions.length === 0) return methods;
    const area = regions.reduce((sum, region) => sum + areaOf(region), 0);
    return [...methods, tryOut(area / picture.cells.length, (time) => drafter.tour(regions, time))];
  }

  private draftBands(symmetry: number, time: DraftTime): Plan | undefined {
    if (affordableWidth(time.slice.part(this.params.beamShare), this.length) < WORTHWHILE_WIDTH) return this.bandsDraft;
    const plan = this.drafter.bands(symmetry, time);
    this.bandsDraft = plan ?? this.bandsDraft;
    return plan;
  }

  private attempt(method: Method, slice: Slice, limit: Slice): void {
    const plan = method.draft({ slice, limit });
    if (plan === undefined) return;
    const draft = answerOf(this.picture, plan);
    this.keep(draft);
    const answer = this.anneal(draft.flips, this.params.hot * (1 - BANDS_COOLING * method.bandShare), slice) ?? draft;
    if (answer.length <= (method.best ?? answer).length) method.best = answer;
    method.rating = Math.min(method.rating, answer.length);
  }

  private anneal(flips: Flips, hot: number, slice: Slice, region = wholeField(this.picture.n)): Answer | undefined {
    const { annealer } = this;
    const { cold } = this.params;
    if (!annealer.start(flips, region)) return undefined;
    const rest = slice.part(1);
    while (annealer.bestLength > this.floor && !rest.expired(WORK_PER_EDIT * EDITS_PER_CLOCK)) {
      annealer.run(EDITS_PER_CLOCK, hot + (cold - hot) * rest.progress());
      this.report(annealer.bestLength);
    }
    const best = annealer.best();
    this.keep(best);
    return best;
  }

  private keep(answer: Answer): void {
    this.report(answer.length);
    if (answer.length <= this.best.length) this.best = answer;
  }

  /** Annealing's best is kept when it ends, so it counts as found already. */
  private report(length: number): void {
    if (length >= this.reported) return;
    this.reported = length;
    this.trace(length);
  }
}
