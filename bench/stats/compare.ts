import { InputError } from '../../problems/input-error.ts';
import { counted } from '../core/wording.ts';
import { againstBestKnown } from './best-known.ts';
import { type CaseTable, caseTable, gapsOf, jobsByCell, meritsOn } from './case-table.ts';
import { testCases } from './case-tests.ts';
import { chancesOfBeingBest } from './chance-best.ts';
import { designWarning, familyOf } from './design.ts';
import { type Friedman, friedman } from './friedman.ts';
import { describe, LEVEL, meanInterval } from './interval.ts';
import { type Basis, basisOf, findBaseline } from './leaderboard.ts';
import { type Pair, testPairs } from './pair.ts';
import { fewestRepeats } from './rank-sum.ts';
import type { ResultSet, StrategyChoice } from './result-set.ts';
import { scaleOf } from './scale.ts';
import { fieldVerdict, pairVerdict } from './verdict.ts';

/** With more strategies than this, only the leader's pairs are tested. */
const MAX_FOR_ALL_PAIRS = 8;
/** More tests of single cases than this are made only on request. */
const MAX_CASE_TESTS = 2000;

export interface Comparison extends Basis {
  /** Best first, with the probability of each being the best. That needs two cases. */
  strategies: { name: string; objective: number; normalized: number; gap?: number; chanceBest?: number }[];
  pairs: Pair[];
  /** How many pairs the p-values are corrected for. */
  family: number;
  /** With three strategies or more. */
  friedman?: Friedman;
  /** The strategy that is shown to be better than every other, if any. */
  winner?: string;
  /** In words; with a baseline, a line for each other strategy. */
  verdict: string[];
}

export interface CompareOptions {
  /** The strategy that each other is set against. Default: all pairs. */
  baseline?: StrategyChoice;
  /** Set to test each case over its repeats, even if they are too few to settle one, or the cases are very many. */
  perCase?: boolean;
}

function whyNoPairs(set: ResultSet, cases: number): string | undefined {
  if (set.strategies.length === 0) return 'There are no results to compare.';
  if (set.strategies.length === 1)
    return `There is nothing to compare ${set.strategies[0].name} with: name another run.`;
  return cases === 0 ? 'The strategies share no case, so they cannot be compared.' : undefined;
}

function choosePairs(bestFirst: number[], baseline: number | undefined): [number, number][] {
  if (baseline !== undefined) return bestFirst.filter((one) => one !== baseline).map((one) => [one, baseline]);
  const ahead = bestFirst.length > MAX_FOR_ALL_PAIRS ? bestFirst.slice(0, 1) : bestFirst;
  return ahead.flatMap((one, rank) => bestFirst.slice(rank + 1).map((other): [number, number] => [one, other]));
}

/** The most repeats that all strategies have on some case. */
function repeatsIn({ jobs, cases }: CaseTable): number {
  return cases.reduce(
    (most, _, column) =>
      Math.max(
        most,
        jobs.reduce((least, row) => Math.min(least, row[column] || least), Infinity),
      ),
    0,
  );
}

/** Adds the tests on each case. If there is just one case, no other test is possible, so its own decides. */
function addCaseTests(
  set: ResultSet,
  table: CaseTable,
  pairs: Pair[],
  indices: [number, number][],
  family: number,
): void {
  const cells = jobsByCell(set, table);
  for (const [at, pair] of pairs.entries()) {
    pair.byCase = testCases(set, table, cells, indices[at], family);
    if (pair.byCase.length > 1) continue;
    const [{ p, correctedP, outcome }] = pair.byCase;
    Object.assign(pair, { p, correctedP, outcome, moreCases: undefined });
  }
}

/**
 * Sets the strategies against each other, case by case. Scores are normalized by the best even with a baseline:
 * a noisy divisor on one side only would favour the other.
 */
export function compare(set: ResultSet, options: CompareOptions = {}): Comparison {
  const baseline = findBaseline(set, options.baseline);
  const table = caseTable(set);
  const basis = basisOf(set, table, baseline);
  const obstacle = whyNoPairs(set, table.cases.length);
  if (obstacle !== undefined) return { ...basis, strategies: [], pairs: [], family: 0, verdict: [obstacle] };

  const names = set.strategies.map(({ name }) => name);
  const scale = scaleOf(set);
  const merits = meritsOn(table, [...table.cases.keys()]);
  const bestFirst = [...merits.keys()].sort(
    (one, other) => merits[other] - merits[one] || names[one].localeCompare(names[other], 'en'),
  );
  const toLeader = (one: number): Float64Array => gapsOf(table, one, bestFirst[0]);
  const chances = table.cases.length > 1 ? chancesOfBeingBest(names.length, bestFirst[0], toLeader) : [];
  const gaps = set.cases.best && againstBestKnown(set, table).gap.map((row) => meanInterval(row)?.mean);
  const rivals = names.length - 1;
  const design = {
    cases: table.cases.length,
    strategies: names.length,
    repeats: repeatsIn(table),
    hasBaseline: baseline !== undefined,
  };
  if (options.perCase && design.repeats < 2)
    throw new InputError('a test on each case needs repeats: run with --repeats 10');
  const family = familyOf(design);
  const indices = choosePairs(bestFirst, baseline);
  const pairs = testPairs(set, table, indices, family);
  const canTestCases = design.repeats >= fewestRepeats(LEVEL / family / design.cases);
  if (options.perCase || (canTestCases && design.cases * pairs.length <= MAX_CASE_TESTS))
    addCaseTests(set, table, pairs, indices, family);
  if (options.perCase && !canTestCases) {
    const needed = fewestRepeats(LEVEL / family / design.cases);
    basis.notes.push(`With ${design.repeats} repeats no single case can reach significance: that takes ${needed}.`);
  }
  // The verdict on one case says as much.
  const warning =
    design.cases > 1 && pairs.some(({ outcome }) => outcome !== 'tied') ? designWarning(design) : undefined;
  if (warning !== undefined) basis.notes.push(warning);
  if (pairs.length < family) {
    basis.notes.push(`Only the leader's pairs are listed; p is corrected for all ${counted(family, 'pair')}.`);
  }
  const leader = names[bestFirst[0]];
  const beaten = pairs.filter(({ strategy, other, outcome }) =>
    outcome === 'better' ? strategy === leader : outcome === 'worse' && other === leader,
  );
  return {
    ...basis,
    strategies: bestFirst.map((one) => ({
      name: names[one],
      objective: scale.valueOf(describe(table.objective[one]).mean),
      normalized: describe(table.normalized[one]).mean,
      gap: gaps?.[one],
      chanceBest: chances[one],
    })),
    pairs,
    family,
    friedman: friedman(set, table),
    winner: beaten.length === rivals ? leader : undefined,
    verdict:
      baseline === undefined
        ? fieldVerdict(pairs.slice(0, rivals), scale)
        : pairs.map((pair) => pairVerdict(pair, scale)),
  };
}
