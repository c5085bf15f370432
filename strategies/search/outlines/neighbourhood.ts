import { annealing } from 'stratbench';
import { problem } from './problem.ts';

/** As it stands it sorts ten numbers by swaps: put your problem's answer and changes in their place. */
export default annealing(problem, {
  name: 'starter',
  start(_puzzle) {
    const order = [3, 1, 4, 0, 5, 9, 2, 6, 8, 7];
    const costAt = (index: number, item: number): number => Math.abs(index - item);
    let [one, other] = [0, 0];
    return {
      // Lower is better.
      cost: () => order.reduce((sum, item, index) => sum + costAt(index, item), 0),
      // Prices a change without making it. Running with `:check=true` finds a wrong price.
      propose(random) {
        one = random.below(order.length);
        other = random.below(order.length);
        const before = costAt(one, order[one]) + costAt(other, order[other]);
        return costAt(one, order[other]) + costAt(other, order[one]) - before;
      },
      accept() {
        [order[one], order[other]] = [order[other], order[one]];
      },
      answer: () => order.slice(),
    };
  },
});
