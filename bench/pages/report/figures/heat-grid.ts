// The numbers of a heat map: the leaderboard by two features, in few enough bins to draw.
import { groupSort } from 'd3-array';
import { caseTable } from '../../../stats/case-table.ts';
import { groupCases } from '../../../stats/groups.ts';
import { findBaseline, type Leaderboard, leaderboard, type Standing } from '../../../stats/leaderboard.ts';
import type { ResultSet, StrategyChoice } from '../../../stats/result-set.ts';
import { type FeatureValue, featureColumn } from '../../../stats/where.ts';

const MAX_VALUES = 12;
const BINS = 6;
const RARE_WORDS = '(other)';

export interface HeatAxis {
  feature: string;
  /** Values or bins, in order. */
  labels: string[];
}

export interface HeatCell {
  /** An index in the labels of each axis. */
  at: number[];
  cases: number;
  /** Best first. */
  rows: Standing[];
}

export interface HeatGrid {
  axes: HeatAxis[];
  cells: HeatCell[];
  board: Leaderboard;
}

/** The features that differ between cases, in the problem's order. */
export function varyingFeatures({ cases }: ResultSet): string[] {
  return Object.entries(cases.features)
    .filter(([, values]) => values.some((value) => value !== values[0]))
    .map(([name]) => name);
}

/** A column with few values, or else the ending of a `--by` term that bins it. Rare words are pooled. */
function drawable(values: FeatureValue[]): { values: FeatureValue[]; binning: string } {
  const words = groupSort(
    values.filter((value) => typeof value === 'string'),
    (same) => -same.length,
    (word) => word,
  );
  const common = new Set(words.length > MAX_VALUES ? words.slice(0, MAX_VALUES - 1) : words);
  const numbers = new Set(values.filter((value) => typeof value === 'number'));
  return {
    values: values.map((value) => (typeof value === 'string' && !common.has(value) ? RARE_WORDS : value)),
    binning: numbers.size > MAX_VALUES ? `:${BINS}` : '',
  };
}

export function heatGrid(set: ResultSet, features: readonly string[], baseline?: StrategyChoice): HeatGrid {
  // A feature's own name may hold the signs of a `--by` term, so the axes go by plain ones.
  const columns = features.map((feature, index) => {
    const { name, values } = featureColumn(set, feature);
    return { feature: name, key: `axis${index}`, ...drawable(values) };
  });
  const plain = Object.fromEntries(columns.map(({ key, values }) => [key, values]));
  const binned = { ...set, cases: { ...set.cases, features: plain } };
  const terms = columns.map(({ key, binning }) => key + binning);
  const board = leaderboard(binned, { by: terms, baseline });
  const { cases } = caseTable(set, findBaseline(set, baseline));
  const axes = columns.map(({ feature, key }, index) => ({
    feature,
    labels: groupCases(binned, cases, terms[index]).groups.map(({ values }) => String(values[key])),
  }));
  const cells = board.groups.map(({ values, cases, rows }) => ({
    at: columns.map(({ key }, index) => axes[index].labels.indexOf(String(values[key]))),
    cases,
    rows,
  }));
  return { axes, cells, board };
}
