// Hashes rows of planes by multiplying each with a random key.
const KEYS = memory.data(96, 16);
export const GOLDEN: u64 = 0x9e3779b97f4a7c15;

export function prepareHashes(): void {
  for (let offset = 0; offset < 96; offset += 8) {
    const mixed = <u64>(offset + 1) * GOLDEN;
    store<u64>(KEYS + offset, (mixed ^ (mixed >> 29)) * GOLDEN);
  }
}

/** Four sums for eight rows from each of three planes. `half`, 0 or 16, chooses the keys. */
@inline
export function hashRows(plane0: v128, plane1: v128, plane2: v128, half: i32): v128 {
  const sums = i32x4.add(i32x4.dot_i16x8_s(plane0, v128.load(KEYS + half)), i32x4.dot_i16x8_s(plane1, v128.load(KEYS + 32 + half)));
  return i32x4.add(sums, i32x4.dot_i16x8_s(plane2, v128.load(KEYS + 64 + half)));
}

/** The high bits are the well-mixed ones. */
@inline
export function finishHash(sums: v128, salt: u64): u64 {
  return ((<u64>i64x2.extract_lane(sums, 0) + salt) * GOLDEN + <u64>i64x2.extract_lane(sums, 1)) * GOLDEN;
}
