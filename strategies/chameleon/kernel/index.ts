// The inner loops of the band search, of annealing and of the 5×5 table. ../kernel.ts loads them.
export { seed } from './anneal/chance';
export { anneal, bestCount, bestLength, checkpoint, focus, resetAnnealing, start } from './anneal/schedule';
export { setBoard } from './bands/board';
export { addError, GRADIENT_ADDRESS, WEIGHTS_ADDRESS } from './bands/estimate';
export { clearPosition, estimateAfter, estimateAt, positionHash, showPosition } from './bands/position';
export { ESTIMATES_ADDRESS, keptCount, startSearch, step, winner, writeLine } from './bands/search';
export { parentOf } from './bands/tree';
export { EXCHANGE_ADDRESS, setSide } from './memory';
export { deepenSlab, SLABS, storedDepth } from './table';
