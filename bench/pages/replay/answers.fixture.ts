// Quick answers of known shape, which do not change when a strategy does.
import { neighbour, OFF_FIELD, PAINTS, type Picture, WALKS } from '../../../problems/chameleon/rules.ts';
import { Random } from '../../../problems/random.ts';
import { Game, MOVE_COUNT, type Puzzle } from '../../../problems/square-remover/rules.ts';

/** Takes the best of `tries` random swaps at every move. */
export function swapsFor(puzzle: Puzzle, tries = 1): string {
  const random = new Random('swaps', tries);
  let game = new Game(puzzle);
  game.settle();
  const lines = [];
  while (lines.length < MOVE_COUNT) {
    const trials = Array.from({ length: tries }, () => {
      const swap = {
        row: random.below(puzzle.n - 1),
        column: random.below(puzzle.n - 1),
        direction: random.between(1, 2),
      };
      const after = game.copy();
      after.swap(swap);
      after.settle();
      return { swap, after };
    });
    const { swap, after } = trials.reduce((best, trial) => (trial.after.score > best.after.score ? trial : best));
    lines.push(`${swap.row} ${swap.column} ${swap.direction}`);
    game = after;
  }
  return lines.join('\n');
}

/** Legal actions at random, which leave the picture unfinished. */
export function wander({ n }: Pick<Picture, 'n'>, count: number, seed = 0): string {
  const random = new Random('wander', seed);
  const letters = [];
  for (let cursor = 0; letters.length < count; ) {
    const direction = random.below(4);
    const to = neighbour(n, cursor, direction);
    if (to === OFF_FIELD) continue;
    letters.push((random.real() < 0.5 ? WALKS : PAINTS)[direction]);
    cursor = to;
  }
  return letters.join('');
}
