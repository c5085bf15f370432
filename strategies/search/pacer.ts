import type { Deadline } from '../deadline.ts';

/** The plan ends this much before the deadline, for a slowdown in the last moves. Halfway there, play stops. */
const SLACK_MS = 16;
const MIN_SLACK = 0.005;
const MAX_SLACK = 0.2;
/** The pace is averaged over this share of the steps that are left: steady at first, and quick to react at the end. */
const MEMORY_SHARE = 1 / 16;
/** Steps and moves added to both counts, so that no estimate rests on the first or last few. */
const PRIOR = 8;

/**
 * Spreads a budget over a game. A step costs about in proportion to its effort (a beam's width, a number of
 * rollouts), and the pacer sets each effort so that the rest of the game fits the rest of the budget.
 */
export class Pacer {
  private readonly deadline: Deadline;
  private readonly aim: number;
  private readonly maxGrowth: number;
  private progress: number;
  private effort = 1;
  private steps = 0;
  /** Fading sums of the budget spent and of the effort that it bought. */
  private spent = 0;
  private bought = 0;

  /** The effort rises by at most `maxGrowth` times a step, so that one wrong estimate cannot spend much. */
  constructor(deadline: Deadline, maxGrowth = 1.1) {
    const slack = deadline.work === undefined ? SLACK_MS / deadline.budgetMs : 0;
    this.deadline = deadline;
    this.maxGrowth = maxGrowth;
    this.aim = 1 - Math.min(MAX_SLACK, Math.max(MIN_SLACK, slack));
    this.progress = deadline.progress();
  }

  /**
   * Takes the last step's `effort` and `work` and the `moves` made so far, of `total`. Returns the effort that the
   * next step can afford, which may be below 1, and is 0 only when the budget is gone.
   */
  next(effort: number, work: number, moves: number, total: number): number {
    this.deadline.expired(work);
    const progress = this.deadline.progress();
    if (progress >= (this.aim + 1) / 2) return 0;
    const stepsLeft = ((total - moves) * (++this.steps + PRIOR)) / (moves + PRIOR) + PRIOR;
    const kept = 1 - 1 / Math.min(1 + this.steps / 2, 1 + stepsLeft * MEMORY_SHARE);
    this.spent = this.spent * kept + progress - this.progress;
    this.bought = this.bought * kept + effort;
    this.progress = progress;
    const affordable = (Math.max(this.aim - progress, Number.EPSILON) / stepsLeft) * (this.bought / this.spent);
    this.effort = Math.min(affordable, Math.max(1, this.effort) * this.maxGrowth);
    return this.effort;
  }
}
