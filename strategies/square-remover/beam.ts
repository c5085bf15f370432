import { squareRemover } from '../../problems/square-remover/index.ts';
import { MOVE_COUNT } from '../../problems/square-remover/rules.ts';
import { integer, real } from '../params.ts';
import { defineStrategy } from '../strategy.ts';
import { Kernel, MAX_WIDTH } from './kernel.ts';
import { Pacer } from './pacer.ts';
import { weights } from './params.ts';
import { toMoves } from './swaps.ts';
import { loadWeights, UNITS_A_NAT } from './weights.ts';

/** The kernel counts its work in previews of a move; this many take about a millisecond. */
const PREVIEWS_A_UNIT = 40_000;
/** By the last move, a move costs this many times more: what is still on the board then scores nothing. */
const FINAL_URGENCY = 2;

/** The strongest strategy. kernel/beam.ts holds the search itself. */
export const beam = defineStrategy(squareRemover, {
  name: 'beam',
  about: 'Beam search over learned patterns, as wide as the budget allows',
  anytime: true,
  params: {
    width: integer(0, MAX_WIDTH, {
      default: 0,
      tune: false,
      about: 'Most boards in a layer; 0 leaves it to the budget, which also narrows a width that does not fit',
    }),
    margin: real(0, 8, { default: 3, about: 'How far above the cut a board must be to try two-swap moves, in nats' }),
    moveCost: real(0.5, 2, { default: 1, about: 'Cost of a move, as a multiple of the learned one' }),
    endgame: integer(0, 500, { default: 60, about: 'Last moves, over which the board is cashed in' }),
    weights,
  },
  solve(puzzle, { params, deadline, log }) {
    const learned = loadWeights(puzzle, params.weights);
    const kernel = new Kernel(puzzle, learned);
    kernel.deal(kernel.board(0), puzzle);
    kernel.run.startBeam(kernel.board(0));
    const pacer = new Pacer(deadline);
    let [layers, boards] = [0, 0];
    for (let affordable = 1, moves = 0; affordable > 0; layers++) {
      const width = Math.min(Math.ceil(affordable), params.width || MAX_WIDTH);
      const urgency = 1 + FINAL_URGENCY * Math.max(0, 1 - (MOVE_COUNT - moves) / (params.endgame + 1));
      const moveCost = Math.round(learned.moveCost * params.moveCost * urgency);
      const previews = kernel.run.advance(width, moveCost, params.margin * UNITS_A_NAT);
      if (previews === 0) break;
      boards += width;
      moves = kernel.run.movesMade();
      affordable = pacer.next(width, previews / PREVIEWS_A_UNIT, moves);
    }
    log(`${layers} layers of mean width ${Math.round(boards / layers)}`);
    return toMoves(kernel.bestLine());
  },
});
