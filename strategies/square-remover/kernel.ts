// Loads the WebAssembly kernel (kernel/) and reads its memory.
import { readFileSync } from 'node:fs';
import type { Puzzle } from '../../problems/square-remover/rules.ts';
import { packageFile } from '../package-file.ts';
import { orientations } from './pieces.ts';
import { ROW_STEP } from './swaps.ts';
import type { Weights } from './weights.ts';

/** The address of a board in the kernel's memory. */
export type Board = number;

export const BOARD_BYTES = 240;
export const MAX_WIDTH = 2 ** 17;
/** Where the 32-bit fields of kernel/board.ts lie within a board. */
export const FIELDS = { worth: 0, moves: 1, score: 2, tape: 3, parent: 5, value: 7 } as const;

/** See kernel/index.ts and the files that it names. */
interface Exports {
  memory: WebAssembly.Memory;
  MEMORY_END: WebAssembly.Global;
  STORED: WebAssembly.Global;
  SOURCES: WebAssembly.Global;
  WEIGHT_GRADIENT: WebAssembly.Global;
  SWAPS: WebAssembly.Global;
  STEPS: WebAssembly.Global;
  ANSWER: WebAssembly.Global;
  layer: WebAssembly.Global;
  layerEnd: WebAssembly.Global;
  setUp(n: number, colors: number, spareBytes: number): void;
  addShape(start: number): void;
  addCell(storedCell: number): number;
  buildTables(): void;
  putTile(board: Board, cell: number, color: number): void;
  colorAt(board: Board, cell: number): number;
  refreshAll(board: Board): void;
  settle(board: Board): void;
  play(board: Board, swap: number): number;
  tryOut(board: Board, swap: number, reward: number): number;
  listSwaps(board: Board, reach: number): number;
  listAllSwaps(): number;
  bestSwap(board: Board, reach: number, reward: number, noise: number): number;
  chooseSquares(board: Board, readyContacts: number, nearContacts: number): void;
  chosenWord(cell: number): bigint;
  listSteps(board: Board, moveCost: number): number;
  makeStep(board: Board, step: number): number;
  hashBoard(board: Board): number;
  seedNoise(seed: number): void;
  startBeam(root: Board, moveCost: number, readyMargin: number, doublesMargin: number, focus: number): void;
  advance(width: number): number;
  takeTrials(): number;
  movesMade(): number;
  revalueLayer(moveCost: number): void;
  bestBoard(): Board;
  writeAnswer(board: Board): number;
  addDifference(board: Board, other: Board, amount: number): void;
  collectGradient(): void;
}

export function kernelFile(): string {
  return packageFile('dist', 'kernels', 'square-remover.wasm');
}

let compiled: WebAssembly.Module | undefined;

/** One instance of the kernel, for boards of one size and number of colours. */
export class Kernel {
  readonly run: Exports;
  readonly bytes: Uint8Array;
  readonly words: Int32Array;
  /** For each of the kernel's weights, the number of the stored one that it equals. */
  readonly sources: Uint16Array;
  private readonly spare: number;
  private readonly firstStep: number;

  /** The caller may use `board(0)` to `board(spareBoards - 1)`. */
  constructor({ n, colors }: Pick<Puzzle, 'n' | 'colors'>, weights: Pick<Weights, 'pieces'>, spareBoards = 1) {
    compiled ??= new WebAssembly.Module(readFileSync(kernelFile()));
    this.run = new WebAssembly.Instance(compiled).exports as unknown as Exports;
    this.run.setUp(n, colors, spareBoards * BOARD_BYTES);
    this.bytes = new Uint8Array(this.run.memory.buffer);
    this.words = new Int32Array(this.run.memory.buffer);
    this.spare = this.run.MEMORY_END.value;
    this.firstStep = this.run.STEPS.value / Int32Array.BYTES_PER_ELEMENT;
    let count = 0;
    for (const { start, cells } of orientations()) {
      this.run.addShape(start);
      for (const cell of cells) count = this.run.addCell(cell);
    }
    this.sources = new Uint16Array(this.bytes.buffer, this.run.SOURCES.value, count);
    this.setPieces(weights.pieces);
  }

  setPieces(pieces: Int16Array): void {
    new Int16Array(this.bytes.buffer, this.run.STORED.value).set(pieces);
    this.run.buildTables();
  }

  board(index: number): Board {
    return this.spare + index * BOARD_BYTES;
  }

  /** Lays out a case and lets it settle. */
  deal(board: Board, { board: rows, startSeed }: Puzzle): void {
    this.bytes.fill(0, board, board + BOARD_BYTES);
    for (const [row, tiles] of rows.entries()) {
      for (const [column, tile] of [...tiles].entries()) this.run.putTile(board, row * ROW_STEP + column, Number(tile));
    }
    this.words[board / 4 + FIELDS.tape] = startSeed;
    this.run.refreshAll(board);
    this.run.settle(board);
  }

  copy(to: Board, from: Board): void {
    this.bytes.copyWithin(to, from, from + BOARD_BYTES);
  }

  read(board: Board, field: number): number {
    return this.words[(board >> 2) + field];
  }

  /** The swaps that the kernel listed last. */
  listed(count: number): Uint16Array {
    return new Uint16Array(this.bytes.buffer, this.run.SWAPS.value, count).slice();
  }

  /** The steps that the kernel listed last. */
  listedSteps(count: number): number[] {
    const steps: number[] = new Array(count);
    for (let index = 0; index < count; index++) steps[index] = this.words[this.firstStep + index];
    return steps;
  }

  /** The swaps that led to the beam's best board. */
  bestLine(): Int32Array {
    const count = this.run.writeAnswer(this.run.bestBoard());
    return new Int32Array(this.bytes.buffer, this.run.ANSWER.value, count);
  }
}
