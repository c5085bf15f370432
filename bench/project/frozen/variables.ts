// A job inherits only the variables that its version records, besides those that no result depends on. Their values
// may be secrets, so a version holds their names and a hash that is slow to guess from.
import { delimiter, join } from 'node:path';
import { isMainThread } from 'node:worker_threads';
import { shortHash, slowHash } from '../../core/hash.ts';
import type { Variables } from '../../core/variant.ts';

/** They say where things lie on this machine, or who is at it. */
const NEUTRAL = new RegExp(
  '^(PATH|HOME|USER|LOGNAME|SHELL|SHLVL|_|(OLD)?PWD|TMPDIR|TE?MP|TERM|LANG|DISPLAY|HOSTNAME|RUST_BACKTRACE|' +
    'VIRTUAL_ENV|CONDA_PREFIX|CARGO_HOME|PYTHON(UNBUFFERED|DONTWRITEBYTECODE)|' +
    '(STRATBENCH|XDG|SSL|PYENV|ASDF|MISE|NVM|RUSTUP|SDKMAN|NIX|WSL)_.*)$',
);

/** Loaders, interpreters and numerical libraries read these, though the user's code never names them. */
const STEERING = new RegExp(
  '^((LD|DYLD|MALLOC|GLIBC|OMP|MKL|OPENBLAS|NUMBA|RAYON|CUDA|JULIA|DOTNET|GRB|LUA|GEM)_.*|(PYTHON|PYPY|PERL5|RUBY).*|' +
    '_?(JAVA|JDK)_.*|CLASSPATH|NODE_(OPTIONS|PATH)|R_(HOME|LIBS.*)|RUST_MIN_STACK|GO(GC|MAXPROCS)|' +
    'LC_(ALL|NUMERIC|COLLATE|CTYPE)|TZ|.*_LICENSE_FILE)$',
);
/** Those of them that may hold a password. The slow hash would delay every run that has any other. */
const SENSITIVE = /SECRET|KEY|TOKEN|PASS|AUTH|ACCESS|(JAVA|JDK)_.*OPT/;

/** Lists of folders in which programs, modules and libraries are sought. */
const SEARCH_PATHS = ['PATH', 'PYTHONPATH', 'CLASSPATH', 'NODE_PATH', 'PERL5LIB', 'RUBYLIB', 'LD_LIBRARY_PATH'];

let knownNames: string[] | undefined;

/** Every job asks, and a worker's environment never changes. */
function inherited(): string[] {
  if (isMainThread || knownNames === undefined) {
    knownNames = Object.keys(process.env).filter((name) => /^[A-Za-z_]\w*$/.test(name) && !NEUTRAL.test(name));
  }
  return knownNames;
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

function slowHashOf(names: readonly string[]): string {
  const values = valuesOf(names);
  if (!slowHashes.has(values)) slowHashes.set(values, slowHash(values));
  return slowHashes.get(values) as string;
}

function hashesOf(names: readonly string[]): Pick<Variables, 'own' | 'steering'> {
  const own = names.filter((name) => !STEERING.test(name));
  const steering = names.filter((name) => STEERING.test(name));
  return {
    own: own.length > 0 ? slowHashOf(own) : '',
    steering: steering.some((name) => SENSITIVE.test(name)) ? slowHashOf(steering) : shortHash(valuesOf(steering)),
  };
}

/** `wanted` are the names that the code holds or the config lists. */
export function recordVariables(wanted: readonly string[]): Variables {
  const names = inherited()
    .filter((name) => STEERING.test(name) || wanted.includes(name))
    .sort();
  return { names, ...hashesOf(names) };
}

/** The names to unset for a job. Code of format 1, which has no record, inherits all. */
export function hiddenVariables(variables: Variables | undefined): string[] {
  return variables && !variables.hidesNone ? inherited().filter((name) => !variables.names.includes(name)) : [];
}

export function searchPath(name: string): string[] {
  return (process.env[name] ?? '').split(delimiter).filter(Boolean);
}

/** The search paths that a job inherits. */
export function inheritedSearchPaths(variables: Variables | undefined): string[] {
  const hidden = hiddenVariables(variables);
  return SEARCH_PATHS.filter((name) => !hidden.includes(name));
}

/**
 * Those search paths that must differ in the private `folder`, lest they lead to the live project at `root`. `added`
 * are folders of the copy that go first.
 */
export function searchPathsIn(
  folder: string,
  root: string,
  inheritedNames: string[],
  added: Record<string, string[]>,
): Record<string, string> {
  const moved = (path: string): string =>
    `${path}/`.startsWith(`${root}/`) ? join(folder, path.slice(root.length)) : path;
  const values = SEARCH_PATHS.flatMap((name) => {
    const before = inheritedNames.includes(name) ? searchPath(name) : [];
    const value = [...(added[name] ?? []).map((path) => join(folder, path)), ...before.map(moved)].join(delimiter);
    return value === before.join(delimiter) ? [] : [[name, value]];
  });
  return Object.fromEntries(values);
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
