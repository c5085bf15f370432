// Makes frozen copies of a project. Whatever a job can read is either in the copy and its hash, or used in place and
// in the hash, or absent. Where that can't be arranged, the copy says so, and its results are never merged.
import { readFileSync, type Stats } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { packageFile } from '../../../strategies/package-file.ts';
import { MB } from '../../core/text.ts';
import type { Installed, Variables } from '../../core/variant.ts';
import { commandLine } from '../../process/shell.ts';
import { CODE_HASHES_FILE } from '../code/built-in.ts';
import { type BuiltFiles, builtFilesKey } from './build.ts';
import { contentHash, FileCache, isSettled, ownFolder, stampOf, UNREADABLE } from './cache.ts';
import { buildForRun, CARGO_SCRIPT, type CargoRun, cargoScript } from './cargo.ts';
import { isCode, isCompiled, isCompilerInput, isExecutable, isProgram } from './file-kinds.ts';
import { hashInPlace } from './in-place.ts';
import { CONFIG, isWithin, type Listing, listProject, stampOfListing, statsOf } from './listing.ts';
import { Follower, type References, referencesOf } from './references.ts';
import { Selection, type SelectionRequest } from './selection.ts';
import { type FileRecord, hasWholeTree, saveTree } from './tree.ts';
import { describeRest } from './uncopied.ts';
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

/** What stands for each file or linked folder in a version, by path. It is the same on every machine. */
export type Identities = ReadonlyMap<string, string>;

/** How the caller sums up the identities. */
export interface Summary {
  /** All that `hashes` depends on besides the project's files. */
  key: unknown;
  hashes(identities: Identities): string[];
  /** Whether any code of the copy may read a variable, or only that which the commands lead to. */
  isAllCode: boolean;
}

export interface Frozen {
  tree: string;
  hashes: string[];
  variables: Variables;
  installed: Installed;
  /** Why it can't be pinned down, if so. */
  doubt?: string;
}

/** It lacks the variables' values, so it holds for as long as the files are unchanged. */
type Stored = Omit<Frozen, 'variables'> & { variableNames: string[] };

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

  freeze(request: FreezeRequest, summary?: Summary): Frozen {
    const { root, env = [] } = request;
    const references = this.references(request);
    const compiled = this.compiledAmong(root, references);
    if (compiled.length > 0) this.addFarReads(root, references);
    const key = this.keyOf(request, references, summary);
    const known = key === undefined ? undefined : this.cache.recall<Stored>(key);
    const isKnown = known !== undefined && hasWholeTree(this.codeFolder, known.tree);
    const { variableNames, ...frozen } = isKnown ? known : this.store(request, references, compiled, summary, key);
    const variables = recordVariables([...env, ...variableNames]);
    return { ...frozen, variables: frozen.doubt ? { ...variables, hidesNone: true } : variables };
  }

  /** Stands for all that a copy is made of, if that is in the listing or reached from it. */
  private keyOf(request: FreezeRequest, references: References, summary?: Summary): string | undefined {
    const { root, sources } = request;
    const stamp = stampOfListing(this.listing(root));
    const { outside, packages, reached } = references;
    const isSure = [...reached.values()].every((stats) => isSettled(stats));
    if (stamp === undefined || sources || outside.size + packages.size > 0 || !isSure) return undefined;
    const stamps = [...reached].map(([path, stats]) => [path, stampOf(stats)]);
    const [built, release] = [this.cache.recall(builtFilesKey(root)), statsOf(packageFile(CODE_HASHES_FILE))];
    const all = [
      stamp,
      request,
      { ...references, reached: stamps },
      summary?.key,
      built,
      optionalVariables(),
      release?.mtimeMs,
    ];
    return contentHash(
      JSON.stringify(all, (_, value) => (value instanceof Set || value instanceof Map ? [...value] : value)),
    );
  }

  private store(
    request: FreezeRequest,
    references: References,
    compiled: Files,
    summary?: Summary,
    key?: string,
  ): Stored {
    const { root } = request;
    const selection = new Selection({
      ...request,
      references,
      listingOf: (folder) => this.listing(folder),
      namesCompiled: (names) => this.wordsIn(root, compiled, names),
    });
    const copied = this.copies(root, selection, references);
    const { identities, installed, ...rest } = describeRest(root, selection, references, (file, stats, isHuge) =>
      this.hashInPlace(file, stats, isHuge),
    );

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
    const variableNames = this.variablesNamed(request, references, summary?.isAllCode ? identities.keys() : []);
    const stored = {
      tree,
      hashes: summary?.hashes(identities) ?? [],
      variableNames,
      installed,
      doubt: selection.doubt,
    };
    const isListed = selection.doubt === undefined && [...selection.inPlace.values()].every((stats) => stats.isFile());
    return key !== undefined && isListed ? this.cache.remember(key, stored) : stored;
  }

  /** The inherited variables that the commands, what they lead to, and the code among `paths` name. */
  private variablesNamed({ root, commands }: FreezeRequest, references: References, paths: Iterable<string>): string[] {
    const { files } = this.listing(root);
    const code = new Map([...references.reached, ...references.outside]);
    for (const path of paths) {
      const stats = files.get(path) ?? (path.startsWith('../') ? statsOf(join(root, path)) : undefined);
      if (stats && (isCode(path) || isProgram(path, stats))) code.set(path, stats);
    }
    const names = optionalVariables();
    return [...wordsFound(commands, names), ...this.wordsIn(root, code, names)];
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

  private hashInPlace(file: string, stats: Stats, isHuge: boolean): string {
    if (!this.hashesInPlace.has(file)) this.hashesInPlace.set(file, hashInPlace(file, stats, this.cache, isHuge));
    return this.hashesInPlace.get(file) as string;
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
}
