import { loadWeights } from './bands/search.ts';
import { exchange, type Kernel, newKernel } from './kernel.ts';

/** A position of the backward game that has a black token. */
interface Position {
  n: number;
  tokens: Uint8Array;
  /** It grows whenever the tokens change. */
  actions: number;
}

/** It is not the one that searches use, so its board stays as it was left. */
let kernel: Kernel | undefined;
let shown: Position | undefined;
let shownActions = 0;

/** A kernel whose board shows a position, to be asked for its learned estimate and its hash. */
export function estimatorFor(position: Position): Kernel {
  if (kernel !== undefined && position === shown && position.actions === shownActions) return kernel;
  kernel ??= newKernel();
  if (position.n !== shown?.n) {
    kernel.setSide(position.n);
    loadWeights(kernel);
    kernel.clearPosition();
  }
  exchange(kernel, position.tokens.length).set(position.tokens);
  kernel.showPosition();
  shown = position;
  shownActions = position.actions;
  return kernel;
}
