// The weights file. All numbers are 16-bit, signed and little-endian.
//
//   "stratbench sq 2\n"
//   for each set: colours, least N, greatest N, cost of a move, worth of a square, the pieces (pieces.ts)
import { readFileSync, statSync } from 'node:fs';
import { InputError, messageOf } from '../../problems/input-error.ts';
import { packageFile } from '../package-file.ts';
import { STORED_WEIGHTS } from './pieces.ts';

/** Weights count in these steps of one nat: a board that is a nat better has e times as many descendants. */
export const UNITS_A_NAT = 64;

/** The boards that one set of weights is for. */
export interface BoardClass {
  colors: number;
  minN: number;
  maxN: number;
}

export interface Weights extends BoardClass {
  /** The beam compares boards of equal score, and needs the cost of a move. */
  moveCost: number;
  /** Other policies compare boards after equal moves, and need the worth of a square. */
  squareWorth: number;
  pieces: Int16Array;
}

const SIGNATURE = Buffer.from('stratbench sq 2\n');
const HEADER_NUMBERS = 5;
const SET_NUMBERS = HEADER_NUMBERS + STORED_WEIGHTS;
const SET_BYTES = SET_NUMBERS * Int16Array.BYTES_PER_ELEMENT;
const MAX_PRICE = 32 * UNITS_A_NAT;
const MAX_SETS = 27;
const MAX_BYTES = SIGNATURE.length + MAX_SETS * SET_BYTES;

export function shippedWeightsFile(): string {
  return packageFile('strategies', 'square-remover', 'weights.bin');
}

export function describeClass({ colors, minN, maxN }: BoardClass): string {
  return `N ${minN === maxN ? minN : `${minN} to ${maxN}`} with ${colors} colours`;
}

export function encodeWeights(sets: readonly Weights[]): Buffer {
  const numbers = sets.map((set) =>
    Int16Array.from([set.colors, set.minN, set.maxN, set.moveCost, set.squareWorth, ...set.pieces]),
  );
  return Buffer.concat([SIGNATURE, ...numbers.map(({ buffer }) => new Uint8Array(buffer))]);
}

function readBytes(path: string): Buffer {
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error('it is not a file');
  if (stats.size > MAX_BYTES) throw new Error(`weights take at most ${MAX_BYTES} bytes, got ${stats.size}`);
  return readFileSync(path);
}

function decodeWeights(bytes: Buffer): Weights[] {
  if (!bytes.subarray(0, SIGNATURE.length).equals(SIGNATURE)) {
    throw new Error('it is not a weights file, as scripts/square-remover/train.ts writes them');
  }
  const body = new Uint8Array(bytes.subarray(SIGNATURE.length));
  if (body.length === 0 || body.length % SET_BYTES !== 0) {
    throw new Error(`it is cut short or damaged: each set of weights takes ${SET_BYTES} bytes, got ${body.length}`);
  }
  return Array.from({ length: body.length / SET_BYTES }, (_, index) => {
    const numbers = new Int16Array(body.buffer, index * SET_BYTES, SET_NUMBERS);
    const [colors, minN, maxN, moveCost, squareWorth] = numbers;
    for (const [name, price] of Object.entries({ 'cost of a move': moveCost, 'worth of a square': squareWorth })) {
      if (price < 1 || price > MAX_PRICE) throw new Error(`the ${name} must be 1 to ${MAX_PRICE}, got ${price}`);
    }
    return { colors, minN, maxN, moveCost, squareWorth, pieces: numbers.subarray(HEADER_NUMBERS) };
  });
}

/** The first set for these boards in a user's file, or with an empty `path` in the shipped one. */
export function loadWeights({ n, colors }: { n: number; colors: number }, path = ''): Weights {
  const file = path === '' ? shippedWeightsFile() : path;
  try {
    const sets = decodeWeights(readBytes(file));
    const found = sets.find((set) => set.colors === colors && set.minN <= n && n <= set.maxN);
    if (found !== undefined) return found;
    throw new Error(`it has none for N ${n} with ${colors} colours, only for ${sets.map(describeClass).join('; ')}`);
  } catch (error) {
    throw new InputError(`cannot use the weights in ${file}: ${messageOf(error)}`);
  }
}
