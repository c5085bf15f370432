// The moves that compete for the next layer. They stay in their parents' order, so that boards are read in sequence.
import { CANDIDATES } from './layout';

@unmanaged
export class Candidate {
  value: i32;
  /** The board's index in its layer × 2¹⁵ + recipe × 256 + square. */
  move: u32;
}

export const CANDIDATE_BYTES = 8;
export const MOVE_BITS = 15;

/** The histogram counts down from the best value in buckets of 2³ units, which is an eighth of a nat. */
const BUCKET_SHIFT = 3;
const GROWTH_A_BUCKET: f32 = 1.1331;
const BUCKETS = 256;
const HISTOGRAM = memory.data(BUCKETS * 4, 16);

export let candidatesEnd: usize = CANDIDATES;
/** Values below this can no longer be among the best. */
export let cut = 0;
export let best = 0;

export function clearCandidates(): void {
  candidatesEnd = CANDIDATES;
  cut = best = i32.MIN_VALUE;
}

@inline
export function candidateCount(): i32 {
  return <i32>((candidatesEnd - CANDIDATES) / CANDIDATE_BYTES);
}

/** Takes the candidates that have been written up to `end`. `top` is the best value so far. */
export function acceptCandidates(end: usize, top: i32): void {
  best = top;
  candidatesEnd = end;
}

@inline
function bucketOf(address: usize, top: i32): i32 {
  return <i32>min<u32>(<u32>(top - changetype<Candidate>(address).value) >> BUCKET_SHIFT, BUCKETS - 1);
}

function countBuckets(end: usize, top: i32): void {
  for (let bucket = 0; bucket < BUCKETS; bucket += 4) v128.store(bucket << 2, i32x4.splat(0), HISTOGRAM);
  for (let address = CANDIDATES; address < end; address += CANDIDATE_BYTES) {
    const bucket = bucketOf(address, top) << 2;
    store<i32>(bucket, load<i32>(bucket, HISTOGRAM) + 1, HISTOGRAM);
  }
}

/** Keeps the buckets before `last`, and the first `room` candidates of that one. */
function keepUpTo(last: i32, room: i32, end: usize, top: i32): void {
  let to = CANDIDATES;
  for (let from = CANDIDATES; from < end; from += CANDIDATE_BYTES) {
    const bucket = bucketOf(from, top);
    store<u64>(to, load<u64>(from));
    room -= <i32>(bucket === last);
    to += <i32>(bucket < last + <i32>(room >= 0)) * CANDIDATE_BYTES;
  }
  candidatesEnd = to;
  cut = top - ((last + 1) << BUCKET_SHIFT) + 1;
}

/**
 * Keeps the best candidates until their number plus `focus` times their mass reaches `width`. The mass sums
 * e^(value − cut): behind a few clear leaders the rest have little chance, and the time serves later layers better.
 */
export function keepBest(width: i32, focus: f32): void {
  countBuckets(candidatesEnd, best);
  let room = width;
  let mass: f32 = 0;
  for (let bucket = 0; bucket < BUCKETS; bucket++) {
    const count = load<i32>(bucket << 2, HISTOGRAM);
    mass = mass * GROWTH_A_BUCKET + <f32>count;
    if (<f32>(room - count) <= focus * mass) {
      keepUpTo(bucket, min(room, count), candidatesEnd, best);
      return;
    }
    room -= count;
  }
}
