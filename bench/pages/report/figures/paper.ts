import type { Comparison } from '../../../stats/compare.ts';
import type { ResultSet } from '../../../stats/result-set.ts';
import type { Figure } from './figure.ts';
import { profileFigure } from './profile.ts';
import { ranksFigure } from './ranks.ts';
import { convergenceFigure, ecdfFigure, timeToTargetFigure } from './traces.ts';

/** The figures that a paper expects, as far as the results support them. `target` is that of the time to a target. */
export function paperFigures(set: ResultSet, comparison: Comparison, target?: number): Figure[] {
  const bestFirst = (comparison.strategies.length > 0 ? comparison : set).strategies.map(({ name }) => name);
  return [
    convergenceFigure(set, bestFirst),
    timeToTargetFigure(set, bestFirst, target),
    ecdfFigure(set, bestFirst),
    profileFigure(set, bestFirst),
    ranksFigure(comparison),
  ].filter((figure) => figure !== undefined);
}
