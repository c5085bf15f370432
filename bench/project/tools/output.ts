// Reads the lines that contests' tools and solvers print: `Score = N` and `[DATA] key = value`.
import type { Features } from '../../../problems/problem.ts';

/** TopCoder's testers may put more on the line, as in `Seed = 1, Score = 2.5, RunTime = 3 ms`. */
const SCORE_LINE = /^(?:seed\s*=\s*\d+,\s*)?score\s*[=:]\s*(\S+?),?(?:\s|$)/i;
const DATA_LINE = /^\[DATA\]\s*([A-Za-z][\w.-]*)\s*=\s*(\S.*)$/;
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
/** What follows the message of a panic in AtCoder's tools, and would hide it. */
const RUST_BACKTRACE = /^(stack backtrace:|note: run with `RUST_BACKTRACE).*/ms;
const LONGEST_LINE = 200;

export function linesOf(text: string): string[] {
  return text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => line !== '');
}

/** A number where the word is one, or else the word. */
export function numberOrWord(word: string): number | string {
  return NUMBER.test(word) && Number.isFinite(Number(word)) ? Number(word) : word;
}

/** The last score in a text, as it is written. */
export function scoreIn(text: string, pattern = SCORE_LINE): string | undefined {
  const line = linesOf(text).findLast((candidate) => candidate.search(pattern) >= 0);
  return line && new RegExp(pattern).exec(line)?.[1];
}

/** Sorts `[DATA]` lines: listed keys and words are features, other numbers measures. The last of a key counts. */
export function dataIn(
  text: string,
  featureKeys: readonly string[] = [],
): { features: Features; measures: Record<string, number> } {
  const matches = text.includes('[DATA]') ? linesOf(text).map((line) => DATA_LINE.exec(line)) : [];
  const data: ReturnType<typeof dataIn> = { features: {}, measures: {} };
  for (const [key, word] of new Map(matches.flatMap((match) => (match ? [[match[1], match[2]]] : [])))) {
    const value = numberOrWord(word);
    if (featureKeys.includes(key)) data.features[key] = value;
    else if (typeof value === 'number') data.measures[key] = value;
    // A measure that is undefined for this answer is no word.
    else if (!/^[+-]?(nan|inf|infinity)$/i.test(value)) data.features[key] = value.slice(0, LONGEST_LINE);
  }
  return data;
}

/** The end of what a tool said, on one line. */
export function lastWords(text: string, lines: number): string {
  return linesOf(text.replace(RUST_BACKTRACE, ''))
    .slice(-lines)
    .map((line) => line.slice(0, LONGEST_LINE))
    .join(' | ');
}

/** What a tool said besides its score and data. */
export function remarksIn(text: string, pattern = SCORE_LINE): string {
  const remarks = linesOf(text).filter((line) => line.search(pattern) < 0 && !DATA_LINE.test(line));
  return lastWords(remarks.join('\n'), 2);
}
