import { between } from '../../replay/draw.ts';
import type { Playback, Replay } from '../../replay/replay.ts';
import { stepAt } from '../../replay/timeline.ts';
import { walk } from '../judge.ts';
import { distance, KNIGHT_MOVES, type Query, type Square } from '../rules.ts';
import { legend, views } from './views.ts';

/** Where a move's name points from a square, on the board or off it. An unknown name points nowhere. */
function aimOf(from: Square, name: string): Square {
  const move = KNIGHT_MOVES.find((known) => known.name === name);
  return { row: from.row + (move?.rows ?? 0), column: from.column + (move?.columns ?? 0) };
}

function open(query: Query, answer: string): Playback {
  const { squares, fault } = walk(query, answer);
  const legalMoves = squares.length - 1;
  const names = answer
    .trim()
    .toUpperCase()
    .split(/\s+/, squares.length + 1)
    .slice(1);
  const badName = fault?.startsWith('move ') ? names[legalMoves] : undefined;
  const length = legalMoves + (badName === undefined ? 0 : 1);
  const left = squares.map((square) => distance(square, query.end));
  const isReachable = Number.isFinite(left[0]);
  const captionOf = (played: number): string => {
    if (!isReachable) return 'Impossible: the end is not among the squares that the piece can reach.';
    const { row, column } = squares[played];
    return `${played === 0 ? 'Start at' : `${names[played - 1]} to`} row ${row}, column ${column}.`;
  };
  return {
    length,
    fault,
    curve: isReachable ? left : [],
    frame(time) {
      const { step, done } = stepAt(time);
      const played = Math.min(step, legalMoves);
      const here = squares[played];
      const piece = step === played && played > 0 ? between(squares[played - 1], here, done) : here;
      const isAtFault = fault !== undefined && step === length;
      const attempt = isAtFault ? aimOf(here, badName ?? '') : undefined;
      return {
        caption: isAtFault ? `Invalid: ${fault}` : captionOf(played),
        facts: { Moves: played, 'Moves to the end': isReachable ? left[played] : '∞' },
        views: views({ query, squares, played, piece, attempt, isReachable }),
      };
    },
  };
}

export const redKnightReplay: Replay<Query> = { unit: 'move', curve: 'Moves to the end', legend, open };
