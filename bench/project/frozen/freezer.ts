// Makes frozen copies of a project. Whatever a job can read is either in the copy and its hash, or used in place and
// in the hash, or absent. Where that can't be arranged, the copy says so, and its results are never merged.
import { readFileSync, type Stats } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { shortHash } from '../../core/hash.ts';
import { MB } from '../../core/text.ts';
import type { Installed, Variables } from '../../core/variant.ts';
import { commandLine } from '../../process/shell.ts';
import { type BuiltFiles, builtFilesKey } from './build.ts';
import { contentHash, FileCache, ownFolder, UNREADABLE } from './cache.ts';
import { buildForRun, CARGO_SCRIPT, type CargoRun, cargoScript } from './cargo.ts';
import { isCode, isCompiled, isCompilerInput, isExecutable, isProgram } from './file-kinds.ts';
import { hashInPlace } from './in-place.ts';
import { CONFIG, isEnvironment, isWithin, type Listing, listProject, MAX_HASHED_BYTES, statsOf } from './listing.ts';
import { Follower, type References, referencesOf } from './references.ts';
import { Selection, type SelectionRequest } from './selection.ts';
import { type FileRecord, saveTree, type Tree } from './tree.ts';
import { optionalVariables, recordVariables } from './variables.ts';
import { farPaths, wordsFound } from './words.ts';

const MAX_SEARCHED_BYTES = 64 * MB;
const MAX_LOGS = 200;

type Files = Iterable<[string, Stats]>;

export interface FreezeRequest extends Pick<SelectionRequest, 'root' | 'sources' | 'caseFolders' | 'storedCases'> {
  /** They start in `root`. */
  commands: readonly string[];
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
  installed: Installed;
  /** Why it can't be pinned down, if so. */
  doubt?: string;
}

export class Freezer {
  readonly cache: FileCache;
  /** The project's own folder. */
  readonly folder: string;
  readonly codeFolder: string;
  private readonly listings = new Map<string, Listing>();
  private readonly hashesInPlace = new Map<string, string>();
  private readonly binaries = new Map<string, string>();

  constructor(project: string, folder = ownFolder(project)) {
    this.cache = new FileCache(project);
    this.folder = folder;
    this.codeFolder = join(folder, 'code');
  }

  /** The project as it was when it was first asked for. */
  listing(root: string): Listing {
    const known = this.listings.get(root);
    if (known) return known;
    const listing = listProject(root);
    this.listings.set(root, listing);
    // A file that once took our output is a log from then on.
    const logs = this.cache.recall<string[]>(`logs ${root}`) ?? [];
    const isNew = [...listing.logs].some((path) => !logs.includes(path));
    for (const path of logs) listing.logs.add(path);
    if (isNew) this.cache.remember(`logs ${root}`, [...listing.logs].slice(0, MAX_LOGS));
    return listing;
  }

  /** To be called when the project's files may have changed. */
  forget(): void {
    this.listings.clear();
    this.hashesInPlace.clear();
  }

  save(): void {
    this.cache.save(this.folder);
  }

  /** What the commands lead to. It builds what they start with `cargo run`. */
  references({ root, commands, passedOver }: FreezeRequest): References {
    const found = referencesOf(root, this.listing(root), commands, passedOver);
    const binaries = found.cargoRuns.map((run) => commandLine([`./${this.binaryOf(root, run)}`]));
    return binaries.length > 0 ? referencesOf(root, this.listing(root), [...commands, ...binaries], passedOver) : found;
  }

  freeze(request: FreezeRequest): Frozen {
    const { root } = request;
    const references = this.references(request);
    const compiled = this.compiledAmong(root, references);
    if (compiled.length > 0) this.addFarReads(root, references);
    const selection = new Selection({
      ...request,
      references,
      listingOf: (folder) => this.listing(folder),
      namesCompiled: (names) => this.wordsIn(root, compiled, names),
    });
    const copied = this.copies(root, selection, references);
    const { identities, installed, ...rest } = this.describeRest(root, selection, references);

    const built = this.cache.recall<BuiltFiles>(builtFilesKey(root)) ?? {};
    for (const file of copied) {
      const output = built[file.path]?.hash === file.hash ? built[file.path] : undefined;
      // A source that was saved during the build only looks like its output.
      file.isBuilt = output !== undefined && !isCompilerInput(file.path);
      // All that the config decides is hashed by itself.
      if (CONFIG.test(file.path) && !references.reached.has(file.path)) continue;
      identities.set(file.path, `${output?.identity ?? file.hash}${file.isExecutable ? 'x' : ''}`);
    }
    for (const path of selection.hiddenCases ? identities.keys() : []) {
      if (isWithin(path, selection.hiddenCases as string)) identities.delete(path);
    }
    const tree = saveTree(this.codeFolder, copied, rest, ({ path, hash }) =>
      this.cache.contentOf(join(root, path), hash),
    );
    return { tree, identities, references, installed, doubt: selection.doubt };
  }

  /** The record of the variables that these commands and files name, and those in `env`. */
  variablesOf(
    { root, commands, env = [] }: FreezeRequest,
    { references, doubt }: Frozen,
    paths: Iterable<string>,
  ): Variables {
    const { files } = this.listing(root);
    const code = new Map([...references.reached, ...references.outside]);
    for (const path of paths) {
      const stats = files.get(path) ?? (path.startsWith('../') ? statsOf(join(root, path)) : undefined);
      if (stats && (isCode(path) || isProgram(path, stats))) code.set(path, stats);
    }
    const names = optionalVariables();
    const variables = recordVariables([...env, ...wordsFound(commands, names), ...this.wordsIn(root, code, names)]);
    return doubt ? { ...variables, hidesNone: true } : variables;
  }

  wordsIn(root: string, files: Files, words: string[]): string[] {
    return words.length === 0 ? [] : this.searched(root, files, `${words}`, (texts) => wordsFound(texts, words));
  }

  /** What `search` finds in the files' texts, which are read only if one has changed since it was last asked. */
  private searched(
    root: string,
    files: Files,
    question: string,
    search: (texts: Iterable<string>) => string[],
  ): string[] {
    const read = [...files].filter(([, stats]) => stats.isFile() && stats.size <= MAX_SEARCHED_BYTES);
    if (read.length === 0) return [];
    const fileOf = (path: string): string => (isAbsolute(path) ? path : `${root}/${path}`);
    const hashes = read.map(([path, stats]) => this.cache.hashOf(fileOf(path), stats));
    const key = contentHash(`${question} ${hashes}`);
    function* texts(): Generator<string> {
      for (const [at, [path, { size }]] of read.entries()) {
        if (hashes[at] !== UNREADABLE) yield readFileSync(fileOf(path), size > MB ? 'latin1' : 'utf8');
      }
    }
    return this.cache.recall(key) ?? this.cache.remember(key, search(texts()));
  }

  private binaryOf(root: string, run: CargoRun): string {
    const key = JSON.stringify([root, run]);
    if (!this.binaries.has(key)) {
      this.binaries.set(key, buildForRun(root, run));
      this.forget();
    }
    return this.binaries.get(key) as string;
  }

  private compiledAmong(root: string, { reached, outside }: References): [string, Stats][] {
    return [...reached, ...outside].filter(
      ([path, stats]) => isProgram(path, stats) && isCompiled(resolve(root, path)),
    );
  }

  /** A binary does not tell which of its paths it reads, but its source does. */
  private addFarReads(root: string, references: References): void {
    const listing = this.listing(root);
    const sources = listing.isCrowded ? [] : [...listing.files].filter(([path]) => isCompilerInput(path));
    const paths = this.searched(root, sources, 'far reads', (texts) =>
      [...texts].flatMap((text) => farPaths(text).read),
    );
    const follower = new Follower(root, listing);
    for (const path of paths) follower.addFarFile(path);
    for (const [path, stats] of follower.found.outside) references.outside.set(path, stats);
  }

  private copies(root: string, { copied }: Selection, { cargoRuns, aliases }: References): FileRecord[] {
    const files: FileRecord[] = [];
    for (const [path, stats] of copied) {
      const hash = aliases.has(path) ? UNREADABLE : this.cache.hashOf(`${root}/${path}`, stats, true);
      if (hash !== UNREADABLE)
        files.push({ path, hash, size: stats.size, isExecutable: isExecutable(stats), isBuilt: false });
    }
    if (cargoRuns.length === 0) return files;
    const script = Buffer.from(cargoScript(cargoRuns.map((run) => ({ ...run, binary: this.binaryOf(root, run) }))));
    return [
      ...files,
      { path: CARGO_SCRIPT, hash: this.cache.hold(script), size: script.length, isExecutable: true, isBuilt: true },
    ];
  }

  /** All of a tree but its copied files, and what stands for that in a version. */
  private describeRest(
    root: string,
    selection: Selection,
    references: References,
  ): Omit<Tree, 'packs'> & Pick<Frozen, 'identities' | 'installed'> {
    const { inPlace, loose, folders, hiddenCases } = selection;
    const isHuge = [...inPlace.values()].reduce((sum, { size }) => sum + size, 0) > MAX_HASHED_BYTES;
    const hashOf = (path: string, stats: Stats): string => {
      const file = resolve(root, path);
      if (!this.hashesInPlace.has(file)) {
        this.hashesInPlace.set(file, hashInPlace(file, stats, this.cache, isHuge || stats.size > MAX_HASHED_BYTES));
      }
      return this.hashesInPlace.get(file) as string;
    };
    const links: Tree['links'] = Object.fromEntries([...loose].map((path) => [path, null]));
    const pins: Tree['pins'] = {};
    const [identities, packages] = [new Map<string, string>(), [] as string[]];
    for (const [path, stats] of inPlace) {
      const hash = hashOf(path, stats);
      links[path] = hash;
      // An environment holds its own path, so no two machines have the same.
      if (stats.isDirectory() && isEnvironment(resolve(root, path))) packages.push(hash);
      else identities.set(path, hash);
    }
    for (const [path, stats] of references.outside) {
      if (!isAbsolute(path) || !stats.isFile()) continue;
      pins[path] = hashOf(path, stats);
      if (references.onPath.has(path)) packages.push(pins[path]);
      else identities.set(path, pins[path]);
    }
    for (const path of references.packages) {
      pins[path] = hashOf(path, statsOf(path) as Stats);
      packages.push(pins[path]);
    }
    for (const [path, target] of references.aliases) identities.set(path, target);
    // A program may fail until the folder that it writes to is there.
    for (const path of selection.mentioned(
      [...folders].map((folder) => `${folder}/`),
      { written: true },
    ))
      identities.set(path, '');
    const searched = Object.entries({
      ...references.searched,
      PATH: references.cargoRuns.length > 0 ? [dirname(CARGO_SCRIPT)] : [],
    });
    return {
      ...{ folders: [...folders], links, pins, needed: selection.needed(), hiddenCases, identities },
      aliases: Object.fromEntries(references.aliases),
      searched: Object.fromEntries(searched.map(([name, paths]) => [name, [...paths]])),
      installed: { programs: [...references.installed].sort(), packages: shortHash(packages.join()) },
    };
  }
}
