// One stretch of beam search, and what it teaches: a board's value should predict its share of the later layers.
import { BOARD_BYTES, type Board, FIELDS, type Kernel } from '../../strategies/square-remover/kernel.ts';
import { UNITS_A_NAT } from '../../strategies/square-remover/weights.ts';

/** How much of a board's credit comes from its descendants. The rest comes from its own value, which is less noisy. */
const LOOKAHEAD = 0.7;

export interface Search {
  width: number;
  layers: number;
  moveCost: number;
}

/** A copy of a layer, among the kernel's spare boards. */
interface Layer {
  first: Board;
  count: number;
}

function boardOf({ first }: Layer, index: number): Board {
  return first + index * BOARD_BYTES;
}

function playLayers(kernel: Kernel, { width, layers }: Search): Layer[] {
  const { layer, layerEnd } = kernel.run;
  return Array.from({ length: layers }, (_, depth) => {
    kernel.run.advance(width);
    const first = kernel.board(depth * width);
    kernel.bytes.copyWithin(first, layer.value, layerEnd.value);
    return { first, count: (layerEnd.value - layer.value) / BOARD_BYTES };
  });
}

/** The softmax of a layer's values. */
function predictShares(kernel: Kernel, layer: Layer, moveCost: number): Float64Array {
  const shares = new Float64Array(layer.count);
  let best = Number.NEGATIVE_INFINITY;
  for (let index = 0; index < layer.count; index++) {
    const board = boardOf(layer, index);
    shares[index] = (kernel.read(board, FIELDS.worth) - moveCost * kernel.read(board, FIELDS.moves)) / UNITS_A_NAT;
    best = Math.max(best, shares[index]);
  }
  let sum = 0;
  for (let index = 0; index < layer.count; index++) {
    shares[index] = Math.exp(shares[index] - best);
    sum += shares[index];
  }
  for (let index = 0; index < layer.count; index++) shares[index] /= sum;
  return shares;
}

/** Adds `amount` times the gradient of the difference in value of two boards. Returns its part for the cost of a move. */
function addDifference(kernel: Kernel, board: Board, other: Board, amount: number): number {
  kernel.run.addDifference(board, other, amount);
  return amount * (kernel.read(other, FIELDS.moves) - kernel.read(board, FIELDS.moves));
}

/**
 * Plays on, and leaves in the kernel the gradient of Σ (actual − predicted share) × value. Returns its part for the cost
 * of a move. A board differs from its parent in few windows, so each adds only that difference, for the errors of
 * itself and all its descendants. A layer's errors sum to 0, so any one board can stand in for the first layer's parents.
 */
export function playEpisode(kernel: Kernel, search: Search): number {
  const layers = playLayers(kernel, search);
  let costGradient = 0;
  let actual: Float64Array | undefined;
  let errors = new Float64Array(search.width);
  for (let depth = layers.length - 1; depth >= 0; depth--) {
    const layer = layers[depth];
    const predicted = predictShares(kernel, layer, search.moveCost);
    actual ??= predicted;
    const [parentShares, parentErrors] = [new Float64Array(search.width), new Float64Array(search.width)];
    for (let index = 0; index < layer.count; index++) {
      const board = boardOf(layer, index);
      const parent = kernel.read(board, FIELDS.parent);
      const error = errors[index] + actual[index] - predicted[index];
      parentShares[parent] += LOOKAHEAD * actual[index] + (1 - LOOKAHEAD) * predicted[index];
      parentErrors[parent] += error;
      costGradient += addDifference(kernel, board, depth > 0 ? boardOf(layers[depth - 1], parent) : layer.first, error);
    }
    [actual, errors] = [parentShares, parentErrors];
  }
  return costGradient;
}
