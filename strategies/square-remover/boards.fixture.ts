import fc from 'fast-check';
import { Random } from '../../problems/random.ts';
import { squareRemover } from '../../problems/square-remover/index.ts';
import { Game } from '../../problems/square-remover/rules.ts';
import { STORED_WEIGHTS } from './pieces.ts';
import { describeSwap } from './swaps.ts';

const TABLE_UNIT = 4;

export function caseOf(n, colors, seed = 1_000_001) {
  return squareRemover.generate(seed, { ranges: { n: [n, n], colors: [colors, colors] }, choices: {} });
}

export const puzzles = fc
  .tuple(fc.integer({ min: 8, max: 16 }), fc.integer({ min: 4, max: 6 }), fc.integer({ min: 1, max: 1e9 }))
  .map(([n, colors, seed]) => caseOf(n, colors, seed));

/** Weights with no pattern to them, so that a wrong lookup shows. By default the tables hold their sums exactly. */
export function randomPieces(reach = 15) {
  const random = new Random('pieces');
  return Int16Array.from({ length: STORED_WEIGHTS }, () => TABLE_UNIT * random.between(-reach, reach));
}

/** The judge's game after some of the kernel's swaps. */
export function gameAfter(puzzle, swaps = []) {
  const game = new Game(puzzle);
  game.settle();
  for (const swap of swaps) playOn(game, swap);
  return game;
}

export function playOn(game, swap) {
  game.swap(describeSwap(swap));
  return game.settle().length;
}

export function scoreOf(puzzle, moves) {
  return squareRemover.judge(puzzle, squareRemover.formatAnswer(moves)).score;
}
