import type { Problem } from '../../problems/problem.ts';
import type { Random } from '../../problems/random.ts';
import { type Params, real, type ValuesOf } from '../params.ts';
import type { Context, Strategy } from '../strategy.ts';
import { checkNeighbourhood } from './check.ts';
import { type Method, methodStrategy } from './method.ts';

/** An answer, and the small changes that lead to others. */
export interface Neighbourhood<Answer> {
  /** The cost of the answer as it stands, counted anew; lower is better. */
  cost(): number;
  /** Draws a change and remembers it, without making it. Returns what it would add to the cost. */
  propose(random: Random): number;
  /** Makes the change that was drawn last. */
  accept(): void;
  /** The answer as it stands, as a copy that later changes leave alone. */
  answer(): Answer;
}

export interface Annealing<Puzzle, Answer, Declared extends Params> extends Method<Declared> {
  start(puzzle: Puzzle, context: Context<ValuesOf<Declared>>): Neighbourhood<Answer>;
  /** The judge's score at a cost, for the trace. Default: the cost, negated where higher is better. */
  score?(cost: number): number;
  /** The steps in a unit of `--work`, which should take about a millisecond. Default 1,000. */
  stepsPerUnit?: number;
}

const PARAMS = {
  startRate: real(0.001, 0.9, { default: 0.03, log: true, about: 'Share of worse moves accepted at the start' }),
  cooling: real(1, 10_000, { default: 100, log: true, about: 'The first temperature over the last' }),
  temperature: real(0, 1e300, { default: 0, tune: false, about: 'The first temperature; 0 calibrates it' }),
};
/** The share of the budget in which it only descends, to sample moves where the cost is low. */
const DESCENT_SHARE = 0.02;
const SAMPLES = 4096;
/** A move that is this many temperatures worse has no chance worth a random number. */
const HOPELESS = 16;
/** The clock is read about this often, and under fixed work this many times a unit. */
const BATCH_MS = 0.1;
const BATCHES_PER_UNIT = 40;

/** The temperature at which this share of the sampled worse moves would be accepted. */
export function temperatureFor(rate: number, deltas: readonly number[]): number {
  let [low, high] = [Math.min(...deltas) / HOPELESS, Math.max(...deltas) * HOPELESS];
  while (high > 1.01 * low) {
    const middle = Math.sqrt(low) * Math.sqrt(high);
    const accepted = deltas.reduce((sum, delta) => sum + Math.exp(-delta / middle), 0);
    if (accepted > rate * deltas.length) high = middle;
    else low = middle;
  }
  return high;
}

class Annealer<Answer> {
  cost: number;
  bestCost: number;
  /** Unset while the answer as it stands is the best, which is copied only when it is about to be left. */
  private best?: Answer;
  private readonly neighbourhood: Neighbourhood<Answer>;
  private readonly random: Random;

  constructor(neighbourhood: Neighbourhood<Answer>, random: Random) {
    this.neighbourhood = neighbourhood;
    this.random = random;
    this.cost = neighbourhood.cost();
    this.bestCost = this.cost;
  }

  run(steps: number, temperature: number): void {
    const { neighbourhood, random } = this;
    const hopeless = HOPELESS * temperature;
    for (let step = 0; step < steps; step++) {
      const delta = neighbourhood.propose(random);
      if (delta <= 0 || (delta < hopeless && random.real() < Math.exp(-delta / temperature))) this.take(delta);
    }
  }

  answer(): Answer {
    return this.best ?? this.neighbourhood.answer();
  }

  private take(delta: number): void {
    if (delta > 0) this.best ??= this.neighbourhood.answer();
    this.neighbourhood.accept();
    this.cost += delta;
    if (this.cost >= this.bestCost) return;
    this.bestCost = this.cost;
    this.best = undefined;
  }
}

/**
 * Simulated annealing: accepts a worse answer ever more rarely as the budget runs out, and returns the best one seen.
 *
 * Use it where a small change of a whole answer is cheap to price.
 */
export function annealing<Puzzle, Answer, Declared extends Params = Record<never, never>>(
  problem: Problem<Puzzle, Answer>,
  method: Annealing<Puzzle, NoInfer<Answer>, Declared>,
): Strategy<Puzzle, Answer> {
  return methodStrategy(problem, method, { name: 'annealing', params: PARAMS }, (puzzle, context) => {
    const { params, random, deadline } = context;
    const start = (): Neighbourhood<Answer> => method.start(puzzle, context as Context<never>);
    if (params.check) checkNeighbourhood(start());
    const neighbourhood = start();
    const annealer = new Annealer(neighbourhood, random);
    const { stepsPerUnit = 1000 } = method;
    let batch = deadline.work === undefined ? 1 : Math.ceil(stepsPerUnit / BATCHES_PER_UNIT);
    let traced = Number.POSITIVE_INFINITY;

    /** Runs batches until this share of the budget is used. */
    function runUntil(share: number, runBatch: (steps: number, progress: number) => void): void {
      for (let progress = deadline.progress(); progress < share; progress = deadline.progress()) {
        const startMs = deadline.elapsedMs();
        runBatch(batch, progress);
        deadline.expired(batch / stepsPerUnit);
        if (deadline.work === undefined)
          batch = deadline.elapsedMs() - startMs < BATCH_MS ? 2 * batch : Math.ceil(0.9 * batch);
        if (annealer.bestCost === traced) continue;
        traced = annealer.bestCost;
        context.trace(method.score?.(traced) ?? (problem.better === 'lower' ? traced : -traced));
      }
    }

    function calibrate(): number {
      const deltas: number[] = [];
      const begun = deadline.progress();
      runUntil(Math.min(1, begun + DESCENT_SHARE), (steps) => annealer.run(steps, 0));
      // Where worse moves are rare, it descends until it has seen some.
      for (let share = begun + DESCENT_SHARE; deltas.length === 0 && deadline.progress() < 1; ) {
        share += DESCENT_SHARE / 4;
        runUntil(Math.min(1, share), (steps) => {
          for (let step = 0; step < steps; step++) {
            const delta = deltas.length < SAMPLES ? neighbourhood.propose(random) : 0;
            if (delta > 0 && Number.isFinite(delta)) deltas.push(delta);
            else annealer.run(1, 0);
          }
        });
      }
      return deltas.length === 0 ? 0 : temperatureFor(params.startRate, deltas);
    }

    const first = params.temperature || calibrate();
    context.log(`temperature ${first.toPrecision(3)} to ${(first / params.cooling).toPrecision(3)}`);
    runUntil(1, (steps, progress) => annealer.run(steps, first * params.cooling ** -progress));
    return annealer.answer();
  });
}
