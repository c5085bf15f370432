import { BLACK, type Field } from '../../problems/chameleon/rules.ts';
import type { Random } from '../../problems/random.ts';
import { integer, real, resolveParams, type ValuesOf } from '../params.ts';
import { Annealer } from './anneal/annealer.ts';
import { type Answer, answerOf, type Flips, planOf } from './anneal/flips.ts';
import { SteinerTree } from './anneal/steiner.ts';
import { treeTour } from './anneal/tree-tour.ts';
import { affordableWidth, planBands } from './bands/paced.ts';
import { MAX_WIDTH } from './kernel/bands/layout.ts';
import { type Kernel, loadKernel } from './kernel.ts';
import type { Plan } from './plan.ts';
import type { Slice } from './slice.ts';

export const PLANNER_PARAMS = {
  width: integer(4, MAX_WIDTH, {
    default: 2000,
    log: true,
    about: 'The widest beam; within it, the width follows the clock',
  }),
  beamShare: real(0.05, 0.9, { default: 0.45, about: "The beam's share of an attempt; annealing gets the rest" }),
  hot: real(0.2, 1.2, { default: 0.55, about: 'The temperature at which annealing starts, in actions' }),
  cold: real(0.05, 0.3, { default: 0.2, about: 'The temperature at which it ends' }),
  effort: real(0.05, 20, { default: 4, log: true, about: 'The longest attempt, in milliseconds for each action' }),
  polish: real(0, 0.9, { default: 0.3, about: 'The share of the time kept for annealing the best attempt again' }),
};

export type PlannerParams = ValuesOf<typeof PLANNER_PARAMS>;

/** The first attempt of each kind gets this share of the time. */
const PROBE_SHARE = 0.06;
/** A short attempt understates the bands more than the tour, by about this factor. */
const BANDS_HANDICAP = 1.015;
/** The kind that is behind by less than this factor still gets every third attempt. */
const CLOSE = 1.04;
/** A narrower beam is no better than the draft at hand. */
const WORTHWHILE_WIDTH = 10;
const VISITS_PER_CLOCK = 256;
/** Fixed work for annealing's visit of a flip, a cell of a tour, a try at a better tree, and a look at the clock. */
const WORK_PER_VISIT = 0.0005;
const WORK_PER_TOUR_CELL = 0.001;
const WORK_PER_LINK = 0.0001;
const WORK_PER_LOOK = 0.01;
/** A tour is built without a look at the clock, so it needs room for this many times its usual work. */
const TOUR_ROOM = 5;
const TREE_SHARE = 0.1;
const MOST_TREE_PASSES = 100;

const NO_ANSWER = Number.POSITIVE_INFINITY;

function transposed(n: number, cell: number): number {
  return (cell % n) * n + Math.floor(cell / n);
}

/** Shortens an answer by attempts. Each builds a new answer, along bands or around a tree, and anneals it. */
export class Planner {
  private best: Answer;
  private readonly picture: Field;
  private readonly params: PlannerParams;
  private readonly random: Random;
  private readonly kernel: Kernel;
  private readonly annealer: Annealer;
  /** No answer is shorter. */
  private floor = 0;
  /** The last draft of the bands, before annealing. */
  private draft: Answer;
  private bandAttempts = 0;

  constructor(picture: Field, first: Plan, random: Random, params = resolveParams(PLANNER_PARAMS) as PlannerParams) {
    this.picture = picture;
    this.params = params;
    this.random = random;
    this.kernel = loadKernel(picture.n);
    this.annealer = new Annealer(this.kernel, random);
    this.best = this.draft = answerOf(picture, first);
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
    // Looking costs a little work, so that time passes even if an attempt spends none.
    const isOpen = (part: Slice): boolean => this.length > floor && !part.expired(WORK_PER_LOOK);
    if (!isOpen(slice)) return;
    let tour = this.tourAttempt(slice.part(PROBE_SHARE, longestMs), slice);
    if (!isOpen(slice)) return;
    let bands = this.bandsAttempt(slice.part(PROBE_SHARE, longestMs), slice) / BANDS_HANDICAP;
    // Where there is time for one attempt only, it is not annealed twice.
    const attempts = slice.part(slice.leftMs() > longestMs ? 1 - this.params.polish : 1);
    for (let attempt = 1; isOpen(attempts); attempt++) {
      const part = attempts.part(1 / Math.max(1, Math.round(attempts.leftMs() / longestMs)));
      const isUnderdogsTurn = attempt % 3 === 0 && Math.max(tour, bands) < CLOSE * Math.min(tour, bands);
      const isToursTurn = isUnderdogsTurn ? tour >= bands : tour < bands;
      if (isToursTurn) tour = Math.min(tour, this.tourAttempt(part, slice));
      else bands = Math.min(bands, this.bandsAttempt(part, slice));
    }
    while (isOpen(slice)) {
      if (this.anneal(this.best.flips, slice.part(1, longestMs)) === NO_ANSWER) return;
    }
  }

  /** Each attempt returns its answer's length, or `NO_ANSWER`. */
  private tourAttempt(slice: Slice, limit: Slice): number {
    const cells = this.picture.cells.length;
    const work = WORK_PER_TOUR_CELL * cells;
    if (limit.leftMs() < TOUR_ROOM * work || limit.expired(work)) return NO_ANSWER;
    const tree = new SteinerTree(this.picture, this.random);
    if (!tree.grow()) return NO_ANSWER;
    const treeSlice = slice.part(TREE_SHARE);
    for (let pass = 0; pass < MOST_TREE_PASSES && !treeSlice.expired(WORK_PER_LINK * cells); pass++) {
      tree.improve(cells);
    }
    const flips = treeTour(this.picture, tree.cells());
    return flips === undefined ? NO_ANSWER : this.anneal(flips, slice);
  }

  /** Every other attempt runs the bands down the columns, by planning the mirror image. */
  private bandsAttempt(slice: Slice, limit: Slice): number {
    const { n, cells } = this.picture;
    const beamSlice = slice.part(this.params.beamShare);
    const expectedLength = this.draft.length;
    if (!cells.includes(BLACK) || affordableWidth(beamSlice, expectedLength) < WORTHWHILE_WIDTH) {
      return this.anneal(this.draft.flips, slice);
    }
    const isMirrored = this.bandAttempts++ % 2 === 1;
    const mirror = (cell: number): number => (isMirrored ? transposed(n, cell) : cell);
    const plan = planBands(
      this.kernel,
      { n, cells: cells.map((_, cell) => cells[mirror(cell)]) },
      { slice: beamSlice, limit, maxWidth: this.params.width, expectedLength, salt: this.random.uint32() },
    );
    if (plan === undefined) return NO_ANSWER;
    this.draft = answerOf(
      this.picture,
      plan.map(({ source, cell }) => ({ source: mirror(source), cell: mirror(cell) })),
    );
    this.keep(this.draft);
    return Math.min(this.draft.length, this.anneal(this.draft.flips, slice));
  }

  private anneal(flips: Flips, slice: Slice): number {
    const { annealer } = this;
    const { hot, cold } = this.params;
    if (!annealer.start(flips)) return NO_ANSWER;
    const rest = slice.part(1);
    while (annealer.bestLength > this.floor && !rest.expired(WORK_PER_VISIT * VISITS_PER_CLOCK)) {
      annealer.run(VISITS_PER_CLOCK, hot + (cold - hot) * rest.progress());
    }
    const best = annealer.best();
    this.keep(best);
    return best.length;
  }

  private keep(answer: Answer): void {
    if (answer.length <= this.best.length) this.best = answer;
  }
}
