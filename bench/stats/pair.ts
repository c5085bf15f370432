import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import type { Features } from '../../problems/problem.ts';
import { type CaseTable, duel } from './case-table.ts';
import { describe, type Estimate, estimate, LEVEL, meanInterval, type Sample } from './interval.ts';
import { featuresOf, type ResultSet } from './result-set.ts';
import { holm, type SignedRank, signedRank } from './signed-rank.ts';

const CASES_SHOWN = 5;
/** The chance that the advised number of cases settles a gap as large as the one seen. */
const POWER = 0.8;
/** The signed-rank test's efficiency beside the t-test, on normal data. */
const EFFICIENCY = 3 / Math.PI;

export interface DifferingCase {
  case: string;
  features: Features;
  /** The raw scores of the two strategies; unset for a failure. */
  score?: number;
  otherScore?: number;
  /** Of the normalized scores. */
  difference: number;
}

/**
 * - `better`, `worse`: the test finds a difference, on the side of the mean.
 * - `mixed`: it finds one, but the mean leans the other way, as when a strategy wins most cases and fails a few.
 * - `tied`: every case gave equal normalized scores.
 */
export type Outcome = 'better' | 'worse' | 'mixed' | 'tied' | 'unsettled';

/** One strategy set against another on their shared cases. */
export interface Pair {
  strategy: string;
  other: string;
  outcome: Outcome;
  /** Of the normalized scores: above 0 if `strategy` is ahead. */
  difference: Estimate;
  /** Of the raw scores, on the cases that neither failed. */
  rawDifference?: Estimate;
  wins: number;
  ties: number;
  losses: number;
  /** Of the two-sided signed-rank test. */
  p: number;
  /** After Holm's correction for the number of pairs. It decides `outcome`. */
  correctedP: number;
  /** For an unsettled pair: about how many more cases would settle it, if the gap is as large as it looks. */
  moreCases?: number;
  /** Largest first. */
  differMost: DifferingCase[];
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

function moreCasesToSettle({ count, mean, deviation }: Sample, test: SignedRank, level: number): number | undefined {
  if (mean === 0) return undefined;
  const critical = normalQuantile(1 - level / 2, 0, 1);
  const forPower = (((critical + normalQuantile(POWER, 0, 1)) * (deviation || 0)) / mean) ** 2 + critical ** 2 / 2;
  // Even if one side wins them all, k differences give no p-value below 2 / 2^k.
  const forSigns = (Math.ceil(Math.log2(2 / level)) * count) / test.count;
  // A test that has just fallen short needs more than a case or two, whatever the formulas say.
  const more = Math.max(forPower / EFFICIENCY - count, forSigns - count, count / 4);
  return Number(Math.ceil(more).toPrecision(2));
}

function outcomeOf(mean: number, test: SignedRank, correctedP: number): Outcome {
  if (test.count === 0) return 'tied';
  if (correctedP > LEVEL) return 'unsettled';
  if (Math.sign(mean) !== Math.sign(test.above - test.below)) return 'mixed';
  return mean > 0 ? 'better' : 'worse';
}

/** Tests pairs of indices in `set.strategies`, which are among a `family` of that many. The table must have a case. */
export function testPairs(set: ResultSet, table: CaseTable, pairs: [number, number][], family: number): Pair[] {
  const gaps = new Float64Array(table.cases.length);
  const rawGaps = new Float64Array(gaps.length);
  const measured = pairs.map(([one, other]) => {
    let wins = 0;
    let losses = 0;
    for (let column = 0; column < gaps.length; column++) {
      gaps[column] = table.normalized[one][column] - table.normalized[other][column];
      rawGaps[column] = table.score[one][column] - table.score[other][column];
      const lead = duel(set, table, column, one, other);
      if (lead > 0) wins++;
      if (lead < 0) losses++;
    }
    const record = { rawDifference: meanInterval(rawGaps), wins, ties: gaps.length - wins - losses, losses };
    return { sample: describe(gaps), test: signedRank(gaps), record, cases: differMost(set, table, gaps, one, other) };
  });
  const corrected = holm(
    measured.map(({ test }) => test.p),
    family,
  );
  // Holm's correction eases with each pair that is settled.
  const open = family - corrected.filter((p) => p <= LEVEL).length;
  return measured.map(({ sample, test, record, cases }, index) => {
    const outcome = outcomeOf(sample.mean, test, corrected[index]);
    return {
      strategy: set.strategies[pairs[index][0]].name,
      other: set.strategies[pairs[index][1]].name,
      outcome,
      difference: estimate(sample) as Estimate,
      ...record,
      p: test.p,
      correctedP: corrected[index],
      moreCases: outcome === 'unsettled' ? moreCasesToSettle(sample, test, LEVEL / open) : undefined,
      differMost: cases,
    };
  });
}
