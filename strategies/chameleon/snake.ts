import { chameleon } from '../../problems/chameleon/index.ts';
import { BLACK, type Field } from '../../problems/chameleon/rules.ts';
import type { Deadline } from '../deadline.ts';
import { integer } from '../params.ts';
import { defineStrategy } from '../strategy.ts';
import { BandSearch } from './bands/search.ts';
import { loadKernel } from './kernel.ts';
import { type Plan, spell } from './plan.ts';
import { Slice } from './slice.ts';

export const DEFAULT_DEPTH = 2;
/** Each unit of depth looks this many actions further ahead, along one more line. */
const ACTIONS_PER_DEPTH = 16;
const MIN_LINES = 3;
/** About the longest that the fewest lines take. */
const HURRY_MS_PER_CELL = 0.004;

/** The snake's plan. When the clock runs short it follows the fewest lines; under fixed work it never does. */
export function planSnake(picture: Field, depth: number, deadline: Deadline): Plan {
  if (!picture.cells.includes(BLACK)) return [{ source: 1, cell: 0 }];
  const slice = Slice.of(deadline);
  let lines = MIN_LINES + depth;
  const search = new BandSearch(loadKernel(picture.n), picture, { maxWidth: lines });
  const hurryMs = deadline.work === undefined ? HURRY_MS_PER_CELL * picture.cells.length : 0;
  for (let action = 1; ; action++) {
    if (lines > MIN_LINES && slice.leftMs() < hurryMs) lines = MIN_LINES;
    const commits = action % (ACTIONS_PER_DEPTH * depth) === 0;
    if (!search.step(commits ? 1 : lines)) return search.plan();
  }
}

export const snake = defineStrategy(chameleon, {
  name: 'snake',
  about: 'Snakes along bands of rows; looks ahead along a few lines of play, takes the best, and looks again',
  params: {
    depth: integer(1, 32, {
      default: DEFAULT_DEPTH,
      log: true,
      about: `How far it looks ahead, in runs of ${ACTIONS_PER_DEPTH} actions`,
    }),
  },
  solve: (picture, { params, deadline }) => spell(picture, planSnake(picture, params.depth, deadline)),
});
