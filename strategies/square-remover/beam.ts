import { squareRemover } from '../../problems/square-remover/index.ts';
import { MOVE_COUNT } from '../../problems/square-remover/rules.ts';
import { integer, real } from '../params.ts';
import { Pacer } from '../search/pacer.ts';
import { defineStrategy } from '../strategy.ts';
import { Kernel, MAX_WIDTH } from './kernel.ts';
import { weights } from './params.ts';
import { toMoves } from './swaps.ts';
import { loadWeights, UNITS_A_NAT } from './weights.ts';

/** The kernel counts its work in steps of about a nanosecond. */
const WORK_A_UNIT = 1e6;
/** A narrow layer takes less time than asking the pacer does. */
const LAYERS_A_STEP = 4;
/** A step is a tiny part of the game, so a wrong width costs little, while each narrow one at the start costs moves. */
const MAX_GROWTH = 2;

/** How far above the cut a board tries all its ready squares. A large board has more of them, and can be choosier. */
function readyMargin(n: number): number {
  return (4 + 0.08 * (n - 8)) * UNITS_A_NAT;
}

/** Returns the work done, or 0 when the game is over. */
function advance(kernel: Kernel, width: number): number {
  let sum = 0;
  for (let layer = 0; layer < LAYERS_A_STEP; layer++) {
    const work = kernel.run.advance(width);
    if (work === 0) return 0;
    sum += work;
  }
  return sum;
}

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
    margin: real(0, 2, {
      default: 0.65,
      about: 'How much higher a board must stand to try a square by two swaps than by one, in moves',
    }),
    focus: real(0, 1, { default: 0.06, about: 'How much a layer narrows behind clear leaders' }),
    moveCost: real(0.5, 2, { default: 1, about: 'Cost of a move, as a multiple of the learned one' }),
    weights,
  },
  solve(puzzle, { params, deadline, log }) {
    const learned = loadWeights(puzzle, params.weights);
    const kernel = new Kernel(puzzle, learned);
    kernel.deal(kernel.board(0), puzzle);
    const moveCost = Math.round(params.moveCost * learned.moveCost);
    kernel.run.startBeam(kernel.board(0), moveCost, readyMargin(puzzle.n), params.margin * moveCost, params.focus);
    const pacer = new Pacer(deadline, MAX_GROWTH);
    let [layers, widths] = [0, 0];
    for (let affordable = 1; affordable > 0; layers += LAYERS_A_STEP) {
      const width = Math.min(Math.ceil(affordable), params.width || MAX_WIDTH);
      const work = advance(kernel, width);
      if (work === 0) break;
      widths += width * LAYERS_A_STEP;
      affordable = pacer.next(width, work / WORK_A_UNIT, kernel.run.movesMade(), MOVE_COUNT);
    }
    log(`mean width ${Math.round(widths / layers)}`);
    return toMoves(kernel.bestLine());
  },
});
