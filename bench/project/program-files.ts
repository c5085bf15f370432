// Which of a project's sources are one program's. A project may hold several programs, old copies and baked submissions.
import { posix } from 'node:path';
import { isCompilerInput } from './frozen/file-kinds.ts';

const { basename, dirname, extname, join, relative } = posix;

const IMPORT = /\b(?:import|include|mod|use|from|require|source)\b.*/g;
const COMMENT_LINE = /^\s*(?:\/\/|#(?!\s*include\b)|\/?\*).*/gm;

/** The name by which a file is imported or built. A package's own file goes by its folder. */
function moduleOf(path: string): string {
  const stem = basename(path, extname(path));
  return ['mod', '__init__'].includes(stem) ? basename(dirname(path)) : stem;
}

function pathsIn(text: string): string[] {
  return [...new Set(text.match(/[\p{L}\d_+./-]+/gu))];
}

/** Of files with one name, those that lie nearest to a folder. */
function nearest(paths: string[], folder: string): string[] {
  const distanceOf = (path: string): number =>
    relative(folder, path)
      .split('/')
      .reduce((sum, part) => sum + (part === '..' ? 100 : 1), 0);
  const least = Math.min(...paths.map(distanceOf));
  return paths.filter((path) => distanceOf(path) === least);
}

class SourceIndex {
  private readonly paths: string[];
  private readonly byModule = new Map<string, string[]>();

  constructor(paths: string[]) {
    this.paths = paths;
    for (const path of paths) this.byModule.set(moduleOf(path), [...(this.byModule.get(moduleOf(path)) ?? []), path]);
  }

  /** The files whose names stand in a text. */
  namedIn(text: string, folder: string): string[] {
    return pathsIn(text).flatMap((word) => {
      const alike = (this.byModule.get(moduleOf(word)) ?? []).filter((path) => basename(path) === basename(word));
      return nearest(alike, join(folder, dirname(word).replace(/^\//, '')));
    });
  }

  /** The files that a name without its ending stands for. */
  called(name: string, folder: string, fits = (_path: string): boolean => true): string[] {
    return nearest((this.byModule.get(name) ?? []).filter(fits), folder);
  }

  /** The files that a source names: in full, as a module, as an executable, or as a class. */
  usedBy(path: string, text: string): string[] {
    const [folder, code] = [dirname(path), text.replace(COMMENT_LINE, '')];
    const isScript = !isCompilerInput(path);
    const fits = (other: string): boolean => isScript || isCompilerInput(other);
    const modules = `${code.match(IMPORT) ?? ''} ${code.match(/\.\/[\w/-]+/g) ?? ''}`.match(/[\w-]+/g) ?? [];
    const names = new Set([...modules, ...(code.match(/\b[A-Z]\w*/g) ?? [])]);
    // A Rust program imports its library by the name of the crate.
    const library = /^(.*src\/)(bin\/.*|main)\.rs$/.exec(path)?.[1].concat('lib.rs');
    return [
      ...this.namedIn(code, folder),
      ...[...names].flatMap((name) => this.called(name, folder, fits)),
      ...this.paths.filter((other) => other === library),
    ];
  }
}

/** The first sources of a program: the first of these guesses that finds any. */
function rootsOf(index: SourceIndex, command: string, build: string): string[] | undefined {
  const entered = (text: string): string => /\bcd\s+["']?([^\s"';&]+)/.exec(text)?.[1] ?? '.';
  const [words, folder] = [pathsIn(command), entered(command)];
  const executables = words.filter((word) => word.includes('/'));
  const home = join(folder, dirname(executables[0] ?? '.').replace(/^\//, ''));
  const steps = build.split(/&&|[;\n]/);
  const makesIt = (step: string): boolean =>
    pathsIn(step).some((word) => executables.some((executable) => basename(executable) === basename(word)));
  const isCargos = /^cargo\s|\btarget\/(?:[\w-]+\/)?(?:release|debug)\//.test(command);
  const couldMakeIt = (path: string): boolean =>
    isCargos ? path.endsWith('.rs') : !command.startsWith('./') || isCompilerInput(path);
  const compiled = (some: string[]): string[] => index.namedIn(some.join(' '), entered(build));
  return [
    index.namedIn(command, folder),
    compiled(steps.filter(makesIt)),
    words.flatMap((word) =>
      executables.includes(word)
        ? index.called(moduleOf(word), home, couldMakeIt)
        : index.called(word.split('.').at(-1) as string, folder, couldMakeIt),
    ),
    compiled(steps.filter((step) => !/\s-o/.test(step))).filter(couldMakeIt),
    ['main', 'Main'].flatMap((name) => index.called(name, home, couldMakeIt)),
  ].find((roots) => roots.length > 0);
}

/** Those of `texts` that a program's command or build names, and all that these name in turn; or else all of them. */
export function ownFiles(texts: ReadonlyMap<string, string>, command: string, build = ''): string[] {
  const paths = [...texts.keys()];
  const index = new SourceIndex(paths);
  const own = new Set(rootsOf(index, command.replaceAll('{folder}', '.'), build) ?? paths);
  for (const path of own) for (const used of index.usedBy(path, texts.get(path) as string)) own.add(used);
  return [...own];
}
