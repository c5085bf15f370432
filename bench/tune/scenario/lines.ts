import { MB, readText } from '../../core/text.ts';

const MAX_FILE_BYTES = 16 * MB;

export interface Line {
  /** As in `parameters.txt:12`. */
  place: string;
  text: string;
}

/** The lines of one of irace's files that hold more than a comment. */
export function readLines(file: string): Line[] {
  return readText(file, MAX_FILE_BYTES)
    .split(/\r\n?|\n/)
    .map((line, index) => ({
      place: `${file}:${index + 1}`,
      text: line.replace(/("(?:[^"\\]|\\.)*"|'[^']*')|#.*/g, '$1').trim(),
    }))
    .filter(({ text }) => text !== '');
}

/** The trimmed parts of a text between its separators, but for those in quotes or parentheses. */
export function splitOutside(text: string, separator: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const token of text.match(/"(?:[^"\\]|\\.)*"|'[^']*'|./gs) ?? []) {
    depth += Number(token === '(') - Number(token === ')');
    if (token === separator && depth === 0) parts.push('');
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim());
}
