import { readFileSync } from 'node:fs';
import { packageFile } from '../package-file.ts';

/** The exports of kernel/index.ts. A `bool` comes back as 0 or 1. */
export interface Kernel {
  memory: WebAssembly.Memory;
  EXCHANGE_ADDRESS: WebAssembly.Global;
  setSide(n: number): void;

  WEIGHTS_ADDRESS: WebAssembly.Global;
  GRADIENT_ADDRESS: WebAssembly.Global;
  ESTIMATES_ADDRESS: WebAssembly.Global;
  keptCount: WebAssembly.Global;
  winner: WebAssembly.Global;
  setBoard(rows: number, columns: number): number;
  startSearch(starts: number, maxWidth: number, salt: number): void;
  step(width: number): number;
  writeLine(): number;
  parentOf(depth: number, index: number): number;
  addError(depth: number, index: number, error: number, inherited: number): void;

  clearPosition(): void;
  showPosition(): void;
  positionHash(cursor: number): number;
  estimateAt(cursor: number): number;
  estimateAfter(cell: number, direction: number): number;

  bestLength: WebAssembly.Global;
  bestCount: WebAssembly.Global;
  resetAnnealing(): void;
  seed(value: number): void;
  start(flips: number): number;
  focus(top: number, left: number, bottom: number, right: number): void;
  anneal(edits: number, odds: number): void;
  checkpoint(): void;

  SLABS: WebAssembly.Global;
  deepenSlab(slab: number, depth: number): void;
  storedDepth(field: number, cursor: number): number;
}

let compiled: WebAssembly.Module | undefined;
/** An instance may hold 400 MB, and the collector is slow to free it. So it is used again while it exists. */
let latest: WeakRef<Kernel> | undefined;

export function newKernel(): Kernel {
  compiled ??= new WebAssembly.Module(readFileSync(packageFile('dist', 'kernels', 'chameleon.wasm')));
  return new WebAssembly.Instance(compiled).exports as unknown as Kernel;
}

/** This thread's kernel, set for fields of side `n`. Starting a search or a table ends the one before. */
export function loadKernel(n: number): Kernel {
  const kernel = latest?.deref() ?? newKernel();
  latest = new WeakRef(kernel);
  kernel.setSide(n);
  return kernel;
}

/** The first numbers of the area through which fields and lists go in and out. The view lasts until memory grows. */
export function exchange(kernel: Kernel, length: number): Int32Array {
  return new Int32Array(kernel.memory.buffer, kernel.EXCHANGE_ADDRESS.value, length);
}
