import { BLACK, type Field, neighbour, WHITE } from '../../problems/chameleon/rules.ts';
import { distance, type Plan } from './plan.ts';
import { holds, type Region, wholeField } from './regions.ts';
import { EMPTY, Rewind } from './rewind.ts';

/**
 * A cell to be emptied, and the 2×2 block in which that can always be done. `front` and the corner opposite `cell`
 * come later in the sweep. `side` is either swept already, or has a swept cell behind it.
 */
export interface Stop {
  cell: number;
  front: number;
  side: number;
}

/** Rows in turn from the bottom, back and forth; then the top two rows by columns, up to the first column. */
export function sweepStops(n: number): Stop[] {
  const stops: Stop[] = [];
  const addLine = (first: number, along: number, length: number, ahead: number): void => {
    for (let i = 0; i < length; i++) {
      const cell = first + i * along;
      stops.push({ cell, front: cell + ahead, side: i === 0 ? cell + along : cell - along });
    }
  };
  for (let row = n - 1; row >= 2; row--) {
    if (row % 2 === 0) addLine(row * n, 1, n, -n);
    else addLine(row * n + n - 1, -1, n, -n);
  }
  stops.push({ cell: 2 * n - 1, front: n - 1, side: 2 * n - 2 }, { cell: n - 1, front: n - 2, side: 2 * n - 1 });
  for (let column = n - 2; column >= 1; column--) {
    if ((n - column) % 2 === 0) addLine(column, n, 2, -1);
    else addLine(n + column, -n, 2, -1);
  }
  return stops;
}

/** Empties a stop's cell. Two of the three tokens on `cell`, `front` and the far corner share a colour, and merge. */
export function clearStop(game: Rewind, { cell, front, side }: Stop): void {
  const corner = front + side - cell;
  if (game.fits(cell, front)) game.carry(cell, front);
  else if (game.fits(front, corner)) {
    game.carry(front, corner);
    game.carry(cell, front);
  } else {
    const behind = side + cell - front;
    const mustPark = !game.fits(cell, side);
    if (mustPark) game.carry(side, behind);
    game.carry(cell, side);
    game.carry(side, corner);
    if (mustPark) game.carry(behind, side);
  }
}

/** A cell that is empty or has a neighbour of its colour, and that neighbour. */
type Pair = [cell: number, twin: number];

/** The pair in a region that is nearest to `goal`. A perfect checkerboard has none. */
export function nearestPair({ n, cells: tokens }: Field, goal: number, region = wholeField(n)): Pair | undefined {
  let pair: Pair | undefined;
  for (let cell = n * n - 1; cell >= 0; cell--) {
    if (!holds(n, region, cell) || (pair && distance(n, cell, goal) >= distance(n, pair[0], goal))) continue;
    for (let direction = 0; direction < 4; direction++) {
      const twin = neighbour(n, cell, direction);
      if (holds(n, region, twin) && (tokens[cell] === EMPTY || tokens[twin] === tokens[cell])) pair = [cell, twin];
    }
  }
  return pair;
}

/** Merges the nearest equal pair, and slides the hole `within` steps of `goal` as in a 15-puzzle. Returns its cell. */
export function openHole(game: Rewind, goal: number, within = 0, region?: Region): number {
  const { n, tokens } = game;
  const pair = nearestPair({ n, cells: tokens }, goal, region);
  if (pair === undefined) throw new RangeError('a perfect checkerboard cannot be drawn');
  let [hole, twin] = pair;
  if (tokens[hole] !== EMPTY) game.carry(hole, twin);
  while (distance(n, hole, goal) > within) {
    const across = Math.sign((goal % n) - (hole % n));
    const next = hole + (across === 0 ? n * Math.sign(goal - hole) : across);
    game.carry(next, hole);
    hole = next;
  }
  return hole;
}

/** Plays the backward game stop by stop. `clear` empties the cell of stop `index` and leaves earlier ones empty. */
export function sweep(picture: Field, stops: Stop[], clear: (game: Rewind, index: number) => void): Plan {
  const game = new Rewind(picture);
  const { n, tokens } = game;
  if (!game.isWon()) openHole(game, stops[0].cell);
  for (let index = 0; index < stops.length && !game.isWon(); index++) {
    if (tokens[stops[index].cell] !== EMPTY) clear(game, index);
  }
  if (tokens[0] === WHITE) game.carry(0, 1);
  if (tokens[n] === BLACK) game.carry(n, 0);
  return game.plan();
}
