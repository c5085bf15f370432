// The tree of swaps that led to the beam's boards. A node follows its parent, so one sweep back finds the nodes that
// still have descendants, and one sweep forward packs them.
import { Board } from './board';
import { ANSWER, BOARD_BYTES, HISTORY, MAX_NODES, NODES_A_BOARD, SPARE_NODES } from './layout';

@unmanaged
class Node {
  parent: i32;
  /** One or two swaps, each plus 1; the later one is in the low bits. */
  swaps: u32;
}

export const ROOT = 0;
const SWAP_BITS = 10;
const NODE_BYTES = 8;
/** For each node while packing: 0 if it is dead, and else 1 and then its new number. */
const MARKS: usize = HISTORY + MAX_NODES * NODE_BYTES;

let count = 0;

@inline
function nodeAt(index: i32): Node {
  return changetype<Node>(HISTORY + index * NODE_BYTES);
}

export function clearHistory(): void {
  count = ROOT + 1;
}

@inline
export function withSwap(swaps: u32, swap: i32): u32 {
  return (swaps << SWAP_BITS) | (swap + 1);
}

/** Records the swaps, if any, that a board has made since its node. */
@inline
export function record(board: Board, swaps: u32): void {
  const node = nodeAt(count);
  node.parent = board.node;
  node.swaps = swaps;
  board.node = select<i32>(count, board.node, swaps);
  count += <i32>(swaps !== 0);
}

function pack(layer: usize, end: usize): void {
  memory.fill(MARKS, 0, count << 2);
  for (let board = layer; board < end; board += BOARD_BYTES) store<i32>(changetype<Board>(board).node << 2, 1, MARKS);
  for (let index = count - 1; index > ROOT; index--) {
    if (load<i32>(index << 2, MARKS) !== 0) store<i32>(nodeAt(index).parent << 2, 1, MARKS);
  }
  store<i32>(ROOT << 2, ROOT, MARKS);
  let kept = ROOT + 1;
  for (let index = ROOT + 1; index < count; index++) {
    if (load<i32>(index << 2, MARKS) === 0) continue;
    nodeAt(kept).swaps = nodeAt(index).swaps;
    nodeAt(kept).parent = load<i32>(nodeAt(index).parent << 2, MARKS);
    store<i32>(index << 2, kept++, MARKS);
  }
  count = kept;
  for (let address = layer; address < end; address += BOARD_BYTES) {
    const board = changetype<Board>(address);
    board.node = load<i32>(board.node << 2, MARKS);
  }
}

/** Drops dead nodes when they have piled up. Returns for how many boards, up to `width`, there is room. */
export function makeRoom(layer: usize, end: usize, width: i32): i32 {
  if (count + width > width * NODES_A_BOARD + SPARE_NODES) pack(layer, end);
  return min(width, MAX_NODES - 1 - count);
}

/** Writes a board's swaps to `ANSWER`, and returns their number. */
export function writeAnswer(board: Board): i32 {
  let move = board.moves;
  for (let index = board.node; index !== ROOT; index = nodeAt(index).parent) {
    for (let swaps = nodeAt(index).swaps; swaps !== 0; swaps >>= SWAP_BITS) {
      store<i32>(--move << 2, (swaps & ((1 << SWAP_BITS) - 1)) - 1, ANSWER);
    }
  }
  return board.moves;
}
