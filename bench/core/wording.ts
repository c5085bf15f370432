// Numbers and names as people read them. Files get full precision instead.
import prettyMs from 'pretty-ms';

const WHOLE = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0, signDisplay: 'negative' });
const SIGNIFICANT = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 5, signDisplay: 'negative' });

export function whole(value: number): string {
  return WHOLE.format(value);
}

/** Five significant digits, or all the whole ones. */
export function figure(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-4)) return value.toExponential(3);
  return size >= 1e4 ? whole(value) : SIGNIFICANT.format(value);
}

/** Like `figure`, but with as many decimals for each of `values`, so that they line up in a column. */
export function figureAmong(values: readonly (number | undefined)[]): (value: number) => string {
  const sizes = values.filter((value) => value !== undefined).map(Math.abs);
  const magnitudes = sizes.filter((size) => size > 0).map((size) => Math.floor(Math.log10(size)));
  const [least, most] = [Math.min(...magnitudes), Math.max(...magnitudes)];
  if (least < -4 || most >= 15) return figure;
  const decimals = sizes.every(Number.isInteger) ? 0 : Math.max(0, 4 - most, 1 - least);
  return new Intl.NumberFormat('en-US', { minimumFractionDigits: decimals, maximumFractionDigits: decimals }).format;
}

/** A gap between normalized scores, in whole points unless that would hide it. */
export function points(value: number): string {
  return Math.abs(value) >= 10 ? whole(value) : figure(Number(value.toPrecision(2)));
}

/** A figure that is in percent already, to three digits. */
export function percentText(percent: number): string {
  return `${figure(Number(percent.toPrecision(3)))}%`;
}

/** `1 case`, `1,200 cases`. */
export function counted(count: number, noun: string): string {
  return `${whole(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** A measured time, to three digits. */
export function timeText(ms: number): string {
  return ms < 999.5 ? `${Number(ms.toPrecision(ms < 1 ? 2 : 3))}ms` : prettyMs(ms, { secondsDecimalDigits: 2 });
}

export function pValueText(p: number, digits = 2): string {
  return p < 1e-4 ? '<0.0001' : String(Number(p.toPrecision(digits)));
}

/** `p = 0.03` or `p < 0.0001`. */
export function pValuePhrase(p: number): string {
  return `p ${pValueText(p).replace(/^<?/, (below) => (below ? '< ' : '= '))}`;
}

const LONGEST_LIST = 5;

/** `a, b, c, d, e and 7 more`. */
export function listed(items: readonly string[]): string {
  const more = items.length - LONGEST_LIST;
  return items.slice(0, LONGEST_LIST).join(', ') + (more > 0 ? ` and ${whole(more)} more` : '');
}
