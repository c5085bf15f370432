import seedrandom from 'seedrandom';

const TWO_TO_32 = 2 ** 32;

/**
 * A seeded stream of random numbers, fast enough for inner loops (the sfc32 generator, seeded by seedrandom).
 * Equal keys give equal streams, and different keys unrelated ones: `new Random('case', 7)`.
 */
export class Random {
  private readonly state = new Int32Array(4);

  constructor(...key: (string | number)[]) {
    // Alea, unlike seedrandom's default generator, tells "1" from "11"; JSON keeps the parts of the key apart.
    const source = seedrandom.alea(JSON.stringify(key));
    for (let i = 0; i < this.state.length; i++) this.state[i] = source.int32();
  }

  /** A whole number from 0 to 2³² − 1. */
  uint32(): number {
    const state = this.state;
    const result = (state[0] + state[1] + state[3]++) | 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + result;
    return result >>> 0;
  }

  /** A real number in [0, 1). */
  real(): number {
    return this.uint32() / TWO_TO_32;
  }

  /** A whole number from 0 to `count` − 1. */
  below(count: number): number {
    return Math.floor(this.real() * count);
  }

  /** A whole number from `low` to `high`, both included. */
  between(low: number, high: number): number {
    return low + this.below(high - low + 1);
  }

  pick<Item>(items: ArrayLike<Item>): Item {
    return items[this.below(items.length)];
  }
}
