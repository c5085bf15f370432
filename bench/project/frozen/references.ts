// Follows the names in commands, and in the scripts that they name. The frozen copy never depends on this being
// complete, since it holds the whole project. It finds what else is needed, and which files are the tools' own.
import { existsSync, readFileSync, type Stats } from 'node:fs';
import { delimiter, posix } from 'node:path';
import { parse } from 'shell-quote';
import { MB } from '../../core/text.ts';
import { isCode, isCompiled, isWorkFile } from './file-kinds.ts';
import { type Listing, statsOf } from './listing.ts';

const { basename, dirname, isAbsolute, join, relative, resolve } = posix;

const MAX_FOLLOWED = 300;
const SYSTEM = /^\/(usr(?!\/local|\/src)|s?bin|lib\w*|etc|dev|proc|sys|System)(\/|$)/;
/** A word that could be a path, with the `>` before it if it is written to. */
const WORD = /(>\s*["']?)?([\p{L}\d_@+./-]+)/gu;
const IMPORT_LINE = /^.*\b(import|from|require|require_relative|use|include)\b.*$/gm;
const MODULE_ENDINGS = ['py', 'js', 'mjs', 'cjs', 'ts', 'rb', 'pm', 'lua', 'class', 'java'];

export interface References {
  /** The project's files that the commands themselves name. */
  named: Set<string>;
  /** Those, and the files that they name in turn. */
  reached: Map<string, Stats>;
  /** The project's linked folders that they name. */
  linked: Set<string>;
  /** Files and folders that are reached past the copy: by an absolute path, or by one that begins with `..`. */
  outside: Map<string, Stats>;
  /** The programs that the shell finds through PATH, or that belong to the system. */
  installed: Map<string, Stats>;
}

/** A command's words without those that it redirects output to, and the folders that it works in. */
function wordsOf(command: string): { words: string[]; folders: string[] } {
  const parsed = parse(command.replaceAll('{folder}', '.'), (name) => process.env[name] ?? '');
  const [words, folders] = [[] as string[], ['.']];
  for (const [index, entry] of parsed.entries()) {
    const before = parsed[index - 1];
    if (typeof entry !== 'string' || (typeof before === 'object' && 'op' in before && before.op.includes('>')))
      continue;
    const word = entry.replace(/^~(?=\/)/, process.env.HOME ?? '~');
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

function onPath(word: string): string | undefined {
  if (!/^\w[\w.+-]*$/.test(word)) return undefined;
  const folders = (process.env.PATH ?? '').split(delimiter).filter(isAbsolute);
  return folders.map((folder) => join(folder, word)).find((file) => statsOf(file)?.isFile());
}

export function isExecutable({ mode }: Stats): boolean {
  return (mode & 0o100) !== 0;
}

class Follower {
  readonly found: References = {
    named: new Set(),
    reached: new Map(),
    linked: new Set(),
    outside: new Map(),
    installed: new Map(),
  };
  private readonly root: string;
  private readonly listing: Listing;
  private readonly passedOver: ReadonlySet<string>;
  private readonly folders = new Set(['.']);
  private byName?: Map<string, string[]>;

  constructor(root: string, listing: Listing, passedOver: ReadonlySet<string>) {
    this.root = root;
    this.listing = listing;
    this.passedOver = passedOver;
  }

  readCommand(command: string): void {
    const { words, folders } = wordsOf(command);
    for (const folder of folders) this.folders.add(folder);
    this.noteWrittenFolders(command);
    for (const word of words) {
      const isFound = folders.map((folder) => this.tryPath(word, folder, true)).includes(true);
      const program = isFound ? undefined : onPath(word);
      if (program) this.found.installed.set(program, statsOf(program) as Stats);
      else if (!isFound) this.tryModule(word, ['py', 'class'], true);
    }
  }

  /** A map's iterator also visits what is added meanwhile. */
  readScripts(): void {
    let count = 0;
    for (const [path, stats] of this.found.reached) {
      const file = join(this.root, path);
      if (stats.size > MB || !(isCode(path) || isExecutable(stats) || this.found.named.has(path))) continue;
      if (++count > MAX_FOLLOWED) return;
      if (!isCompiled(file)) this.readScript(readFileSync(file, 'utf8'), path);
    }
  }

  readScript(text: string, path: string): void {
    const words = (part: string): Set<string> =>
      new Set([...part.matchAll(WORD)].flatMap(([, written, word]) => (written || !/\p{L}/u.test(word) ? [] : word)));
    this.noteWrittenFolders(text);
    for (const word of words(text)) {
      const isFound = [...new Set([...this.folders, dirname(path)])].some((folder) =>
        this.tryPath(word, folder, false),
      );
      // Its folder may be computed, as in "$HERE/lib.sh".
      if (isFound || !/[./]/.test(word)) continue;
      const hidden = this.listing.caches.find((cache) => word.includes(`${basename(cache)}/`));
      if (hidden) this.tryPath(word.slice(word.indexOf(`${basename(hidden)}/`)), dirname(hidden), false);
      for (const known of this.filesCalled(basename(word))) this.add(known, false);
    }
    const imports = /\.(class|java)$/.test(path) ? text : (text.match(IMPORT_LINE) ?? []).join('\n');
    for (const word of words(imports)) this.tryModule(word, MODULE_ENDINGS, false);
  }

  private noteWrittenFolders(text: string): void {
    for (const [, folder] of text.matchAll(/>\s*["']?(?:\.\/)?([^\s/"']+)\//g)) {
      if (this.listing.linked.includes(folder)) this.found.linked.add(folder);
    }
  }

  private tryModule(word: string, endings: string[], isNamed: boolean): void {
    const name = word.split(/[./]/).at(-1);
    for (const ending of endings) for (const path of this.filesCalled(`${name}.${ending}`)) this.add(path, isNamed);
    if (this.listing.files.has(`${name}/__init__.py`)) this.add(`${name}/__init__.py`, isNamed);
  }

  private filesCalled(name: string): string[] {
    if (this.byName === undefined) {
      this.byName = new Map();
      for (const path of this.listing.files.keys()) {
        const key = path.slice(path.lastIndexOf('/') + 1);
        if (!this.byName.get(key)?.push(path)) this.byName.set(key, [path]);
      }
    }
    return this.byName.get(name) ?? [];
  }

  private tryPath(word: string, folder: string, isNamed: boolean): boolean {
    const typed = isAbsolute(word) ? posix.normalize(word) : join(folder, word);
    const path = isAbsolute(typed) ? typed : relative(this.root, resolve(this.root, typed));
    if (isAbsolute(path) || path.startsWith('../') || path === '..') return this.tryOutside(path, isNamed);
    const isWithin = (above: string): boolean => path === above || path.startsWith(`${above}/`);
    const linked = this.listing.linked.find(isWithin);
    if (linked && (path !== linked || !this.listing.isCrowded)) this.found.linked.add(linked);
    if (linked && !this.listing.isCrowded) return true;
    const mayExist = this.listing.files.has(path) || isNamed || linked || this.listing.caches.some(isWithin);
    return Boolean(mayExist) && this.add(path, isNamed);
  }

  private tryOutside(path: string, isNamed: boolean): boolean {
    const file = resolve(this.root, path);
    const stats = statsOf(file);
    if (stats === undefined || !(stats.isFile() || stats.isDirectory()) || /^\/(dev|proc|sys)\//.test(file))
      return false;
    if (SYSTEM.test(file)) {
      if (isNamed && stats.isFile()) this.found.installed.set(file, stats);
      return true;
    }
    // A script may name a log or a folder to write to, so beyond the command only code and what `..` leads to count.
    const isRelative = !isAbsolute(path) && !/^[./]*$/.test(path) && !isWorkFile(path);
    const isUsed = stats.isFile() && (isExecutable(stats) || isCode(path));
    if ((isNamed && path !== '/') || isRelative || isUsed) this.found.outside.set(path, stats);
    return true;
  }

  private add(path: string, isNamed: boolean): boolean {
    const stats = this.listing.files.get(path) ?? statsOf(join(this.root, path));
    if (!stats?.isFile() || (!isNamed && this.passedOver.has(path))) return false;
    if (isNamed) this.found.named.add(path);
    this.found.reached.set(path, stats);
    return true;
  }
}

/** `passedOver` are files that count only if a command itself names them. */
export function referencesOf(
  root: string,
  listing: Listing,
  commands: readonly string[],
  passedOver: ReadonlySet<string> = new Set(),
): References {
  const follower = new Follower(root, listing, passedOver);
  for (const command of commands) follower.readCommand(command);
  follower.readScripts();
  return follower.found;
}

/** Writes the project's own absolute paths as `{folder}/...`, so that they lead into the frozen copy. */
export function withoutRoot(command: string, root: string): string {
  const escaped = root.replace(/[^\w/]/g, '\\$&');
  const paths = new RegExp(String.raw`(?<![\w/.-]|>\s*["']?)(?:${escaped})(/[^\s"';&|<>)]*|(?![^\s"';&|)]))`, 'g');
  return command.replace(paths, (path, rest) => (root !== '/' && existsSync(path) ? `{folder}${rest}` : path));
}

/** Those of the words that occur in some of the texts. */
export function wordsFound(texts: Iterable<string>, words: readonly string[]): string[] {
  const escaped = [...words].sort((a, b) => b.length - a.length).map((word) => word.replace(/[^\w]/g, '\\$&'));
  // A compiler may join a program's texts without a gap, so only a capital continues a word.
  const pattern = new RegExp(`(?<![A-Z_])(?:${escaped.join('|')})(?![A-Z_])`, 'g');
  const found = new Set<string>();
  for (const text of words.length > 0 ? texts : []) for (const [word] of text.matchAll(pattern)) found.add(word);
  return [...found].sort();
}
