import { createHash } from 'node:crypto';

const TWO_TO_31 = 2 ** 31;

function sha1(bytes: Uint8Array): Buffer {
  return createHash('sha1').update(bytes).digest();
}

/** Java's `SecureRandom("SHA1PRNG")` after `setSeed(seed)`, from which the official tester draws its cases. */
export class JavaRandom {
  private readonly state: Buffer;
  private block: Buffer = Buffer.alloc(0);

  constructor(seed: number) {
    const bytes = Buffer.alloc(8);
    bytes.writeBigInt64LE(BigInt(seed));
    this.state = sha1(bytes);
  }

  /** A whole number from 0 to `bound` − 1, as `java.util.Random.nextInt` gives it. */
  nextInt(bound: number): number {
    const isPowerOfTwo = (bound & (bound - 1)) === 0;
    for (;;) {
      const bits = this.next31Bits();
      if (isPowerOfTwo) return Math.floor((bits * bound) / TWO_TO_31);
      if (bits - (bits % bound) + bound <= TWO_TO_31) return bits % bound;
    }
  }

  private next31Bits(): number {
    if (this.block.length === 0) this.nextBlock();
    const bits = this.block.readUInt32BE(0) >>> 1;
    this.block = this.block.subarray(4);
    return bits;
  }

  /** The state becomes state + block + 1, in Java's signed bytes. It never stays as it was. */
  private nextBlock(): void {
    const before = Buffer.from(this.state);
    this.block = sha1(before);
    let carry = 1;
    for (let i = 0; i < before.length; i++) {
      const sum = before.readInt8(i) + this.block.readInt8(i) + carry;
      this.state[i] = sum;
      carry = sum >> 8;
    }
    if (this.state.equals(before)) this.state[0]++;
  }
}
