// Annealing on travelling salesman instances: its gap with no temperature given, and its steps beside a plain loop.
//   npx tsx scripts/timing/annealing.ts FOLDER [name=value...]
// The folder holds TSPLIB's EUC_2D files, and optima.csv with `case` and `best`.
import { readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { mean } from 'd3-array';
import { csvRecords } from '../../bench/store/read-csv.ts';
import { defineProblem } from '../../problems/problem.ts';
import type { Random } from '../../problems/random.ts';
import { contextFor } from '../../strategies/play.ts';
import { annealing, type Neighbourhood } from '../../strategies/search/annealing.ts';

const BUDGET_MS = 1000;
const [folder, ...assignments] = process.argv.slice(2);

/** Reverses a random stretch of the tour: the plainest neighbourhood there is. */
class TwoOpt implements Neighbourhood<number[]> {
  steps = 0;
  private readonly n: number;
  private readonly distances: Int32Array;
  private readonly order: Int32Array;
  private from = 0;
  private to = 0;

  constructor(towns: number[][]) {
    this.n = towns.length;
    this.distances = Int32Array.from(
      towns.flatMap(([x, y]) => towns.map(([u, v]) => Math.round(Math.hypot(x - u, y - v)))),
    );
    this.order = Int32Array.from([...towns.keys(), 0]);
  }

  cost(): number {
    return this.answer().reduce((sum, _, index) => sum + this.leg(index, index + 1), 0);
  }

  propose(random: Random): number {
    const one = 1 + random.below(this.n - 1);
    const other = 1 + random.below(this.n - 1);
    const from = Math.min(one, other);
    const to = Math.max(one, other);
    this.from = from;
    this.to = to;
    this.steps++;
    return this.leg(from - 1, to) + this.leg(from, to + 1) - this.leg(from - 1, from) - this.leg(to, to + 1);
  }

  accept(): void {
    const { order } = this;
    for (let low = this.from, high = this.to; low < high; low++, high--) {
      const town = order[low];
      order[low] = order[high];
      order[high] = town;
    }
  }

  answer(): number[] {
    return [...this.order.subarray(0, this.n)];
  }

  private leg(one: number, other: number): number {
    return this.distances[this.order[one] * this.n + this.order[other]];
  }
}

function byHand(tour: TwoOpt, [first, last]: number[], random: Random): void {
  const start = performance.now();
  for (let progress = 0; progress < 1; progress = (performance.now() - start) / (0.98 * BUDGET_MS)) {
    const temperature = first * (last / first) ** progress;
    for (let step = 0; step < 10_000; step++) {
      const delta = tour.propose(random);
      if (delta <= 0 || (delta < 16 * temperature && random.real() < Math.exp(-delta / temperature))) tour.accept();
    }
  }
}

const problem = defineProblem<TwoOpt, number[]>({
  name: 'tsp',
  better: 'lower',
  generate: () => new TwoOpt([]),
  judge: () => ({ valid: false, reason: 'the benchmark counts the tour itself' }),
});
const strategy = annealing(problem, { start: (tour) => tour });
const rows: { name: string; gap: number; speed: number }[] = [];
for (const { case: name, best } of csvRecords(readFileSync(join(folder, 'optima.csv')))) {
  const text = readFileSync(join(folder, `${parse(name).name}.tsp`), 'utf8');
  const towns = [...text.matchAll(/^\s*\d+\s+(\S+)\s+(\S+)\s*$/gm)].map(([, x, y]) => [Number(x), Number(y)]);
  if (towns.length < 100 || towns.length > 300) continue;
  const [tour, twin] = [new TwoOpt(towns), new TwoOpt(towns)];
  let temperatures: number[] = [];
  const log = (line: string): void => {
    temperatures = line.split(' ').map(Number).filter(Number.isFinite);
  };
  const params = Object.fromEntries(assignments.map((text) => text.split('=')));
  const context = contextFor(strategy, { budgetMs: BUDGET_MS, params, log });
  const order = await strategy.solve(tour, context);
  byHand(twin, temperatures, context.random);
  const length = new TwoOpt(order.map((town) => towns[town])).cost();
  rows.push({ name, gap: 100 * (length / Number(best) - 1), speed: tour.steps / twin.steps });
}
console.table(rows);
console.log(
  `mean gap ${mean(rows, ({ gap }) => gap)?.toFixed(2)}%, steps against a plain loop ${mean(rows, ({ speed }) => speed)?.toFixed(2)}`,
);
