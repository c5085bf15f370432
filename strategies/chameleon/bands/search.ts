import { BLACK, type Field } from '../../../problems/chameleon/rules.ts';
import { distance, type Plan } from '../plan.ts';
import { EMPTY, Rewind } from '../rewind.ts';
import { planRowSweep } from '../row-sweep.ts';
import { nearestPair, openHole } from '../sweep.ts';
import { Board, CARRY, ILLEGAL, MERGE, MOVE_BITS } from './board.ts';
import { addFrontTerms, liftChange, type Terms } from './estimate.ts';
import { Tree } from './tree.ts';

/** The cursor starts within this many steps of the first black token. */
const START_RADIUS = 4;
const MOST_STARTS = (2 * START_RADIUS + 1) ** 2;
const MOVES_PER_NODE = 8;
/** The search gives up when the front stands still for this many actions, plus a few for each row of the field. */
const PATIENCE = 150;
/** After this many, the pull of the front starts to grow, which frees a beam that has settled in a hollow. */
const CALM = 24;
/** Remembered positions for each unit of width. */
const MEMORY = 128;
/** Each estimate gets noise of this many bits from its position's hash, so that the salt varies the search. */
const NOISE_BITS = 4;
const REPEAT_PENALTY = 2 ** 16;
/** A beam that is not calm is at least this wide. */
const RESCUE_WIDTH = 32;
const NONE = -1;

/** Positions side by side: their nodes, their sums over all windows, the hashes of their black tokens and their estimates. */
class Positions {
  readonly nodes: Int32Array;
  readonly patterns: Int32Array;
  readonly hashes: Int32Array;
  readonly estimates: Int32Array;
  count = 0;

  constructor(capacity: number) {
    this.nodes = new Int32Array(capacity);
    this.patterns = new Int32Array(capacity);
    this.hashes = new Int32Array(capacity);
    this.estimates = new Int32Array(capacity);
  }

  push(node: number, pattern: number, hash: number, estimate: number): void {
    const at = this.count++;
    this.nodes[at] = node;
    this.patterns[at] = pattern;
    this.hashes[at] = hash;
    this.estimates[at] = estimate;
  }

  /** Takes the `width` lowest of `offers`, in their order. The cut-off is found by bisection. */
  selectFrom(offers: Positions, width: number): void {
    const { estimates, count } = offers;
    let low = estimates[0];
    let high = low;
    for (let i = 1; i < count; i++) {
      low = Math.min(low, estimates[i]);
      high = Math.max(high, estimates[i]);
    }
    let below = 0;
    while (low < high) {
      const middle = (low + high) >> 1;
      let within = 0;
      for (let i = 0; i < count; i++) within += (estimates[i] - middle - 1) >>> 31;
      if (within >= width) high = middle;
      else {
        low = middle + 1;
        below = within;
      }
    }
    this.count = 0;
    for (let i = 0, ties = width - below; i < count; i++) {
      if (estimates[i] < low || (estimates[i] === low && ties-- > 0)) {
        this.push(offers.nodes[i], offers.patterns[i], offers.hashes[i], estimates[i]);
      }
    }
  }
}

function scramble(value: number): number {
  const mixed = Math.imul(value, 0x9e3779b1);
  const again = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
  return again ^ (again >>> 13);
}

/**
 * A hash of the black tokens, the cursor and the 3×3 window around it. White tokens farther off are left out: positions
 * that differ only in the white litter behind them would otherwise fill the beam.
 */
function nearHash(board: Board, blacks: number): number {
  return blacks ^ scramble(~((board.cursor << 15) | board.window(board.cursor)));
}

/** The same with the 5×5 window. */
function wideHash(board: Board, blacks: number): number {
  const { cursor, stride } = board;
  const above = (board.window(cursor - stride - 1) << 15) | board.window(cursor - stride + 1);
  const below = (board.window(cursor + stride - 1) << 15) | board.window(cursor + stride + 1);
  return blacks ^ scramble(scramble(above ^ ~scramble(cursor)) + below);
}

/** A beam search over the backward game along the bands, one layer an action. */
export class BandSearch implements Terms {
  readonly tree: Tree;
  /** The positions of the last layer. */
  readonly kept: Positions;
  /** The node of the last layer that has won the game, if any. */
  winner = NONE;
  private readonly offers: Positions;
  private readonly board: Board;
  private readonly weights: Int16Array;
  private readonly opening: Rewind;
  /** Hashes of the positions kept in any layer. Meeting one again cannot be shorter, and would let the beam circle. */
  private readonly seen: Int32Array;
  /** Hashes of the positions offered for the next layer. */
  private readonly offered: Int32Array;
  private sum = 0;
  private farthest = 0;
  private idle = 0;
  private urgency = 0;

  /** `picture` must have a black cell. */
  constructor(picture: Field, weights: Int16Array, maxWidth: number, salt = 0) {
    const { n, cells } = picture;
    this.opening = new Rewind(picture);
    const unopened = new Board(this.opening);
    const first = cells.findIndex(
      (colour, cell) => colour === BLACK && unopened.stageOf[unopened.fromField(cell)] === unopened.front,
    );
    const isLocked = distance(n, nearestPair(this.opening, first)[0], first) > START_RADIUS;
    const hole = isLocked ? openHole(this.opening, first, START_RADIUS) : NONE;
    const board = isLocked ? new Board(this.opening) : unopened;
    const starts = isLocked ? [hole] : [...cells.keys()].filter((cell) => distance(n, cell, first) <= START_RADIUS);
    this.board = board;
    this.weights = weights;
    this.tree = new Tree(
      board,
      starts.map((cell) => board.fromField(cell)),
    );
    this.kept = new Positions(Math.max(maxWidth, MOST_STARTS));
    this.kept.count = starts.length;
    this.kept.hashes.fill(salt);
    this.offers = new Positions(MOVES_PER_NODE * this.kept.nodes.length);
    this.seen = new Int32Array(2 ** Math.ceil(Math.log2(MEMORY * Math.max(maxWidth, RESCUE_WIDTH))));
    this.offered = new Int32Array(this.seen.length / MOVES_PER_NODE);
  }

  /** Adds a layer of `width` positions. False once the game is won or the search has given up. */
  step(width: number): boolean {
    const { kept, offers, tree, board } = this;
    offers.count = 0;
    this.urgency = Math.max(0, (this.idle++ - CALM) >> 2);
    for (let index = 0; index < kept.count; index++) {
      tree.visit(tree.layers.length - 1, index);
      if (board.isWon()) {
        this.winner = index;
        return false;
      }
      if (board.front > this.farthest) {
        this.farthest = board.front;
        this.idle = 0;
      }
      this.expand(index);
    }
    if (this.idle > PATIENCE + 4 * board.n) return false;
    kept.selectFrom(offers, this.idle > CALM ? Math.max(width, RESCUE_WIDTH) : width);
    tree.layers.push(kept.nodes.slice(0, kept.count));
    return true;
  }

  /** The winning line; or else the best one so far, finished by the row sweep. Call it once. */
  plan(): Plan {
    const { tree, board, opening: game } = this;
    const estimates = this.kept.estimates.subarray(0, this.kept.count);
    const line = tree.lineTo(this.winner === NONE ? estimates.indexOf(Math.min(...estimates)) : this.winner);
    let cursor = tree.parentOf(0, line[0]);
    for (let depth = 1; depth < line.length; depth++) {
      const move = tree.moveOf(depth, line[depth]);
      const to = cursor + board.steps[move & 3];
      if (move & CARRY) game.carry(board.toField(cursor), board.toField(to));
      cursor = to;
    }
    return game.isWon() ? game.plan() : planRowSweep({ n: game.n, cells: game.tokens }).concat(game.plan());
  }

  add(index: number, amount: number): void {
    this.sum += this.weights[index] * amount;
  }

  private expand(index: number): void {
    const { board, weights, seen } = this;
    const token = board.tokens[board.cursor];
    const pattern = this.kept.patterns[index];
    const hash = this.kept.hashes[index];
    const position = wideHash(board, hash);
    seen[position & (seen.length - 1)] = position;
    const lifted = token === EMPTY ? 0 : pattern + liftChange(board, weights, board.cursor);
    const liftedHash = token === BLACK ? hash ^ scramble(board.cursor) : hash;
    for (let direction = 0; direction < 4; direction++) {
      if (!board.canWalk(direction)) continue;
      const carry = board.carryTo(direction);
      if (carry !== ILLEGAL) this.offer(index, carry, lifted, liftedHash);
      // A merge is never worse than the walk beside it, since it only frees a cell.
      if (carry === ILLEGAL || !(carry & MERGE)) this.offer(index, direction, pattern, hash);
    }
  }

  /** `pattern` and `hash` leave out a token that the move drops on an empty cell. */
  private offer(parent: number, move: number, pattern: number, hash: number): void {
    const { board, seen, offered } = this;
    board.apply(move);
    const drops = (move & (CARRY | MERGE)) === CARRY;
    const blacks = drops && board.tokens[board.cursor] === BLACK ? hash ^ scramble(board.cursor) : hash;
    const inLayer = (nearHash(board, blacks) + this.tree.layers.length) | 0;
    if (offered[inLayer & (offered.length - 1)] !== inLayer) {
      offered[inLayer & (offered.length - 1)] = inLayer;
      const windows = drops ? pattern - liftChange(board, this.weights, board.cursor) : pattern;
      const position = wideHash(board, blacks);
      const isRepeat = seen[position & (seen.length - 1)] === position;
      this.sum = windows + (position >>> (32 - NOISE_BITS)) + (isRepeat ? REPEAT_PENALTY : 0);
      addFrontTerms(board, this, this.urgency);
      this.offers.push((parent << MOVE_BITS) | move, windows, blacks, this.sum);
    }
    board.undo(move);
  }
}
