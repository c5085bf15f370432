// What a project's files and folders are, told by their names.
import { closeSync, openSync, readSync } from 'node:fs';
import { posix } from 'node:path';

function matching(...parts: string[]): (path: string) => boolean {
  const pattern = new RegExp(`(^|/)(${parts.join('|')})$`, 'i');
  return (path) => pattern.test(path);
}

/** What version control, editors, interpreters, visualizers and other runners keep for themselves. */
export const isClutter = matching(
  String.raw`\.(stratbench|git|hg|svn|jj|idea|vscode|vs|cache|gradle|ipynb_checkpoints|\w+_cache|DS_Store)`,
  String.raw`\.(git(ignore|attributes|keep)|stratbenchignore|lock-[^/]*|#[^/]*)`,
  String.raw`__pycache__|CMakeFiles|Thumbs\.db|nohup\.out|vis\.(html|png)|out\.svg`,
  String.raw`[^/]*(~|\.sw[op]|\.draft|:Zone\.Identifier)`,
);

/** Written for people. It is left out of a frozen copy unless the code names it. */
export const isNote = matching(
  String.raw`[^/]*\.(md|markdown|rst|org|tex|pdf|docx?|html?|svg|ipynb|log|bak|orig)`,
  String.raw`(readme|notes?|todo|ideas|memo|license|changelog)([._-][^/]*)?\.txt`,
  'readme|notes|todo|license',
);

/** It may hold a password, so it is never copied into a run's folder. */
export const isSecret = matching(
  String.raw`\.(env(\.[^/]*|rc)?|netrc|npmrc|pypirc)|id_(rsa|ecdsa|ed25519)|[^/]*\.(pem|lic)|credentials(\.\w+)?`,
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

export function isInterpreter(path: string): boolean {
  return /^(python|pypy|node|java|ruby|perl|lua|julia|Rscript|dotnet|cargo|(ba|da|z)?sh)[\d.]*$/.test(
    posix.basename(path),
  );
}
