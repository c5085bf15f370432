// The moves that compete for the next layer. They stay in their parents' order, so that boards are read in sequence.
import { CANDIDATES } from './layout';

@unmanaged
export class Candidate {
  value: i32;
  /** The board's place in its layer × 2¹⁵ + recipe × 256 + square. */
  move: u32;
}

export const CANDIDATE_BYTES = 8;
export const MOVE_BITS = 15;

/** The histogram's buckets are 2³ units of value wide. */
const BUCKET_SHIFT = 3;
const BUCKETS = 256;
const HISTOGRAM = memory.data(BUCKETS * 4, 16);

export let candidatesEnd: usize = CANDIDATES;
/** Values below this can no longer be among the best. */
export let cut = 0;
let best = 0;

export function clearCandidates(): void {
  candidatesEnd = CANDIDATES;
  cut = best = i32.MIN_VALUE;
}

@inline
export function candidateCount(): i32 {
  return <i32>((candidatesEnd - CANDIDATES) / CANDIDATE_BYTES);
}

/** Takes the candidates that have been written up to `end`. */
export function acceptCandidates(end: usize): void {
  let top = best;
  for (let address = candidatesEnd; address < end; address += CANDIDATE_BYTES) top = max(top, changetype<Candidate>(address).value);
  best = top;
  candidatesEnd = end;
}

@inline
function bucketOf(value: i32, top: i32): i32 {
  return min((top - value) >> BUCKET_SHIFT, BUCKETS - 1);
}

/** Keeps the best `width` candidates, to within a bucket, and raises the cut to them. */
export function keepBest(width: i32): void {
  if (candidateCount() <= width) return;
  const end = candidatesEnd;
  const top = best;
  for (let bucket = 0; bucket < BUCKETS; bucket += 4) v128.store(bucket << 2, i32x4.splat(0), HISTOGRAM);
  for (let from = CANDIDATES; from < end; from += CANDIDATE_BYTES) {
    const bucket = bucketOf(changetype<Candidate>(from).value, top) << 2;
    store<i32>(bucket, load<i32>(bucket, HISTOGRAM) + 1, HISTOGRAM);
  }
  let last = 0;
  let room = width;
  while (load<i32>(last << 2, HISTOGRAM) < room) room -= load<i32>(last++ << 2, HISTOGRAM);
  let to = CANDIDATES;
  for (let from = CANDIDATES; from < end; from += CANDIDATE_BYTES) {
    const bucket = bucketOf(changetype<Candidate>(from).value, top);
    store<u64>(to, load<u64>(from));
    room -= <i32>(bucket === last);
    to += <usize>(bucket < last + <i32>(room >= 0)) * CANDIDATE_BYTES;
  }
  candidatesEnd = to;
  cut = top - ((last + 1) << BUCKET_SHIFT) + 1;
}
