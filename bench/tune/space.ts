// The settings that a study may try, as points: one position on each axis.
import { InputError, unknownName } from '../../problems/input-error.ts';
import type { ParamValue, ParamValues } from '../../strategies/params.ts';
import { within } from '../core/text.ts';
import { type Axis, positionOn, valueOn } from './axis.ts';
import { holds, type ParamExpression, parseExpression, type Scope } from './expression.ts';

export type Point = readonly number[];

export interface SpaceSettings {
  space: readonly Axis[];
  /** The values that the tuned parameters have without tuning, whether or not they are active then. */
  defaults: ParamValues;
  /** The parameters that were given one value. */
  fixed: ParamValues;
  /** The conditions of those that have one. */
  fixedWhen?: Record<string, string>;
  /** The values of all other parameters, which conditions may mention. */
  constants?: ParamValues;
  /** Conditions that no candidate may meet. */
  forbidden?: readonly string[];
}

/** An inactive parameter stays at its default's position, so a point tells the model only of what had an effect. */
export class Space {
  readonly axes: readonly Axis[];
  readonly defaults: ParamValues;
  /** The point of the defaults. */
  readonly origin: Point;
  private readonly settings: SpaceSettings;
  /** Each follows those of the parameters that it mentions. */
  private readonly conditions = new Map<string, ParamExpression>();
  /** The parameters that a condition or a forbidden combination depends on. */
  private readonly mentioned = new Set<string>();
  private readonly others: ParamValues;
  private readonly forbidden: ParamExpression[];

  constructor(settings: SpaceSettings) {
    this.settings = settings;
    this.axes = settings.space;
    this.others = { ...settings.constants, ...settings.fixed };
    this.defaults = settings.defaults;
    this.origin = this.axes.map((axis) => positionOn(axis, settings.defaults[axis.name]));
    const whens = this.axes.flatMap(({ name, when }): [string, string][] => (when === undefined ? [] : [[name, when]]));
    const texts = new Map([...whens, ...Object.entries(settings.fixedWhen ?? {})]);
    for (const name of texts.keys()) this.addCondition(name, texts, []);
    this.forbidden = (settings.forbidden ?? []).map((text) => this.parse(text));
  }

  /** Without the parameters whose conditions fail. */
  active(params: ParamValues): ParamValues {
    if (this.conditions.size === 0) return params;
    const scope = this.scopeOf(params);
    const active: ParamValues = {};
    for (const name in params) if (scope(name) !== undefined) active[name] = params[name];
    return active;
  }

  pointOf(params: ParamValues): Point {
    return this.axes.map((axis, at) => (axis.name in params ? positionOn(axis, params[axis.name]) : this.origin[at]));
  }

  /** The active parameters of the nearest setting. */
  paramsAt(point: Point): ParamValues {
    const params: ParamValues = {};
    for (const [at, axis] of this.axes.entries()) params[axis.name] = this.valueAt(at, point[at]);
    return this.active(params);
  }

  /** The point that would really be played, or undefined if it is forbidden. */
  snap(point: Point): Point | undefined {
    const params = this.paramsAt(point);
    return this.forbids(params) === undefined ? this.pointOf(params) : undefined;
  }

  /** As `snap`, for a point that is playable but for its new position on one axis. */
  moved(point: Point, at: number, position: number): Point | undefined {
    const { name } = this.axes[at];
    const isFree = !this.mentioned.has(name) && (!this.conditions.has(name) || point[at] !== this.origin[at]);
    return isFree
      ? point.with(at, positionOn(this.axes[at], this.valueAt(at, position)))
      : this.snap(point.with(at, position));
  }

  /** The rule that these values break, if any. */
  forbids(params: ParamValues): string | undefined {
    if (this.forbidden.length === 0) return undefined;
    const scope = this.scopeOf(params);
    return this.settings.forbidden?.find((_, at) => holds(this.forbidden[at], scope));
  }

  /** Whether a study may propose this point. Only the defaults can lie outside. */
  contains(point: Point): boolean {
    const params = this.paramsAt(point);
    const fits = ({ name, kind }: Axis, at: number): boolean =>
      !(name in params) || (point[at] >= 0 && (kind === 'choice' || point[at] <= 1));
    return this.axes.every(fits) && this.forbids(params) === undefined;
  }

  /** A default is kept exactly, though other values are rounded. */
  private valueAt(at: number, position: number): ParamValue {
    const axis = this.axes[at];
    const isDefault = position === this.origin[at] && position >= 0 && position <= 1;
    return isDefault ? this.defaults[axis.name] : valueOn(axis, position);
  }

  private scopeOf(params: ParamValues): Scope {
    const inactive = new Set<string>();
    const scope: Scope = (name) => (inactive.has(name) ? undefined : (params[name] ?? this.others[name]));
    for (const [name, condition] of this.conditions) if (!holds(condition, scope)) inactive.add(name);
    return scope;
  }

  private parse(text: string): ParamExpression {
    const names = Object.keys({ ...this.defaults, ...this.others });
    return within(`the condition ${text}`, () => {
      const expression = parseExpression(text);
      const unknown = expression.names.find((name) => !names.includes(name));
      if (unknown !== undefined) throw unknownName('parameter', unknown, names);
      for (const name of expression.names) this.mentioned.add(name);
      return expression;
    });
  }

  private addCondition(name: string, texts: ReadonlyMap<string, string>, waiting: string[]): void {
    const when = texts.get(name);
    if (when === undefined || this.conditions.has(name)) return;
    if (waiting.includes(name)) throw new InputError(`the conditions of ${waiting.join(', ')} depend on each other`);
    const condition = this.parse(when);
    for (const other of condition.names) this.addCondition(other, texts, [...waiting, name]);
    this.conditions.set(name, condition);
  }
}

/** Equal for equal candidates. */
export function keyOfPoint(point: Point): string {
  return point.join();
}

/** Without repeats, and without the gaps that forbidden points leave. */
export function distinct(points: readonly (Point | undefined)[]): Point[] {
  return [...new Map(points.flatMap((point) => (point ? [[keyOfPoint(point), point]] : []))).values()];
}
