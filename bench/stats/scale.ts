import type { Direction } from '../../problems/problem.ts';
import { figure, percentText, points, whole } from '../core/wording.ts';
import { FULL_MARKS, gainOf, type ScoreRule } from './normalize.ts';

/** How the objective of a scoring reads in the user's own units. */
export interface Scale {
  /** What a mean of it is called. */
  name: string;
  /** Which values are better. */
  better: Direction;
  /** The value of the best answer to every case, for a normalized score. */
  full?: number;
  /** The value of a mean objective. */
  valueOf(objective: number): number;
  text(value: number): string;
  /** A difference of objectives, which is above 0 for a lead. */
  gapText(gap: number): string;
  /** The words that follow `gapText` in a sentence. */
  gapUnit: string;
}

export function scaleOf({ better, scoring }: Pick<ScoreRule, 'better' | 'scoring'>): Scale {
  const turned = (objective: number): number => gainOf(objective, better) + 0;
  if (scoring === 'raw') {
    return { name: 'mean score', better, valueOf: turned, text: figure, gapText: figure, gapUnit: 'in mean score' };
  }
  if (scoring === 'log') {
    return {
      name: 'geometric mean',
      better,
      valueOf: (objective) => Math.exp(turned(objective)),
      text: figure,
      gapText: (gap) => percentText(100 * turned(Math.expm1(turned(gap)))),
      gapUnit: 'in the geometric mean',
    };
  }
  return {
    name: 'normalized score',
    better: 'higher',
    full: FULL_MARKS,
    valueOf: (objective) => objective,
    text: whole,
    gapText: points,
    gapUnit: 'normalized points',
  };
}
