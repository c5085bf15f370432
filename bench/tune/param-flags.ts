// From a strategy's declared parameters and the --param flags to what a study varies.

import { InputError, unknownName } from '../../problems/input-error.ts';
import { type Param, type Params, type ParamValue, type ParamValues, parseValue } from '../../strategies/params.ts';
import { within } from '../core/text.ts';
import { plainValue, splitAssignment, splitList } from '../core/values.ts';
import { parseParamSyntax, type TypedList, type TypedRange } from '../project/param-syntax.ts';
import { type Axis, middleOf, type RangeAxis } from './axis.ts';
import type { SearchSettings } from './settings.ts';

/** One parameter: what is varied, unless it is fixed, and the value that it has without tuning, if that is known. */
interface Setting {
  axis?: Axis;
  value?: ParamValue;
}

export interface Tunable {
  declared?: Params;
  /** A program's declarations only guide a study, so its flags may go beyond them. */
  isProgram: boolean;
  /** Typed with the strategy, as in `beam:width=200`, and so fixed. */
  typed: ParamValues;
  /** The values that it has now. A program may have none. */
  current: ParamValues;
}

export interface SpaceRequest {
  /** Each as `name=lo..hi`, `name=lo..hi:log@default`, `name=a,b,c if condition` or `name=value`. */
  param?: readonly string[];
  /** Conditions that no candidate may meet, as in `low > high`. */
  forbid?: readonly string[];
  /** Settings to try early, each as `a=1,b=2`. */
  start?: readonly string[];
}

/** A program's choice is a number where it is spelt as one. */
function declaredAxis(name: string, param: Param, isProgram: boolean): Axis | undefined {
  const { when } = param;
  if (param.kind === 'file') return undefined;
  if (param.kind === 'flag') return { name, kind: 'choice', values: [false, true], when };
  if (param.kind === 'choice') {
    const values = isProgram ? param.values.map(plainValue) : param.values;
    return values.length > 1 ? { name, kind: 'choice', values, ordered: param.ordered, when } : undefined;
  }
  const { kind, min, max, log } = param;
  return min < max ? checkedScale({ name, kind, min, max, log, when }) : undefined;
}

function checkedScale(axis: RangeAxis): RangeAxis {
  if (axis.log && axis.min <= 0)
    throw new InputError(`a logarithmic scale for ${axis.name} must start above 0, got ${axis.min}`);
  if (!Number.isFinite(axis.max - axis.min))
    throw new InputError(`${axis.name} needs a finite range, got ${axis.min} to ${axis.max}`);
  return axis;
}

function rangeSetting(name: string, range: TypedRange, param: Param | undefined, isProgram: boolean): Setting {
  if (param !== undefined && param.kind !== 'real' && param.kind !== 'integer') {
    throw new InputError(`${name} is a ${param.kind}, so it takes no range`);
  }
  const { min, max } = range;
  if (param) for (const end of [min, max]) parseValue(name, isProgram ? { ...param, min, max } : param, end);
  if (min === max) return { value: min };
  return { axis: checkedScale({ name, kind: param?.kind ?? range.kind, min, max, log: range.log ?? param?.log }) };
}

/** `param` is unset for a program. */
function readValue(name: string, text: string, param?: Param): ParamValue {
  return param === undefined ? plainValue(text) : parseValue(name, param, text);
}

function listSetting(name: string, list: TypedList, param?: Param): Setting {
  const values = [...new Set(list.values.map((item) => readValue(name, item, param)))];
  if (values.length === 1) return { value: values[0] };
  if (param?.kind === 'file') throw new InputError(`${name} takes one file, got ${values.length}`);
  const ordered = list.ordered ?? (param?.kind === 'choice' ? param.ordered : undefined);
  return { axis: { name, kind: 'choice', values, ordered } };
}

/** A value that tuning could give the parameter. */
function valueIn(axis: Axis, text: string): ParamValue {
  if (axis.kind !== 'choice') return parseValue(axis.name, { ...axis, default: axis.min }, text);
  const values = axis.values.map(String);
  return axis.values[values.indexOf(String(parseValue(axis.name, { kind: 'choice', values, default: '' }, text)))];
}

function readSetting(name: string, text: string, param: Param | undefined, isProgram: boolean): Setting {
  const { domain, start, when = param?.when } = parseParamSyntax(name, text);
  const strict = isProgram ? undefined : param;
  const { axis, value } =
    domain.kind === 'choice' ? listSetting(name, domain, strict) : rangeSetting(name, domain, param, isProgram);
  if (axis === undefined) return { value };
  if (start === undefined) return { axis: { ...axis, when } };
  return { axis: { ...axis, when }, value: strict ? parseValue(name, strict, start) : valueIn(axis, start) };
}

function readFlag(flag: string, { declared, isProgram }: Tunable): [name: string, setting: Setting] {
  const isBare = declared !== undefined && !flag.includes('=');
  const [name, text] = isBare ? [flag.trim()] : splitAssignment(flag, 'name=lo..hi, name=a,b,c or name=value');
  if (declared && !Object.hasOwn(declared, name)) throw unknownName('parameter', name, Object.keys(declared));
  const param = declared?.[name];
  if (text !== undefined) return [name, readSetting(name, text, param, isProgram)];
  const axis = declaredAxis(name, param as Param, isProgram);
  if (axis === undefined) throw new InputError(`${name} has no values to choose from`);
  return [name, { axis }];
}

function readStart(text: string, space: readonly Axis[]): ParamValues {
  const names = space.map(({ name }) => name);
  const entries = splitList(text).map((item) => {
    const [name, value] = splitAssignment(item, 'name=value');
    if (!names.includes(name)) throw unknownName('tuned parameter', name, names);
    return [name, valueIn(space[names.indexOf(name)], value)];
  });
  return Object.fromEntries(entries);
}

/** The space is empty if nothing can be tuned. */
export function chooseSpace(tunable: Tunable, request: SpaceRequest): SearchSettings {
  const { declared = {}, isProgram, typed } = tunable;
  const asked = new Map<string, Setting>();
  for (const flag of request.param ?? []) {
    const [name, setting] = within(`--param ${flag}`, () => readFlag(flag, tunable));
    if (asked.has(name) || Object.hasOwn(typed, name)) throw new InputError(`the parameter ${name} is given twice`);
    asked.set(name, setting);
  }
  const inSource = Object.entries(isProgram ? declared : {}).map(([name, param]) => [
    name,
    plainValue(`${param.default}`),
  ]);
  const current: ParamValues = { ...Object.fromEntries(inSource), ...tunable.current };
  const [space, defaults, fixed]: [Axis[], ParamValues, ParamValues] = [[], {}, {}];
  for (const name in typed) fixed[name] = current[name];
  for (const name of new Set([...Object.keys(declared), ...asked.keys()])) {
    const isFree = !asked.has(name) && declared[name].tune !== false && !Object.hasOwn(typed, name);
    const { axis, value } = asked.get(name) ?? {
      axis: isFree ? declaredAxis(name, declared[name], isProgram) : undefined,
    };
    if (axis !== undefined) {
      space.push(axis);
      defaults[name] = value ?? (Object.hasOwn(current, name) ? current[name] : middleOf(axis));
    } else if (value !== undefined) fixed[name] = value;
  }
  const others = Object.entries(current).filter(([name]) => !Object.hasOwn({ ...defaults, ...fixed }, name));
  return {
    ...{ space, defaults, fixed, constants: Object.fromEntries(others) },
    forbidden: [...Object.values(declared).flatMap(({ forbid }) => forbid ?? []), ...(request.forbid ?? [])],
    starts: request.start?.map((text) => within(`--start ${text}`, () => readStart(text, space))),
  };
}
