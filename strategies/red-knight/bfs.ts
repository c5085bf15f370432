import { redKnight } from '../../problems/red-knight/index.ts';
import { KNIGHT_MOVES, type Query, shortestPath } from '../../problems/red-knight/rules.ts';
import { defineStrategy } from '../strategy.ts';

const UNSEEN = 0;

/**
 * One more than the fewest moves from each square to the end, row by row. Every move has its opposite, so the search
 * starts at the end. It stops on reaching the start, when all nearer squares are known.
 */
function searchFromEnd({ n, start, end }: Query): Uint8Array {
  const depths = new Uint8Array(n * n);
  const queue = [end.row * n + end.column];
  depths[queue[0]] = 1;
  for (let head = 0; head < queue.length && depths[start.row * n + start.column] === UNSEEN; head++) {
    const from = queue[head];
    const fromRow = Math.floor(from / n);
    for (const move of KNIGHT_MOVES) {
      const row = fromRow + move.rows;
      const column = from - fromRow * n + move.columns;
      if (row < 0 || row >= n || column < 0 || column >= n || depths[row * n + column] !== UNSEEN) continue;
      depths[row * n + column] = depths[from] + 1;
      queue.push(row * n + column);
    }
  }
  return depths;
}

export const bfs = defineStrategy(redKnight, {
  name: 'bfs',
  about: 'Breadth-first search over the board',
  solve(query) {
    const depths = searchFromEnd(query);
    return shortestPath(query, ({ row, column }) => {
      const depth = depths[row * query.n + column];
      return depth === UNSEEN ? Number.POSITIVE_INFINITY : depth - 1;
    });
  },
});
