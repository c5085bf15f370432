import { MOVE_COUNT, type Puzzle } from '../../problems/square-remover/rules.ts';
import type { State } from '../state.ts';
import { FIELDS } from './kernel.ts';
import { Position } from './position.ts';

/** The parts of a step, as kernel/steps.ts packs them. */
const GAIN_SHIFT = 16;
const PLAIN_SWAP = 1 << 15;

/**
 * A game whose moves are steps: each removes one square, by up to two swaps, or by none in a cascade. States after
 * equally many steps have used the same tiles of the tape, so a beam compares them far better than after equal swaps.
 */
export class SquareRemoverStepState extends Position implements State<number> {
  private steps: readonly number[] | undefined;
  private rating: number;

  /** Starts a case, with the shipped weights or those of a file; or copies a state. */
  constructor(source: Puzzle | SquareRemoverStepState, weightsFile = '') {
    super(source, weightsFile);
    const original = source instanceof SquareRemoverStepState ? source : undefined;
    this.steps = original?.steps;
    this.rating = original?.rating ?? this.rate(0, 0);
  }

  /** The few most promising steps. Where no square is within two swaps, every plain swap. */
  moves(): readonly number[] {
    const { kernel, weights } = this.workspace;
    this.steps ??= kernel.listedSteps(kernel.run.listSteps(this.load(), weights.moveCost));
    return this.steps;
  }

  apply(step: number): void {
    if (!this.moves().includes(step)) throw new RangeError(`a step must be one of moves(), got ${step}`);
    this.rating = this.evaluateAfter(step);
    this.save(this.workspace.kernel.run.makeStep(this.load(), step));
    this.steps = undefined;
  }

  copy(): SquareRemoverStepState {
    return new SquareRemoverStepState(this);
  }

  /** In squares: the score plus the board's learned worth, as the last step foresaw it, less the cost of the swaps. */
  evaluate(): number {
    return this.rating;
  }

  /** A step carries its rating, so this is nearly free. */
  evaluateAfter(step: number): number {
    return this.rate(step & PLAIN_SWAP ? 0 : 1, step >> GAIN_SHIFT);
  }

  /** Once all 10,000 swaps are made and the last cascade has ended. */
  isDone(): boolean {
    return this.movesMade === MOVE_COUNT && this.moves().length === 0;
  }

  /** About how many more steps the game will take. */
  stepsLeft(): number {
    const { moveCost, squareWorth } = this.workspace.weights;
    return ((MOVE_COUNT - this.movesMade) * moveCost) / squareWorth;
  }

  private rate(squares: number, gain: number): number {
    const { moveCost, squareWorth } = this.workspace.weights;
    return this.score + squares + (this.words[FIELDS.worth] + gain - moveCost * this.movesMade) / squareWorth;
  }
}
