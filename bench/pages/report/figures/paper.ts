import type { Comparison } from '../../../stats/compare.ts';
import { type InstanceTable, instanceTable } from '../../../stats/instances.ts';
import type { Leaderboard } from '../../../stats/leaderboard.ts';
import type { ResultSet } from '../../../stats/result-set.ts';
import type { Figure } from './figure.ts';
import { profileFigure } from './profile.ts';
import { ranksFigure } from './ranks.ts';
import { convergenceFigure, ecdfFigure, timeToTargetFigure } from './traces.ts';

export function hasRepeats({ rows, cases }: Leaderboard): boolean {
  return rows.some(({ jobs }) => jobs > cases);
}

/** The per-instance table. Without repeats or best-known values it would only say again what the cases do. */
export function paperTable(set: ResultSet, board: Leaderboard): InstanceTable | undefined {
  return board.cases > 0 && (hasRepeats(board) || set.cases.best) ? instanceTable(set) : undefined;
}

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
