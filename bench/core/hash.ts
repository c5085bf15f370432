import { hash, scryptSync } from 'node:crypto';

const LETTERS = 'bcdfghjkmnpqrstvwxz';
const LENGTH = 10;

/** A 42-bit hash of consonants alone, so that no spreadsheet takes it for a number or a date. */
export function shortHash(content: string | Buffer): string {
  const digest = hash('sha1', content, 'binary');
  let letters = '';
  for (let i = 0; i < LENGTH; i++) letters += LETTERS[digest.charCodeAt(i) % LETTERS.length];
  return letters;
}

/** For what may be a password: each guess at it costs some 50 ms. */
export function slowHash(content: string): string {
  return shortHash(scryptSync(content, 'stratbench', 16));
}
