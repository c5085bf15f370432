import { InputError } from './input-error.ts';

const LONGEST_QUOTE = 24;

/** Quotes a user's word in a message, naming the first character outside ASCII: it may look like a valid one. */
export function quote(word: string): string {
  const shown = JSON.stringify(word.length > LONGEST_QUOTE ? `${word.slice(0, LONGEST_QUOTE)}...` : word);
  const foreign = /[^ -~]/u.exec(word)?.[0];
  if (foreign === undefined) return shown;
  const code = (foreign.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
  return `${shown} (with ${/\p{Script=Cyrillic}/u.test(foreign) ? 'the Cyrillic letter ' : ''}U+${code})`;
}

/** Reads a text as words separated by any white space (a byte order mark is one), and knows where each stands. */
export class Words {
  private readonly pattern = /\S+/g;
  private readonly text: string;
  private upcoming: RegExpExecArray | null;
  private lastStart = 0;

  constructor(text: string) {
    this.text = text;
    this.upcoming = this.pattern.exec(text);
  }

  /** The next word, without taking it; undefined at the end. */
  peek(): string | undefined {
    return this.upcoming?.[0];
  }

  /** Takes the next word. `what` names it in the error for a text that ends too early. */
  next(what: string): string {
    const match = this.upcoming;
    if (match === null) throw this.error(`the text ends where ${what} should follow`);
    this.lastStart = match.index;
    this.upcoming = this.pattern.exec(this.text);
    return match[0];
  }

  integer(what: string, min: number, max: number): number {
    const word = this.next(what);
    const value = /^[+-]?\d+$/.test(word) ? Number(word) : Number.NaN;
    if (!(value >= min && value <= max)) {
      throw this.error(`${what} must be a whole number from ${min} to ${max}, got ${quote(word)}`);
    }
    return value;
  }

  /** Refuses any word that is left. */
  end(after: string): void {
    if (this.upcoming !== null) throw this.error(`unexpected ${quote(this.next('a word'))} after ${after}`);
  }

  /** An error placed at the word last taken, `offset` characters into it. */
  error(cause: string, offset = 0): InputError {
    const lines = this.text.slice(0, this.lastStart + offset).split(/\r\n|\r|\n/);
    const column = lines[lines.length - 1].replace('\uFEFF', '').length + 1;
    return new InputError(`line ${lines.length}, column ${column}: ${cause}`);
  }
}
