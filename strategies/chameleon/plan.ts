import { type Field, PAINTS, WALKS } from '../../problems/chameleon/rules.ts';

/** One painting action: the cursor stands on `source` and paints its neighbour `cell`. */
export interface Paint {
  source: number;
  cell: number;
}

/** An answer as its painting actions, first to last. The cursor walks straight from each to the next. */
export type Plan = readonly Paint[];

const [LEFT, UP, RIGHT, DOWN] = [0, 1, 2, 3];

/** The steps between two cells. */
export function distance(n: number, from: number, to: number): number {
  return Math.abs(((from / n) | 0) - ((to / n) | 0)) + Math.abs((from % n) - (to % n));
}

function heading(n: number, from: number, to: number): number {
  if (from % n !== to % n) return from % n > to % n ? LEFT : RIGHT;
  return from > to ? UP : DOWN;
}

/** The number of actions of a plan, walks included. */
export function lengthOf({ n }: Field, plan: Plan): number {
  return plan.reduce((sum, { source }, i) => sum + distance(n, i > 0 ? plan[i - 1].cell : 0, source) + 1, 0);
}

/** A plan in the contest's letters. */
export function spell({ n }: Field, plan: Plan): string {
  const steps = [-1, -n, 1, n];
  let actions = '';
  let cursor = 0;
  for (const { source, cell } of plan) {
    while (cursor !== source) {
      const direction = heading(n, cursor, source);
      actions += WALKS[direction];
      cursor += steps[direction];
    }
    actions += PAINTS[heading(n, source, cell)];
    cursor = cell;
  }
  return actions;
}
