import { squareRemover } from '../../problems/square-remover/index.ts';
import { MOVE_COUNT } from '../../problems/square-remover/rules.ts';
import { integer, real } from '../params.ts';
import { Pacer } from '../search/pacer.ts';
import { defineStrategy } from '../strategy.ts';
import { FIELDS, Kernel } from './kernel.ts';
import { reward, weights } from './params.ts';
import { toMoves } from './swaps.ts';
import { loadWeights, UNITS_A_NAT } from './weights.ts';

/** The kernel tries about this many swaps in a millisecond. */
const TRIALS_A_UNIT = 8000;
/** What `bestSwap` costs with a reach of 1, as a share of its cost with a reach of 2. */
const QUICK_EFFORT = 0.2;
/** Effort counts in turns of `greedy`. Rollouts begin above this, as the plan itself must be replayed and extended. */
const RESERVE_EFFORT = 2;

/** Swaps from the present board, and the value at their end. */
interface Line {
  swaps: number[];
  value: number;
}

/** Plays lines out on a copy of the present board. The tape is known, so a line that was good once stays good. */
class Rollouts {
  private readonly kernel: Kernel;
  private readonly reward: number;
  private hasScored = true;

  constructor(kernel: Kernel, squareReward: number) {
    this.kernel = kernel;
    this.reward = squareReward;
  }

  /** Makes a swap on the present board. */
  commit(swap: number): void {
    this.hasScored = this.kernel.run.play(this.kernel.board(0), swap) > 0;
  }

  /**
   * Follows `swaps`, then extends them to `length`. The first new swap is the best within `reach`, given `noise`; the
   * others score where they can. Like `greedy`, it prepares a square only after scoring one.
   */
  play(swaps: number[], length: number, reach: number, noise: number): Line {
    const { kernel } = this;
    const board = kernel.board(1);
    kernel.copy(board, kernel.board(0));
    let { hasScored } = this;
    for (const swap of swaps) hasScored = kernel.run.play(board, swap) > 0;
    for (let isFirst = true; swaps.length < length; isFirst = false) {
      const swap = kernel.run.bestSwap(board, isFirst && hasScored ? reach : 1, this.reward, isFirst ? noise : 0);
      kernel.run.play(board, swap);
      swaps.push(swap);
    }
    return { swaps, value: kernel.read(board, FIELDS.worth) + this.reward * kernel.read(board, FIELDS.score) };
  }
}

/** Keeps the best line found, tries greedy rollouts that branch off it at random, and makes its first swap. */
export const monteCarlo = defineStrategy(squareRemover, {
  name: 'monte-carlo',
  about: 'Plays random rollouts on the known tape and follows the best one',
  anytime: true,
  params: {
    depth: integer(2, 40, { default: 12, about: 'Swaps in a rollout' }),
    noise: real(0, 30, {
      default: 12,
      about: "Most that chance adds to a swap's value where a rollout branches, in nats",
    }),
    reward,
    weights,
  },
  solve(puzzle, { params, deadline, random }) {
    const learned = loadWeights(puzzle, params.weights);
    const kernel = new Kernel(puzzle, learned, 2);
    kernel.deal(kernel.board(0), puzzle);
    kernel.run.seedNoise(random.uint32());
    const rollouts = new Rollouts(kernel, params.reward * learned.squareWorth);
    const pacer = new Pacer(deadline);
    const rolloutEffort = 1 + (QUICK_EFFORT * params.depth) / 2;
    const swaps: number[] = [];
    let plan: number[] = [];
    for (let affordable = 1; affordable > 0 && swaps.length < MOVE_COUNT; ) {
      // With no time for rollouts, it plays out its plan and then goes on as `greedy` does.
      const count = Math.max(0, Math.floor((affordable - RESERVE_EFFORT) / rolloutEffort));
      const length = Math.min(count > 0 ? params.depth : Math.max(1, plan.length), MOVE_COUNT - swaps.length);
      let best = rollouts.play(plan, length, affordable >= 1 ? 2 : 1, 0);
      for (let rollout = 0; rollout < count; rollout++) {
        const start = best.swaps.slice(0, random.below(length));
        const line = rollouts.play(start, length, random.between(1, 2), params.noise * UNITS_A_NAT);
        if (line.value > best.value) best = line;
      }
      rollouts.commit(best.swaps[0]);
      swaps.push(best.swaps[0]);
      plan = best.swaps.slice(1);
      const effort = affordable >= 1 ? 1 + count * rolloutEffort : QUICK_EFFORT;
      affordable = pacer.next(effort, kernel.run.takeTrials() / TRIALS_A_UNIT, swaps.length, MOVE_COUNT);
    }
    return toMoves(swaps);
  },
});
