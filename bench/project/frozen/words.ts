// Reads the names of files out of commands, scripts and compiled programs.
import { closeSync, openSync, readSync } from 'node:fs';
import { homedir } from 'node:os';
import { posix } from 'node:path';
import { parse } from 'shell-quote';
import { MB } from '../../core/text.ts';

const { isAbsolute, join } = posix;

/** A word that could be a path, with what stands before it: the `>` of a write, or a quote. */
const WORD = /(>\s*)?(["'])?([\p{L}\d_@+./-]+)/gu;
const IMPORT_LINE = /^.*\b(import|from|require|require_relative|use|include)\b.*$/gm;
const FAR_PATH = /(?<![\w.$})/:*-])(~|\$HOME|\$\{HOME\}|\.\.)?\/[\p{L}\d_@+./-]+/gu;
/** These end the text before a path that is read, or before a folder that code is loaded from. */
const READS = /(\b(cat|source)|(^|[\s;])\.|<|(open|load|read|stream)[\w ]*\()\s*["']?$/i;
const ENTERS = /(\b(cd|pushd)|-cp|-classpath|PATH=|(chdir|path\.\w+)\((\d+,)?)\s*["']?$/;
/** Code that writes some file, or only asks whether it is there. */
const WRITES =
  />\s*["']?[$/~]|["'][wa]b?\+?["']|ofstream|File::create|(write|append)_?(File|text)|Writer|exists|\b(touch|tee|rm)\s|\s-[ef]\s/;

/** A command's words without those that it redirects output to, and the folders that it works in. */
export function commandWords(command: string): { words: string[]; folders: string[] } {
  const parsed = parse(command.replaceAll('{folder}', '.'), (name) =>
    name === 'PWD' ? '.' : (process.env[name] ?? ''),
  );
  const [words, folders] = [[] as string[], ['.']];
  for (const [index, entry] of parsed.entries()) {
    const before = parsed[index - 1];
    if (typeof before === 'object' && 'op' in before && before.op.includes('>')) continue;
    const text = typeof entry === 'string' ? entry : 'pattern' in entry ? entry.pattern.replace(/[^/]*[*?].*/, '') : '';
    const word = text.replace(/^~(?=\/)/, homedir());
    if (before === 'cd') folders.push(isAbsolute(word) ? word : join(folders[folders.length - 1], word));
    // A path may be part of a word, as in --data=x, -I../lib, a class path, or a quoted command.
    words.push(
      word,
      ...word
        .replace(/^-[IL]/, '')
        .replace(/>\s*\S+/g, '')
        .split(/[=:;\s]+/),
    );
  }
  return { words: [...new Set(words)].filter(Boolean), folders };
}

export interface ScriptWords {
  all: Set<string>;
  /** Those that are quoted, or hold a dot or a slash. The others are mostly variables and keywords. */
  paths: Set<string>;
  /** Those that output is redirected to. They are in neither of the other sets. */
  written: Set<string>;
}

export function scriptWords(text: string): ScriptWords {
  const words: ScriptWords = { all: new Set(), paths: new Set(), written: new Set() };
  for (const [, arrow, quote, found] of text.matchAll(WORD)) {
    // What follows a computed folder, as in "$HERE/../bin/solver", is taken from the script's own.
    const word = found.replace(/^\w*\/(?=\.\.\/)/, '');
    if (!/\p{L}|^\.\.$/u.test(word)) continue;
    if (arrow) words.written.add(word);
    else words.all.add(word);
    if (!arrow && (quote || /[./]/.test(word))) words.paths.add(word);
  }
  return words;
}

/** The words of a shell script that begin a command. */
export function programWords(text: string): Set<string> {
  return new Set(
    text.replace(/^\s*#.*/gm, '').match(/(?<=(^|[;&|(]|\b(exec|then|else|do|time) ) *)[a-z][\w.+-]*(?=\s|$)/gim),
  );
}

export function importLines(text: string): string {
  return (text.match(IMPORT_LINE) ?? []).join('\n');
}

/** The paths beyond the project that code reads, and those that it loads code from. Logs and markers are left out. */
export function farPaths(text: string): { read: string[]; entered: string[] } {
  const [read, entered, written] = [new Set<string>(), new Set<string>(), new Set<string>()];
  let writesAny: boolean | undefined;
  for (const { 0: typed, index } of text.matchAll(FAR_PATH)) {
    const path = typed.replace(/^(~|\$HOME|\$\{HOME\})/, homedir());
    const before = text.slice(Math.max(0, index - 40), index);
    const after = text.slice(index + typed.length, index + typed.length + 16);
    writesAny ??= WRITES.test(text);
    if (ENTERS.test(before)) entered.add(path);
    else if (/(>|(ofstream|Writer)[\w ]*\()\s*["']?$/.test(before) || /^["'],\s*(mode=)?["'][wa]/.test(after))
      written.add(path);
    else if (READS.test(before) || !writesAny) read.add(path);
  }
  return { read: [...read].filter((path) => !written.has(path)), entered: [...entered] };
}

/** The shared libraries that a compiled program names, and the folders that it may seek them in. */
export function librariesOf(file: string): { names: string[]; folders: string[] } {
  const [start, descriptor] = [Buffer.allocUnsafe(MB / 4), openSync(file, 'r')];
  const text = start.toString('latin1', 0, readSync(descriptor, start));
  closeSync(descriptor);
  const found = (pattern: RegExp): string[] => [...new Set(text.match(pattern))];
  return {
    names: found(/lib[\w+.-]+\.(so[\d.]*|dylib)(?=\0)/g),
    folders: found(/(?<=[\0:])(\$ORIGIN|\/\w)[\w./+-]*(?=[\0:])/g),
  };
}

/** Those of the words that occur in some of the texts. One that ends in a slash must begin a word there. */
export function wordsFound(texts: Iterable<string>, words: readonly string[]): string[] {
  const escaped = [...words].sort((a, b) => b.length - a.length).map((word) => word.replace(/[^\w]/g, '\\$&'));
  // A compiler may join a program's texts without a gap, so only a capital continues any other word.
  const pattern = new RegExp(`(?<![A-Z_])(?:${escaped.join('|')})(?:(?<=/)|(?![A-Z_]))`, 'g');
  const found = new Set<string>();
  for (const text of words.length > 0 ? texts : []) {
    for (const { 0: word, index } of text.matchAll(pattern)) {
      if (!(word.endsWith('/') && /\w/.test(text.charAt(index - 1)))) found.add(word);
    }
  }
  return [...found].sort();
}
