import { defineStrategy, real } from 'stratbench';
import { distance, tour } from './stratbench.config.js';

/** Reverses random stretches of the tour, and accepts a longer one ever more rarely. */
export default defineStrategy(tour, {
  name: 'anneal',
  anytime: true,
  params: { heat: real(0, 1, { default: 0.1, about: 'The temperature at the start' }) },
  solve(towns, { params, random, deadline }) {
    const order = towns.map((_, town) => town);
    const leg = (i: number, j: number): number => distance(towns[order[i]], towns[order[j % order.length]]);
    while (!deadline.expired()) {
      const temperature = params.heat * (1 - deadline.progress());
      for (let step = 0; step < 1000; step++) {
        const i = random.between(1, order.length - 2);
        const j = random.between(i + 1, order.length - 1);
        const growth = leg(i - 1, j) + leg(i, j + 1) - leg(i - 1, i) - leg(j, j + 1);
        if (growth < -temperature * Math.log(random.real()))
          order.splice(i, 0, ...order.splice(i, j - i + 1).reverse());
      }
    }
    return order;
  },
});
