// What the layouts of a table have in common.
import { printable } from '../core/printable.ts';
import type { Column } from './columns.ts';

/** A column with nothing in it is left out. */
export const filled = (columns: Column[]): Column[] => columns.filter(({ cells }) => cells.some((cell) => cell !== ''));

/** The runs of columns that share a group, or have none. */
export function spansOf(columns: Column[]): { group?: string; first: number; count: number }[] {
  const starts = [...columns.keys()].filter((at) => at === 0 || columns[at].group !== columns[at - 1].group);
  return starts.map((first, at) => ({
    group: columns[first].group,
    first,
    count: (starts[at + 1] ?? columns.length) - first,
  }));
}

/** The header, then the rows. */
export function layOut(
  columns: Column[],
  safe: (text: string) => string,
  embolden = (text: string): string => text,
): string[][] {
  const cellAt = ({ cells, bold }: Column, row: number): string => {
    const text = safe(printable(cells[row]));
    return bold?.[row] ? embolden(text) : text;
  };
  const body = (columns[0]?.cells ?? []).map((_, row) => columns.map((column) => cellAt(column, row)));
  return [columns.map(({ title }) => safe(printable(title))), ...body];
}
