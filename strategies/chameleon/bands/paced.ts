import type { Field } from '../../../problems/chameleon/rules.ts';
import type { Kernel } from '../kernel.ts';
import type { Plan } from '../plan.ts';
import type { Region } from '../regions.ts';
import type { Slice } from '../slice.ts';
import { BandSearch } from './search.ts';

const MIN_LINES = 4;
/** Fixed work for one position of a layer. It is also the first guess of its milliseconds. */
const WORK_PER_POSITION = 0.0003;
/** The measured pace starts from that guess, with the weight of this many positions. */
const GUESSED_POSITIONS = 2000;
/** Some layers are always expected to remain, so that a wrong guess of the length does no harm. */
const MIN_SHARE_LEFT = 0.05;

export interface Pacing {
  /** The search fits its width to this time, and is dropped if it is still running when `limit` ends. */
  slice: Slice;
  limit: Slice;
  maxWidth: number;
  /** About how many actions the plan will have. */
  expectedLength: number;
  /** Varies the search. */
  salt: number;
}

/** About how wide a beam can be to make a plan of this length within the slice. */
export function affordableWidth(slice: Slice, length: number): number {
  return slice.leftMs() / (WORK_PER_POSITION * length);
}

/** The band search at the width that its time allows. */
export function planBands(
  kernel: Kernel,
  picture: Field,
  frame: Region,
  { slice, limit, maxWidth, expectedLength, salt }: Pacing,
): Plan | undefined {
  const startMs = limit.leftMs();
  const widest = Math.ceil(Math.min(maxWidth, Math.max(MIN_LINES, 2 * affordableWidth(slice, expectedLength))));
  const search = new BandSearch(kernel, picture, { maxWidth: widest, frame, salt });
  for (let layer = 0, positions = 0; ; layer++) {
    const spentMs = startMs - limit.leftMs();
    const pace = (spentMs + GUESSED_POSITIONS * WORK_PER_POSITION) / (positions + GUESSED_POSITIONS);
    const layersLeft = Math.max(expectedLength - layer, MIN_SHARE_LEFT * expectedLength);
    const width = Math.min(widest, Math.max(MIN_LINES, Math.floor(slice.leftMs() / (pace * layersLeft))));
    if (limit.expired(search.width * WORK_PER_POSITION)) return undefined;
    positions += search.width;
    if (!search.step(width)) return search.plan();
  }
}
