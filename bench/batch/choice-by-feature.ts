// What a submission would gain that picks one of the versions by a feature of the case.
import { greatest, maxIndex, sum } from 'd3-array';
import type { Features } from '../../problems/problem.ts';
import { testGap } from '../stats/gap.ts';
import { groupFeatures } from '../stats/groups.ts';
import { LEVEL } from '../stats/interval.ts';
import { caseObjective, ruleOf } from '../stats/objective.ts';
import type { KnownRun } from '../store/known-runs.ts';
import { type CaseRecord, type Entry, type History, leagueOf, scoresOf } from './history.ts';
import type { Loss, Losses } from './losses.ts';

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

/** The version and others of its budget, with the cases that all have played: more than half of those of any pair. */
function fieldOf({ entries }: History, { entry, cases: all }: Losses): { rivals: Entry[]; cases: Loss[] } {
  const sharedWith = (other: Entry, cases: Loss[]): Loss[] => cases.filter(({ input }) => other.cells.has(input));
  const others = entries
    .filter((other) => other !== entry && leagueOf(other) === leagueOf(entry))
    .map((other) => ({ other, shared: sharedWith(other, all).length }))
    .sort((one, other) => other.shared - one.shared);
  const field = { rivals: [entry], cases: all };
  for (const { other } of others) {
    const cases = sharedWith(other, field.cases);
    if (2 * cases.length <= others[0].shared) continue;
    field.rivals.push(other);
    field.cases = cases;
  }
  return field;
}

/**
 * Chooses among the versions of this budget, by `by` or else by the feature that gains most. Undefined if no other
 * version shares these cases, or no feature varies.
 */
export function choiceByFeature(history: History, losses: Losses, by?: string): Choice | undefined {
  const { rivals, cases } = fieldOf(history, losses);
  if (rivals.length < 2) return undefined;
  const { manifest } = losses.entry.runs.at(-1) as KnownRun;
  const objectives = cases.map(({ input }) =>
    caseObjective(
      rivals.map(({ cells }) => scoresOf(cells.get(input) as CaseRecord)),
      ruleOf(manifest),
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
