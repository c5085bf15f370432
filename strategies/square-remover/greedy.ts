import { squareRemover } from '../../problems/square-remover/index.ts';
import { MOVE_COUNT } from '../../problems/square-remover/rules.ts';
import { defineStrategy } from '../strategy.ts';
import { Kernel } from './kernel.ts';
import { reward, weights } from './params.ts';
import { toMoves } from './swaps.ts';
import { loadWeights } from './weights.ts';

/** Under time pressure, it aims to end at this share of the budget. */
const AIM = 0.9;

/**
 * Whether the rest of the game may not fit. The first moves run cold and tell little, so it waits for half the budget:
 * until then the clock cannot change a move.
 */
function isLate(progress: number, moves: number): boolean {
  return progress > 0.5 && progress > (AIM * moves) / MOVE_COUNT;
}

/** Takes the best single swap at every turn. The baseline that other policies must beat. */
export const greedy = defineStrategy(squareRemover, {
  name: 'greedy',
  about: 'Takes the swap that leaves the best board, by learned patterns',
  params: { reward, weights },
  solve(puzzle, { params, deadline, random }) {
    const learned = loadWeights(puzzle, params.weights);
    const kernel = new Kernel(puzzle, learned);
    const board = kernel.board(0);
    kernel.deal(board, puzzle);
    kernel.run.seedNoise(random.uint32());
    const swaps: number[] = [];
    for (let hasScored = true; swaps.length < MOVE_COUNT; ) {
      const progress = deadline.progress();
      if (progress >= 1) break;
      // It prepares a square only after scoring one, or it could swap back and forth for ever; and only if time allows.
      const reach = hasScored && !isLate(progress, swaps.length) ? 2 : 1;
      const swap = kernel.run.bestSwap(board, reach, params.reward * learned.squareWorth, 0);
      hasScored = kernel.run.play(board, swap) > 0;
      swaps.push(swap);
    }
    return toMoves(swaps);
  },
});
