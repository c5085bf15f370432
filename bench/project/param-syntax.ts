// The values of a parameter as `--param` and `@tune` comments give them: `0.1..9:log@2 if MODE == "a"`.
import { InputError, unknownName } from '../../problems/input-error.ts';
import { parseNumber, splitList } from '../core/values.ts';

const MAX_CHOICES = 100;
const RANGE = /^([^,/]*?)\s*\.\.\s*([^,/:]*?)\s*(?::\s*(\w*))?$/;

export interface TypedRange {
  kind: 'real' | 'integer';
  min: number;
  max: number;
  /** Unset if no scale is named. */
  log?: boolean;
}

export interface TypedList {
  kind: 'choice';
  values: string[];
  ordered?: boolean;
}

export interface ParamSyntax {
  domain: TypedRange | TypedList;
  /** What follows `@`. */
  start?: string;
  /** What follows `if`. */
  when?: string;
}

function rangeOf([, low, high, scale]: string[]): TypedRange {
  const [min, max] = [low, high].map(parseNumber);
  if (!(min <= max) || high.startsWith('.'))
    throw new InputError(`a range is two numbers from low to high, as in 0.0..1.0; got ${low}..${high}`);
  if (scale !== undefined && !/^(log|linear)$/i.test(scale)) throw unknownName('scale', scale, ['log', 'linear']);
  const log = scale === undefined ? undefined : /log/i.test(scale);
  return { kind: /[.e]/i.test(low + high) ? 'real' : 'integer', min, max, log };
}

function listOf(name: string, text: string): TypedList {
  const [, items, ordered] = /^(.*,.*?)\s*(:\s*ordered)$/i.exec(text) ?? [text, text];
  const values = [...new Set(splitList(items))];
  if (values.length === 0 || values.length > MAX_CHOICES)
    throw new InputError(`${name} takes 1 to ${MAX_CHOICES} values, got ${values.length}`);
  return { kind: 'choice', values, ordered: ordered === undefined ? undefined : true };
}

/** Reads `lo..hi`, `lo..hi:log`, `a,b,c` or `a,b,c:ordered`, each perhaps with `@default` and `if condition`, or one value. */
export function parseParamSyntax(name: string, text: string): ParamSyntax {
  const [, values, when] = /^(.*?(?:,|\.\.).*?)\s+if\s+(.*)$/.exec(text) ?? [text, text];
  const [, body, start] = /^(.*(?:,|\.\.).*?)\s*@\s*(.*)$/.exec(values) ?? [values, values];
  const range = RANGE.exec(body);
  return { domain: range ? rangeOf(range) : listOf(name, body), start, when };
}
