import { readFileSync } from 'node:fs';
import type { Random } from '../../../problems/random.ts';
import { packageFile } from '../../package-file.ts';
import type { Answer, Flips } from './flips.ts';

/** See kernel/index.ts. */
interface Kernel {
  memory: WebAssembly.Memory;
  CELLS_ADDRESS: WebAssembly.Global;
  bestLength: WebAssembly.Global;
  bestCount: WebAssembly.Global;
  setUp(n: number): void;
  seed(value: number): void;
  start(flips: number): number;
  anneal(visits: number, odds: number): void;
  checkpoint(): void;
}

/** The most flips of one cell that the annealer can hold. */
const MOST_FLIPS = 4;

let compiled: WebAssembly.Module | undefined;

/** Re-plans a finished answer by simulated annealing. The answer is valid after every edit. */
export class Annealer {
  private readonly kernel: Kernel;
  private readonly cells: Int32Array;

  constructor(n: number, random: Random) {
    compiled ??= new WebAssembly.Module(readFileSync(packageFile('dist', 'kernels', 'chameleon.wasm')));
    this.kernel = new WebAssembly.Instance(compiled).exports as unknown as Kernel;
    this.kernel.setUp(n);
    this.kernel.seed(random.uint32());
    this.cells = new Int32Array(this.kernel.memory.buffer, this.kernel.CELLS_ADDRESS.value, MOST_FLIPS * n * n);
  }

  /** The length of the shortest answer since `start`, as of the last pass over it. */
  get bestLength(): number {
    return this.kernel.bestLength.value;
  }

  /** False if it cannot hold these flips. */
  start(flips: Flips): boolean {
    if (flips.length > this.cells.length) return false;
    this.cells.set(flips);
    return this.kernel.start(flips.length) !== 0;
  }

  /** Tries edits around the next `visits` flips. */
  run(visits: number, temperature: number): void {
    this.kernel.anneal(visits, Math.exp(-1 / temperature));
  }

  /** The shortest answer since `start`. */
  best(): Answer {
    this.kernel.checkpoint();
    return { flips: this.cells.slice(0, this.kernel.bestCount.value), length: this.bestLength };
  }
}
