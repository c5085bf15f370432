import { MOVE_COUNT, type Puzzle, type Swap } from '../../problems/square-remover/rules.ts';
import type { State } from '../state.ts';
import { FIELDS } from './kernel.ts';
import { Position } from './position.ts';
import { describeSwap, isSwap } from './swaps.ts';

/**
 * A game in progress, on the same kernel as the built-in strategies. A move is a number; `describe` tells what it does.
 * Making the first state loads the weights and takes some milliseconds, so make one and `copy` it.
 */
export class SquareRemoverState extends Position implements State<number> {
  /** Starts a case, with the shipped weights or those of a file; or copies a state. */
  constructor(source: Puzzle | SquareRemoverState, weightsFile = '') {
    super(source, weightsFile);
  }

  /** Every swap of the board, or none once all 10,000 are made. */
  moves(): Uint16Array {
    const { kernel } = this.workspace;
    return kernel.listed(this.isDone() ? 0 : kernel.run.listAllSwaps());
  }

  /** The swaps that remove a square; with `reach` 2, also those after which the next one can. There may be none. */
  usefulMoves(reach: 1 | 2 = 2): Uint16Array {
    const { kernel } = this.workspace;
    return kernel.listed(this.isDone() ? 0 : kernel.run.listSwaps(this.load(), reach));
  }

  /** Makes a swap and lets the board settle. */
  apply(move: number): void {
    this.check(move);
    this.workspace.kernel.run.play(this.load(), move);
    this.save(move + 1);
  }

  copy(): SquareRemoverState {
    return new SquareRemoverState(this);
  }

  /** The score plus the learned worth of the board, in squares. Only differences between states have a meaning. */
  evaluate(): number {
    return this.score + this.words[FIELDS.worth] / this.workspace.weights.squareWorth;
  }

  /** What `evaluate` would give after a move, faster than by `copy` and `apply`. */
  evaluateAfter(move: number): number {
    const { kernel, weights } = this.workspace;
    this.check(move);
    return this.score + kernel.run.tryOut(this.load(), move, weights.squareWorth) / weights.squareWorth;
  }

  isDone(): boolean {
    return this.movesMade === MOVE_COUNT;
  }

  describe(move: number): Swap {
    return describeSwap(move);
  }

  private check(move: number): void {
    if (!isSwap(move, this.puzzle.n)) throw new RangeError(`a move must be one of moves(), got ${move}`);
    if (this.isDone()) throw new RangeError(`all ${MOVE_COUNT} moves are made`);
  }
}
