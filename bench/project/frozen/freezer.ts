// Makes frozen copies of a project. Whatever a job can read is either in the copy and its hash, or used in place and
// in the hash, or absent. Where that can't be arranged, the copy says so, and its results are never merged.
import { readFileSync, type Stats } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { InputError } from '../../../problems/input-error.ts';
import { shortHash } from '../../core/hash.ts';
import { MB } from '../../core/text.ts';
import type { Variables } from '../../core/variant.ts';
import { type BuiltFiles, builtFilesKey } from './build.ts';
import { contentHash, FileCache, ownFolder } from './cache.ts';
import { isClutter, isCode, isCompiled, isCompilerInput, isInterpreter, isNote, isSecret } from './file-kinds.ts';
import {
  hashOfFolder,
  isEnvironment,
  type Listing,
  listProject,
  MAX_HASHED_BYTES,
  sizeAndTime,
  statsOf,
} from './listing.ts';
import { isExecutable, type References, referencesOf, wordsFound } from './references.ts';
import { type FileRecord, saveTree, type Tree } from './tree.ts';
import { optionalVariables, recordVariables } from './variables.ts';

/** Data that no code names is copied, the smallest files first, up to this much. The rest is used in place. */
const MAX_COPIED_DATA = 32 * MB;
const MAX_COPIED_FILE = 256 * MB;
const CONFIG = /^stratbench\.config\.[cm]?[jt]s$/;

export interface FreezeRequest {
  /** Where the commands start. */
  root: string;
  commands: readonly string[];
  /** Patterns of the only files to be there, besides those that the commands name. */
  sources?: readonly string[];
  /** Variables to inherit, besides those that the code names. */
  env?: readonly string[];
  /** Files that count as reached only if a command names them. */
  passedOver?: ReadonlySet<string>;
}

export interface Frozen {
  tree: string;
  /** What stands for each file or linked folder in a version, by path. It is the same on every machine. */
  identities: Map<string, string>;
  references: References;
  /** A hash of the installed programs that the commands name. */
  installed: string;
  /** Why it can't be pinned down, if so. */
  doubt?: string;
}

export class Freezer {
  readonly cache: FileCache;
  /** The project's own folder. */
  readonly folder: string;
  readonly codeFolder: string;
  private readonly listings = new Map<string, Listing>();

  constructor(project: string, folder = ownFolder(project)) {
    this.cache = new FileCache(project);
    this.folder = folder;
    this.codeFolder = join(folder, 'code');
  }

  /** The project as it was when it was first asked for, or last listed anew. */
  listing(root: string, isAnew = false): Listing {
    if (isAnew || !this.listings.has(root)) this.listings.set(root, listProject(root));
    return this.listings.get(root) as Listing;
  }

  save(): void {
    this.cache.save(this.folder);
  }

  freeze(request: FreezeRequest): Frozen {
    const { root, commands, sources, passedOver } = request;
    const listing = this.listing(root);
    const references = referencesOf(root, listing, commands, passedOver);
    const { files, linked } = sources ? this.listed(request, references) : this.whole(root, references);
    const rest: Omit<Tree, 'packs'> = { folders: sources ? [] : listing.folders, links: {}, pins: {} };
    const isCrowded = listing.isCrowded && !sources;
    let doubt = isCrowded ? `${root} holds too much besides it` : undefined;
    if (isCrowded) this.linkCrowd(root, files, references, rest);
    for (const path of linked) rest.links[path] = hashOfFolder(join(root, path), this.cache);

    const identities = new Map<string, string>();
    for (const [path, stats] of references.outside) {
      const file = resolve(root, path);
      if (stats.isDirectory() || (isExecutable(stats) || isCode(path) ? !isCompiled(file) : false)) {
        doubt ??= `${path} is ${isAbsolute(path) ? 'used where it lies' : 'outside the project'}`;
      }
      if (isAbsolute(path) && stats.isFile()) {
        if (isInterpreter(path)) references.installed.set(path, stats);
        else {
          rest.pins[path] = this.cache.hashOf(file, stats);
          identities.set(path, rest.pins[path]);
        }
      } else if (stats.isFile()) files.set(path, stats);
      else if (!isAbsolute(path) && !/^[./]*$/.test(path)) rest.links[path] = null;
    }
    for (const [path, stats] of references.installed) {
      if (!isInterpreter(path) && !/^\/(usr\/)?s?bin\//.test(path)) rest.pins[path] = sizeAndTime(stats);
    }

    const copied = this.copyOrLink(root, files, references, rest.links);
    const built = this.cache.recall<BuiltFiles>(builtFilesKey(root)) ?? {};
    for (const file of copied) {
      const output = built[file.path]?.hash === file.hash ? built[file.path] : undefined;
      // A source that was saved during the build only looks like its output.
      file.isBuilt = output !== undefined && !isCompilerInput(file.path);
      // All that the config decides is hashed by itself.
      if (CONFIG.test(file.path) && !references.reached.has(file.path)) continue;
      identities.set(file.path, `${output?.identity ?? file.hash}${file.isExecutable ? 'x' : ''}`);
    }
    for (const [path, hash] of Object.entries(rest.links)) if (hash !== null) identities.set(path, hash);
    const tree = saveTree(this.codeFolder, copied, rest, ({ path, hash }) =>
      this.cache.contentOf(join(root, path), hash),
    );
    const installed = [...references.installed].map(([path, stats]) => `${path} ${sizeAndTime(stats)}`);
    return { tree, identities, references, installed: shortHash(installed.join()), doubt };
  }

  /** The record of the variables that these commands and files name, and those in `env`. */
  variablesOf({ root, commands, env = [] }: FreezeRequest, { references }: Frozen, paths: Iterable<string>): Variables {
    const { files } = this.listing(root);
    const code = new Map([...references.reached, ...references.outside].filter(([path]) => !isInterpreter(path)));
    for (const path of paths) {
      const stats = files.get(path);
      if (stats && (isCode(path) || isExecutable(stats))) code.set(path, stats);
    }
    const names = optionalVariables();
    return recordVariables([...env, ...wordsFound(commands, names), ...this.wordsIn(root, code, names)]);
  }

  private wordsIn(root: string, files: Map<string, Stats>, words: string[]): string[] {
    const read = [...files].filter(([, stats]) => stats.isFile() && stats.size <= MAX_COPIED_DATA);
    if (read.length === 0 || words.length === 0) return [];
    const fileOf = (path: string): string => (isAbsolute(path) ? path : `${root}/${path}`);
    const key = contentHash(`${words} ${read.map(([path, stats]) => this.cache.hashOf(fileOf(path), stats))}`);
    function* texts(): Generator<string> {
      for (const [path, { size }] of read) yield readFileSync(fileOf(path), size > MB ? 'latin1' : 'utf8');
    }
    return this.cache.recall(key) ?? this.cache.remember(key, wordsFound(texts(), words));
  }

  private whole(root: string, references: References): { files: Map<string, Stats>; linked: string[] } {
    const listing = this.listing(root);
    if (listing.isCrowded) return { files: new Map(references.reached), linked: [] };
    const files = new Map([...listing.files, ...references.reached]);
    const notes = [...files.keys()].filter((path) => isNote(path) && !references.reached.has(path));
    const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
    const programs = new Map([...references.reached].filter(([, stats]) => isExecutable(stats)));
    const named = this.wordsIn(
      root,
      programs,
      [...new Set(notes.map(nameOf))].filter((name) => name.includes('.')),
    );
    for (const path of notes) if (!named.includes(nameOf(path))) files.delete(path);
    const usesNode =
      [...references.installed.keys(), ...references.outside.keys()].some((path) =>
        /\/(node|npx|npm|tsx|bun)$/.test(path),
      ) || [...files.keys()].some((path) => /\.[cm]?js$/.test(path) && !CONFIG.test(path));
    const isUsed = (path: string): boolean =>
      usesNode || nameOf(path) !== 'node_modules' || references.linked.has(path);
    return { files, linked: listing.linked.filter(isUsed) };
  }

  private listed({ root, sources = [] }: FreezeRequest, references: References): ReturnType<Freezer['whole']> {
    const files = new Map([...references.reached].filter(([path]) => references.named.has(path)));
    const linked = new Set(references.linked);
    for (const pattern of sources) {
      if (isEnvironment(join(root, pattern))) linked.add(join(pattern, '.'));
      else {
        const paths = globSync(pattern, { cwd: root, dot: true }).filter((path) => !path.split('/').some(isClutter));
        if (paths.length === 0) throw new InputError(`the sources list ${pattern}, which is no file in ${root}`);
        for (const path of paths.sort()) files.set(path, statsOf(join(root, path)) as Stats);
      }
    }
    return { files, linked: [...linked] };
  }

  /** Links whatever lies beside the files that are copied, and in the folders that the code names. */
  private linkCrowd(root: string, files: Map<string, Stats>, references: References, rest: Omit<Tree, 'packs'>): void {
    const { links } = rest;
    const above = (path: string): string[] => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
    const opened = new Set([...[...files.keys()].flatMap(above), ...references.linked]);
    rest.folders = [...opened];
    const { files: top, linked } = this.listing(root);
    const inside = [...opened].flatMap((folder) =>
      globSync('*', { cwd: join(root, folder), dot: true, onlyFiles: false, expandDirectories: false }).map((name) =>
        join(folder, name, '.'),
      ),
    );
    for (const path of [...top.keys(), ...linked, ...inside])
      if (!files.has(path) && !opened.has(path)) links[path] = null;
  }

  /** The files to copy. The others are added to `links`. */
  private copyOrLink(
    root: string,
    files: Map<string, Stats>,
    { reached }: References,
    links: Tree['links'],
  ): FileRecord[] {
    const isData = ([path, stats]: [string, Stats]): boolean =>
      !reached.has(path) && !isExecutable(stats) && !isCode(path);
    const bytesOf = (some: [string, Stats][]): number => some.reduce((sum, [, { size }]) => sum + size, 0);
    const all = [...files];
    const inPlace = new Set(all.filter(([path, { size }]) => size > MAX_COPIED_FILE || isSecret(path)));
    if (bytesOf(all) > MAX_COPIED_DATA) {
      let bytes = 0;
      for (const file of all.filter(isData).sort(([, a], [, b]) => a.size - b.size)) {
        bytes += file[1].size;
        if (bytes > MAX_COPIED_DATA) inPlace.add(file);
      }
    }
    const isHuge = bytesOf([...inPlace]) > MAX_HASHED_BYTES;
    for (const [path, stats] of inPlace) {
      links[path] = isHuge || isSecret(path) ? sizeAndTime(stats) : this.cache.hashOf(join(root, path), stats);
    }
    return all
      .filter((file) => !inPlace.has(file))
      .map(([path, stats]) => {
        const hash = this.cache.hashOf(`${root}/${path}`, stats);
        return { path, hash, size: stats.size, isExecutable: isExecutable(stats), isBuilt: false };
      });
  }
}
