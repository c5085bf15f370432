import { chameleon } from '../../problems/chameleon/index.ts';
import type { Field } from '../../problems/chameleon/rules.ts';
import { defineStrategy } from '../strategy.ts';
import { type Plan, spell } from './plan.ts';
import { clearStop, sweep, sweepStops } from './sweep.ts';

/** Wins the backward game from any position; `field` may hold empty cells. */
export function planRowSweep(field: Field): Plan {
  const stops = sweepStops(field.n);
  return sweep(field, stops, (game, index) => clearStop(game, stops[index]));
}

export const rowSweep = defineStrategy(chameleon, {
  name: 'row-sweep',
  about: 'Settles one cell after another by a fixed rule, without search',
  solve: (picture) => spell(picture, planRowSweep(picture)),
});
