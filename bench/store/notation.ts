// How the cells of a CSV file spell numbers.
import { InputError } from '../../problems/input-error.ts';

/** Undefined for a cell that is empty or holds other text. */
export type Notation = (column: string, cell: string) => number | undefined;

const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
/** Reads as a fraction and as thousands alike: 1,234 or 1.234. */
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
const WITH_POINT = /^[+-]?(\d*|[1-9]\d{0,2}([,'’\s]\d{3})+)(\.\d+|(?<=\d))(e[+-]?\d+)?$/i;
const WITH_COMMA = /^[+-]?(\d+|[1-9]\d{0,2}([.'’\s]\d{3})+)(,\d+)?(e[+-]?\d+)?$/i;
const SPREADSHEET_EXPONENT = /^-?(\d)[.,]?(\d*)E\+(\d+)$/;
const SPREADSHEET_DIGITS = 15;

/** Refuses a number such as 1.2E+11, from which a spreadsheet has cut digits. */
export function refuseRounded(column: string, cell: string): void {
  const match = cell.includes('E+') ? SPREADSHEET_EXPONENT.exec(cell) : null;
  if (match === null || match[2].length >= Math.min(Number(match[3]), SPREADSHEET_DIGITS - 1)) return;
  throw new InputError(
    `${column} is ${cell}: a spreadsheet has rounded it. Use the original file, or save the column with all its digits`,
  );
}

/** A whole number without its thousands separators. */
export function wholeDigits(cell: string): string {
  return cell
    .trim()
    .replace('\u2212', '-')
    .replace(/[.,'’\s](?=\d{3}(\D|$))/g, '');
}

const [POINT, ZERO] = [0x2e, 0x30];
/** Up to this many characters, the digits and their power of ten are both exact, so their quotient is the nearest number. */
const SHORT = 15;
const POWERS_OF_TEN = Array.from({ length: SHORT }, (_, power) => Number(`1e${power}`));

/** Reads the usual cell, digits with at most a point between them, quickly. NaN for any other. */
function shortNumber(cell: string): number {
  if (cell.length === 0 || cell.length > SHORT) return Number.NaN;
  let digits = 0;
  let point = cell.length - 1;
  for (let at = 0; at < cell.length; at++) {
    const code = cell.charCodeAt(at);
    if (code >= ZERO && code <= ZERO + 9) digits = 10 * digits + (code - ZERO);
    else if (code === POINT && at < point && point === cell.length - 1) point = at;
    else return Number.NaN;
  }
  return digits / POWERS_OF_TEN[cell.length - 1 - point];
}

/** As we write them: a point for the decimals, and no other mark. */
export const plainNotation: Notation = (column, cell) => {
  const value = shortNumber(cell);
  if (!Number.isNaN(value)) return value;
  if (!PLAIN.test(cell)) return undefined;
  refuseRounded(column, cell);
  return Number(cell);
};

/** As a spreadsheet saves them in any country. `sample` holds cells of numbers, which show the decimal mark. */
export function localNotation(sample: readonly string[], delimiter: string): Notation {
  const shows = (one: RegExp, other: RegExp): boolean =>
    sample.some((cell) => one.test(cell.trim()) && !other.test(cell.trim()));
  const [hasPoints, hasCommas] = [shows(WITH_POINT, WITH_COMMA), shows(WITH_COMMA, WITH_POINT)];
  return (column, typed) => {
    const cell = typed.trim().replace('\u2212', '-');
    refuseRounded(column, cell);
    let isPoint = WITH_POINT.test(cell);
    if (!isPoint && !WITH_COMMA.test(cell)) return undefined;
    if (AMBIGUOUS.test(cell) && (hasCommas || delimiter !== ',' || cell.includes(','))) {
      if (hasPoints === hasCommas) {
        throw new InputError(
          `${column} is ${cell}, which may be a fraction or thousands: save the file with decimal points, commas between cells and no thousands separators`,
        );
      }
      isPoint = hasPoints;
    }
    return Number(cell.replace(isPoint ? /[,'’\s]/g : /[.'’\s]/g, '').replace(',', '.'));
  };
}
