// From a strategy's declared parameters and the --param flags to what a study varies.

import { InputError, unknownName } from '../../problems/input-error.ts';
import { type Param, type Params, type ParamValue, type ParamValues, parseValue } from '../../strategies/params.ts';
import { within } from '../core/text.ts';
import { parseNumber, plainValue, splitAssignment, splitList } from '../core/values.ts';
import type { StudySettings } from './settings.ts';
import { type Axis, type RangeAxis, valueOn } from './space.ts';

const MAX_AXES = 50;
const MAX_CHOICES = 100;
const RANGE = /^([^,/]*?)\s*\.\.\s*([^,/:]*?)\s*(?::\s*(\w*))?$/;

/** One parameter: what is varied, unless it is fixed, and the value that it has without tuning, if that is known. */
interface Setting {
  axis?: Axis;
  value?: ParamValue;
}

function declaredAxis(name: string, param: Param): Axis | undefined {
  if (param.kind === 'file') return undefined;
  if (param.kind === 'flag') return { name, kind: 'choice', values: [false, true] };
  if (param.kind === 'choice')
    return param.values.length > 1 ? { name, kind: 'choice', values: param.values } : undefined;
  const { kind, min, max, log } = param;
  return min < max ? checkedScale({ name, kind, min, max, log }) : undefined;
}

function checkedScale(axis: RangeAxis): RangeAxis {
  if (axis.log && axis.min <= 0)
    throw new InputError(`a logarithmic scale for ${axis.name} must start above 0, got ${axis.min}`);
  if (!Number.isFinite(axis.max - axis.min))
    throw new InputError(`${axis.name} needs a finite range, got ${axis.min} to ${axis.max}`);
  return axis;
}

function rangeSetting(name: string, [, low, high, scale]: string[], param?: Param): Setting {
  if (param !== undefined && param.kind !== 'real' && param.kind !== 'integer') {
    throw new InputError(`${name} is a ${param.kind}, so it takes no range`);
  }
  const [min, max] = [low, high].map((end) => (param ? Number(parseValue(name, param, end)) : parseNumber(end)));
  if (!(min <= max) || high.startsWith('.'))
    throw new InputError(`a range is two numbers from low to high, as in 0.0..1.0; got ${low}..${high}`);
  if (scale !== undefined && !/^(log|linear)$/i.test(scale)) throw unknownName('scale', scale, ['log', 'linear']);
  if (min === max) return { value: min };
  const kind = param?.kind ?? (/[.e]/i.test(low + high) ? 'real' : 'integer');
  return { axis: checkedScale({ name, kind, min, max, log: scale === undefined ? param?.log : /log/i.test(scale) }) };
}

function readValue(name: string, text: string, param?: Param): ParamValue {
  return param === undefined ? plainValue(text) : parseValue(name, param, text);
}

function listSetting(name: string, text: string, param?: Param): Setting {
  const values = [...new Set(splitList(text).map((item) => readValue(name, item, param)))];
  const most = param?.kind === 'file' ? 1 : MAX_CHOICES;
  if (values.length === 0 || values.length > most)
    throw new InputError(`${name} takes 1 to ${most} values, got ${values.length}`);
  return values.length === 1 ? { value: values[0] } : { axis: { name, kind: 'choice', values } };
}

/** A program's default must be a value that tuning could give it too. */
function programDefault(axis: Axis, text: string): ParamValue {
  if (axis.kind !== 'choice') return parseValue(axis.name, { ...axis, default: axis.min }, text);
  const values = axis.values.map(String);
  return axis.values[values.indexOf(String(parseValue(axis.name, { kind: 'choice', values, default: '' }, text)))];
}

/** Reads `lo..hi`, `lo..hi:log` or `a,b,c`, each perhaps with `@default`, or a single value. */
function readSetting(name: string, text: string, param?: Param): Setting {
  const [, body, start] = /^(.*(?:,|\.\.).*?)\s*@\s*(.*)$/.exec(text) ?? [text, text];
  const range = RANGE.exec(body);
  const setting = range ? rangeSetting(name, range, param) : listSetting(name, body, param);
  const { axis } = setting;
  if (start === undefined || axis === undefined) return setting;
  return { axis, value: param ? parseValue(name, param, start) : programDefault(axis, start) };
}

function readFlag(flag: string, declared?: Params): [name: string, setting: Setting] {
  const isBare = declared !== undefined && !flag.includes('=');
  const [name, text] = isBare ? [flag.trim()] : splitAssignment(flag, 'name=lo..hi, name=a,b,c or name=value');
  if (declared && !Object.hasOwn(declared, name)) throw unknownName('parameter', name, Object.keys(declared));
  const param = declared?.[name];
  if (text !== undefined) return [name, readSetting(name, text, param)];
  const axis = declaredAxis(name, param as Param);
  if (axis === undefined) throw new InputError(`${name} has no values to choose from`);
  return [name, { axis }];
}

function middleOf(axis: Axis): ParamValue {
  return valueOn(axis, axis.kind === 'choice' ? (axis.values.length - 1) >> 1 : 0.5);
}

export interface Tunable {
  /** Unset for a program. */
  declared?: Params;
  /** Typed with the strategy, as in `beam:width=200`, and so fixed. */
  typed: ParamValues;
  /** The values that it has now. A program may have none. */
  current: ParamValues;
}

/** The space is empty if nothing can be tuned. */
export function chooseSpace(
  { declared, typed, current }: Tunable,
  flags: readonly string[] = [],
): Pick<StudySettings, 'space' | 'defaults' | 'fixed'> {
  const asked = new Map<string, Setting>();
  for (const flag of flags) {
    const [name, setting] = within(`--param ${flag}`, () => readFlag(flag, declared));
    if (asked.has(name) || Object.hasOwn(typed, name)) throw new InputError(`the parameter ${name} is given twice`);
    asked.set(name, setting);
  }
  const [space, defaults, fixed]: [Axis[], ParamValues, ParamValues] = [[], {}, { ...typed }];
  for (const name of new Set([...Object.keys(declared ?? {}), ...asked.keys()])) {
    const param = declared?.[name];
    const isFree = param !== undefined && param.tune !== false && !Object.hasOwn(typed, name);
    const { axis, value } = asked.get(name) ?? { axis: isFree ? declaredAxis(name, param) : undefined };
    if (axis !== undefined) {
      space.push(axis);
      defaults[name] = value ?? (Object.hasOwn(current, name) ? current[name] : middleOf(axis));
    } else if (value !== undefined) fixed[name] = value;
  }
  if (space.length > MAX_AXES) {
    throw new InputError(
      `a study varies at most ${MAX_AXES} parameters, got ${space.length}: fix some with --param name=value`,
    );
  }
  return { space, defaults, fixed };
}
