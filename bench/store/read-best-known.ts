import { InputError } from '../../problems/input-error.ts';
import { quote } from '../../problems/words.ts';
import { unescapeCell } from '../core/csv.ts';
import { localNotation } from './notation.ts';
import { atLine, isBlank, plainName, readRows } from './read-csv.ts';

/** Published tables use other words too. The first that a header has counts. */
const CASE_TITLES = ['case', 'instance', 'name'];
const BEST_TITLES = ['best', 'best_known', 'optimum'];
const NO_VALUE = /^\s*(NA|-|\?)?\s*$/;

function columnOf(titles: readonly string[], cells: readonly string[]): number {
  const names = cells.map(plainName);
  return titles.map((title) => names.indexOf(title)).find((at) => at >= 0) ?? -1;
}

/** Reads a CSV file with the columns `case` and `best`, as typed or as a spreadsheet saved it. */
export async function readBestKnown(file: string): Promise<Record<string, number>> {
  const rows: string[][] = [];
  let delimiter = ',';
  for await (const piece of readRows(file, CASE_TITLES)) {
    for (const cells of piece.rows) rows.push(cells);
    delimiter = piece.delimiter;
  }
  const top = rows.findIndex((cells) => columnOf(CASE_TITLES, cells) >= 0 && columnOf(BEST_TITLES, cells) >= 0);
  if (top < 0)
    throw new InputError(`${file} needs a header with the columns case and best, and then rows such as eil51,426`);
  const header = rows[top];
  const [caseAt, bestAt] = [CASE_TITLES, BEST_TITLES].map((titles) => columnOf(titles, header));
  const notation = localNotation(
    rows.map((cells) => cells[bestAt] ?? ''),
    delimiter,
  );
  const values = new Map<string, number>();
  const read = (cells: string[]): void => {
    if (isBlank(cells) || plainName(cells[bestAt] ?? '') === plainName(header[bestAt])) return;
    if (cells.length <= Math.max(caseAt, bestAt) || !isBlank(cells.slice(header.length))) {
      throw new InputError(`a row must have the header's ${header.length} cells, got ${cells.length}`);
    }
    if (NO_VALUE.test(cells[bestAt])) return;
    const name = unescapeCell(cells[caseAt].trim());
    const best = notation('best', cells[bestAt]) ?? Number.NaN;
    if (name === '') throw new InputError('case is empty');
    if (!Number.isFinite(best))
      throw new InputError(`best must be a number, as in 1234.5, got ${quote(cells[bestAt].trim())}`);
    if ((values.get(name) ?? best) !== best)
      throw new InputError(`${quote(name)} has two values, ${values.get(name)} and ${best}`);
    values.set(name, best);
  };
  for (let row = top + 1; row < rows.length; row++) atLine(file, row + 1, () => read(rows[row]));
  if (values.size === 0) throw new InputError(`${file} has no value under its header`);
  return Object.fromEntries(values);
}
