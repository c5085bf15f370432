import { squareRemover } from '../../problems/square-remover/index.ts';
import { MOVE_COUNT } from '../../problems/square-remover/rules.ts';
import { defineStrategy } from '../strategy.ts';
import { Kernel, QUICK_EFFORT } from './kernel.ts';
import { Pacer } from './pacer.ts';
import { reward, weights } from './params.ts';
import { toMoves } from './swaps.ts';
import { loadWeights } from './weights.ts';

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
    const pacer = new Pacer(deadline);
    const swaps: number[] = [];
    for (let affordable = 1, hasScored = true; affordable > 0 && swaps.length < MOVE_COUNT; ) {
      // It prepares a square only after scoring one, or it could swap back and forth for ever; and only if time allows.
      const reach = hasScored && affordable >= 1 ? 2 : 1;
      const swap = kernel.run.bestSwap(board, reach, params.reward * learned.squareWorth, 0);
      hasScored = kernel.run.play(board, swap) > 0;
      swaps.push(swap);
      affordable = pacer.next(reach === 2 ? 1 : QUICK_EFFORT, 0, swaps.length);
    }
    return toMoves(swaps);
  },
});
