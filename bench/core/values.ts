// Values as users type them in flags.
import parseDurationText from 'parse-duration';
import prettyMs from 'pretty-ms';
import { InputError } from '../../problems/input-error.ts';
import type { Range } from '../../problems/problem.ts';

const DURATION = /^(\d*\.?\d+\s*(ms|s|sec|m|min|h|d)\s*)+$/i;
/** Timers can't wait much longer. */
const LONGEST_MS = 20 * 24 * 3_600_000;

/** Reads `250ms`, `30s` or `1h30m` as milliseconds. A bare number is refused: it could be either of two units. */
export function parseDuration(name: string, text: string): number {
  const ms = DURATION.test(text.trim()) ? (parseDurationText(text.toLowerCase()) ?? 0) : 0;
  if (!(ms >= 1 && ms <= LONGEST_MS)) {
    throw new InputError(
      `${name} must be a time with its unit, from 1ms to 20d, such as 250ms, 30s or 8h; got ${text}`,
    );
  }
  return Math.round(ms);
}

/** A duration as `parseDuration` reads it. */
export function formatDuration(ms: number): string {
  return prettyMs(ms, { secondsDecimalDigits: 3 })
    .replace(/(\.\d*[1-9])0+s/, '$1s')
    .replaceAll(' ', '');
}

export function parseNumber(text: string | number): number {
  return String(text).trim() === '' ? Number.NaN : Number(text);
}

export function parseWhole(name: string, text: string | number, min: number, max: number): number {
  const value = parseNumber(text);
  if (!(Number.isInteger(value) && value >= min && value <= max)) {
    throw new InputError(`${name} must be a whole number from ${min} to ${max}, got ${text}`);
  }
  return value;
}

/** Reads `8..11`, `8-11` or `8`, each end by `parseEnd`. */
export function parseRange<End extends number | bigint>(
  name: string,
  text: string,
  parseEnd: (end: string) => End,
): readonly [End, End] {
  const [, first, last] = /^(.+?)\s*(?:\.\.|(?<=\d\s*)[-–])(.+)$/.exec(text.trim()) ?? [text, text, text];
  const [low, high] = [parseEnd(first), parseEnd(last)];
  if (low > high) throw new InputError(`${name} must run from low to high, got ${text}`);
  return [low, high];
}

/** Undefined for a word. */
export function numberIn(text: string): number | undefined {
  const value = parseNumber(text);
  return Number.isFinite(value) ? value : undefined;
}

/** Reads `8`, `8..11` or `8-11`. Undefined for a word. */
export function rangeIn(text: string): Range | undefined {
  const range = parseRange('a range', text, parseNumber);
  return range.every(Number.isFinite) ? range : undefined;
}

/** `X=2` as typed and the number 2 are one value. Any other spelling, such as `02`, stays a text. */
export function plainValue(text: string): number | string {
  return String(numberIn(text) ?? 0) === text ? Number(text) : text;
}

/** The items of a list with commas. */
export function splitList(text: string | number): string[] {
  return String(text)
    .split(',')
    .map((item) => item.trim())
    .filter((item) => item !== '');
}

/** Splits `name=value`. The name may itself begin with `=`. */
export function splitAssignment(text: string, expected: string): [name: string, value: string] {
  const at = text.indexOf('=', 1);
  const name = text.slice(0, at).trim();
  if (at < 0 || name === '') throw new InputError(`expected ${expected}, got "${text}"`);
  return [name, text.slice(at + 1).trim()];
}
