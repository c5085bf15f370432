// Puts values in the place of the defaults that `@tune` comments declare, and changes no other byte.
import type { ParamValue, ParamValues } from '../../../strategies/params.ts';
import { numberIn, plainValue } from '../../core/values.ts';
import type { Declaration } from '../../project/tune-comments.ts';

/** The declarations whose default the setting changes. */
export function changedBy(setting: ParamValues, declarations: readonly Declaration[]): Declaration[] {
  return declarations.filter(
    ({ name, param }) => Object.hasOwn(setting, name) && setting[name] !== plainValue(`${param.default}`),
  );
}

/** Spelt like the literal that it replaces, which keeps the variable's type. */
function literalOf(value: ParamValue, old: string, isQuoted: boolean): string {
  const text = `${value}`;
  if (isQuoted) return text;
  if (/^(true|false)$/i.test(old)) return /^[TF][a-z]/.test(old) ? text[0].toUpperCase() + text.slice(1) : text;
  const isReal = numberIn(old.replace(/[_']/g, '')) !== undefined && /[.e]/i.test(old);
  return isReal && /^-?\d+$/.test(text) ? `${text}.0` : text;
}

/** `changes` are declarations in this source. */
export function withValues(source: Buffer, changes: readonly Declaration[], setting: ParamValues): Buffer {
  const parts: Buffer[] = [];
  let done = 0;
  for (const { name, span } of changes) {
    const [start, end] = span;
    // A shell's default stands in braces.
    const isQuoted =
      /["'}]/.test(source.toString('latin1', end, end + 1)) &&
      /["'=-]/.test(source.toString('latin1', start - 1, start));
    parts.push(
      source.subarray(done, start),
      Buffer.from(literalOf(setting[name], source.toString('utf8', start, end), isQuoted)),
    );
    done = end;
  }
  return Buffer.concat([...parts, source.subarray(done)]);
}
