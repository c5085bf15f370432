import { readFileSync } from 'node:fs';
import type { Field } from '../../../problems/chameleon/rules.ts';
import { packageFile } from '../../package-file.ts';
import { exchange, type Kernel } from '../kernel.ts';
import { distance, type Plan } from '../plan.ts';
import { holds, type Region, wholeField } from '../regions.ts';
import { EMPTY, Rewind } from '../rewind.ts';
import { planRowSweep } from '../row-sweep.ts';
import { nearestPair, openHole } from '../sweep.ts';

/** The cursor starts within this many steps of the first black token. */
const START_RADIUS = 4;

/** 16-bit integers, low byte first, laid out as in kernel/bands/layout.ts. */
export function weightsFile(): string {
  return packageFile('strategies', 'chameleon', 'weights.bin');
}

let shipped: Uint8Array | undefined;

function shippedWeights(): Uint8Array {
  shipped ??= readFileSync(weightsFile());
  return shipped;
}

export function loadWeights(kernel: Kernel, weights = shippedWeights()): void {
  new Uint8Array(kernel.memory.buffer).set(weights, kernel.WEIGHTS_ADDRESS.value);
}

interface Settings {
  maxWidth: number;
  /** The part of the field to play on, which must start at its top left. By default all of it. */
  frame?: Region;
  /** Varies the search. */
  salt?: number;
  /** The bytes of other weights than the shipped ones. */
  weights?: Uint8Array;
}

/** The kernel's beam search along the bands, from the opening that it needs to a whole plan. */
export class BandSearch {
  private readonly kernel: Kernel;
  private readonly opening: Rewind;

  /** `picture` must have a black cell. */
  constructor(
    kernel: Kernel,
    picture: Field,
    { maxWidth, frame = wholeField(picture.n), salt = 0, weights }: Settings,
  ) {
    this.kernel = kernel;
    this.opening = new Rewind(picture);
    loadWeights(kernel, weights);
    const starts = this.open(frame);
    exchange(kernel, starts.length).set(starts);
    kernel.startSearch(starts.length, maxWidth, salt);
  }

  /** The positions in the last layer. */
  get width(): number {
    return this.kernel.keptCount.value;
  }

  /** Adds a layer of `width` positions. False once the game is won or the search has given up. */
  step(width: number): boolean {
    return this.kernel.step(width) !== 0;
  }

  /** The winning line; or else the best one so far, finished by the row sweep. */
  plan(): Plan {
    const { kernel, opening } = this;
    const paints = kernel.writeLine();
    const pairs = exchange(kernel, 2 * paints);
    const line = Array.from({ length: paints }, (_, i) => ({ source: pairs[2 * i], cell: pairs[2 * i + 1] }));
    if (kernel.winner.value >= 0) return line.concat(opening.plan());
    const cells = opening.tokens.slice();
    for (const { source, cell } of line.toReversed()) {
      cells[source] = cells[cell];
      cells[cell] = EMPTY;
    }
    return planRowSweep({ n: opening.n, cells }).concat(line, opening.plan());
  }

  /** Lays out the board and returns the cells to start on. On a checkerboard no token can move, so it fetches a hole. */
  private open(frame: Region): number[] {
    const { kernel, opening } = this;
    const { n, tokens } = opening;
    const layOut = (): number => {
      exchange(kernel, n * n).set(tokens);
      return kernel.setBoard(frame.bottom, frame.right);
    };
    const first = layOut();
    const pair = nearestPair({ n, cells: tokens }, first, frame);
    if (pair === undefined || distance(n, pair[0], first) > START_RADIUS) {
      const hole = openHole(opening, first, START_RADIUS, frame);
      layOut();
      return [hole];
    }
    const starts: number[] = [];
    const end = Math.min(n * n, first + START_RADIUS * n + 1);
    for (let cell = Math.max(0, first - START_RADIUS * n); cell < end; cell++) {
      if (holds(n, frame, cell) && distance(n, cell, first) <= START_RADIUS) starts.push(cell);
    }
    return starts;
  }
}
