import { chameleon } from '../../problems/chameleon/index.ts';
import { BLACK, type Field, neighbourTable, OFF_FIELD, WHITE } from '../../problems/chameleon/rules.ts';
import type { Deadline } from '../deadline.ts';
import { integer } from '../params.ts';
import { defineStrategy } from '../strategy.ts';
import { type Plan, spell } from './plan.ts';
import { EMPTY, type Rewind } from './rewind.ts';
import { clearStop, type Stop, sweep, sweepStops } from './sweep.ts';

export const DEFAULT_DEPTH = 2;
/** The actions that a token on the field is expected to cost later. */
const TOKEN_COST = 1;
/** From these shares of the budget on, the lookahead is one cell deep, and then none. */
const HURRY = 0.5;
const PANIC = 0.7;
const STOPS_PER_CLOCK = 8;

/**
 * The ways to empty a cell through its neighbour `near`, and that one's neighbour `far`. A way is numbered
 * `4 * (direction of near) + (direction of far)`; when `far` is the cell itself, the token just moves to `near`.
 */
const WAYS = 16;
const NO_WAY = -1;

/** Chooses how to empty each stop by trying every way for the next few. */
class Lookahead {
  readonly stops: Stop[];
  private readonly neighbours: Int32Array;
  /** Each cell's place in the sweep. */
  private readonly order: Int32Array;
  private bestWay = NO_WAY;

  constructor(n: number) {
    this.stops = sweepStops(n);
    this.neighbours = neighbourTable(n);
    this.order = new Int32Array(n * n).fill(n * n);
    for (const [index, { cell }] of this.stops.entries()) this.order[cell] = index;
  }

  clear(game: Rewind, index: number, depth: number): void {
    this.bestWay = NO_WAY;
    this.cheapest(game, index, depth);
    if (this.bestWay === NO_WAY) clearStop(game, this.stops[index]);
    else this.play(game, index, this.bestWay);
  }

  /** The least cost after emptying `depth` more cells, from stop `first` on. Leaves the first way in `bestWay`. */
  private cheapest(game: Rewind, first: number, depth: number): number {
    const { stops } = this;
    let index = first;
    while (index < stops.length && game.tokens[stops[index].cell] === EMPTY) index++;
    if (depth === 0 || index === stops.length) {
      const walk = game.walkTo(index < stops.length ? stops[index].cell : 0);
      return game.actions + walk + TOKEN_COST * (game.counts[WHITE] + game.counts[BLACK]) - index;
    }
    const { carries } = game;
    let least = Number.POSITIVE_INFINITY;
    let bestWay = NO_WAY;
    for (let way = 0; way < WAYS; way++) {
      if (!this.play(game, index, way)) continue;
      const cost = this.cheapest(game, index + 1, depth - 1);
      game.undoTo(carries);
      if (cost < least) {
        least = cost;
        bestWay = way;
      }
    }
    this.bestWay = bestWay;
    return least;
  }

  /** Plays a way if it is legal and leaves no token on a swept cell. */
  private play(game: Rewind, index: number, way: number): boolean {
    const { neighbours, order } = this;
    const { cell } = this.stops[index];
    const near = neighbours[4 * cell + (way >> 2)];
    if (near === OFF_FIELD) return false;
    const far = neighbours[4 * near + (way & 3)];
    if (far === cell) {
      if (order[near] < index || !game.fits(cell, near)) return false;
      game.carry(cell, near);
    } else if (far === OFF_FIELD || order[far] < index) return false;
    else if (game.fits(cell, near)) {
      if (order[near] > index || !game.fits(cell, far)) return false;
      game.carry(cell, near);
      game.carry(near, far);
    } else {
      if (!game.fits(near, far)) return false;
      game.carry(near, far);
      game.carry(cell, near);
    }
    return true;
  }
}

/** The snake's plan. Short of time it looks less far ahead; under fixed work it never does. */
export function planSnake(picture: Field, depth: number, deadline: Deadline): Plan {
  const lookahead = new Lookahead(picture.n);
  let cleared = 0;
  let progress = 0;
  return sweep(picture, lookahead.stops, (game, index) => {
    if (deadline.work === undefined && cleared++ % STOPS_PER_CLOCK === 0) progress = deadline.progress();
    lookahead.clear(game, index, progress < HURRY ? depth : Number(progress < PANIC));
  });
}

export const snake = defineStrategy(chameleon, {
  name: 'snake',
  about: 'Sweeps the rows back and forth, trying every way to settle the next few cells',
  params: { depth: integer(1, 8, { default: DEFAULT_DEPTH, about: 'Cells that it looks ahead' }) },
  solve: (picture, { params, deadline }) => spell(picture, planSnake(picture, params.depth, deadline)),
});
