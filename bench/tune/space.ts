// The parameters that a study varies, and their map to points: a number from 0 to 1 each, or the position of a choice.
import type { ParamValue, ParamValues } from '../../strategies/params.ts';

export interface RangeAxis {
  name: string;
  kind: 'real' | 'integer';
  min: number;
  max: number;
  log?: boolean;
}

export interface ChoiceAxis {
  name: string;
  kind: 'choice';
  values: readonly ParamValue[];
}

export type Axis = RangeAxis | ChoiceAxis;
export type Space = readonly Axis[];
export type Point = readonly number[];

/** A real is rounded to about this share of its range, so that it is short and can be met again. */
const RESOLUTION = 1e-3;

/** The ends of the scale. Each whole number owns the half step on either side of it. */
function ends({ kind, min, max, log }: RangeAxis): [number, number] {
  const margin = kind === 'integer' ? 0.5 : 0;
  return log ? [Math.log(min - margin), Math.log(max + margin)] : [min - margin, max + margin];
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

/** A default outside a narrowed range gets a position outside 0 to 1, or the choice -1. */
export function positionOn(axis: Axis, value: ParamValue): number {
  if (axis.kind === 'choice') return axis.values.indexOf(value);
  const [low, high] = ends(axis);
  return clamp(((axis.log ? Math.log(Math.max(0, Number(value))) : Number(value)) - low) / (high - low), -1, 2);
}

/** The nearest value that the axis allows. */
export function valueOn(axis: Axis, position: number): ParamValue {
  if (axis.kind === 'choice') return axis.values[Math.max(0, position)];
  if (position <= 0 || position >= 1) return position <= 0 ? axis.min : axis.max;
  const [low, high] = ends(axis);
  const scaled = low + position * (high - low);
  const exact = axis.log ? Math.exp(scaled) : scaled;
  if (axis.kind === 'integer') return clamp(Math.round(exact), axis.min, axis.max) + 0;
  const step = 10 ** Math.floor(Math.log10(RESOLUTION * (high - low) * (axis.log ? exact : 1)));
  return clamp(Number((Math.round(exact / step) * step).toPrecision(15)), axis.min, axis.max);
}

export function pointOf(space: Space, params: ParamValues): Point {
  return space.map((axis) => positionOn(axis, params[axis.name]));
}

export function paramsAt(space: Space, point: Point): ParamValues {
  return Object.fromEntries(space.map((axis, at) => [axis.name, valueOn(axis, point[at])]));
}

/** The point of the parameters that would really be played. */
export function snap(space: Space, point: Point): Point {
  return space.map((axis, at) => positionOn(axis, valueOn(axis, point[at])));
}

/** The position a given share of the way along an axis, from 0 up to but not including 1. */
export function along(axis: Axis, share: number): number {
  return axis.kind === 'choice' ? Math.floor(share * axis.values.length) : share;
}

/** Equal for equal candidates. */
export function keyOfPoint(point: Point): string {
  return point.join();
}

/** Whether a study may propose this point. Only the defaults can lie outside. */
export function isInside(space: Space, point: Point): boolean {
  return space.every((axis, at) => point[at] >= 0 && (axis.kind === 'choice' || point[at] <= 1));
}

export function distinct(points: readonly Point[]): Point[] {
  return [...new Map(points.map((point) => [keyOfPoint(point), point])).values()];
}
