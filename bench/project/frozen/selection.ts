// Decides, for each file that a job could read, whether it is copied, used where it lies, or absent.
import type { Stats } from 'node:fs';
import { posix } from 'node:path';
import { globSync } from 'tinyglobby';
import { InputError } from '../../../problems/input-error.ts';
import { MB } from '../../core/text.ts';
import { isClutter, isCode, isCompiled, isNote, isOutputFolder, isProgram, isSecret } from './file-kinds.ts';
import { isEnvironment, isWithin, type Listing, namesIn, statsOf } from './listing.ts';
import type { References } from './references.ts';

const { dirname, isAbsolute, join, resolve } = posix;

/** Files are copied, the smallest first, up to these sums: data that no code names, and all other files. */
const MAX_COPIED_DATA = 32 * MB;
const MAX_COPIED_CODE = 256 * MB;

export interface SelectionRequest {
  root: string;
  references: References;
  /** Patterns of the only files to be there, besides those that the commands name. */
  sources?: readonly string[];
  /** Folders whose cases a job is handed, and need not find. */
  caseFolders?: readonly string[];
  /** The one of them that is stored all the same. */
  storedCases?: string;
  listingOf(folder: string): Listing;
  /** Those of the names that the compiled programs hold. */
  namesCompiled(names: string[]): string[];
}

type File = [path: string, stats: Stats];

function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Whether a path only climbs. */
function isAncestor(path: string): boolean {
  return /^\.\.[./]*$/.test(path);
}

/** All paths start at the project, and may begin with `../`. */
export class Selection {
  readonly copied = new Map<string, Stats>();
  /** Files and folders that are linked, and part of the version. */
  readonly inPlace = new Map<string, Stats>();
  /** What is linked and no part of it, as there is a doubt anyway. */
  readonly loose = new Set<string>();
  readonly folders = new Set<string>();
  /** Set if the stored cases are to stay out of private folders. */
  hiddenCases?: string;
  /** Why the code can't be pinned down, if so. */
  doubt?: string;
  private readonly request: SelectionRequest;
  private readonly files = new Map<string, Stats>();
  private readonly linked = new Set<string>();

  constructor(request: SelectionRequest) {
    this.request = request;
    const { root, sources, references } = request;
    if (sources) this.addListed(sources);
    else if (request.listingOf(root).isCrowded) {
      this.doubt = `${root} holds too much besides it`;
      for (const [path, stats] of references.reached) this.files.set(path, stats);
      this.linkAround(['.', ...[...this.files.keys()].flatMap(foldersAbove)]);
    } else this.addFolder('.');
    for (const [path, stats] of references.outside) this.addOutside(path, stats);
    this.copyOrLink();
  }

  /** Those of the paths whose own name the code holds. A folder's ends in a slash. */
  mentioned(paths: readonly string[], { written = false } = {}): Set<string> {
    const { names, writtenNames } = this.request.references;
    const bare = (path: string): string => nameOf(path.replace(/\/$/, ''));
    // In a binary, a bare word such as `notes` says nothing.
    const mark = (path: string): string[] =>
      path.endsWith('/') ? [`${bare(path)}/`, `\0${bare(path)}\0`] : [bare(path)];
    const sought = [...new Set(paths.flatMap(mark))].filter((word) => /[./\0]/.test(word));
    const compiled = new Set(this.request.namesCompiled(sought));
    const isHeld = (path: string): boolean =>
      names.has(bare(path)) ||
      (written && writtenNames.has(bare(path))) ||
      mark(path).some((word) => compiled.has(word));
    return new Set(paths.filter(isHeld));
  }

  /** Of what is used in place, that which the code names, by its own name or by a folder's above it. */
  needed(): string[] {
    const { linked } = this.request.references;
    const ways = [...this.inPlace].map(([path, stats]) => [
      stats.isDirectory() ? `${path}/` : path,
      ...foldersAbove(path).flatMap((folder) => (isAncestor(folder) ? [] : `${folder}/`)),
    ]);
    const held = this.mentioned([...new Set(ways.flat())]);
    return [...this.inPlace.keys()].filter((path, at) => linked.has(path) || ways[at].some((way) => held.has(way)));
  }

  private addFolder(start: string): void {
    const { root, references, listingOf, caseFolders = [], storedCases } = this.request;
    const listing = listingOf(resolve(root, start));
    const prefix = start === '.' ? '' : `${start}/`;
    const folders = [...listing.folders, ...listing.linked].map((path) => prefix + path);
    const optional = folders.filter((path) => isOutputFolder(path) || caseFolders.includes(path));
    const notes = [...listing.files].flatMap(([path, stats]) =>
      (isNote(path) || listing.logs.has(path)) && !isProgram(path, stats) && !isCode(path) ? prefix + path : [],
    );
    const held = this.mentioned([
      ...notes.filter((path) => nameOf(path).includes('.')),
      ...optional.map((path) => `${path}/`),
    ]);
    const dropped = new Set(notes.filter((path) => !held.has(path)));
    const emptied = optional.filter((path) => !held.has(`${path}/`));
    if (storedCases && emptied.includes(storedCases)) this.hiddenCases = storedCases;
    const isLeftOut = (path: string, stats: Stats): boolean =>
      dropped.has(path) ||
      (emptied.some((folder) => folder !== storedCases && isWithin(path, folder)) &&
        !isCode(path) &&
        !isProgram(path, stats));
    for (const [path, stats] of listing.files)
      if (!isLeftOut(prefix + path, stats)) this.files.set(prefix + path, stats);
    if (start === '.') for (const [path, stats] of references.reached) this.files.set(path, stats);
    for (const path of [start, ...listing.folders.map((one) => prefix + one)]) if (path !== '.') this.folders.add(path);

    const usesNode = (): boolean =>
      [...references.installed].some((word) => /(^|\/)(node|npx|npm|tsx|bun)$/.test(word)) ||
      [...references.reached.keys()].some((path) => /\.[cm]?[jt]s$/.test(path));
    for (const path of listing.linked.map((one) => prefix + one)) {
      if (nameOf(path) === 'node_modules' && !references.linked.has(path) && !usesNode()) continue;
      if (emptied.includes(path) || this.isWrittenTo(path)) this.folders.add(path);
      else this.linked.add(path);
    }
  }

  private addListed(sources: readonly string[]): void {
    const { root, references, storedCases } = this.request;
    for (const [path, stats] of references.reached) if (references.named.has(path)) this.files.set(path, stats);
    for (const path of references.linked) this.linked.add(path);
    if (storedCases && !this.mentioned([`${storedCases}/`]).size) this.hiddenCases = storedCases;
    for (const pattern of sources) {
      if (isEnvironment(join(root, pattern))) this.linked.add(join(pattern, '.'));
      else {
        const paths = globSync(pattern, { cwd: root, dot: true }).filter((path) => !path.split('/').some(isClutter));
        if (paths.length === 0) throw new InputError(`the sources list ${pattern}, which is no file in ${root}`);
        for (const path of paths.sort()) this.files.set(path, statsOf(join(root, path)) as Stats);
      }
    }
  }

  /** A folder beside the project is frozen with it. One above it holds other things too, and is not. */
  private addOutside(path: string, stats: Stats): void {
    const { root, listingOf } = this.request;
    const isScript = stats.isFile() && (isCode(path) || isProgram(path, stats)) && !isCompiled(resolve(root, path));
    const folder = stats.isDirectory() ? path : isScript ? dirname(path) : undefined;
    if (isAbsolute(path)) {
      if (folder !== undefined) this.doubt ??= `${path} is used where it lies`;
      return;
    }
    if (stats.isFile()) this.files.set(path, stats);
    if (folder === undefined || this.folders.has(folder)) return;
    const place = resolve(root, folder);
    if (isEnvironment(place)) this.linked.add(folder);
    else if (!isWithin(root, place) && !listingOf(place).isCrowded) this.addFolder(folder);
    else {
      this.doubt ??= `${path} is outside the project`;
      this.linkAround([folder]);
    }
  }

  /** Makes these folders the job's own, as well as those within that the code names. The rest of them is linked. */
  private linkAround(folders: string[]): void {
    const { root } = this.request;
    for (const folder of folders) if (folder !== '.') this.folders.add(folder);
    const paths = [...new Set(folders)].flatMap((folder) =>
      namesIn(resolve(root, folder)).map((name) => join(folder, name)),
    );
    const others = paths.filter((path) => !isWithin(root, resolve(root, path)) && !isClutter(path));
    const held = this.mentioned([...others, ...others.map((path) => `${path}/`)], { written: true });
    for (const path of others) {
      const stats =
        held.has(path) || held.has(`${path}/`) || isOutputFolder(path) ? statsOf(resolve(root, path)) : undefined;
      if (stats?.isFile() && held.has(path)) this.files.set(path, stats);
      else if (stats?.isDirectory() && !isEnvironment(resolve(root, path)) && !this.folders.has(path))
        this.linkAround([path]);
      else this.loose.add(path);
    }
  }

  private isWrittenTo(folder: string): boolean {
    const { writtenNames, names } = this.request.references;
    return isOutputFolder(folder)
      ? nameOf(folder) !== 'in'
      : writtenNames.has(nameOf(folder)) && !names.has(nameOf(folder));
  }

  private copyOrLink(): void {
    const { root, references } = this.request;
    let large: File[] = [];
    if ([...this.files.values()].reduce((sum, { size }) => sum + size, 0) > MAX_COPIED_DATA) {
      const all = [...this.files].sort(([, a], [, b]) => a.size - b.size);
      const held = this.mentioned([...this.files.keys()], { written: true });
      const sums = { code: 0, data: 0 };
      large = all.filter(([path, stats]) => {
        const kind =
          held.has(path) || references.reached.has(path) || isCode(path) || isProgram(path, stats) ? 'code' : 'data';
        sums[kind] += stats.size;
        return sums[kind] > (kind === 'code' ? MAX_COPIED_CODE : MAX_COPIED_DATA);
      });
    }
    const tooLarge = new Map(large);
    for (const [path, stats] of this.files) {
      if (!tooLarge.has(path) && !isSecret(path)) this.copied.set(path, stats);
      // A write through a link would reach the user's file, so there are none where jobs write.
      else if (!foldersAbove(path).some((folder) => this.isWrittenTo(folder))) this.inPlace.set(path, stats);
    }
    for (const path of this.linked) this.inPlace.set(path, statsOf(resolve(root, path)) as Stats);
    const taken = new Set(
      [...this.files.keys(), ...this.folders].flatMap((path) =>
        this.loose.size > 0 ? [path, ...foldersAbove(path)] : [],
      ),
    );
    for (const path of taken) this.loose.delete(path);
  }
}
