import { squareRemover } from '../../problems/square-remover/index.ts';
import { MOVE_COUNT } from '../../problems/square-remover/rules.ts';
import { integer, real } from '../params.ts';
import { defineStrategy } from '../strategy.ts';
import { Kernel, MAX_WIDTH } from './kernel.ts';
import { Pacer } from './pacer.ts';
import { weights } from './params.ts';
import { toMoves } from './swaps.ts';
import { loadWeights, UNITS_A_NAT } from './weights.ts';

/** The kernel counts its work in steps of about a nanosecond. */
const WORK_A_UNIT = 1e6;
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
    margin: real(0, 8, {
      default: 3,
      about: 'How far above the cut a board must be to try all two-swap moves, in nats',
    }),
    focus: real(0, 1, { default: 0.1, about: 'How much a layer narrows behind clear leaders' }),
    moveCost: real(0.5, 2, { default: 1, about: 'Cost of a move, as a multiple of the learned one' }),
    endgame: integer(0, 500, { default: 60, about: 'Last moves, over which the board is cashed in' }),
    weights,
  },
  solve(puzzle, { params, deadline, log }) {
    const learned = loadWeights(puzzle, params.weights);
    const kernel = new Kernel(puzzle, learned);
    kernel.deal(kernel.board(0), puzzle);
    kernel.run.startBeam(kernel.board(0), params.margin * UNITS_A_NAT, params.focus);
    const pacer = new Pacer(deadline);
    let [layers, boards] = [0, 0];
    for (let affordable = 1, moves = 0; affordable > 0; layers++) {
      const width = Math.min(Math.ceil(affordable), params.width || MAX_WIDTH);
      const urgency = 1 + FINAL_URGENCY * Math.max(0, 1 - (MOVE_COUNT - moves) / (params.endgame + 1));
      const moveCost = Math.round(learned.moveCost * params.moveCost * urgency);
      const work = kernel.run.advance(width, moveCost);
      if (work === 0) break;
      boards += width;
      moves = kernel.run.movesMade();
      affordable = pacer.next(width, work / WORK_A_UNIT, moves);
    }
    log(`${layers} layers, of at most ${Math.round(boards / layers)} boards on average`);
    return toMoves(kernel.bestLine());
  },
});
