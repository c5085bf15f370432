// What a project's files and folders are, told by their names.
import { closeSync, openSync, readSync, type Stats } from 'node:fs';

function matching(...parts: string[]): (path: string) => boolean {
  const pattern = new RegExp(`(^|/)(${parts.join('|')})$`, 'i');
  return (path) => pattern.test(path);
}

/** What version control, editors, interpreters, visualizers and other runners keep for themselves. */
export const isClutter = matching(
  String.raw`\.(stratbench|git|hg|svn|jj|idea|vscode|vs|cache|gradle|ipynb_checkpoints|\w+_cache|DS_Store)`,
  String.raw`\.(git(ignore|attributes|keep)|stratbenchignore|lock-[^/]*|#[^/]*)`,
  String.raw`__pycache__|stratbench-\w{6}|CMakeFiles|Thumbs\.db|nohup\.out|dump\.rdb|core(\.\d+)|perf\.data|gmon\.out|vis\.(html|png)|out\.svg`,
  String.raw`[^/]*(~|\.sw[op]|\.draft|:Zone\.Identifier)`,
);

/** Written for people, or left by a run. It is left out of a frozen copy unless the code names it. */
export const isNote = matching(
  String.raw`[^/]*\.(md|markdown|rst|org|tex|pdf|docx?|html?|svg|ipynb|log|out|err|bak|orig)`,
  String.raw`((std)?(out|err)|output|results?|leaderboard|log)([\d._-][^/]*)?\.(txt|csv)|[^/]*[._-]log\.txt`,
  String.raw`(readme|notes?|todo|ideas|memo|license|changelog)([._-][^/]*)?\.txt`,
  'readme|notes|todo|license',
);

/** Where contests' tools and other runners put cases and answers. Its data is left out unless the code names it. */
export const isOutputFolder = matching('in|out|outputs?|err|logs?|pahcer');

/** It may hold a password, so it is never copied into a run's folder. */
export const isSecret = matching(
  String.raw`\.(env(\.[^/]*|rc)?|netrc|npmrc|pypirc)|id_(rsa|ecdsa|ed25519)|[^/]*\.(pem|lic|key|env)|kaggle\.json`,
  String.raw`\.?(credentials|secrets?|cookies?|([\w-]*[_-])?token|api[_-]?keys?)(\.(txt|json|jar|ya?ml|toml|ini|sh))?`,
  String.raw`\.(ssh|aws|gnupg)/.*`,
);

/** Source that runs only after it was compiled. */
export const isCompilerInput = matching(
  String.raw`[^/]*\.(c|cc|cpp|cxx|h|hh|hpp|rs|go|cs|kt|scala|swift|nim|zig|hs|f90)`,
);

const isScript = matching(String.raw`[^/]*\.(py|[cm]?[jt]s|sh|bash|rb|pl|pm|lua|r|jl|php|awk|java|class)`);

export function isCode(path: string): boolean {
  return isScript(path) || isCompilerInput(path);
}

/** It may name other files. */
export const isSettings = matching(String.raw`[^/]*\.(json|ya?ml|toml|ini|cfg|conf)|Makefile`);

const isBinary = matching(String.raw`[^/]*\.(jar|dll|dylib|so[\d.]*)`);
const isData = matching(String.raw`[^/]*\.(txt|csv|in|dat|json|gz|zip|md|log)`);

export function isExecutable({ mode }: Stats): boolean {
  return (mode & 0o100) !== 0;
}

/** On some disks every file is executable. */
export function isProgram(path: string, stats: Stats): boolean {
  return stats.isFile() && (isExecutable(stats) ? !isData(path) : isBinary(path));
}

/** A file that tools and solvers usually write, or that only chooses cases. */
export const isWorkFile = matching(String.raw`(out|output|answer|seeds)\.txt|[^/]*\.(out|tmp|log)`);

/** ELF, Mach-O of 64 and 32 bits, and a jar. */
const MAGIC_NUMBERS = ['7f454c46', 'cffaedfe', 'cefaedfe', '504b0304'];

/** Whether a file is a whole program, which unlike a script imports nothing that lies beside it. */
export function isCompiled(file: string): boolean {
  const start = Buffer.alloc(4);
  const descriptor = openSync(file, 'r');
  readSync(descriptor, start);
  closeSync(descriptor);
  return MAGIC_NUMBERS.includes(start.toString('hex'));
}

/** A program that runs the user's code, and is no part of it. */
export const isInterpreter = matching(
  String.raw`(python|pypy|node|java|ruby|perl|lua|luajit|julia|Rscript|dotnet|(ba|da|z)?sh|g\+\+|gcc|clang(\+\+)?)[\d.-]*`,
  'cargo|rustc|go|uv|poetry|pipenv|conda|npx|npm|tsx|bun|deno|javac|kotlin|scala|mono|make|stratbench',
);
