// Every line of play that the beam has kept. Positions are not stored: the one board travels from node to node by
// undoing and applying moves, which is cheap between nodes that are next to each other in a layer.
import { BLOCK, Bytes, FIXED_BLOCKS, Ints, reserve } from '../memory';
import { apply, MOVE_BITS, setCursor, undo } from './board';

/** A node is `parent << MOVE_BITS | move`. Layer 0 has one for each start, whose "parent" is the cursor's cell. */
@inline const NODES = changetype<Ints>(FIXED_BLOCKS * BLOCK);
/** Where each layer starts in `NODES`. */
@inline const LAYERS = changetype<Ints>(18 * BLOCK);
@inline const PATH = changetype<Bytes>(19 * BLOCK);
const MAX_LAYERS = BLOCK / 4 - 2;
/** 400 MB. */
const MAX_NODES = 100_000_000;

export let lastDepth = 0;
let nodeCount = 0;
/** The node that the board stands on. */
let boardDepth = 0;
let boardIndex = 0;

export function clearTree(): void {
  lastDepth = nodeCount = boardDepth = boardIndex = 0;
}

/** Starts a layer with room for `width` nodes. False if the tree is full. */
export function addLayer(width: i32): bool {
  if (lastDepth == MAX_LAYERS || nodeCount + width > MAX_NODES) return false;
  reserve(FIXED_BLOCKS * BLOCK + 4 * (nodeCount + width));
  LAYERS[++lastDepth] = nodeCount;
  return true;
}

@inline export function addNode(node: i32): void {
  NODES[nodeCount++] = node;
}

@inline function nodeAt(depth: i32, index: i32): i32 {
  return NODES[LAYERS[depth] + index];
}

export function parentOf(depth: i32, index: i32): i32 {
  return nodeAt(depth, index) >> MOVE_BITS;
}

export function moveOf(depth: i32, index: i32): i32 {
  return nodeAt(depth, index) & ((1 << MOVE_BITS) - 1);
}

/** Sets the board to a node's position. */
export function visit(targetDepth: i32, targetIndex: i32): void {
  let depth = boardDepth;
  let index = boardIndex;
  let ancestor = targetIndex;
  let moves = 0;
  for (let below = targetDepth; below > depth; below--) {
    PATH[moves++] = nodeAt(below, ancestor);
    ancestor = nodeAt(below, ancestor) >> MOVE_BITS;
  }
  for (; depth > targetDepth || (depth > 0 && index != ancestor); depth--) {
    undo(nodeAt(depth, index));
    index = nodeAt(depth, index) >> MOVE_BITS;
    if (depth > targetDepth) continue;
    PATH[moves++] = nodeAt(depth, ancestor);
    ancestor = nodeAt(depth, ancestor) >> MOVE_BITS;
  }
  if (depth == 0) setCursor(parentOf(0, ancestor));
  while (moves > 0) apply(PATH[--moves]);
  boardDepth = targetDepth;
  boardIndex = targetIndex;
}
