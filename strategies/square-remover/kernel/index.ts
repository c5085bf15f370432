// The SquareRemover kernel, in AssemblyScript. layout.ts draws its memory, and ../kernel.ts loads it.
import { setShape } from './board';
import { prepareContacts } from './contacts';
import { prepareHashes } from './hash';
import { MEMORY_END, PAGE_BYTES, TABLES } from './layout';
import { prepareBits } from './preview';
import { buildRecipes } from './recipes';
import { prepareSurroundings } from './surroundings';
import { prepareWindows } from './windows';

export { advance, bestBoard, movesMade, revalueLayer, startBeam } from './beam';
export { colorAt, putTile } from './board';
export { addDifference, collectGradient } from './gradient';
export { writeAnswer } from './history';
export { hashBoard, layer, layerEnd } from './layers';
export { ANSWER, MEMORY_END, SOURCES, STORED, WEIGHT_GRADIENT } from './layout';
export { bestSwap, listAllSwaps, listSwaps, play, seedNoise, settle, SWAPS, takeTrials, tryOut } from './play';
export { chooseSquares, chosenWord } from './prospects';
export { listSteps, makeStep, STEPS } from './steps';
export { addCell, addShape, buildTables } from './tables';
export { refreshAll } from './windows';

/** Call once, first. The caller gets `spareBytes` for its own boards, from `MEMORY_END` on. */
export function setUp(n: i32, colors: i32, spareBytes: usize): void {
  if (__heap_base > TABLES) unreachable();
  memory.grow(<i32>((MEMORY_END + spareBytes) / PAGE_BYTES) + 1 - memory.size());
  setShape(n, colors);
  prepareWindows();
  prepareHashes();
  prepareBits();
  prepareContacts();
  buildRecipes();
  prepareSurroundings();
}
