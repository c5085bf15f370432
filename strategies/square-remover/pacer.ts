import { MOVE_COUNT } from '../../problems/square-remover/rules.ts';
import type { Deadline } from '../deadline.ts';

/** The plan ends this much before the deadline, for a slowdown in the last moves. Halfway there, play stops. */
const SLACK_MS = 16;
const LEAST_SLACK = 0.005;
const MOST_SLACK = 0.2;
/** The pace is averaged over this share of the steps that are left: steady at first, and quick to react at the end. */
const MEMORY_SHARE = 1 / 16;
/** Steps and moves added to both counts, so that no estimate rests on the first or last few. */
const PRIOR = 8;
/** The effort rises by at most this factor a step, so that one wrong estimate cannot spend much. */
const MOST_GROWTH = 1.1;

/**
 * Spreads an allowance over a game. A step costs about in proportion to its effort (a beam's width, a number of
 * rollouts), and the pacer sets each effort so that the rest of the game fits the rest of the allowance.
 */
export class Pacer {
  private readonly deadline: Deadline;
  private readonly aim: number;
  private progress: number;
  private effort = 1;
  private steps = 0;
  /** Fading sums of the allowance spent and of the effort that it bought. */
  private spent = 0;
  private bought = 0;

  constructor(deadline: Deadline) {
    const slack = deadline.work === undefined ? SLACK_MS / deadline.budgetMs : 0;
    this.deadline = deadline;
    this.aim = 1 - Math.min(MOST_SLACK, Math.max(LEAST_SLACK, slack));
    this.progress = deadline.progress();
  }

  /**
   * Takes the last step's `effort` and `work` and the `moves` made so far. Returns the effort that the next step can
   * afford, which may be below 1, and is 0 only when the allowance is gone.
   */
  next(effort: number, work: number, moves: number): number {
    this.deadline.expired(work);
    const progress = this.deadline.progress();
    if (progress >= (this.aim + 1) / 2) return 0;
    const stepsLeft = ((MOVE_COUNT - moves) * (++this.steps + PRIOR)) / (moves + PRIOR) + PRIOR;
    const kept = 1 - 1 / Math.min(1 + this.steps / 2, 1 + stepsLeft * MEMORY_SHARE);
    this.spent = this.spent * kept + progress - this.progress;
    this.bought = this.bought * kept + effort;
    this.progress = progress;
    const affordable = (Math.max(this.aim - progress, Number.EPSILON) / stepsLeft) * (this.bought / this.spent);
    this.effort = Math.min(affordable, Math.max(1, this.effort) * MOST_GROWTH);
    return this.effort;
  }
}
