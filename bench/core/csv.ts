import { stringify } from 'csv-stringify/sync';

export type Cell = string | number | bigint | boolean | undefined;

/**
 * Text that a spreadsheet would run as a formula gets an apostrophe in front. So does text that would then read the
 * same, which csv-stringify's own `escape_formulas` leaves ambiguous.
 */
const NEEDS_APOSTROPHE = /^'*[=+\-@\t\r\uFF1D\uFF0B\uFF0D\uFF20]/;

/** CSV lines in which text stays text and numbers stay numbers, at full precision. */
export function toCsv(rows: readonly (readonly Cell[])[]): string {
  return stringify(rows as Cell[][], {
    cast: { string: (text) => (NEEDS_APOSTROPHE.test(text) ? `'${text}` : text), boolean: String },
  });
}

/** The text that `toCsv` was given for a cell. */
export function unescapeCell(cell: string): string {
  return cell[0] === "'" && NEEDS_APOSTROPHE.test(cell) ? cell.slice(1) : cell;
}
