import { describe, expect, TestRunner, test } from 'vitest';
import { Random } from '../../problems/random.ts';
import { caseTable } from './case-table.ts';
import { ClearWinner } from './clear-winner.ts';
import { compare } from './compare.ts';
import { SequentialGap, testGap } from './gap.ts';
import { LEVEL } from './interval.ts';
import { caseGap } from './objective.ts';
import { testPairs } from './pair.ts';
import { NOISES, setOf, simulatedCase } from './results.fixture.ts';

function simulatedSet(random, noise, leads, cases, rules = {}) {
  const rows = Array.from({ length: cases }, (_, index) =>
    simulatedCase(random, noise, leads).map((score, i) => ({ strategy: `s${i}`, case: index, score })),
  );
  return setOf(rows.flat(), rules);
}

/** `--reporter=verbose` prints each count. */
function shareOf(runs, happens) {
  let count = 0;
  for (let run = 0; run < runs; run++) count += Number(happens());
  TestRunner.getCurrentTest().context.annotate(`${count} of ${runs}`);
  return count / runs;
}

/** The level, plus what chance adds to a count over this many runs in one simulation of a thousand. */
const allowed = (runs) => LEVEL + 3.1 * Math.sqrt((LEVEL * (1 - LEVEL)) / runs);
const isCalled = ({ outcome }) => outcome !== 'unsettled' && outcome !== 'tied';

describe('compare calls equal strategies different no more often than its level', () => {
  const RUNS = 1500;

  test.each([
    ['normal', 10, 'relative'],
    ['skewed', 30, 'relative'],
    ['coarse', 20, 'relative'],
    ['failing', 60, 'relative'],
    ['normal', 62, 'rank'],
    ['lognormal', 12, 'raw'],
    ['pareto', 30, 'raw'],
    ['pareto', 150, 'raw'],
    ['failing', 30, 'log'],
  ])('two strategies, %s noise, %i cases, %s scoring', (noise, cases, scoring) => {
    const random = new Random('two', noise, scoring);
    const gap = () => caseGap(simulatedCase(random, NOISES[noise], [0, 0]), { better: 'higher', scoring });
    expect(shareOf(RUNS, () => isCalled(testGap(Array.from({ length: cases }, gap))))).toBeLessThan(allowed(RUNS));
  });

  test('on any of five single cases, over ten repeats', () => {
    const random = new Random('single');
    const share = shareOf(500, () => {
      const rows = Array.from({ length: 100 }, (_, i) => ({
        strategy: `s${i % 2}`,
        case: i % 5,
        score: NOISES.pareto(random),
      }));
      return compare(setOf(rows, { scoring: 'raw' })).pairs[0].byCase.some(isCalled);
    });
    expect(share).toBeLessThan(allowed(500));
  });

  test('any pair of five', () => {
    const random = new Random('five');
    const pairs = [1, 2, 3, 4].flatMap((one) => Array.from({ length: one }, (_, other) => [one, other]));
    const share = shareOf(RUNS, () => {
      const set = simulatedSet(random, NOISES.normal, [0, 0, 0, 0, 0], 20);
      return testPairs(set, caseTable(set), pairs, pairs.length).some(isCalled);
    });
    expect(share).toBeLessThan(allowed(RUNS));
  });

  test('with repeats that mostly echo the luck of their case', () => {
    const random = new Random('repeats');
    const share = shareOf(RUNS, () => {
      const rows = Array.from({ length: 10 }, (_, index) =>
        simulatedCase(random, NOISES.normal, [0, 0]).flatMap((score, i) =>
          [0, 1, 2, 3].map((repeat) => ({ strategy: `s${i}`, case: index, repeat, score: score + random.real() })),
        ),
      );
      return compare(setOf(rows.flat())).pairs.some(isCalled);
    });
    expect(share).toBeLessThan(allowed(RUNS));
  });
});

test.each([
  ['a failure on one case in ten', 60, (random) => (random.real() < 0.1 ? -9 : 1) + NOISES.normal(random)],
  ['exponential gaps', 30, (random) => NOISES.skewed(random) - 1],
  ['log-normal gaps', 100, (random) => Math.exp(NOISES.normal(random)) - Math.exp(0.5)],
])('unlike strategies with equal means are seldom called different: %s, %i cases', (name, cases, gap) => {
  const random = new Random('unlike', name);
  const share = shareOf(1000, () => isCalled(testGap(Array.from({ length: cases }, () => gap(random)))));
  expect(share).toBeLessThan(allowed(1000));
});

test('the interval of a difference covers the truth about 95 times in 100', () => {
  const random = new Random('coverage');
  const share = shareOf(1500, () => {
    const { low, high } = compare(simulatedSet(random, NOISES.normal, [0, 0], 12)).pairs[0].difference;
    return low <= 0 && high >= 0;
  });
  expect(Math.abs(share - 0.95)).toBeLessThan(0.02);
});

test('the advised number of cases settles a gap of the size seen about 4 times in 5', () => {
  const random = new Random('advice');
  // A lead of 0.3 in 20 cases whose differences have a deviation of √2, as simulated below.
  const gaps = Array.from({ length: 20 }, (_, i) => 0.3 + ((i - 9.5) / Math.sqrt(35)) * Math.SQRT2);
  const seen = gaps.flatMap((gap, i) => [
    { strategy: 'a', case: i, score: 1 + 0.02 * gap },
    { strategy: 'b', case: i, score: 1 },
  ]);
  const cases = 20 + compare(setOf(seen)).pairs[0].moreCases;
  const share = shareOf(300, () => compare(simulatedSet(random, NOISES.normal, [0.3, 0], cases)).winner === 's0');
  expect(Math.abs(share - 0.8)).toBeLessThan(0.1);
});

describe('ClearWinner', () => {
  function play(random, noise, leads, cases, scoring = 'relative') {
    const judge = new ClearWinner({ strategies: leads.length, better: 'higher', scoring });
    for (let played = 1; played <= cases; played++) {
      judge.add(simulatedCase(random, noise, leads));
      if (judge.winner() !== undefined) return { winner: judge.winner(), played };
    }
    return undefined;
  }

  test.each([
    ['normal', [0, 0], 'relative'],
    ['failing', [0, 0], 'relative'],
    ['coarse', [0, 0], 'rank'],
    ['skewed', [0, 0, -3, 0], 'relative'],
    ['pareto', [0, 0], 'raw'],
  ])('asked after each of 300 cases, it seldom picks among equals: %s noise, leads %j', (noise, leads, scoring) => {
    const random = new Random('equals', noise);
    expect(shareOf(200, () => play(random, NOISES[noise], leads, 300, scoring) !== undefined)).toBeLessThan(LEVEL);
  });

  test('it finds a real lead, and the right one', () => {
    const random = new Random('lead');
    expect(shareOf(100, () => play(random, NOISES.normal, [0, 1, 0], 200)?.winner === 1)).toBe(1);
  });

  test.each([2, 1e-7])('it needs few cases for a steady lead of %d, whatever its size', (lead) => {
    const judge = new ClearWinner({ strategies: 2, better: 'lower', scoring: 'relative' });
    const winners = Array.from({ length: 16 }, () => {
      judge.add([1 + lead, 1]);
      return judge.winner();
    });
    expect([winners[9], winners[15]]).toEqual([undefined, 1]);
  });

  test('what the sequential test settles, the fixed one settles too', () => {
    const random = new Random('agreement');
    for (let run = 0; run < 200; run++) {
      const noise = [NOISES.normal, NOISES.pareto, NOISES.coarse][run % 3];
      const [gaps, sequential] = [[], new SequentialGap()];
      while (sequential.outcome === 'unsettled') {
        gaps.push(noise(random) - noise(random) + (run % 2 ? 3 : -0.7));
        sequential.add(gaps.at(-1));
        if (gaps.length === 400) break;
      }
      if (sequential.outcome !== 'unsettled') expect(testGap(gaps).outcome).toBe(sequential.outcome);
    }
  });

  test('ties, and a strategy on its own, have no winner', () => {
    for (const leads of [[0, 0], [0]]) expect(play(new Random('ties'), () => 0, leads, 100)).toBeUndefined();
  });
});
