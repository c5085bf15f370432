// The commands of a config are shell text with placeholders such as {seed}.
import { resolve } from 'node:path';
import { parse } from 'shell-quote';
import { shellWord } from './shell.ts';

const NAMES = ['seed', 'seeds', 'case', 'answer', 'solver', 'folder', 'budget', 'budgetMs', 'work'] as const;
const LISTS = ['params', 'options'] as const;
/** `{name}`, `{list}`, `{list:FORM}`, `{param:NAME}` or `{param:NAME:FORM}`. */
const PLACEHOLDER = `(?<!\\$)\\{(?:(${NAMES.join('|')})|(?:(${LISTS.join('|')})|param:([\\w.-]+))(?::([^{}]*))?)\\}`;
/** A stretch of shell text: an escaped character, a quoted string, or plain text. */
const STRETCH = /\\.|'[^']*'|"(?:\\.|[^"\\])*"|[^\\'"]+/gs;
/** What stands before each value of a list. `%` is its name. */
const DEFAULT_FORM = '--% ';

type Values = Record<string, string>;
export type Placeholders = Partial<Record<(typeof NAMES)[number], string> & Record<(typeof LISTS)[number], Values>>;

export function placeholdersIn(command: string): string[] {
  return [...command.matchAll(new RegExp(PLACEHOLDER, 'g'))].map(([, name, list]) => name ?? list ?? 'param');
}

/** The words of one switch. The value joins the form's last word, unless the form ends in a space. */
function switchWords(form: string, name: string, value: string): string[] {
  const words = form.trimStart().replaceAll('%', name).split(/\s+/);
  return [...words.slice(0, -1), `${words.at(-1)}${value}`];
}

function wordsOf(values: Placeholders, [name, list, param, form]: (string | undefined)[]): string[] | undefined {
  if (name) {
    const value = values[name as (typeof NAMES)[number]];
    return value === undefined ? undefined : [value];
  }
  const all = values[(list ?? 'params') as (typeof LISTS)[number]];
  return (
    all &&
    Object.entries(all)
      .filter(([key]) => key === (param ?? key))
      .flatMap(([key, value]) => switchWords(form ?? (param ? '' : DEFAULT_FORM), key, value))
  );
}

/** Each value arrives as one word, whatever it holds and whether or not its placeholder stands in quotes. */
export function fillIn(command: string, values: Placeholders): string {
  if (!command.includes('{')) return command;
  const placeholder = new RegExp(PLACEHOLDER, 'g');
  return command.replace(STRETCH, (stretch) => {
    const open = /^['"]/.exec(stretch)?.[0] ?? '';
    const quoted = (word: string): string => (/^[\w./-]+$/.test(word) ? word : open + shellWord(word) + open);
    return stretch.replace(placeholder, (whole, ...groups) => wordsOf(values, groups)?.map(quoted).join(' ') ?? whole);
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
