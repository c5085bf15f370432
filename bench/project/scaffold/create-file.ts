import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError, messageOf } from '../../../problems/input-error.ts';

/** Writes a file that must not exist yet. `otherwise` tells the user what to do if it does. */
export function createFile(file: string, content: string, otherwise: string): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, { flag: 'wx' });
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    const isTaken = code === 'EEXIST' && syscall === 'open';
    throw new InputError(
      isTaken ? `${file} exists already: ${otherwise}` : `cannot write ${file}: ${messageOf(error)}`,
    );
  }
}

/** A text as a TypeScript literal. */
export function literal(text: string): string {
  const json = JSON.stringify(text);
  return /['"]/.test(text) ? json : `'${json.slice(1, -1)}'`;
}
