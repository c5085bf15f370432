import type { Verdict } from '../problem.ts';
import { quote } from '../words.ts';
import { distance, KNIGHT_MOVES, type KnightMove, type Query, type Square, shortestPath, step } from './rules.ts';

const MOVES_BY_NAME = new Map<string, KnightMove>(KNIGHT_MOVES.map((move) => [move.name, move]));

/** The squares that an answer visits from the start on, up to its first bad move, and what is wrong with it. */
export interface Walk {
  squares: Square[];
  fault?: string;
}

export function walk(query: Query, answer: string): Walk {
  const squares = [query.start];
  const stop = (fault: string): Walk => ({ squares, fault });
  const [count, ...names] = answer.trim().split(/\s+/);
  const right = shortestPath(query, (square) => distance(square, query.end));
  if (count.toLowerCase() === 'impossible' && names.length === 0) {
    return right === null ? { squares } : stop(`the answer is Impossible, but a path of ${right.length} moves exists`);
  }
  if (!/^\d+$/.test(count)) return stop(`expected the number of moves or Impossible, got ${quote(count)}`);
  if (right === null) return stop('move 1: no path exists, so the answer is Impossible');
  for (const [index, name] of names.entries()) {
    const move = MOVES_BY_NAME.get(name) ?? MOVES_BY_NAME.get(name.toUpperCase());
    if (move === undefined) return stop(`move ${index + 1}: ${quote(name)} is not one of UL, UR, R, LR, LL, L`);
    const to = step(query.n, squares[index], move);
    if (to === undefined) return stop(`move ${index + 1}: ${name} leaves the board`);
    if (index >= right.length) return stop(`move ${index + 1}: the path has already reached the end`);
    if (move !== right[index]) {
      return stop(`move ${index + 1}: the first shortest path goes ${right[index].name} here, not ${name}`);
    }
    squares.push(to);
  }
  if (names.length < right.length) return stop(`move ${names.length + 1} is missing: the path stops short of the end`);
  if (Number(count) !== names.length) return stop(`the count says ${count} moves, but ${names.length} follow`);
  return { squares };
}

export function judge(query: Query, answer: string): Verdict {
  const { fault } = walk(query, answer);
  return fault === undefined ? { valid: true, score: 1 } : { valid: false, reason: fault };
}
