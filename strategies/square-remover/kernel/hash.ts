// Hashes rows of planes by multiplying each with a random key.
const KEYS = memory.data(96, 16);
const GOLDEN: u64 = 0x9e3779b97f4a7c15;

export function prepareHashes(): void {
  for (let offset = 0; offset < 96; offset += 8) {
    const mixed = mix(offset + 1);
    store<u64>(KEYS + offset, mix(mixed ^ (mixed >> 29)));
  }
}

/** Four sums for eight rows from each of three planes. `half`, 0 or 16, chooses the keys. */
@inline
export function hashRows(plane0: v128, plane1: v128, plane2: v128, half: i32): v128 {
  const sums = i32x4.add(
    i32x4.dot_i16x8_s(plane0, v128.load(KEYS + half)),
    i32x4.dot_i16x8_s(plane1, v128.load(KEYS + 32 + half)),
  );
  return i32x4.add(sums, i32x4.dot_i16x8_s(plane2, v128.load(KEYS + 64 + half)));
}

/** The high bits of the result depend on all bits given. */
@inline
export function mix(bits: u64): u64 {
  return bits * GOLDEN;
}
