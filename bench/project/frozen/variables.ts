// A job inherits only the variables that its version records, besides those that no result depends on. Their values
// may be secrets, so a version holds their names and a hash that is slow to guess from.
import { scryptSync } from 'node:crypto';
import { delimiter, join } from 'node:path';
import { shortHash } from '../../core/hash.ts';
import type { Variables } from '../../core/variant.ts';

/** They say where things lie on this machine, or who is at it. */
const NEUTRAL = new RegExp(
  '^(PATH|HOME|USER|LOGNAME|SHELL|SHLVL|_|(OLD)?PWD|TMPDIR|TE?MP|TERM|LANG|DISPLAY|HOSTNAME|RUST_BACKTRACE|' +
    'PYTHON(UNBUFFERED|DONTWRITEBYTECODE)|(STRATBENCH|XDG|SSL|PYENV|ASDF|MISE|NVM|RUSTUP|CARGO|SDKMAN|NIX|WSL)_.*)$',
);

/** Loaders, interpreters and numerical libraries read these, though the user's code never names them. */
const STEERING = new RegExp(
  '^((LD|DYLD|MALLOC|GLIBC|OMP|MKL|OPENBLAS|NUMBA|RAYON|CUDA|JULIA|DOTNET|GRB|LUA|GEM|LC)_.*|(PYTHON|PYPY|PERL5|RUBY).*|' +
    '_?(JAVA|JDK)_.*|CLASSPATH|NODE_(OPTIONS|PATH)|R_(HOME|LIBS.*)|RUST_MIN_STACK|GO(GC|MAXPROCS)|' +
    'VIRTUAL_ENV|CONDA_PREFIX|TZ|.*_LICENSE_FILE)$',
);

/** Lists of folders in which programs, modules and libraries are sought. */
const SEARCH_PATHS = ['PATH', 'PYTHONPATH', 'CLASSPATH', 'NODE_PATH', 'PERL5LIB', 'RUBYLIB', 'LD_LIBRARY_PATH'];

function inherited(): string[] {
  return Object.keys(process.env).filter((name) => /^[A-Za-z_]\w*$/.test(name) && !NEUTRAL.test(name));
}

/** The variables that count only if the code names them. */
export function optionalVariables(): string[] {
  return inherited()
    .filter((name) => !STEERING.test(name))
    .sort();
}

function valuesOf(names: readonly string[]): string {
  return JSON.stringify(names.map((name) => [name, process.env[name]]));
}

const slowHashes = new Map<string, string>();

function hashesOf(names: readonly string[]): Omit<Variables, 'names'> {
  const own = names.filter((name) => !STEERING.test(name));
  const values = valuesOf(own);
  if (!slowHashes.has(values))
    slowHashes.set(values, own.length > 0 ? shortHash(scryptSync(values, 'stratbench', 16)) : '');
  return {
    own: slowHashes.get(values) as string,
    steering: shortHash(valuesOf(names.filter((name) => STEERING.test(name)))),
  };
}

/** `wanted` are the names that the code holds or the config lists. */
export function recordVariables(wanted: readonly string[]): Variables {
  const names = inherited()
    .filter((name) => STEERING.test(name) || wanted.includes(name))
    .sort();
  return { names, ...hashesOf(names) };
}

/** The names to unset for a job. Code without a record, which was never pinned down, inherits all. */
export function hiddenVariables(variables: Variables | undefined): string[] {
  return variables ? inherited().filter((name) => !variables.names.includes(name)) : [];
}

export function searchPath(name: string): string[] {
  return (process.env[name] ?? '').split(delimiter).filter(Boolean);
}

/** The search paths that a job inherits. */
export function inheritedSearchPaths(variables: Variables | undefined): string[] {
  const hidden = hiddenVariables(variables);
  return SEARCH_PATHS.filter((name) => !hidden.includes(name));
}

/** Those search paths that must differ in the private `folder`, lest they lead to the live project at `root`. */
export function searchPathsIn(folder: string, root: string, names: string[]): Record<string, string> {
  const moved = (path: string): string =>
    `${path}/`.startsWith(`${root}/`) ? join(folder, path.slice(root.length)) : path;
  const changed = names.filter((name) => searchPath(name).some((path) => moved(path) !== path));
  return Object.fromEntries(changed.map((name) => [name, searchPath(name).map(moved).join(delimiter)]));
}

/** Why this process can't give a job the variables that it had, if it can't. */
export function variablesObstacle(variables: Variables | undefined): string | undefined {
  if (variables === undefined) return undefined;
  const { own, steering } = hashesOf(variables.names);
  const suspects = variables.names.filter((name) =>
    STEERING.test(name) ? steering !== variables.steering : own !== variables.own,
  );
  if (suspects.length === 0) return undefined;
  const unset = suspects.filter((name) => process.env[name] === undefined);
  return unset.length > 0
    ? `it inherited ${unset.join(', ')}, now unset`
    : `it inherited another value of ${suspects.join(' or ')}`;
}
