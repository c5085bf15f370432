// What a submission would gain that picks one of the versions by a feature of the case.
import { greatest, maxIndex, sum } from 'd3-array';
import type { Features } from '../../problems/problem.ts';
import { testGap } from '../stats/gap.ts';
import { groupFeatures } from '../stats/groups.ts';
import { LEVEL } from '../stats/interval.ts';
import { caseObjective, ruleOf } from '../stats/objective.ts';
import { type Cell, type History, leagueOf, scoresOf } from './history.ts';
import type { Losses } from './losses.ts';

/** A feature with more values than this is tried in these numbers of bins. */
const MAX_VALUES = 6;
const BINS = [2, 4];

export interface Choice {
  by: string;
  /** The best version on all cases together. */
  single: string;
  groups: { values: Features; cases: number; version: string }[];
  /** The mean gain in the objective over `single`. Each case gets the version that is best on the rest of its group. */
  gain: number;
  isClear: boolean;
}

function termsFor(rows: Features[]): string[] {
  return [...new Set(rows.flatMap(Object.keys))].flatMap((name) => {
    const values = new Set(rows.map((row) => row[name]));
    if (values.size === 1) return [];
    const isBinned = values.size > MAX_VALUES && [...values].some((value) => typeof value === 'number');
    return isBinned ? BINS.map((count) => `${name}:${count}`) : name;
  });
}

/**
 * Chooses among the versions of this budget that played all these cases, by `by` or else by the feature that gains most.
 * Undefined if there is only one such version, or no feature varies.
 */
export function choiceByFeature(history: History, { entry, run, cases }: Losses, by?: string): Choice | undefined {
  const rivals = history.entries.filter(
    (other) => leagueOf(other) === leagueOf(entry) && cases.every(({ input }) => other.cells.has(input)),
  );
  if (rivals.length < 2 || cases.length === 0) return undefined;
  const objectives = cases.map(({ input }) =>
    caseObjective(
      rivals.map(({ cells }) => scoresOf(cells.get(input) as Cell)),
      ruleOf(run.manifest),
    ),
  );
  const totalsOn = (columns: number[]): number[] =>
    rivals.map((_, rival) => sum(columns, (at) => objectives[at][rival]));
  const single = maxIndex(totalsOn([...cases.keys()]));
  const bestOf = (totals: number[]): number => (totals[maxIndex(totals)] > totals[single] ? maxIndex(totals) : single);
  const rows = cases.map(({ features }) => features);
  const terms = by === undefined ? termsFor(rows) : [by];

  const choices = terms.map((term): Choice => {
    const gains = new Float64Array(cases.length);
    const groups = groupFeatures(rows, term).groups.map(({ values, columns }) => {
      const totals = totalsOn(columns);
      for (const at of columns) {
        const chosen = bestOf(totals.map((total, rival) => total - objectives[at][rival]));
        gains[at] = objectives[at][chosen] - objectives[at][single];
      }
      return { values, cases: columns.length, version: rivals[bestOf(totals)].version.name };
    });
    const isClear = testGap(gains, LEVEL / terms.length).outcome === 'better';
    return { by: term, single: rivals[single].version.name, groups, gain: sum(gains) / gains.length, isClear };
  });
  return greatest(choices, ({ gain }) => gain);
}
