// Reads the lines that contests' tools and solvers print: `Score = N` and `[DATA] key = value`.
import { stripVTControlCharacters } from 'node:util';
import type { Features } from '../../../problems/problem.ts';

/** What a tool printed, and how it ended. */
export interface ToolOutput {
  stdout: string;
  stderr: string;
  exitCode: number | null;
}

/**
 * The wordings of a score, the surest first. TopCoder's testers may put more on the line, as in
 * `Seed = 1, Score = 2.5, RunTime = 3 ms`.
 */
const WORDINGS = [
  /^(?:Seed\s*=\s*\d+,\s*)?Score\s*=\s*(\S+?)(?=,?(?:\s|$))/,
  /^(?:seed\s*=\s*\d+,\s*)?score\s*[=:]\s*(\S+?)(?=,?(?:\s|$))/i,
  /^Total Cost\s*=\s*(\S+)/,
];
/** What goes on a number that a pattern has taken only a part of. */
const MORE_DIGITS = /^([.,'’_]\d+|e[+-]?\d+|\s\d{2}(?=\s\d{2})|\s\d{3,4}(?!\d))+/i;
const DATA_LINE = /^\[DATA\]\s*([A-Za-z][\w.-]*)\s*=\s*(\S.*)$/;
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
/** What follows the message of a panic in AtCoder's tools, and would hide it. */
const RUST_BACKTRACE = /^(stack backtrace:|note: run with `RUST_BACKTRACE).*/ms;
/** A frame of a stack trace in Java or JavaScript, and the last line of Node's. */
const STACK_FRAME = /^(at .*[\d)]( \{)?|\.\.\. \d+ more|Node\.js v[\d.]+)$/;
const LONGEST_LINE = 200;

export function linesOf(text: string): string[] {
  return (text.includes('\x1b') ? stripVTControlCharacters(text) : text)
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => line !== '');
}

/** A number where the word is one, or else the word. */
export function numberOrWord(word: string): number | string {
  return NUMBER.test(word) && Number.isFinite(Number(word)) ? Number(word) : word;
}

export interface PrintedScore {
  /** As it is written. */
  word: string;
  line: string;
  /** 0 for the surest wording. */
  doubt: number;
  /** The pattern's other named groups, as `[DATA]` lines. */
  data: string[];
}

function wordingsOf(pattern?: RegExp): RegExp[] {
  return pattern ? [new RegExp(pattern.source, pattern.flags.replace(/[gy]/g, ''))] : WORDINGS;
}

/** The part of a line that reads as a score, if any does. */
export function scoreTextIn(line: string, pattern?: RegExp): string | undefined {
  return wordingsOf(pattern)
    .map((wording) => wording.exec(line)?.[0])
    .find(Boolean);
}

/** The last score among the lines, in the surest wording that they have. */
export function scoreIn(lines: string[], pattern?: RegExp): PrintedScore | undefined {
  for (const [doubt, wording] of wordingsOf(pattern).entries()) {
    const line = lines.findLast((candidate) => wording.test(candidate));
    const match = line === undefined ? null : wording.exec(line);
    const named = Object.entries(match?.groups ?? {}).filter(([, word]) => word !== undefined);
    const word = named.find(([name]) => /^score$/i.test(name))?.[1] ?? match?.[1];
    if (line === undefined || match === null || word === undefined) continue;
    const cutOff = match[0].endsWith(word) && MORE_DIGITS.exec(line.slice(match.index + match[0].length))?.[0];
    const data = named.flatMap(([name, value]) => (/^score$/i.test(name) ? [] : `[DATA] ${name} = ${value}`));
    return { word: word + (cutOff || ''), line, doubt, data };
  }
  return undefined;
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
    .filter((line) => !STACK_FRAME.test(line))
    .slice(-lines)
    .map((line) => line.slice(0, LONGEST_LINE))
    .join(' | ');
}

/** What a tool said besides its score and data. */
export function remarksIn(lines: string[], pattern?: RegExp): string {
  const remarks = lines.filter((line) => !(scoreTextIn(line, pattern) || DATA_LINE.test(line) || NUMBER.test(line)));
  return lastWords(remarks.join('\n'), 2);
}
