import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import type { Features } from '../../problems/problem.ts';
import { type CaseTable, duel, gapOn } from './case-table.ts';
import type { CaseTest } from './case-tests.ts';
import { fewestCases, type Outcome, outcomeAt, testGap } from './gap.ts';
import { describe, type Estimate, LEVEL, meanInterval, type Sample } from './interval.ts';
import { featuresOf, type ResultSet } from './result-set.ts';
import { holm, signedRank } from './signed-rank.ts';

const CASES_SHOWN = 5;
/** The chance that the advised number of cases settles a gap as large as the one seen. */
const POWER = 0.8;

export interface DifferingCase {
  case: string;
  features: Features;
  /** The raw scores of the two strategies; unset for a failure. */
  score?: number;
  otherScore?: number;
  /** Of the objectives. */
  difference: number;
}

/** One strategy set against another on their shared cases. */
export interface Pair {
  strategy: string;
  other: string;
  outcome: Outcome;
  /** Of the objectives: above 0 if `strategy` is ahead. */
  difference: Estimate;
  /** Of the raw scores, on the cases that neither failed. */
  rawDifference?: Estimate;
  wins: number;
  ties: number;
  losses: number;
  /** Of `testGap`, which tests the mean difference. */
  p: number;
  /** After Holm's correction for the number of pairs. It decides `outcome`. */
  correctedP: number;
  /** Of Wilcoxon's signed-rank test, uncorrected. It speaks of the typical case, and decides nothing. */
  signedRankP: number;
  /** For an unsettled pair: about how many more cases would settle it, if the gap is as large as it looks. */
  moreCases?: number;
  /** Largest first. */
  differMost: DifferingCase[];
  /** The test on each case over its repeats, where there are enough. On a single case it decides `outcome`. */
  byCase?: CaseTest[];
}

function differMost(set: ResultSet, table: CaseTable, gaps: Float64Array, one: number, other: number): DifferingCase[] {
  const columns: number[] = [];
  let least = 0;
  for (let column = 0; column < gaps.length; column++) {
    if (Math.abs(gaps[column]) <= least) continue;
    columns.push(column);
    columns.sort((first, second) => Math.abs(gaps[second]) - Math.abs(gaps[first])).splice(CASES_SHOWN);
    if (columns.length === CASES_SHOWN) least = Math.abs(gaps[columns[CASES_SHOWN - 1]]);
  }
  const validOnly = (score: number): number | undefined => (Number.isNaN(score) ? undefined : score);
  return columns.map((column) => ({
    case: set.cases.name[table.cases[column]],
    features: featuresOf(set, table.cases[column]),
    score: validOnly(table.score[one][column]),
    otherScore: validOnly(table.score[other][column]),
    difference: gaps[column],
  }));
}

function moreCasesToSettle({ count, mean, deviation }: Sample, differing: number, level: number): number | undefined {
  if (mean === 0) return undefined;
  const critical = normalQuantile(1 - level / 2, 0, 1);
  const forPower = (((critical + normalQuantile(POWER, 0, 1)) * (deviation || 0)) / mean) ** 2 + critical ** 2 / 2;
  const forSigns = (fewestCases(level) * count) / differing;
  // A test that has just fallen short needs more than a case or two, whatever the formulas say.
  const more = Math.max(forPower - count, forSigns - count, count / 4);
  return Number(Math.ceil(more).toPrecision(2));
}

/** Tests pairs of indices in `set.strategies`, which are among a `family` of that many. The table must have a case. */
export function testPairs(set: ResultSet, table: CaseTable, pairs: [number, number][], family: number): Pair[] {
  const gaps = new Float64Array(table.cases.length);
  const rawGaps = new Float64Array(gaps.length);
  const measured = pairs.map(([one, other]) => {
    let wins = 0;
    let losses = 0;
    for (let column = 0; column < gaps.length; column++) {
      gaps[column] = gapOn(table, column, one, other);
      rawGaps[column] = table.score[one][column] - table.score[other][column];
      const lead = duel(set, table, column, one, other);
      if (lead > 0) wins++;
      if (lead < 0) losses++;
    }
    const record = { rawDifference: meanInterval(rawGaps), wins, ties: gaps.length - wins - losses, losses };
    const cases = differMost(set, table, gaps, one, other);
    return { sample: describe(gaps), test: testGap(gaps), ranked: signedRank(gaps), record, cases };
  });
  const corrected = holm(
    measured.map(({ test }) => test.p),
    family,
  );
  // Holm's correction eases with each pair that is settled.
  const open = family - corrected.filter((p) => p <= LEVEL).length;
  return measured.map(({ sample, test, ranked, record, cases }, index) => {
    const outcome = outcomeAt(test, corrected[index]);
    return {
      strategy: set.strategies[pairs[index][0]].name,
      other: set.strategies[pairs[index][1]].name,
      outcome,
      difference: test.difference,
      ...record,
      p: test.p,
      correctedP: corrected[index],
      signedRankP: ranked.p,
      moreCases: outcome === 'unsettled' ? moreCasesToSettle(sample, ranked.count, LEVEL / open) : undefined,
      differMost: cases,
    };
  });
}
