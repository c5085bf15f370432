import { InputError } from '../../problems/input-error.ts';
import { squareRemover } from '../../problems/square-remover/index.ts';
import type { Moves } from '../../problems/square-remover/rules.ts';
import { contextFor } from '../play.ts';
import { beam } from './beam.ts';

/**
 * The contest's own entry point: the row, column and direction of 10,000 moves, found by `beam`. It blocks for
 * `budgetMs`, by default the contest's 30 s. Throws an `InputError` for a case that breaks the rules.
 */
export function playIt(
  colors: number,
  board: readonly string[],
  startSeed: number,
  { budgetMs = squareRemover.budgetMs }: { budgetMs?: number } = {},
): number[] {
  if (!(budgetMs > 0 && Number.isFinite(budgetMs))) throw new InputError(`budgetMs must be above 0, got ${budgetMs}`);
  const context = contextFor(beam, { budgetMs });
  const puzzle = squareRemover.parse(squareRemover.format({ colors, n: board.length, board, startSeed }));
  return Array.from(beam.solve(puzzle, context) as Moves);
}
