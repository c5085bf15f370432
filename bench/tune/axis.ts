// One parameter that a study varies, and its map to a position: a number from 0 to 1, or the index of a choice.
import type { ParamValue } from '../../strategies/params.ts';

interface NamedAxis {
  name: string;
  /** The condition under which it is active. */
  when?: string;
}

export interface RangeAxis extends NamedAxis {
  kind: 'real' | 'integer';
  min: number;
  max: number;
  log?: boolean;
  /** The most decimal places of a real. */
  digits?: number;
}

export interface ChoiceAxis extends NamedAxis {
  kind: 'choice';
  values: readonly ParamValue[];
  ordered?: boolean;
}

export type Axis = RangeAxis | ChoiceAxis;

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
  const finest = Math.floor(Math.log10(RESOLUTION * (high - low) * (axis.log ? exact : 1)));
  const step = 10 ** Math.max(finest, -(axis.digits ?? Number.POSITIVE_INFINITY));
  return clamp(Number((Math.round(exact / step) * step).toPrecision(15)), axis.min, axis.max);
}

/** The position a given share of the way along an axis, from 0 up to but not including 1. */
export function along(axis: Axis, share: number): number {
  return axis.kind === 'choice' ? Math.floor(share * axis.values.length) : share;
}

export function middleOf(axis: Axis): ParamValue {
  return valueOn(axis, axis.kind === 'choice' ? (axis.values.length - 1) >> 1 : 0.5);
}
