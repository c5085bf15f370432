import type { Verdict } from '../problem.ts';
import { quote } from '../words.ts';
import { lowerBound } from './lower-bound.ts';
import { BLACK, Canvas, type Field, MAX_ACTIONS, type Picture, placeOf } from './rules.ts';

const SAMPLE_TEST = 0;
const LAST_EASY_TEST = 10;
const FULL_POINTS = 5;

/** An answer played up to its first bad action, and what is wrong with it. */
export interface Drawing {
  /** The legal actions, without white space. */
  actions: string;
  /** The field that they leave. */
  canvas: Canvas;
  fault?: string;
}

function mismatch({ n, cells }: Field, canvas: Canvas): string | undefined {
  const first = cells.findIndex((colour, cell) => colour !== canvas.cells[cell]);
  if (first < 0) return undefined;
  const count = cells.filter((colour, cell) => colour !== canvas.cells[cell]).length;
  const cause = cells[first] === BLACK ? 'is white but must be black' : 'is black but must be white';
  return `${placeOf(n, first)} ${cause} (${count} wrong ${count === 1 ? 'cell' : 'cells'} in all)`;
}

/** Plays an answer. White space in it is ignored. */
export function draw(picture: Field, answer: string): Drawing {
  const actions = answer.replace(/\s+/g, '');
  const canvas = new Canvas(picture.n);
  for (let i = 0; i < actions.length; i++) {
    const broken = i < MAX_ACTIONS ? canvas.act(actions[i]) : `is past the limit of ${MAX_ACTIONS} actions`;
    if (broken !== undefined) {
      return { actions: actions.slice(0, i), canvas, fault: `action ${i + 1}: ${quote(actions[i])} ${broken}` };
    }
  }
  const wrong = mismatch(picture, canvas);
  return { actions, canvas, fault: wrong && `after the last action (${actions.length}), ${wrong}` };
}

/** The contest's points for a valid answer of this many actions. */
export function points({ n, test }: Pick<Picture, 'n' | 'test'>, actions: number): number {
  if (test === SAMPLE_TEST) return 0;
  if (test <= LAST_EASY_TEST) return FULL_POINTS;
  const tier = [3 * n ** 2, 5 * n ** 2, 10 * n ** 2, 2.5 * n ** 3].findIndex((limit) => actions <= limit);
  return tier < 0 ? 1 : FULL_POINTS - tier;
}

export function judge(picture: Picture, answer: string): Verdict {
  const { actions, fault } = draw(picture, answer);
  if (fault !== undefined) return { valid: false, reason: fault };
  const score = actions.length;
  return {
    valid: true,
    score,
    measures: { per_n2: score / picture.n ** 2, points: points(picture, score), lower_bound: lowerBound(picture) },
  };
}
