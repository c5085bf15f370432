// Finds a contest's tools and the user's solver in the current folder.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, extname, join, parse } from 'node:path';
import { commandLine } from '../../process/shell.ts';

/** A program, and the command that makes it. */
export interface Program {
  command: string;
  build?: string;
  /** A Rust tool's main file, which shows how to call it. */
  source?: string;
}

export interface Survey<Found> {
  found: Found;
  /** What the config assumes without having seen it. */
  missing: string[];
}

const INTERPRETERS: Record<string, string> = { '.py': 'python3', '.mjs': 'node', '.js': 'node', '.sh': 'sh' };
const COMPILERS: Record<string, string[]> = {
  '.cpp': ['g++', '-std=c++20', '-O2'],
  '.cc': ['g++', '-std=c++20', '-O2'],
  '.rs': ['rustc', '--edition', '2021', '-O'],
  '.go': ['go', 'build'],
};
const TOOL_FOLDERS = ['tools', '.', 'tester'];
const TOOL_NAMES = /^(gen|vis|score|tester|stratbench\.config)$/;
const SOLVER_NAMES = /^(main|a|sol|solver|solution)$/i;

function filesIn(folder: string): string[] {
  const isFolder = statSync(folder, { throwIfNoEntry: false })?.isDirectory();
  const entries = isFolder ? readdirSync(folder, { withFileTypes: true }) : [];
  return entries
    .filter((entry) => !entry.isDirectory() && !entry.name.startsWith('.'))
    .map(({ name }) => join(folder, name))
    .sort();
}

function cargoProgram(folder: string, binary: string): Program {
  const target = join(folder, 'target');
  const manifest = ['--manifest-path', join(folder, 'Cargo.toml'), '--target-dir', target];
  return {
    command: commandLine([join(target, 'release', binary)]),
    build: commandLine(['cargo', 'build', '--release', '--quiet', ...manifest]),
  };
}

/** How to run a source file or a binary. */
function programOf(file: string): Program {
  const { dir, name, ext } = parse(file);
  if (ext in INTERPRETERS) return { command: commandLine([INTERPRETERS[ext], file]) };
  if (ext === '.java') {
    const classPath = join(dir, 'classes');
    return {
      command: commandLine(['java', '-Xss512m', '-cp', classPath, name]),
      build: commandLine(['javac', '-encoding', 'UTF-8', '-sourcepath', dir || '.', '-d', classPath, `./${file}`]),
    };
  }
  if (!(ext in COMPILERS)) return { command: commandLine([`./${file}`]) };
  const binary = `./${join(dir, name)}.out`;
  return { command: commandLine([binary]), build: commandLine([...COMPILERS[ext], '-o', binary, `./${file}`]) };
}

/** One of AtCoder's tools: as the Rust source that it comes in, or else as a binary or a script. */
function findTool(name: string): Program | undefined {
  const sourceIn = (folder: string): string => join(folder, 'src/bin', `${name}.rs`);
  const crate = TOOL_FOLDERS.find((folder) => existsSync(sourceIn(folder)));
  if (crate !== undefined) return { ...cargoProgram(crate, name), source: readFileSync(sourceIn(crate), 'utf8') };
  const file = [...TOOL_FOLDERS, 'tools/target/release']
    .flatMap(filesIn)
    .find((path) => parse(path).name === name && ['', '.exe', ...Object.keys(INTERPRETERS)].includes(extname(path)));
  return file === undefined ? undefined : programOf(file);
}

export interface AtCoderTools {
  generator?: Program;
  /** Set in place of a generator. */
  cases?: string;
  /** Set if a generator is there, but was changed to make cases of its own choice. */
  ignoresSeeds: boolean;
  scorer: Program;
  /** Set for an interactive problem, whose scorer is the tester. */
  isInteractive: boolean;
  visualizer?: Program;
}

export function findAtCoderTools(): Survey<AtCoderTools> {
  const [gen, tester, vis] = ['gen', 'tester', 'vis'].map(findTool);
  const judge = findTool('score') ?? vis;
  const ignoresSeeds = gen?.source !== undefined && !/stdin|input!|args\(\)|Parser|seeds\.txt/.test(gen.source);
  const cases = gen && !ignoresSeeds ? undefined : ['tools/in', 'in'].find((folder) => filesIn(folder).length > 0);
  const generator = cases ? undefined : (gen ?? cargoProgram('tools', 'gen'));
  const scorer = tester ?? judge ?? cargoProgram('tools', 'vis');
  const missing = (gen || cases) && (tester || judge) ? [] : ["the contest's local tools: unzip them here, as tools/"];
  return {
    found: {
      generator,
      cases,
      ignoresSeeds,
      scorer,
      isInteractive: tester !== undefined,
      visualizer: scorer === vis ? undefined : vis,
    },
    missing,
  };
}

export function findJar(): Survey<string> {
  const jars = TOOL_FOLDERS.flatMap(filesIn).filter((path) => extname(path) === '.jar');
  const jar = jars.find((path) => /(tester|vis)[^/]*$/i.test(path)) ?? jars[0];
  return { found: jar ?? 'tester.jar', missing: jar ? [] : ["the contest's tester: save it here as tester.jar"] };
}

/** The binary of a Cargo project: its src/main.rs, or one of src/bin/ as cargo-compete lays them out. */
function findCargoSolver(): Program | undefined {
  if (!existsSync('Cargo.toml')) return undefined;
  const manifest = readFileSync('Cargo.toml', 'utf8');
  const nameIn = (section: string): string | undefined => /^name\s*=\s*["'](.+?)["']/m.exec(section)?.[1];
  const binaries = filesIn('src/bin').filter((path) => extname(path) === '.rs' && !TOOL_NAMES.test(parse(path).name));
  const file = existsSync('src/main.rs') ? 'src/main.rs' : (binaries.find(isSolverName) ?? binaries[0]);
  if (file === undefined) return undefined;
  const declared = manifest
    .split('[[bin]]')
    .slice(1)
    .find((section) => section.includes(file));
  const name = nameIn(declared ?? (file === 'src/main.rs' ? manifest : '')) ?? parse(file).name;
  const { command, build } = cargoProgram('.', name);
  // Other binaries may be unfinished.
  return { command, build: `${build} ${commandLine(['--bin', name])}` };
}

function isSolverName(path: string): boolean {
  return SOLVER_NAMES.test(parse(path).name);
}

export function findSolver(): Survey<Program> {
  const crate = findCargoSolver();
  if (crate !== undefined) return { found: crate, missing: [] };
  // The order of the languages decides among several files, such as a solver and a script that plots.
  const sources = [...Object.keys(COMPILERS), '.java', ...Object.keys(INTERPRETERS)].flatMap((ending) =>
    ['.', 'src'].flatMap(filesIn).filter((path) => extname(path) === ending && !TOOL_NAMES.test(parse(path).name)),
  );
  const source = sources.find(isSolverName) ?? sources.find((path) => dirname(path) === '.');
  return { found: programOf(source ?? 'main.cpp'), missing: source ? [] : ['your solver: write main.cpp'] };
}
