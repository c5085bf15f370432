import { defineConfig, defineProblem, Random, Words } from 'stratbench';

type Town = [x: number, y: number];

export function distance([x, y]: Town, [u, v]: Town): number {
  return Math.hypot(x - u, y - v);
}

export const tour = defineProblem({
  name: 'tour',
  about: 'Visit every town once and return, by the shortest way',
  better: 'lower',
  generate(seed) {
    const random = new Random('tour', seed);
    return Array.from({ length: random.between(20, 60) }, (): Town => [random.real(), random.real()]);
  },
  features: (towns) => ({ n: towns.length }),
  judge(towns, answer) {
    const words = new Words(answer);
    const order = towns.map(() => words.integer('a town', 0, towns.length - 1));
    words.end('the last town');
    if (new Set(order).size < towns.length) return { valid: false, reason: 'a town is visited twice' };
    const legs = order.map((town, i) => distance(towns[town], towns[order[(i + 1) % order.length]]));
    return { valid: true, score: legs.reduce((sum, leg) => sum + leg), measures: { longest: Math.max(...legs) } };
  },
});

export default defineConfig({ problems: [{ problem: tour }] });
