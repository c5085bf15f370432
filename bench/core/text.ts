import { createReadStream, readFileSync, statSync } from 'node:fs';
import { InputError, messageOf } from '../../problems/input-error.ts';

export const MB = 2 ** 20;
export const MAX_CASE_BYTES = 16 * MB;
export const MAX_ANSWER_BYTES = 64 * MB;

function tooLarge(name: string, limit: number): InputError {
  return new InputError(`${name} is larger than the limit of ${limit / MB} MB`);
}

function unreadable(name: string, error: unknown): InputError {
  return error instanceof InputError ? error : new InputError(`cannot read ${name}: ${messageOf(error)}`);
}

/** Reads a regular file of at most `limit` bytes. */
export function readText(file: string, limit: number): string {
  try {
    if (statSync(file).size > limit) throw tooLarge(file, limit);
    return new TextDecoder().decode(readFileSync(file));
  } catch (error) {
    throw unreadable(file, error);
  }
}

/** Reads a file or a pipe (`-` is stdin) to its end, or until `isWhole` says that no more is needed. */
export async function readInput(file: string, limit: number, isWhole?: (text: string) => boolean): Promise<string> {
  const name = file === '-' ? 'stdin' : file;
  const decoder = new TextDecoder();
  let text = '';
  try {
    for await (const chunk of file === '-' ? process.stdin : createReadStream(file)) {
      text += decoder.decode(chunk, { stream: true });
      if (text.length > limit) throw tooLarge(name, limit);
      if (file === '-' && isWhole?.(text)) break;
    }
  } catch (error) {
    throw unreadable(name, error);
  }
  return text + decoder.decode();
}

/** Runs `read`, and puts `place` before the message of whatever it refuses. */
export function within<Value>(place: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw new InputError(`${place}: ${messageOf(error)}`);
  }
}
