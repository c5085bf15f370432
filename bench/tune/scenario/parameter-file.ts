// irace's parameter file: `name "switch" type (values) | condition`, then perhaps `[forbidden]` and `[global]`.
import { InputError, unknownName } from '../../../problems/input-error.ts';
import type { ParamValues } from '../../../strategies/params.ts';
import { within } from '../../core/text.ts';
import { parseWhole, plainValue } from '../../core/values.ts';
import type { Axis, ChoiceAxis, RangeAxis } from '../axis.ts';
import { type ParamExpression, parseExpression } from '../expression.ts';
import { type Line, readLines, splitOutside } from './lines.ts';

const DEFAULT_DIGITS = 4;
export const MAX_DIGITS = 15;
const TYPES = ['c', 'o', 'i', 'r', 'i,log', 'r,log'];
const PARAMETER = /^([\p{L}\d._]+)\s+"([^"]*)"\s*([^(]*?)\s*(\(.*)$/u;
/** A bound that depends on other parameters is tried at about this many of their settings. */
const BOUND_SAMPLES = 4096;

export interface ParameterFile {
  /** In the file's order. A choice may have only one value. */
  axes: Axis[];
  switches: Record<string, string>;
  forbidden: string[];
}

interface Parameter {
  place: string;
  name: string;
  label: string;
  type: string;
  domain: string[];
  when?: string;
}

function parameterOf({ place, text }: Line): Parameter {
  const [, name, label, type, rest] = PARAMETER.exec(text) ?? [];
  const [domain, ...condition] = splitOutside(rest ?? '', '|');
  if (!domain.endsWith(')') || (condition.join('').trim() === '' && condition.length > 0))
    throw new InputError(`expected name "switch" type (values), and perhaps | condition; got ${text}`);
  if (!TYPES.includes(type)) throw unknownName('type', type, TYPES);
  const when = condition.length > 0 ? rest.slice(domain.length).replace(/^\s*\|\s*/, '') : undefined;
  return { place, name, label, type, domain: splitOutside(domain.slice(1, -1), ','), when };
}

function unquoted(text: string): string {
  return /^"[^"]*"$/.test(text) ? text.slice(1, -1) : text;
}

function choiceOf({ name, type, domain, when }: Parameter): ChoiceAxis {
  const texts = domain.filter((text) => text !== '').map(unquoted);
  if (texts.length === 0) throw new InputError(`${name} has no values`);
  const twice = texts.find((text, at) => texts.indexOf(text) < at);
  if (twice !== undefined) throw new InputError(`${name} has the value "${twice}" twice`);
  return { name, kind: 'choice', values: texts.map(plainValue), ordered: type === 'o' || undefined, when };
}

/** The values of an expression over a grid of the ranges that it mentions. */
function valuesOver({ value }: ParamExpression, ranges: RangeAxis[]): number[] {
  const steps = Math.floor(BOUND_SAMPLES ** (1 / Math.max(1, ranges.length)));
  if (steps < 2) throw new InputError(`a bound depends on at most ${Math.log2(BOUND_SAMPLES)} parameters`);
  let settings: ParamValues[] = [{}];
  for (const { name, kind, min, max } of ranges) {
    const exact = Array.from({ length: steps }, (_, at) => min + ((max - min) * at) / (steps - 1));
    const values = kind === 'integer' ? [...new Set(exact.map(Math.round))] : exact;
    settings = settings.flatMap((setting) => values.map((one) => ({ ...setting, [name]: one })));
  }
  return settings.map((setting) => Number(value((name) => setting[name])));
}

class ParameterReader {
  readonly forbidden: string[] = [];
  private readonly parameters: Map<string, Parameter>;
  private readonly digits: number;
  private readonly axes = new Map<string, Axis>();

  constructor(parameters: Map<string, Parameter>, digits: number) {
    this.parameters = parameters;
    this.digits = digits;
  }

  /** `waiting` are the parameters whose bounds depend on this one. */
  axisOf(name: string, waiting: string[] = []): Axis {
    const parameter = this.parameters.get(name);
    if (parameter === undefined) throw unknownName('parameter', name, [...this.parameters.keys()]);
    if (waiting.includes(name)) throw new InputError(`the bounds of ${waiting.join(', ')} depend on each other`);
    const axis =
      this.axes.get(name) ??
      within(parameter.place, () => {
        if (parameter.when !== undefined) this.checkCondition(parameter.when);
        return 'co'.includes(parameter.type) ? choiceOf(parameter) : this.rangeOf(parameter, [...waiting, name]);
      });
    this.axes.set(name, axis);
    return axis;
  }

  checkCondition(text: string): void {
    const unknown = within(`the condition ${text}`, () => parseExpression(text)).names.find(
      (name) => !this.parameters.has(name),
    );
    if (unknown !== undefined) throw unknownName('parameter', unknown, [...this.parameters.keys()]);
  }

  /** A range that depends on other parameters becomes its widest one, and a rule that forbids the excess. */
  private rangeOf({ name, type, domain, when }: Parameter, waiting: string[]): RangeAxis {
    if (domain.length !== 2) throw new InputError(`the range of ${name} must be two numbers, got (${domain})`);
    const kind = type.startsWith('i') ? 'integer' : 'real';
    const parents = new Set<string>();
    const [lows, highs] = domain.map(unquoted).map((text, end) => {
      const bound = parseExpression(text);
      const ranges = bound.names.map((other) => this.axisOf(other, waiting));
      if (ranges.some((axis) => axis.kind === 'choice'))
        throw new InputError(`the range of ${name} can depend only on numerical parameters, got ${text}`);
      if (ranges.length === 0) return valuesOver(bound, []);
      for (const other of bound.names) parents.add(other);
      this.forbidden.push(`${name} ${end === 0 ? '<' : '>'} ${kind === 'integer' ? 'trunc' : ''}(${text})`);
      const scale = 10 ** this.digits;
      const rounded = (value: number): number =>
        kind === 'integer' ? Math.trunc(value) : Math.round(value * scale) / scale;
      return valuesOver(bound, ranges as RangeAxis[]).map(rounded);
    });
    const [min, max] = [Math.min(...lows), Math.max(...highs)];
    const log = type.endsWith('log') || undefined;
    const isWhole = kind === 'real' || [min, max].every(Number.isInteger);
    if (!(min < max && Number.isFinite(max - min) && isWhole)) {
      const numbers = kind === 'real' ? 'numbers' : 'whole numbers';
      throw new InputError(`the range of ${name} must be two ${numbers} from low to high, got (${domain})`);
    }
    if (log && min <= 0) throw new InputError(`the log range of ${name} must lie above 0, got (${domain})`);
    // As in irace, a parameter is inactive while one that its range depends on is.
    const conditional = [...parents].filter((other) => this.axisOf(other).when !== undefined);
    const needs = conditional.map((other) => `!is.na(${other})`);
    const whole = needs.length === 0 ? when : [...(when ? [`(${when})`] : []), ...needs].join(' & ');
    return { name, kind, min, max, log, digits: kind === 'real' ? this.digits : undefined, when: whole };
  }
}

/** `digits` and `forbiddenFile` are the scenario's, as in irace 3. */
export function readParameterFile(file: string, digits = DEFAULT_DIGITS, forbiddenFile?: string): ParameterFile {
  const parameters = new Map<string, Parameter>();
  const rules = forbiddenFile === undefined ? [] : readLines(forbiddenFile);
  let [section, places] = ['', digits];
  for (const line of readLines(file)) {
    within(line.place, () => {
      const heading = /^\[\s*(\w+)\s*\]$/.exec(line.text)?.[1].toLowerCase();
      if (heading !== undefined) {
        if (!['forbidden', 'global'].includes(heading)) throw unknownName('section', heading, ['forbidden', 'global']);
        section = heading;
      } else if (section === 'forbidden') rules.push(line);
      else if (section === 'global') {
        const [name, value = ''] = splitOutside(line.text, '=');
        if (name !== 'digits') throw unknownName('global option', name, ['digits']);
        places = parseWhole('digits', value, 1, MAX_DIGITS);
      } else {
        const parameter = parameterOf(line);
        if (parameters.has(parameter.name)) throw new InputError(`${parameter.name} is declared twice`);
        parameters.set(parameter.name, parameter);
      }
    });
  }
  if (parameters.size === 0) throw new InputError(`${file} declares no parameter`);
  const reader = new ParameterReader(parameters, places);
  const axes = [...parameters.keys()].map((name) => reader.axisOf(name));
  for (const { place, text } of rules) within(place, () => reader.checkCondition(text));
  return {
    axes,
    switches: Object.fromEntries([...parameters].map(([name, { label }]) => [name, label])),
    forbidden: [...rules.map(({ text }) => text), ...reader.forbidden],
  };
}
