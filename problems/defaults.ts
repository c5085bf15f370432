import { InputError, messageOf } from './input-error.ts';

function isList(value: unknown): value is Iterable<unknown> {
  return typeof value === 'object' && value !== null && Symbol.iterator in value;
}

function word(value: unknown): string {
  if (['string', 'number', 'bigint'].includes(typeof value)) return String(value);
  throw new TypeError(`expected a text, a number or a list of them, got ${JSON.stringify(value)}`);
}

function formatAnswer(answer: unknown): string {
  const lines = isList(answer) ? [...answer] : [answer];
  const text = lines.map((line) => (isList(line) ? [...line].map(word).join(' ') : word(line))).join('\n');
  return text.endsWith('\n') ? text : `${text}\n`;
}

/** Strategies get the case as it reads back, so what JSON would mangle is refused. */
function requirePlain(key: string, value: unknown): unknown {
  if (!isList(value) || Array.isArray(value)) return value;
  throw new InputError(`JSON can't hold the ${value.constructor.name} "${key}": give the problem parse and format`);
}

function parse<Puzzle>(text: string): Puzzle {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`a case must be JSON: ${messageOf(error)}`);
  }
}

/** What a problem may leave out. */
export const PROBLEM_DEFAULTS = {
  about: '',
  budgetMs: 2000,
  memoryMb: 1024,
  parse,
  format: (puzzle: unknown): string => `${JSON.stringify(puzzle, requirePlain)}\n`,
  features: (): Record<string, never> => ({}),
  formatAnswer,
};
