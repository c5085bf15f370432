// Follows the names in commands, and in the scripts that they name. The frozen copy never depends on this being
// complete, since it holds the whole project. It finds what else is needed, and which files are the tools' own.
import { existsSync, lstatSync, readFileSync, realpathSync, type Stats } from 'node:fs';
import { posix } from 'node:path';
import { MB } from '../../core/text.ts';
import { type CargoRun, cargoRunsIn } from './cargo.ts';
import { isCode, isCompiled, isInterpreter, isProgram, isSettings, isWorkFile } from './file-kinds.ts';
import { editableFolders, findProgram, isSystem, pythonPrefix } from './installed.ts';
import { filesCalled, isEnvironment, isWithin, type Listing, statsOf } from './listing.ts';
import { searchPath } from './variables.ts';
import { commandWords, farPaths, importLines, librariesOf, programWords, scriptWords } from './words.ts';

const { basename, dirname, isAbsolute, join, relative, resolve } = posix;

const MAX_FOLLOWED = 300;
const MODULE_ENDINGS = ['py', 'js', 'mjs', 'cjs', 'ts', 'rb', 'pm', 'lua', 'class', 'java'];

export interface References {
  /** The project's files that the commands themselves name. */
  named: Set<string>;
  /** Those, and the files that they name in turn. */
  reached: Map<string, Stats>;
  /** The project's linked folders that they name. */
  linked: Set<string>;
  /** Files and folders that are reached past the project: by an absolute path, or by one that begins with `..`. */
  outside: Map<string, Stats>;
  /** The packages that they import from other folders of the machine. */
  packages: Set<string>;
  /** Those of `outside` that were found on PATH, and may lie elsewhere on each machine. */
  onPath: Set<string>;
  /** The words that stand for the machine's programs. */
  installed: Set<string>;
  /** Where the scripts that are symbolic links lead, as they look for their helpers there. */
  aliases: Map<string, string>;
  /** The project's folders that they would search by an absolute path, by the variable that can lead them elsewhere. */
  searched: Record<string, Set<string>>;
  /** The parts of every path that they hold, and of those that they redirect output to. */
  names: Set<string>;
  writtenNames: Set<string>;
  cargoRuns: CargoRun[];
}

/** Whether a command names it, a script reads it, or a script merely holds the word. */
type Use = 'named' | 'read' | 'seen';

export class Follower {
  readonly found: References = {
    ...{ named: new Set(), reached: new Map(), linked: new Set(), outside: new Map(), packages: new Set() },
    ...{
      onPath: new Set(),
      installed: new Set(),
      aliases: new Map(),
      names: new Set(),
      writtenNames: new Set(),
      cargoRuns: [],
    },
    searched: { PYTHONPATH: new Set(), LD_LIBRARY_PATH: new Set() },
  };
  private readonly root: string;
  private readonly listing: Listing;
  private readonly passedOver: ReadonlySet<string>;
  private readonly folders = new Set(['.']);
  /** Folders beyond the project in which modules are sought. */
  private readonly moduleFolders = new Set<string>();
  private readonly unread: [string, Stats][] = [];

  /** `passedOver` are files that count only if a command itself names them. */
  constructor(root: string, listing: Listing, passedOver: ReadonlySet<string> = new Set()) {
    this.root = root;
    this.listing = listing;
    this.passedOver = passedOver;
    const paths = ['PYTHONPATH', 'CLASSPATH', 'NODE_PATH', 'PERL5LIB', 'RUBYLIB'].flatMap(searchPath);
    for (const folder of paths) if (!isWithin(resolve(root, folder), root)) this.moduleFolders.add(folder);
    for (const folder of listing.isCrowded ? [] : listing.linked) this.notePython(join(root, folder));
  }

  follow(commands: readonly string[]): References {
    for (const command of commands) this.readCommand(command);
    for (let count = 0; count < MAX_FOLLOWED && this.unread.length > 0; ) {
      const [path, stats] = this.unread.shift() as [string, Stats];
      if (!(isCode(path) || isProgram(path, stats) || isSettings(path) || this.found.named.has(path))) continue;
      const file = resolve(this.root, path);
      if (isCompiled(file)) this.readLibraries(path);
      else if (stats.size <= MB) this.readScript(readFileSync(file, 'utf8'), path);
      count++;
    }
    return this.found;
  }

  /** For a file beyond the project that the source of a compiled program reads. */
  addFarFile(path: string): void {
    if (statsOf(resolve(this.root, path))?.isFile() && !isCode(path)) this.tryPath(path, '.', 'read');
  }

  private readCommand(command: string): void {
    const { words, folders } = commandWords(command);
    for (const folder of folders) this.folders.add(folder);
    this.noteNames(words, scriptWords(command).written);
    this.noteCargo(command, folders);
    for (const word of words) {
      const isFound = folders.map((folder) => this.tryPath(word, folder, 'named')).includes(true);
      if (!isFound && !this.tryProgram(word, 'named')) this.tryModule(word, ['py', 'class'], 'named');
    }
  }

  private readScript(text: string, path: string): void {
    const here = dirname(path);
    const isShell =
      /\.(ba)?sh$/.test(path) || /^#!.*sh\b/.test(text) || (this.found.named.has(path) && !/\.\w+$/.test(path));
    const isJava = /\.(class|java)$/.test(path);
    const { all, paths, written } = scriptWords(text);
    this.noteNames(isShell || isJava ? [...paths, ...[...all].filter((word) => word !== 'in')] : paths, written);
    const { read, entered } = farPaths(text);
    for (const folder of entered.filter((one) => this.tryPath(one, here, 'read'))) {
      const entry = isAbsolute(folder) ? folder : join(here, folder);
      for (const set of [this.folders, this.moduleFolders]) set.add(entry);
    }
    if (this.found.outside.has(path)) this.moduleFolders.add(here);
    if (all.has('..') || /\.parents?\b/.test(text)) this.moduleFolders.add(join(here, '..'));
    const folders = [...new Set([...this.folders, here])];
    if (isShell) {
      const changes = [...text.matchAll(/\bcd +([\w./-]+)/g)].map(([, folder]) => folder);
      this.noteCargo(text, [...folders, ...changes, ...changes.map((folder) => join(here, folder))]);
      for (const word of programWords(text)) if (!isSystem(findProgram(word) ?? '/bin')) this.tryProgram(word, 'seen');
    }
    for (const word of read) folders.some((folder) => this.tryFile(word, folder));
    for (const word of all) {
      if (folders.some((folder) => this.tryPath(word, folder, 'seen'))) continue;
      if (!/[./]/.test(word)) continue;
      // Its folder may be computed, as in "$HERE/lib.sh".
      const hidden = this.listing.caches.find((cache) => word.includes(`${basename(cache)}/`));
      if (hidden) this.tryPath(word.slice(word.indexOf(`${basename(hidden)}/`)), dirname(hidden), 'seen');
      if (this.found.outside.has(path)) this.tryFile(word.replace(/^\w*\//, ''), here);
      for (const known of filesCalled(this.listing, basename(word))) this.add(known, 'seen');
    }
    for (const word of isJava ? all : scriptWords(importLines(text)).all) this.tryModule(word, MODULE_ENDINGS, 'seen');
  }

  private readLibraries(path: string): void {
    const { names, folders } = librariesOf(resolve(this.root, path));
    const own = folders.map((folder) => folder.replace('$ORIGIN', dirname(path)));
    for (const folder of [...searchPath('LD_LIBRARY_PATH'), ...own].filter((one) => !isSystem(one))) {
      const inside = this.inProject(folder);
      for (const name of names.filter((one) => statsOf(resolve(this.root, folder, one))?.isFile())) {
        if (inside === undefined) this.tryPath(name, folder, 'read');
        else if (this.add(join(inside, name), 'named')) this.found.searched.LD_LIBRARY_PATH.add(inside);
      }
    }
  }

  private inProject(path: string): string | undefined {
    const file = resolve(this.root, path);
    return isWithin(file, this.root) ? relative(this.root, file) || '.' : undefined;
  }

  private noteNames(words: Iterable<string>, written: Iterable<string>): void {
    for (const word of words) for (const name of word.split('/')) this.found.names.add(name);
    for (const word of written) for (const name of word.split('/')) this.found.writtenNames.add(name);
  }

  private noteCargo(text: string, folders: string[]): void {
    for (const words of cargoRunsIn(text)) {
      const hasManifest = (folder: string): boolean => existsSync(resolve(this.root, folder, 'Cargo.toml'));
      const folder =
        folders.findLast(hasManifest) ?? (words.join().includes('--manifest-path') ? folders.at(-1) : undefined);
      if (folder !== undefined && !isAbsolute(folder)) this.found.cargoRuns.push({ folder, words });
    }
  }

  private notePython(prefix: string): void {
    for (const folder of editableFolders(prefix)) {
      const inside = this.inProject(folder);
      if (inside === undefined) this.moduleFolders.add(folder);
      else this.found.searched.PYTHONPATH.add(inside);
    }
  }

  private tryProgram(word: string, use: Use): boolean {
    const file = findProgram(word);
    if (file === undefined) return false;
    const inside = this.inProject(file);
    if (inside !== undefined) return this.tryPath(inside, '.', use);
    if (!isSystem(file) && !isInterpreter(file)) {
      this.found.onPath.add(file);
      return this.tryPath(file, '.', 'read');
    }
    this.found.installed.add(word);
    for (const prefix of pythonPrefix(file)) this.notePython(prefix);
    return true;
  }

  private tryModule(word: string, endings: string[], use: Use): void {
    const parts = word.split(/[./]/);
    for (const path of endings.flatMap((ending) => filesCalled(this.listing, `${parts.at(-1)}.${ending}`)))
      this.add(path, use);
    if (this.listing.files.has(`${parts.at(-1)}/__init__.py`)) this.add(`${parts.at(-1)}/__init__.py`, use);
    for (const folder of parts[0] === '' ? [] : this.moduleFolders) {
      for (const ending of endings) this.tryFile(`${parts[0]}.${ending}`, folder);
      const path = join(folder, parts[0]);
      if (!statsOf(resolve(this.root, path, '__init__.py')) || isSystem(path)) continue;
      if (isAbsolute(path)) this.found.packages.add(path);
      else this.tryPath(path, '.', 'read');
    }
  }

  private tryFile(word: string, folder: string): boolean {
    return statsOf(resolve(this.root, folder, word))?.isFile() === true && this.tryPath(word, folder, 'read');
  }

  private tryPath(word: string, folder: string, use: Use): boolean {
    const typed = (isAbsolute(word) ? posix.normalize(word) : join(folder, word)).replace(/(?<=.)\/$/, '');
    const path = typed.startsWith('..') ? (this.inProject(typed) ?? typed) : typed;
    if (isAbsolute(path) || isWithin(path, '..')) return this.tryOutside(path, use);
    const { linked: allLinked, caches, files, isCrowded } = this.listing;
    const linked = allLinked.find((above) => isWithin(path, above));
    if (linked && (!isCrowded || isEnvironment(join(this.root, linked)))) {
      if (!this.found.linked.has(linked)) this.notePython(join(this.root, linked));
      this.found.linked.add(linked);
      return true;
    }
    const mayExist = files.has(path) || use === 'named' || linked || caches.some((above) => isWithin(path, above));
    return Boolean(mayExist) && this.add(path, use);
  }

  private tryOutside(path: string, use: Use): boolean {
    const file = resolve(this.root, path);
    const stats = statsOf(file);
    if (stats === undefined || !(stats.isFile() || stats.isDirectory()) || /^\/(dev|proc|sys)\//.test(file))
      return false;
    if (isSystem(file) || (isAbsolute(path) && stats.isFile() && isInterpreter(path))) {
      if (stats.isFile() && (use === 'named' || !isSystem(file))) this.found.installed.add(file);
      for (const prefix of pythonPrefix(file)) this.notePython(prefix);
      return true;
    }
    // A script may name a log or a folder to write to, so of its mere words only code and what `..` leads to count.
    const isRelative = !isAbsolute(path) && !/^[./]*$/.test(path);
    const isRun = isProgram(path, stats) || (stats.isFile() && isCode(path));
    const counts = use === 'named' || isRun || ((use === 'read' || isRelative) && !isWorkFile(path));
    if (!counts || file === '/' || this.found.outside.has(path)) return true;
    this.found.outside.set(path, stats);
    if (isRun) this.unread.push([path, stats]);
    return true;
  }

  private add(path: string, use: Use): boolean {
    const { named, reached, aliases } = this.found;
    const stats = this.listing.files.get(path) ?? statsOf(join(this.root, path));
    if (!stats?.isFile() || (use !== 'named' && this.passedOver.has(path))) return false;
    if (use === 'named') named.add(path);
    if (reached.has(path)) return true;
    reached.set(path, stats);
    this.unread.push([path, stats]);
    const file = join(this.root, path);
    if (
      use === 'named' &&
      (isCode(path) || isProgram(path, stats)) &&
      lstatSync(file).isSymbolicLink() &&
      !isCompiled(file)
    ) {
      const target = relative(realpathSync(this.root), realpathSync(file));
      if (!isSystem(realpathSync(file)) && this.tryPath(target, '.', 'named')) aliases.set(path, target);
    }
    return true;
  }
}

export function referencesOf(
  root: string,
  listing: Listing,
  commands: readonly string[],
  passedOver?: ReadonlySet<string>,
): References {
  return new Follower(root, listing, passedOver).follow(commands);
}

/** Writes the project's own absolute paths as `{folder}/...`, so that they lead into the frozen copy. */
export function withoutRoot(command: string, root: string): string {
  const escaped = root.replace(/[^\w/]/g, '\\$&');
  const paths = new RegExp(String.raw`(?<![\w/.-]|>\s*["']?)(?:${escaped})(/[^\s"';&|<>)]*|(?![^\s"';&|)]))`, 'g');
  return command.replace(paths, (path, rest) => (root !== '/' && existsSync(path) ? `{folder}${rest}` : path));
}
