import { InputError, unknownName } from '../problems/input-error.ts';

export type ParamValue = number | string | boolean;
export type ParamValues = Record<string, ParamValue>;

interface Described<Value> {
  default: Value;
  about?: string;
  /** False keeps `tune` away from it, unless `--param` names it. */
  tune?: boolean;
  /** It has an effect only under this condition on the others, as in `search == "anneal"`. */
  when?: string;
  /** A combination that `tune` never tries, as in `low > high`. */
  forbid?: string;
}

export interface NumberParam extends Described<number> {
  kind: 'real' | 'integer';
  min: number;
  max: number;
  /** Tune on a logarithmic scale; needs `min` above 0. */
  log?: boolean;
}

export interface ChoiceParam<Value extends string = string> extends Described<Value> {
  kind: 'choice';
  values: readonly Value[];
  /** The values are in an order, so that `tune` takes neighbours to be alike. */
  ordered?: boolean;
}

export interface FlagParam extends Described<boolean> {
  kind: 'flag';
}

/** The path of a file that the strategy reads, or '' for none. Its content counts as the strategy's code. */
export interface FileParam extends Described<string> {
  kind: 'file';
}

export type Param = NumberParam | ChoiceParam | FlagParam | FileParam;
export type Params = Record<string, Param>;

/** The values that a strategy receives for its declared parameters. */
export type ValuesOf<Declared extends Params> = { [Name in keyof Declared]: Declared[Name]['default'] };

type NumberOptions = Omit<NumberParam, 'kind' | 'min' | 'max'>;

/** A real number from `min` to `max`. */
export function real(min: number, max: number, options: NumberOptions): NumberParam {
  return { kind: 'real', min, max, ...options };
}

/** A whole number from `min` to `max`. */
export function integer(min: number, max: number, options: NumberOptions): NumberParam {
  return { kind: 'integer', min, max, ...options };
}

/** One of the listed words. */
export function choice<const Value extends string>(
  values: readonly Value[],
  options: Described<NoInfer<Value>> & Pick<ChoiceParam, 'ordered'>,
): ChoiceParam<Value> {
  return { kind: 'choice', values, ...options };
}

/** True or false. */
export function flag(options: Described<boolean>): FlagParam {
  return { kind: 'flag', ...options };
}

/** An optional file. It is never tuned. */
export function file(options: { about?: string }): FileParam {
  return { kind: 'file', default: '', tune: false, ...options };
}

/** The values that a parameter takes, in words. */
export function describeRange(param: Param): string {
  switch (param.kind) {
    case 'real':
      return `${param.min} to ${param.max}`;
    case 'integer':
      return `a whole number from ${param.min} to ${param.max}`;
    case 'choice':
      return `one of ${param.values.join(', ')}`;
    case 'flag':
      return 'true or false';
    case 'file':
      return 'a file';
  }
}

const FLAG_WORDS = new Map(Object.entries({ true: true, 1: true, false: false, 0: false }));

function convert(param: Param, text: string): ParamValue | undefined {
  switch (param.kind) {
    case 'real':
    case 'integer': {
      const value = text === '' ? Number.NaN : Number(text);
      const fits = value >= param.min && value <= param.max && (param.kind === 'real' || Number.isInteger(value));
      return fits ? value : undefined;
    }
    case 'choice':
      return param.values.find((value) => value === text);
    case 'flag':
      return FLAG_WORDS.get(text.toLowerCase());
    case 'file':
      return text;
  }
}

/** Checks one value, typed or stored, against its declaration. */
export function parseValue(name: string, param: Param, given: ParamValue): ParamValue {
  const value = convert(param, String(given).trim());
  if (value === undefined) throw new InputError(`${name} must be ${describeRange(param)}, got ${given}`);
  return value;
}

/** Every declared parameter's value: the given one, checked, or else its default. */
export function resolveParams(declared: Params, given: ParamValues = {}): ParamValues {
  for (const name of Object.keys(given)) {
    if (!Object.hasOwn(declared, name)) throw unknownName('parameter', name, Object.keys(declared));
  }
  return Object.fromEntries(
    Object.entries(declared).map(([name, param]) => [name, parseValue(name, param, given[name] ?? param.default)]),
  );
}
