import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { defineProblem } from '../../problems/problem.ts';
import { real } from '../params.ts';
import { contextFor } from '../play.ts';
import { annealing, temperatureFor } from './annealing.ts';
import { beamSearch } from './beam-search.ts';
import { checkNeighbourhood, checkState } from './check.ts';
import { treeSearch } from './tree-search.ts';

// A knapsack: a case is its items as [weight, value], and an answer a 0 or 1 for each.
const ROOM = 40;
const sum = (items, taken, part) => taken.reduce((total, bit, index) => total + bit * items[index][part], 0);
const scoreOf = (items, taken) => (sum(items, taken, 0) <= ROOM ? sum(items, taken, 1) : -1);
const knapsack = defineProblem({ name: 'knapsack', better: 'higher', generate() {}, judge() {} });
const items = fc.array(fc.tuple(fc.integer({ min: 1, max: 25 }), fc.integer({ min: 1, max: 30 })), {
  minLength: 1,
  maxLength: 8,
});

function optimum(all) {
  const bitsOf = (mask) => all.map((_, index) => (mask >> index) & 1);
  return Math.max(...Array.from({ length: 2 ** all.length }, (_, mask) => scoreOf(all, bitsOf(mask))));
}

class Sack {
  taken = [];
  constructor(all) {
    this.all = all;
  }
  moves() {
    return scoreOf(this.all, [...this.taken, 1]) < 0 ? [0] : [0, 1];
  }
  apply(bit) {
    this.taken.push(bit);
  }
  copy() {
    return Object.assign(new this.constructor(this.all), { taken: [...this.taken] });
  }
  evaluate() {
    return sum(this.all, this.taken, 1);
  }
  isDone() {
    return this.taken.length === this.all.length;
  }
}

class FastSack extends Sack {
  evaluateAfter(bit) {
    return sum(this.all, [...this.taken, bit], 1);
  }
  hash() {
    return sum(this.all, this.taken, 0);
  }
}

function flips(all) {
  const taken = all.map(() => 0);
  const cost = (bits) => 100 * Math.max(0, sum(all, bits, 0) - ROOM) - sum(all, bits, 1);
  let next = taken;
  return {
    cost: () => cost(taken),
    propose(random) {
      next = taken.map((bit) => (random.real() < 0.3 ? 1 - bit : bit));
      return cost(next) - cost(taken);
    },
    accept: () => Object.assign(taken, next),
    answer: () => [...taken],
  };
}

const over = (Kind) => ({ start: (all) => new Kind(all), answer: (_, moves) => moves });
const solve = (strategy, all, options) =>
  strategy.solve(all, contextFor(strategy, { budgetMs: 170_000, work: 20, ...options }));
const MANY = Array.from({ length: 60 }, (_, index) => [1 + ((index * 7) % 11), 1 + ((index * 13) % 17)]);

describe.each([
  ['beam search', beamSearch(knapsack, over(Sack))],
  ['beam search with ratings and hashes', beamSearch(knapsack, over(FastSack))],
  ['tree search', treeSearch(knapsack, { ...over(Sack), params: { exploration: real(0, 2, { default: 2 }) } })],
  ['annealing', annealing(knapsack, { start: flips })],
])('%s', (_, strategy) => {
  test('finds the optimum of a small case, and its trace rises to that', () => {
    const property = fc.property(items, (all) => {
      const trace = [];
      const answer = solve(strategy, all, { params: { check: true }, trace: (score) => trace.push(score + 0) });
      expect([scoreOf(all, answer), trace.at(-1)]).toEqual([optimum(all), optimum(all)]);
      expect(trace).toEqual(trace.toSorted((one, other) => one - other));
    });
    fc.assert(property, { seed: 1, numRuns: 25 });
  });

  test('repeats under fixed work, and answers validly however little it may spend', () => {
    expect(solve(strategy, MANY)).toEqual(solve(strategy, MANY));
    const hurried = solve(strategy, MANY, { work: 0.001 });
    expect([hurried.length, scoreOf(MANY, hurried) >= 0]).toEqual([60, true]);
  });
});

test('a beam that drops duplicates is exact at the width of the distinct states', () => {
  const best = Array(ROOM + 1).fill(0);
  for (const [weight, value] of MANY) {
    for (let room = ROOM; room >= weight; room--) best[room] = Math.max(best[room], best[room - weight] + value);
  }
  const scoreBy = (Kind) =>
    scoreOf(MANY, solve(beamSearch(knapsack, over(Kind)), MANY, { work: 100, params: { width: ROOM + 1 } }));
  expect(scoreBy(FastSack)).toBe(best[ROOM]);
  expect(scoreBy(Sack)).toBeLessThan(best[ROOM]);
});

test('a search that never gets done is out of budget', () => {
  const endless = { moves: () => [0], apply() {}, copy: () => endless, evaluate: () => 0, isDone: () => false };
  for (const method of [beamSearch, treeSearch]) {
    const strategy = method(knapsack, { start: () => endless, answer: () => [] });
    expect(() => solve(strategy, [], { budgetMs: 20, work: undefined })).toThrow(/no state was done in time/);
  }
});

test('a temperature accepts the asked share of worse moves', () => {
  expect(Math.exp(-5 / temperatureFor(0.03, [5, 5]))).toBeCloseTo(0.03, 2);
  expect(temperatureFor(0.1, [1000, 7000]) / temperatureFor(0.1, [1, 7])).toBeCloseTo(1000, 0);
});

test.each([
  [
    {
      copy() {
        return Object.assign(Object.create(this), { taken: this.taken });
      },
    },
    /the move [01] .* shares data/,
  ],
  [
    { evaluateAfter: () => 0 },
    /the move 1 .* evaluateAfter\(\) gives 0, but after the move evaluate\(\) gives 1\. Before it: \[/,
  ],
  [
    {
      evaluateAfter(bit) {
        this.apply(bit);
        return this.evaluate();
      },
    },
    /evaluateAfter\(\) changes the state/,
  ],
])('a broken state is caught with its move (%#)', (broken, message) => {
  class Broken extends Sack {}
  Object.assign(Broken.prototype, broken);
  expect(() => checkState(new Broken([[1, 1]]))).toThrow(message);
});

test('a broken neighbourhood is caught with its move', () => {
  const wrong = flips(MANY);
  const doubled = { ...wrong, propose: (random) => 2 * wrong.propose(random) };
  expect(() => checkNeighbourhood(doubled)).toThrow(
    /move \d+ .* propose\(\) gives .* but cost\(\) changes by .* from \[/,
  );
  const shared = [0];
  const leaky = { cost: () => shared[0], propose: () => 1, accept: () => shared[0]++, answer: () => shared };
  expect(() => checkNeighbourhood(leaky)).toThrow(/must be a copy/);
});
