import { BLACK, type Field, WHITE } from '../../problems/chameleon/rules.ts';
import type { Random } from '../../problems/random.ts';
import { planOf } from './anneal/flips.ts';
import { SteinerTree } from './anneal/steiner.ts';
import { treeTour } from './anneal/tree-tour.ts';
import { planRegion, SYMMETRIES } from './bands/region.ts';
import type { Kernel } from './kernel.ts';
import { type Plan, withoutDeadPaints } from './plan.ts';
import { areaOf, disjoint, holds, type Region, regionAround, sumOver, wholeField } from './regions.ts';
import { EMPTY, Rewind } from './rewind.ts';
import type { Slice } from './slice.ts';

/** Fixed work for a cell of a tour, for a try at a better tree, and for a cell of the field when a region is laid out. */
const WORK_PER_TOUR_CELL = 0.001;
const WORK_PER_LINK = 0.0001;
const WORK_PER_LAYOUT_CELL = 0.00005;
/** A tree or a tour is built without a look at the clock, so it needs room for this many times its usual work. */
const TOUR_ROOM = 5;
const TREE_SHARE = 0.1;
const MAX_TREE_PASSES = 100;
/** A region takes in this many cells around a wall, which gives the band search room to start. */
const WALL_MARGIN = 2;
/** A tree spares white cells at random, so the next one may find other walls. */
const MAX_TREES = 4;
/** A region that takes more of the field than this leaves the tour nothing to gain. */
const MAX_REGION_SHARE = 0.9;

/** A draft fits its effort to `slice`, and is dropped if it is unfinished when `limit` ends. */
export interface DraftTime {
  slice: Slice;
  limit: Slice;
}

interface Settings {
  width: number;
  beamShare: number;
}

/** Puts paints into a plan as soon as it has finished with their region, which is when the cursor is there. */
function spliced(n: number, plan: Plan, region: Region, paints: Plan): Plan {
  const last = plan.findLastIndex(({ source, cell }) => holds(n, region, source) || holds(n, region, cell));
  return plan.slice(0, last + 1).concat(paints, plan.slice(last + 1));
}

/** What must be drawn to leave a game's tokens. An empty cell may as well keep its first colour. */
function pictureOf({ n, tokens }: Rewind): Field {
  return { n, cells: tokens.map((token, cell) => (token !== EMPTY ? token : cell === 0 ? BLACK : WHITE)) };
}

/** Makes whole plans for annealing to start from. */
export class Drafter {
  /** By cell: about how many actions the bands spend on it. */
  private readonly bandActions: Float64Array;
  private readonly picture: Field;
  private readonly kernel: Kernel;
  private readonly random: Random;
  private readonly settings: Settings;

  constructor(picture: Field, kernel: Kernel, random: Random, settings: Settings, bandActions: Float64Array) {
    this.picture = picture;
    this.kernel = kernel;
    this.random = random;
    this.settings = settings;
    this.bandActions = bandActions;
  }

  /** Bands over the whole field, along its rows, or with `TRANSPOSED` its columns. */
  bands(symmetry: number, time: DraftTime): Plan | undefined {
    return this.search(this.picture, wholeField(this.picture.n), symmetry, time);
  }

  /**
   * A tree tour, with bands in the given regions and wherever no tree gets through. In the backward game the bands
   * shrink each region to one black token, and the tour draws what is left.
   */
  tour(regions: Region[], time: DraftTime): Plan | undefined {
    const { n } = this.picture;
    const game = new Rewind(this.picture);
    const parts: { region: Region; paints: Plan }[] = [];
    for (let trees = 0, pending = regions; trees < MAX_TREES; trees++) {
      if (pending.some((region) => areaOf(region) > MAX_REGION_SHARE * n * n)) return undefined;
      for (const region of pending) {
        if (time.limit.expired(WORK_PER_LAYOUT_CELL * n * n)) return undefined;
        const paints = this.search({ n, cells: game.tokens }, region, this.random.below(SYMMETRIES), time) ?? [];
        for (const { source, cell } of paints.toReversed()) game.carry(cell, source);
        parts.push({ region, paints });
      }
      const work = WORK_PER_TOUR_CELL * n * n;
      if (time.limit.leftMs() < TOUR_ROOM * work || time.limit.expired(work)) return undefined;
      const rest = pictureOf(game);
      const tree = new SteinerTree(rest, this.random);
      pending = disjoint(tree.walls().map((cell) => regionAround(n, cell, WALL_MARGIN)));
      if (pending.length > 0) continue;
      const tour = this.walkAround(rest, tree, time.slice);
      if (tour === undefined) return undefined;
      return withoutDeadPaints(
        this.picture,
        parts.reduceRight((plan, { region, paints }) => spliced(n, plan, region, paints), tour),
      );
    }
    return undefined;
  }

  /** The band search gets the region's part of its share of the time. */
  private search(field: Field, region: Region, symmetry: number, { slice, limit }: DraftTime): Plan | undefined {
    const { n } = field;
    const expectedLength = 1 + sumOver(n, this.bandActions, region);
    const share = expectedLength / (1 + sumOver(n, this.bandActions, wholeField(n)));
    return planRegion(this.kernel, field, region, symmetry, {
      slice: slice.part(this.settings.beamShare * share),
      limit,
      maxWidth: this.settings.width,
      expectedLength,
      salt: this.random.uint32(),
    });
  }

  private walkAround(picture: Field, tree: SteinerTree, slice: Slice): Plan | undefined {
    const cells = picture.cells.length;
    tree.grow();
    const treeSlice = slice.part(TREE_SHARE);
    for (let pass = 0; pass < MAX_TREE_PASSES && !treeSlice.expired(WORK_PER_LINK * cells); pass++) tree.improve(cells);
    const flips = treeTour(picture, tree.cells());
    return flips && planOf(picture.n, flips);
  }
}
