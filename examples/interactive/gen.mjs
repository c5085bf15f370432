// Prints a case: n, and the hidden number.
import { hash } from 'node:crypto';

const bytes = hash('sha1', process.argv[2], 'buffer');
const n = 100 * (1 + (bytes[0] % 10));
console.log(`${n}\n${1 + (bytes.readUInt32LE(1) % n)}`);
