import type { Cell } from '../core/csv.ts';
import { figure, figureAmong, percentText, pValuePhrase, pValueText } from '../core/wording.ts';
import type { Comparison } from '../stats/compare.ts';
import type { Pair } from '../stats/pair.ts';
import { scaleOf } from '../stats/scale.ts';
import { type Block, notesOf, render } from './blocks.ts';
import { columnMaker, figureColumn, ifSet, leftAligned, objectiveColumn, titleOf } from './columns.ts';
import type { Format } from './formats.ts';

function csvRows({ pairs, strategies, cases }: Comparison): Cell[][] {
  const chances = new Map(strategies.map(({ name, chanceBest }) => [name, chanceBest]));
  const columns: Record<string, (pair: Pair) => Cell> = {
    strategy: (pair) => pair.strategy,
    other: (pair) => pair.other,
    outcome: (pair) => pair.outcome,
    cases: () => cases,
    difference: (pair) => pair.difference.mean,
    ci_low: (pair) => pair.difference.low,
    ci_high: (pair) => pair.difference.high,
    raw_difference: (pair) => pair.rawDifference?.mean,
    raw_ci_low: (pair) => pair.rawDifference?.low,
    raw_ci_high: (pair) => pair.rawDifference?.high,
    wins: (pair) => pair.wins,
    ties: (pair) => pair.ties,
    losses: (pair) => pair.losses,
    p: (pair) => pair.p,
    corrected_p: (pair) => pair.correctedP,
    more_cases: (pair) => pair.moreCases,
    chance_best: (pair) => chances.get(pair.strategy),
    other_chance_best: (pair) => chances.get(pair.other),
    signed_rank_p: (pair) => pair.signedRankP,
  };
  return [Object.keys(columns), ...pairs.map((pair) => Object.values(columns).map((cell) => cell(pair)))];
}

const signed = (text: (value: number) => string) => (value: number) => (value > 0 ? '+' : '') + text(value);

function chanceText(chance: number): string {
  if (chance < 0.001) return '<0.1%';
  return chance > 0.999 ? '>99.9%' : `${(100 * chance).toFixed(1)}%`;
}

/** Long names would push the table of pairs past the terminal's edge; there, their ranks stand in. */
const LONGEST_NAME = 16;

function standings(comparison: Comparison): Block {
  const { strategies, friedman } = comparison;
  const meanRanks = new Map(friedman?.ranks.map(({ name, meanRank }) => [name, meanRank.toFixed(2)]));
  const column = columnMaker(strategies.map((row, index) => ({ ...row, rank: index + 1 })));
  return {
    columns: [
      column('#', ({ rank }) => String(rank)),
      leftAligned(column('strategy', ({ name }) => name)),
      objectiveColumn(
        comparison,
        strategies.map(({ objective }) => objective),
      ),
      column('gap', ({ gap }) => ifSet(gap, percentText)),
      column('chance of being best', ({ chanceBest }) => ifSet(chanceBest, chanceText)),
      column('mean rank', ({ name }) => meanRanks.get(name)),
    ],
  };
}

function friedmanLine({ friedman, strategies }: Comparison): Block {
  if (friedman === undefined) return { lines: [] };
  const { statistic, p, criticalDifference } = friedman;
  const test = `Friedman's test of the ranks: chi-square(${strategies.length - 1}) = ${statistic.toFixed(2)}, ${pValuePhrase(p)}`;
  return { lines: [`${test}; Nemenyi's critical difference is ${criticalDifference.toFixed(2)}.`] };
}

function pairTable(comparison: Comparison, short: (name: string) => string): Block {
  const { pairs, family, scoring } = comparison;
  const gap = signed(scaleOf(comparison).gapText);
  const column = columnMaker(pairs);
  const raw = figureAmong(pairs.map(({ rawDifference }) => rawDifference?.mean));
  const interval = ({ difference: { low, high } }: Pair): string | undefined =>
    low === undefined || high === undefined ? undefined : [low, high].map(gap).join(' to ');
  return {
    columns: [
      leftAligned(column('pair', ({ strategy, other }) => `${short(strategy)} vs ${short(other)}`)),
      column('difference', ({ difference }) => gap(difference.mean)),
      column('95% interval', interval),
      column('raw', ({ rawDifference }) => (scoring === 'raw' ? undefined : ifSet(rawDifference?.mean, signed(raw)))),
      column('win/tie/loss', ({ wins, ties, losses }) => `${wins}/${ties}/${losses}`),
      column(family > 1 ? 'p (Holm)' : 'p', ({ correctedP }) => pValueText(correctedP)),
      leftAligned(column('outcome', ({ outcome }) => outcome)),
    ],
  };
}

function differingCases(
  { strategy, other, differMost }: Pair,
  short: (name: string) => string,
  gap: (gap: number) => string,
): Block[] {
  const column = columnMaker(differMost);
  const features = new Set(differMost.flatMap((row) => Object.keys(row.features)));
  const featureText = (value: number | string | undefined): string | undefined =>
    typeof value === 'number' ? figure(value) : value;
  const columns = [
    leftAligned(column('case', (row) => row.case)),
    ...[...features].map((name) => column(name, (row) => featureText(row.features[name]))),
    figureColumn(
      short(strategy),
      differMost.map(({ score }) => score),
      'failed',
    ),
    figureColumn(
      short(other),
      differMost.map(({ otherScore }) => otherScore),
      'failed',
    ),
    column('difference', ({ difference }) => gap(difference)),
  ];
  return [{ lines: [`Cases on which ${strategy} and ${other} differ most`] }, { columns }];
}

function blocksOf(comparison: Comparison): Block[] {
  const { pairs, strategies, verdict } = comparison;
  if (pairs.length === 0) return [notesOf(comparison), { lines: verdict }];
  const useRanks = strategies.some(({ name }) => name.length > LONGEST_NAME);
  const ranks = new Map(strategies.map(({ name }, index) => [name, `#${index + 1}`]));
  const short = (name: string): string => (useRanks ? ranks.get(name) : undefined) ?? name;
  const headline = pairs.find(({ differMost }) => differMost.length > 0);
  return [
    { lines: [titleOf(comparison)] },
    standings(comparison),
    friedmanLine(comparison),
    pairTable(comparison, short),
    ...(headline === undefined ? [] : differingCases(headline, short, signed(scaleOf(comparison).gapText))),
    notesOf(comparison),
    { lines: verdict },
  ];
}

/** The comparison as text that ends with the verdict and a line end. The `csv` form has a row for each pair. */
export function formatComparison(comparison: Comparison, format: Format = 'table'): string {
  return render(format, { data: comparison, rows: () => csvRows(comparison), blocks: () => blocksOf(comparison) });
}
