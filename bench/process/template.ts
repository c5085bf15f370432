// The commands of a config are shell text with placeholders such as {seed}.
import { resolve } from 'node:path';
import { parse } from 'shell-quote';
import { shellWord } from './shell.ts';

const PLACEHOLDER = /(?<!\$)\{(seeds?|case|answer|solver|folder)\}/g;
/** A stretch of shell text: an escaped character, a quoted string, or plain text. */
const STRETCH = /\\.|'[^']*'|"(?:\\.|[^"\\])*"|[^\\'"]+/gs;

export type Placeholders = Partial<Record<'seed' | 'seeds' | 'case' | 'answer' | 'solver' | 'folder', string>>;

export function placeholdersIn(command: string): string[] {
  return [...command.matchAll(PLACEHOLDER)].map(([, name]) => name);
}

/** Each value arrives as one word, whatever it holds and whether or not its placeholder stands in quotes. */
export function fillIn(command: string, values: Placeholders): string {
  return command.replace(STRETCH, (stretch) => {
    const open = /^['"]/.exec(stretch)?.[0] ?? '';
    return stretch.replace(PLACEHOLDER, (placeholder, name: keyof Placeholders) => {
      const value = values[name];
      if (value === undefined) return placeholder;
      return /^[\w./-]+$/.test(value) ? value : open + shellWord(value) + open;
    });
  });
}

/** The folders that a command works in: the one where it starts, and each that it enters with `cd`. */
export function foldersEnteredBy(command: string, start: string): string[] {
  const folders = [start];
  const words = parse(command, (name) => process.env[name] ?? '');
  for (const [index, word] of words.entries()) {
    if (words[index - 1] === 'cd' && typeof word === 'string') folders.push(resolve(folders[folders.length - 1], word));
  }
  return folders;
}
