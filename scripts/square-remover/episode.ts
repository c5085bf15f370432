// One stretch of beam search, and what it teaches: a board's value should predict its share of the later layers.
import { BOARD_BYTES, type Board, FIELDS, type Kernel } from '../../strategies/square-remover/kernel.ts';
import { UNITS_A_NAT } from '../../strategies/square-remover/weights.ts';

/** How much of a board's credit comes from its descendants. The rest comes from its own value, which is less noisy. */
const LOOKAHEAD = 0.4;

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

/**
 * Adds the gradient of Σ (actual − predicted share) × value, and returns its part for the cost of a move. The errors
 * sum to 0, so the sum can be taken over differences of neighbours, which are close relatives and share most windows.
 */
function addLayerGradient(kernel: Kernel, layer: Layer, actual: Float64Array, predicted: Float64Array): number {
  let error = 0;
  let costGradient = 0;
  for (let index = 0; index < layer.count - 1; index++) {
    const [board, next] = [boardOf(layer, index), boardOf(layer, index + 1)];
    error += actual[index] - predicted[index];
    kernel.run.addDifference(board, next, error);
    costGradient -= error * (kernel.read(board, FIELDS.moves) - kernel.read(next, FIELDS.moves));
  }
  return costGradient;
}

/** Plays on, and leaves the gradient for the weights in the kernel. Returns that for the cost of a move. */
export function playEpisode(kernel: Kernel, search: Search): number {
  const layers = playLayers(kernel, search);
  let costGradient = 0;
  let actual: Float64Array | undefined;
  for (let depth = layers.length - 1; depth >= 0; depth--) {
    const layer = layers[depth];
    const predicted = predictShares(kernel, layer, search.moveCost);
    actual ??= predicted;
    costGradient += addLayerGradient(kernel, layer, actual, predicted);
    const parents: Float64Array = new Float64Array(search.width);
    for (let index = 0; index < layer.count; index++) {
      const credit = LOOKAHEAD * actual[index] + (1 - LOOKAHEAD) * predicted[index];
      parents[kernel.read(boardOf(layer, index), FIELDS.parent)] += credit;
    }
    actual = parents;
  }
  return costGradient;
}
