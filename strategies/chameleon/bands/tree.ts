import { type Board, MOVE_BITS } from './board.ts';

const MOVE_MASK = (1 << MOVE_BITS) - 1;

/**
 * Every line of play that a beam has kept. Positions are not stored: one board travels from node to node by undoing
 * and applying moves, which is cheap between nodes that are next to each other in a layer.
 */
export class Tree {
  readonly board: Board;
  /** A node is `parent << MOVE_BITS | move`. Layer 0 has one for each start, whose "parent" is the cursor's cell. */
  readonly layers: Int32Array[];
  /** The node that the board stands on. */
  private depth = 0;
  private index = 0;
  private readonly path: number[] = [];

  constructor(board: Board, starts: number[]) {
    this.board = board;
    this.layers = [Int32Array.from(starts, (cell) => cell << MOVE_BITS)];
    board.cursor = starts[0];
  }

  parentOf(depth: number, index: number): number {
    return this.layers[depth][index] >> MOVE_BITS;
  }

  moveOf(depth: number, index: number): number {
    return this.layers[depth][index] & MOVE_MASK;
  }

  /** Sets the board to a node's position. */
  visit(targetDepth: number, targetIndex: number): void {
    const { board, path } = this;
    let { depth, index } = this;
    let moves = 0;
    let ancestor = targetIndex;
    for (let above = targetDepth; above > depth; above--) {
      path[moves++] = this.moveOf(above, ancestor);
      ancestor = this.parentOf(above, ancestor);
    }
    for (; depth > targetDepth || (depth > 0 && index !== ancestor); depth--) {
      board.undo(this.moveOf(depth, index));
      index = this.parentOf(depth, index);
      if (depth > targetDepth) continue;
      path[moves++] = this.moveOf(depth, ancestor);
      ancestor = this.parentOf(depth, ancestor);
    }
    if (depth === 0) board.cursor = this.parentOf(0, ancestor);
    while (moves > 0) board.apply(path[--moves]);
    this.depth = targetDepth;
    this.index = targetIndex;
  }

  /** The nodes from layer 0 to the given one of the last layer. */
  lineTo(index: number): Int32Array {
    const line = new Int32Array(this.layers.length);
    line[line.length - 1] = index;
    for (let depth = line.length - 1; depth > 0; depth--) line[depth - 1] = this.parentOf(depth, line[depth]);
    return line;
  }
}
