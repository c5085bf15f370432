// A program's parameters become environment variables, and through those a sender could run code of its own.
import type { ParamValues } from '../../../strategies/params.ts';

/** Variables that steer the shell, the loader, an interpreter or the workbench. */
const STEERING = new RegExp(
  '^(.*PATH|.*_OPTIONS|.*_OPTS|.*_PROXY|ENV|IFS|HOME|SHELL|SHELLOPTS|PS4|TMPDIR|ZDOTDIR|BASH.*|' +
    '(LD|DYLD|GLIBC|MALLOC|NPM|JAVA|JDK|DOTNET|CORECLR|LUA|GIT|OPENSSL|STRATBENCH)_.*|(PYTHON|PERL|RUBY).*|' +
    'NODE_(TLS|V8|EXTRA|COMPILE|DEBUG|REDIRECT|ICU|CHANNEL).*)$',
  'i',
);

/**
 * Throws unless every parameter is harmless or `allowed` by the worker's operator. No list of dangerous names is ever
 * complete, so the main guard is on the value: a number or a flag can hold neither code nor a useful path.
 */
export function requireHarmless(params: ParamValues, allowed: readonly string[], env = process.env): void {
  for (const [name, value] of Object.entries(params)) {
    if (allowed.includes(name)) continue;
    let danger: string | undefined;
    if (STEERING.test(name) || Object.hasOwn(env, name)) danger = 'is a variable of the system';
    else if (typeof value === 'string' && !/^(-?\d*\.?\d+(e[-+]?\d+)?|true|false)$/i.test(value)) danger = 'holds text';
    if (danger) throw new Error(`the parameter ${name} ${danger}, which takes a worker started with --allow ${name}`);
  }
}
