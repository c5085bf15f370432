import stringWidth from 'string-width-4';
import wrapAnsi from 'wrap-ansi';
import { printable } from '../core/printable.ts';
import type { Column } from './columns.ts';
import { filled, layOut, spansOf } from './layout.ts';

/** The terminal width that the output aims for. */
export const WIDTH = 110;
/** In a table that is too wide, a cell longer than this continues on the next line. */
const WIDEST_CELL = 44;
const GAP = '  ';

const textWidth = (text: string): number => (/^[ -~]*$/.test(text) ? text.length : stringWidth(text));
const widest = (texts: readonly string[]): number => texts.reduce((most, text) => Math.max(most, textWidth(text)), 0);
const across = (widths: readonly number[]): number =>
  widths.reduce((sum, width) => sum + GAP.length + width, -GAP.length);

function pad(text: string, width: number, left: boolean | undefined): string {
  const spaces = ' '.repeat(Math.max(0, width - textWidth(text)));
  return left ? text + spaces : spaces + text;
}

/** A star stands for bold. */
function withStars(columns: Column[]): Column[] {
  return filled(columns).map(({ bold, ...column }) =>
    bold?.includes(true)
      ? { ...column, title: `${column.title} `, cells: column.cells.map((cell, row) => cell + (bold[row] ? '*' : ' ')) }
      : column,
  );
}

/** The first column of each group grows until the group's heading fits. */
function underHeadings(columns: Column[], widths: number[]): number[] {
  for (const { group = '', first, count } of spansOf(columns)) {
    widths[first] += Math.max(0, textWidth(printable(group)) - across(widths.slice(first, first + count)));
  }
  return widths;
}

const plainWidths = (columns: Column[]): number[] =>
  underHeadings(
    columns,
    columns.map(({ title, cells }) => widest([title, ...cells])),
  );

/** How wide these columns are in a terminal, if no cell is folded. */
export function widthOf(columns: Column[]): number {
  return across(plainWidths(withStars(columns)));
}

export function terminalTable(all: Column[]): string {
  const columns = withStars(all);
  const plain = plainWidths(columns);
  const room = Math.max(WIDEST_CELL, WIDTH - across(plain) + Math.max(...plain));
  const fold = (cell: string): string => (cell.length > room ? wrapAnsi(cell, room, { hard: true }) : cell);
  const rows = layOut(columns, fold).map((cells) => cells.map((cell) => cell.split('\n')));
  const widths = underHeadings(
    columns,
    columns.map((_, at) => widest(rows.flatMap((cells) => cells[at]))),
  );
  const [header, ...body] = rows.map((cells) =>
    Array.from({ length: Math.max(...cells.map(({ length }) => length)) }, (_, line) =>
      cells.map((cell, at) => pad(cell[line] ?? '', widths[at], columns[at].left)).join(GAP),
    ),
  );
  const headings = spansOf(columns).map(({ group = '', first, count }) =>
    pad(printable(group), across(widths.slice(first, first + count)), true),
  );
  const above = columns.some(({ group }) => group !== undefined) ? [headings.join(GAP)] : [];
  return [...above, ...header, '─'.repeat(Math.max(0, across(widths))), ...body.flat()]
    .map((line) => line.trimEnd())
    .join('\n');
}
