import type { Problem } from '../../problems/problem.ts';
import { integer, type Params, real, type ValuesOf } from '../params.ts';
import type { State } from '../state.ts';
import type { Strategy } from '../strategy.ts';
import { checkState } from './check.ts';
import { after, type History, methodStrategy, movesOf, type StateSearch, Walk } from './method.ts';

const PARAMS = {
  exploration: real(0.01, 2, { default: 0.2, log: true, about: "UCT's constant, for rewards scaled from 0 to 1" }),
  greed: real(0, 1, { default: 0.9, about: 'Chance that a rollout takes the best move instead of any' }),
  horizon: integer(0, 100_000, { default: 0, tune: false, about: 'Moves that it looks ahead; 0 is to the end' }),
};
/** The fixed work of rating or making a move. */
const MOVE_WORK = 0.0002;
/** Keeps the tree within memory. Rollouts go on from its leaves. */
const MAX_NODES = 1_000_000;
/** The share of the budget by which the last move should be made. */
const AIM = 0.95;

class TreeNode<Move> {
  /** One for each of the first of `options`. */
  readonly children: TreeNode<Move>[] = [];
  /** The moves from here, the best rated first. Unset until a second visit. */
  options?: Move[];
  visits = 0;
  rewards = 0;
}

class Tree<S extends State<Move>, Move> {
  /** The state at the root: the moves of `history` are final. */
  readonly state: S;
  history: History<Move> | undefined;
  depth = 0;
  /** All moves to the best state that is done. The root stays on this line. */
  bestLine: Move[] = [];
  private root = new TreeNode<Move>();
  private readonly walk: Walk<S, Move>;
  private readonly params: ValuesOf<typeof PARAMS>;
  private work = 0;
  private low = Number.POSITIVE_INFINITY;
  private high = Number.NEGATIVE_INFINITY;

  constructor(walk: Walk<S, Move>) {
    this.walk = walk;
    this.params = walk.context.params as ValuesOf<typeof PARAMS>;
    this.state = walk.root.copy() as S;
  }

  /** Selects a leaf by UCT, adds a child, plays on from it, and credits the way there. */
  iterate(greed: number): void {
    const state = this.state.copy() as S;
    const horizon = this.params.horizon || Number.POSITIVE_INFINITY;
    const path = [this.root];
    this.work += MOVE_WORK;
    let { history } = this;
    let node: TreeNode<Move> | undefined = this.root;
    for (let made = 0; made < horizon && !state.isDone(); made++) {
      let move: Move | undefined;
      if (node !== undefined && (node.visits > 0 || node === this.root)) {
        node.options ??= this.ranked(state);
        const index = this.choose(node);
        [move, node] = [node.options[index], node.children[index]];
        if (node !== undefined) path.push(node);
      } else [move, node] = [this.rolloutMove(state, greed), undefined];
      if (move === undefined || (made % 1024 === 1023 && this.isOutOfTime())) break;
      state.apply(move);
      history = { move, before: history };
      this.work += MOVE_WORK;
    }
    if (state.isDone()) {
      this.walk.offer(state, history);
      if (this.walk.best?.state === state) this.bestLine = movesOf(history);
    }
    // A gain counts from the root, so that rewards stay comparable as the root moves on.
    const reward = state.evaluate() - (this.params.horizon > 0 ? this.state.evaluate() : 0);
    const isDeadEnd = !Number.isFinite(reward) || (this.params.horizon === 0 && !state.isDone());
    if (!isDeadEnd) [this.low, this.high] = [Math.min(this.low, reward), Math.max(this.high, reward)];
    for (const visited of path) {
      visited.visits++;
      visited.rewards += !isDeadEnd ? reward : Number.isFinite(this.low) ? this.low : 0;
    }
  }

  /** Makes one move final, and keeps the tree below it. Returns false if there is none to make. */
  commit(): boolean {
    const { root, state } = this;
    root.options ??= state.isDone() ? [] : this.ranked(state);
    if (root.options.length === 0) return false;
    const visits = root.children.map((child) => child.visits);
    const isOnLine = this.depth < this.bestLine.length;
    const index = isOnLine
      ? root.options.indexOf(this.bestLine[this.depth])
      : Math.max(0, visits.indexOf(Math.max(...visits)));
    // A move that is an object may be listed as another copy. Its tree is then grown anew.
    const move = isOnLine ? this.bestLine[this.depth] : root.options[index];
    this.root = root.children[index] ?? new TreeNode();
    state.apply(move);
    this.history = { move, before: this.history };
    this.depth++;
    if (state.isDone()) this.walk.offer(state, this.history);
    return !state.isDone();
  }

  /** The fixed work done since the last call. */
  takeWork(): number {
    const { work } = this;
    this.work = 0;
    return work;
  }

  /** Ends a rollout that might never end. */
  private isOutOfTime(): boolean {
    return this.walk.context.deadline.remainingMs() < 0;
  }

  /** The index of the option to follow. Untried ones open in their order, ever more slowly. */
  private choose({ children, options = [], visits, rewards }: TreeNode<Move>): number {
    if (children.length < options.length && children.length ** 2 <= visits && this.root.visits < MAX_NODES) {
      return children.push(new TreeNode()) - 1;
    }
    const urge = this.params.exploration * (this.high - this.low || 1) * Math.sqrt(Math.log(visits));
    let [best, bestBound] = [0, Number.NEGATIVE_INFINITY];
    for (const [index, child] of children.entries()) {
      const bound = child.rewards / child.visits - rewards / visits + urge / Math.sqrt(child.visits);
      if (bound > bestBound) [best, bestBound] = [index, bound];
    }
    return best;
  }

  private rating(state: S, move: Move): number {
    this.work += MOVE_WORK;
    return state.evaluateAfter ? state.evaluateAfter(move) : after(state, move).evaluate();
  }

  private ranked(state: S): Move[] {
    return Array.from(this.walk.moves(state), (move) => ({ move, rating: this.rating(state, move) }))
      .sort((one, other) => other.rating - one.rating)
      .map(({ move }) => move);
  }

  private rolloutMove(state: S, greed: number): Move | undefined {
    const { random } = this.walk.context;
    const moves = this.walk.moves(state);
    if (random.real() >= greed) return random.pick(moves);
    let [best, bestRating] = [0, Number.NEGATIVE_INFINITY];
    for (let index = 0; index < moves.length; index++) {
      const rating = this.rating(state, moves[index]);
      if (rating > bestRating) [best, bestRating] = [index, rating];
    }
    return moves[best];
  }
}

/**
 * Monte Carlo tree search: UCT with rollouts, which makes one move final after another and reuses the tree below it.
 *
 * Use it where `evaluate` says little before the end. A long game needs a `horizon`, and then `movesLeft`.
 */
export function treeSearch<
  Puzzle,
  Answer,
  S extends State<Move>,
  Move = ReturnType<S['moves']>[number],
  Declared extends Params = Record<never, never>,
>(
  problem: Problem<Puzzle, Answer>,
  search: StateSearch<Puzzle, Answer, S & State<Move>, Move, Declared>,
): Strategy<Puzzle, Answer> {
  return methodStrategy(problem, search, { name: 'tree-search', params: PARAMS }, (puzzle, context) => {
    const { params, deadline } = context;
    if (params.horizon > 0 && !search.movesLeft) throw new Error('a search with a horizon needs movesLeft');
    const walk = new Walk<S, Move>(problem, search, puzzle, context);
    if (params.check) checkState(walk.root, walk.moves);
    const tree = new Tree(walk);
    // The first rollout is all greed, so the answer is never worse than a greedy one.
    tree.iterate(1);
    let moveShare = 0;
    while (!(deadline.expired(tree.takeWork()) && walk.canStop())) {
      // Rollouts to the end shorten as the root moves on, so early moves get more time.
      const left = Math.max(1, search.movesLeft?.(tree.state) ?? tree.bestLine.length - tree.depth);
      const [now, spare] = [deadline.progress(), AIM - deadline.progress() - moveShare * left];
      const until = now + spare / (params.horizon > 0 ? left : (left + 1) / 2);
      while (!deadline.expired(tree.takeWork()) && deadline.progress() < until) tree.iterate(params.greed);
      const searched = deadline.progress();
      if (!tree.commit()) break;
      deadline.expired(tree.takeWork());
      moveShare += (deadline.progress() - searched - moveShare) / tree.depth;
    }
    return walk.answer(tree.state, tree.history);
  });
}
