import { chameleon } from '../../problems/chameleon/index.ts';
import { defineStrategy, OutOfBudget } from '../strategy.ts';
import { boundInTime, prove } from './exact/prove.ts';
import { TABLE_N } from './exact/table.ts';
import { spell } from './plan.ts';
import { Planner } from './planner.ts';
import { Slice } from './slice.ts';
import { DEFAULT_DEPTH, planSnake } from './snake.ts';

/** A short answer is sought first: the proof then only has to rule out shorter ones. */
const SEARCH_SHARE = 0.25;
const SEARCH_MS_PER_CELL = 2;

export const exact = defineStrategy(chameleon, {
  name: 'exact',
  about: 'Proves its answer optimal, or gives none: every 5×5 picture, and simple larger ones',
  suits: ({ n }) => n === TABLE_N,
  solve(picture, context) {
    const { deadline } = context;
    const slice = Slice.of(deadline);
    const planner = new Planner(picture, planSnake(picture, DEFAULT_DEPTH, deadline), context);
    const bound = boundInTime(picture, slice);
    planner.improve(slice.part(SEARCH_SHARE, SEARCH_MS_PER_CELL * picture.cells.length), bound);
    const { floor, plan } = prove(picture, bound, planner.length, slice);
    if (plan === undefined && floor < planner.length) {
      throw new OutOfBudget(
        `exact cannot prove an optimum for this ${picture.n}×${picture.n} picture within the budget: ` +
          `the fewest actions are from ${floor} to ${planner.length}. Use beam for a short answer without proof`,
      );
    }
    return spell(picture, plan ?? planner.plan());
  },
});
