import type { Random } from '../../../problems/random.ts';
import { exchange, type Kernel } from '../kernel.ts';
import type { Answer, Flips } from './flips.ts';

/** Re-plans a finished answer by simulated annealing. The answer is valid after every edit. */
export class Annealer {
  private readonly kernel: Kernel;

  constructor(kernel: Kernel, random: Random) {
    this.kernel = kernel;
    kernel.resetAnnealing();
    kernel.seed(random.uint32());
  }

  /** The length of the shortest answer since `start`, as of the last pass over it. */
  get bestLength(): number {
    return this.kernel.bestLength.value;
  }

  /** False if some cell is flipped more than four times, which the kernel cannot hold. */
  start(flips: Flips): boolean {
    exchange(this.kernel, flips.length).set(flips);
    return this.kernel.start(flips.length) !== 0;
  }

  /** Tries edits around the next `visits` flips. */
  run(visits: number, temperature: number): void {
    this.kernel.anneal(visits, Math.exp(-1 / temperature));
  }

  /** The shortest answer since `start`. */
  best(): Answer {
    this.kernel.checkpoint();
    return { flips: exchange(this.kernel, this.kernel.bestCount.value).slice(), length: this.bestLength };
  }
}
