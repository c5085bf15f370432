import type { Random } from '../../../problems/random.ts';
import { exchange, type Kernel } from '../kernel.ts';
import type { Region } from '../regions.ts';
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

  /** Edits will start from the flips in `region`. False if the kernel cannot hold some cell's flips: more than four. */
  start(flips: Flips, { top, left, bottom, right }: Region): boolean {
    this.kernel.focus(top, left, bottom, right);
    exchange(this.kernel, flips.length).set(flips);
    return this.kernel.start(flips.length) !== 0;
  }

  /** Tries about this many edits, around one flip after another. */
  run(edits: number, temperature: number): void {
    this.kernel.anneal(edits, Math.exp(-1 / temperature));
  }

  /** The shortest answer since `start`. */
  best(): Answer {
    this.kernel.checkpoint();
    return { flips: exchange(this.kernel, this.kernel.bestCount.value).slice(), length: this.bestLength };
  }
}
