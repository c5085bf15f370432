import { annealing, beamSearch, defineConfig, defineProblem, Random, type State, treeSearch, Words } from 'stratbench';

/** The time that each job takes on each machine. All jobs pass the machines in the same order. */
type Times = number[][];

/** When each machine is free again, if a job follows those that left them free at `ends`. */
function after(ends: number[], job: number[]): number[] {
  let ready = 0;
  return ends.map((end, machine) => (ready = Math.max(ready, end) + job[machine]));
}

/** The sum of the times at which the jobs are finished. */
function flowTime(times: Times, order: number[]): number {
  let ends = times[0].map(() => 0);
  return order.reduce((sum, job) => {
    ends = after(ends, times[job]);
    return sum + ends[4];
  }, 0);
}

const flowShop = defineProblem({
  name: 'flow-shop',
  better: 'lower',
  generate(seed): Times {
    const random = new Random('flow-shop', seed);
    return Array.from({ length: 30 }, () => Array.from({ length: 5 }, () => random.between(1, 99)));
  },
  judge(times, answer) {
    const words = new Words(answer);
    const order = times.map(() => words.integer('a job', 0, times.length - 1));
    if (new Set(order).size < times.length) return { valid: false, reason: 'a job stands twice' };
    return { valid: true, score: flowTime(times, order) };
  },
});

class Schedule implements State<number> {
  constructor(
    readonly times: Times,
    public waiting = [...times.keys()],
    public ends = times[0].map(() => 0),
    public total = 0,
  ) {}
  moves = () => this.waiting;
  apply(job: number) {
    this.waiting = this.waiting.filter((other) => other !== job);
    this.ends = after(this.ends, this.times[job]);
    this.total += this.ends[4];
  }
  copy = () => new Schedule(this.times, this.waiting, this.ends, this.total);
  /** Each waiting job is held up by the machines' present work. */
  evaluate = () => -this.total - (this.waiting.length * this.ends.reduce((sum, end) => sum + end)) / 5;
  isDone = () => this.waiting.length === 0;
}

const search = { start: (times: Times) => new Schedule(times), answer: (_: Schedule, jobs: number[]) => jobs };

const anneal = annealing(flowShop, {
  start(times) {
    let now = { order: [...times.keys()], cost: flowTime(times, [...times.keys()]) };
    let next = now;
    return {
      cost: () => flowTime(times, now.order),
      propose(random) {
        const order = now.order.slice();
        order.splice(random.below(order.length), 0, ...order.splice(random.below(order.length), 1));
        next = { order, cost: flowTime(times, order) };
        return next.cost - now.cost;
      },
      accept() {
        now = next;
      },
      answer: () => now.order,
    };
  },
});

export default defineConfig({
  problems: [{ problem: flowShop, strategies: [beamSearch(flowShop, search), treeSearch(flowShop, search), anneal] }],
});
