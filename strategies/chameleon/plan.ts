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

/** The actions of one paint of a plan, with the walk to it. */
function costOf(n: number, plan: Plan, index: number): number {
  return distance(n, index > 0 ? plan[index - 1].cell : 0, plan[index].source) + 1;
}

/** The number of actions of a plan, walks included. */
export function lengthOf({ n }: Field, plan: Plan): number {
  return plan.reduce((sum, _, index) => sum + costOf(n, plan, index), 0);
}

/** By cell: the actions that a plan spends on painting it, the walks there included. */
export function actionsByCell({ n }: Field, plan: Plan): Float64Array {
  const actions = new Float64Array(n * n);
  for (let index = 0; index < plan.length; index++) actions[plan[index].cell] += costOf(n, plan, index);
  return actions;
}

/** Leaves out the paints whose colour is painted over before anything is painted from it. */
export function withoutDeadPaints({ n }: Field, plan: Plan): Plan {
  const isDead = new Uint8Array(n * n);
  const live: Paint[] = [];
  for (const paint of plan.toReversed()) {
    if (isDead[paint.cell]) continue;
    isDead[paint.cell] = 1;
    isDead[paint.source] = 0;
    live.push(paint);
  }
  return live.reverse();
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
