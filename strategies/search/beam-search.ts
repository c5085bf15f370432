import FlatQueue from 'flatqueue';
import type { Problem } from '../../problems/problem.ts';
import { integer, type Params } from '../params.ts';
import type { State } from '../state.ts';
import type { Strategy } from '../strategy.ts';
import { checkState } from './check.ts';
import { after, type History, methodStrategy, type StateSearch, Walk } from './method.ts';
import { Pacer } from './pacer.ts';

const PARAMS = {
  width: integer(1, 1_000_000, { default: 20_000, tune: false, about: 'Most states in a layer, whatever the budget' }),
  spare: integer(1, 16, { default: 2, about: 'Candidates held for each state kept, as some will be duplicates' }),
  siblings: integer(1, 1000, { default: 1000, log: true, about: 'Most children of one state in a layer' }),
};
/** The fixed work of rating a move, and of making a state. */
const [RATING_WORK, COPY_WORK] = [0.0001, 0.001];
/** Many searches have few layers, so the width must rise quickly. */
const MAX_GROWTH = 2;
const MAX_PASS_GROWTH = 100;

export interface BeamSearch<Puzzle, Answer, S extends State<Move>, Move, Declared extends Params>
  extends StateSearch<Puzzle, Answer, S, Move, Declared> {
  /** Set if fewer moves are always better, so that the first layer with a state that is done ends the search. */
  isShortestBest?: boolean;
}

interface BeamNode<S, Move> {
  state: S;
  history: History<Move> | undefined;
  children: number;
}

/** One pass from the root to the end. */
class Beam<S extends State<Move>, Move> {
  /** The best first. */
  layer: BeamNode<S, Move>[];
  depth = 0;
  /** The states of all layers together, and of the largest. */
  states = 1;
  widest = 1;
  hasFinishedOne = false;
  /** Set once the width has cost a state. A pass without that was exhaustive. */
  hasCut = false;
  private readonly walk: Walk<S, Move>;
  /** The best moves of a layer, the worst of them first. An id is a slot in the three lists below. */
  private readonly candidates = new FlatQueue<number>();
  private readonly parents: BeamNode<S, Move>[] = [];
  private readonly moves: Move[] = [];
  private readonly made: (S | undefined)[] = [];
  private readonly seen = new Set<number>();

  constructor(walk: Walk<S, Move>) {
    this.walk = walk;
    this.layer = [{ state: walk.root, history: undefined, children: 0 }];
  }

  /** Replaces the layer by the next, unless that is empty. Returns the work done, or 0 at the end. */
  advance(width: number): number {
    const { spare, siblings } = this.walk.context.params as Record<string, number>;
    const work = this.rate(spare * width);
    const next = this.select(width, siblings);
    if (next.length === 0) return 0;
    this.layer = next;
    this.depth++;
    this.states += next.length;
    this.widest = Math.max(this.widest, next.length);
    return work + next.length * COPY_WORK;
  }

  /** Rates every move of the layer, and holds the best `room` of them. */
  private rate(room: number): number {
    const { candidates, parents, moves, made } = this;
    let [work, cut] = [0, Number.NEGATIVE_INFINITY];
    for (const parent of this.layer) {
      const { state } = parent;
      const options = this.walk.moves(state);
      work += options.length * (state.evaluateAfter ? RATING_WORK : COPY_WORK);
      for (let index = 0; index < options.length; index++) {
        const move = options[index];
        const child = state.evaluateAfter ? undefined : after(state, move);
        const rating = child ? child.evaluate() : (state.evaluateAfter?.(move) as number);
        if (rating <= cut && candidates.length === room) continue;
        const slot = candidates.length < room ? candidates.length : (candidates.pop() as number);
        parents[slot] = parent;
        moves[slot] = move;
        made[slot] = child;
        candidates.push(slot, rating);
        cut = candidates.peekValue() as number;
      }
    }
    this.hasCut ||= candidates.length === room;
    return work;
  }

  /** Makes the best candidates that differ, up to `width`. Those that are done leave the beam. */
  private select(width: number, siblings: number): BeamNode<S, Move>[] {
    const { candidates, seen } = this;
    const slots: number[] = [];
    while (candidates.length > 0) slots.push(candidates.pop() as number);
    const next: BeamNode<S, Move>[] = [];
    seen.clear();
    while (slots.length > 0 && next.length < width) {
      const slot = slots.pop() as number;
      const [parent, move] = [this.parents[slot], this.moves[slot]];
      if (parent.children >= siblings) {
        this.hasCut = true;
        continue;
      }
      const state = this.made[slot] ?? after(parent.state, move);
      const history = { move, before: parent.history };
      if (state.isDone()) {
        this.walk.offer(state, history);
        this.hasFinishedOne = true;
      } else if (state.hash === undefined || seen.size < seen.add(state.hash()).size) {
        parent.children++;
        next.push({ state, history, children: 0 });
      }
    }
    this.hasCut ||= slots.length > 0;
    return next;
  }
}

/**
 * Beam search: keeps the best states after each move, as many as the budget allows.
 *
 * Use it where an answer is built move by move, and states after equally many moves can be compared.
 */
export function beamSearch<
  Puzzle,
  Answer,
  S extends State<Move>,
  Move = ReturnType<S['moves']>[number],
  Declared extends Params = Record<never, never>,
>(
  problem: Problem<Puzzle, Answer>,
  search: BeamSearch<Puzzle, Answer, S & State<Move>, Move, Declared>,
): Strategy<Puzzle, Answer> {
  return methodStrategy(problem, search, { name: 'beam-search', params: PARAMS }, (puzzle, context) => {
    const { params, deadline } = context;
    const walk = new Walk<S, Move>(problem, search, puzzle, context);
    if (params.check) checkState(walk.root, walk.moves);
    if (walk.root.isDone()) return search.answer(walk.root, []);

    /** A pass that starts at the width `first`, and then follows the time that a game of this `length` leaves. */
    function pass(first: number, maxWidth: number, length: number): Beam<S, Move> {
      const beam = new Beam(walk);
      const pacer = new Pacer(deadline, MAX_GROWTH);
      for (let effort = 1; effort > 0 || !walk.canStop(); ) {
        const work = beam.advance(Math.max(1, Math.min(Math.ceil(effort * first), maxWidth)));
        if (work === 0 || (search.isShortestBest && beam.hasFinishedOne)) {
          // Even a pass of one layer spends some of a fixed work.
          deadline.expired(first * COPY_WORK);
          break;
        }
        const left = search.movesLeft?.(beam.layer[0].state) ?? Math.max(length - beam.depth, beam.depth / 10);
        effort = pacer.next(beam.layer.length / first, work, beam.depth, beam.depth + left);
      }
      return beam;
    }

    let [begun, beam] = [deadline.progress(), pass(1, search.movesLeft ? params.width : 1, 0)];
    // A short game ends before the width has grown, and leaves time for a wider pass.
    while (beam.hasCut && beam.widest < params.width && deadline.progress() < 0.5) {
      const [now, meanWidth] = [deadline.progress(), beam.states / (beam.depth + 1)];
      const growth = Math.min(MAX_PASS_GROWTH, (1 - now) / (now - begun));
      [begun, beam] = [now, pass(Math.ceil(meanWidth * growth), params.width, beam.depth + 1)];
    }
    return walk.answer(beam.layer[0].state, beam.layer[0].history);
  });
}
