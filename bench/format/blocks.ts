// Lays out paragraphs and tables for a terminal, Markdown or LaTeX. All text goes in plain and is escaped here.
import TerminalTable from 'cli-table3';
import { markdownTable } from 'markdown-table';
import wrapAnsi from 'wrap-ansi';
import { InputError, unknownName } from '../../problems/input-error.ts';
import { type Cell, toCsv } from '../core/csv.ts';
import { escapeCharacter, printable, UNPRINTABLE } from '../core/printable.ts';
import { whole } from '../core/wording.ts';
import type { Basis } from '../stats/leaderboard.ts';
import type { Column } from './columns.ts';
import { FORMATS, type Format } from './formats.ts';

/** The terminal width that the output aims for. */
export const WIDTH = 110;
/** In a table that is too wide, a cell longer than this continues on the next line. */
const WIDEST_CELL = 44;
const GAP = '  ';
/** The time to lay out a terminal's table grows with the square of its rows. */
const MAX_ROWS = 2000;

/** A table, or paragraphs that belong together. */
export type Block = { columns: Column[] } | { lines: string[] };

/** About how wide these columns are in a terminal. */
export function widthOf(columns: Column[]): number {
  const widths = columns.map(({ title, cells }) =>
    cells.reduce((most, cell) => Math.max(most, cell.length), title.length),
  );
  return widths.reduce((sum, width) => sum + GAP.length + width, -GAP.length);
}

export const boldLegend = (format: Format): string => (format === 'table' ? '* best' : 'best in bold');

export function notesOf({ notes }: Basis): Block {
  return { lines: notes.map((note) => `Note: ${note}`) };
}

/** The `keys` with as many of the `groups` of columns beside them as a terminal holds, and again for the rest. */
export function splitToFit(keys: Column[], groups: Column[][], format: Format): Block[] {
  const rows = keys[0].cells.length;
  if (format === 'table' && rows > MAX_ROWS) {
    throw new InputError(
      `a table in the terminal may have ${whole(MAX_ROWS)} rows, got ${whole(rows)}; use --where or --format csv`,
    );
  }
  const tables: Column[][] = [];
  for (const group of groups) {
    const last = tables.at(-1);
    if (last !== undefined && (format !== 'table' || widthOf(forTerminal([...last, ...group])) <= WIDTH))
      last.push(...group);
    else tables.push([...keys, ...group]);
  }
  return tables.map((columns) => ({ columns }));
}

/** A column with nothing in it is left out. */
const filled = (columns: Column[]): Column[] => columns.filter(({ cells }) => cells.some((cell) => cell !== ''));

/** The runs of columns that share a group, or have none. */
function spansOf(columns: Column[]): { group?: string; first: number; count: number }[] {
  const starts = [...columns.keys()].filter((at) => at === 0 || columns[at].group !== columns[at - 1].group);
  return starts.map((first, at) => ({
    group: columns[first].group,
    first,
    count: (starts[at + 1] ?? columns.length) - first,
  }));
}

/** The header, then the rows. */
function layOut(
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

/** A star stands for bold, and each group is made wide enough for its heading. */
function forTerminal(all: Column[]): Column[] {
  const columns = filled(all).map(({ bold, ...column }) =>
    bold?.includes(true)
      ? { ...column, title: `${column.title} `, cells: column.cells.map((cell, row) => cell + (bold[row] ? '*' : ' ')) }
      : column,
  );
  for (const { group, first, count } of spansOf(columns)) {
    const lack = printable(group ?? '').length - widthOf(columns.slice(first, first + count));
    if (lack > 0) columns[first].title = columns[first].title.padStart(widthOf([columns[first]]) + lack);
  }
  return columns;
}

const BORDERS = ['top', 'bottom'].flatMap((edge) => [edge, `${edge}-mid`, `${edge}-left`, `${edge}-right`]);
const NO_LINES = Object.fromEntries(
  [...BORDERS, 'left', 'left-mid', 'mid', 'mid-mid', 'right', 'right-mid'].map((part) => [part, '']),
);

function terminalTable(all: Column[]): string {
  const columns = forTerminal(all);
  const widest = Math.max(...columns.map((column) => widthOf([column])));
  const room = Math.max(WIDEST_CELL, WIDTH - widthOf(columns) + widest);
  const fold = (cell: string): string => (cell.length > room ? wrapAnsi(cell, room, { hard: true }) : cell);
  const table = new TerminalTable({
    chars: { ...NO_LINES, middle: GAP },
    colAligns: columns.map(({ left }) => (left ? 'left' : 'right')),
    style: { 'padding-left': 0, 'padding-right': 0, head: [], border: [] },
  });
  for (const row of layOut(columns, fold)) table.push(row);
  const [header, ...body] = table.toString().split('\n');
  const headings = spansOf(columns).map(({ group = '', first, count }) =>
    printable(group).padEnd(widthOf(columns.slice(first, first + count))),
  );
  const above = columns.some(({ group }) => group !== undefined) ? [headings.join(GAP)] : [];
  return [...above, header, '─'.repeat(header.length), ...body].map((line) => line.trimEnd()).join('\n');
}

const escapeMarkdown = (text: string): string => text.replace(/[\\`*_[\]<>|&~$]|^[#+=-](?!\d)/g, '\\$&');

/** Markdown has one row of titles, so a group's heading goes before its first. */
function markdown(all: Column[]): string {
  const columns = filled(all);
  for (const { group, first } of spansOf(columns)) {
    if (group !== undefined) columns[first] = { ...columns[first], title: `${group}: ${columns[first].title}` };
  }
  const rows = layOut(columns, escapeMarkdown, (text) => `**${text}**`);
  return markdownTable(rows, { align: columns.map(({ left }) => (left ? 'l' : 'r')) });
}

const LATEX_SYMBOLS: Partial<Record<string, string>> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  // After a row's end, either would be read as an argument of it.
  '[': '{[}',
  '*': '{*}',
};
/** What pdfLaTeX sets with no package: ASCII, its letters under the common accents, and a few more. */
const IN_PLAIN_LATEX = /^([a-zA-Z][\u0300-\u0304\u0306-\u0308\u030a-\u030c\u0327]?|[±×ßøØæÆœŒłŁ–—])$/;

/** Another character would stop pdfLaTeX, so only XeTeX and LuaTeX, which have `\Uchar`, get to see it. */
function latexCharacter(character: string): string {
  const code = character.codePointAt(0) as number;
  if (code <= 0x17f && IN_PLAIN_LATEX.test(character.normalize('NFD'))) return character;
  return `{\\ifdefined\\Uchar ${character}\\else(U+${code.toString(16).toUpperCase().padStart(4, '0')})\\fi}`;
}

const escapeLatex = (text: string): string =>
  text
    .replace(/[\\~^<>|[*&%$#_{}]/g, (symbol) => LATEX_SYMBOLS[symbol] ?? `\\${symbol}`)
    .replace(/-(?=-)/g, '-{}')
    .replace(/\P{ASCII}/gu, latexCharacter);

function latex(all: Column[]): string {
  const columns = filled(all);
  const line = (cells: string[]): string => `${cells.join(' & ')} \\\\`;
  const [header, ...body] = layOut(columns, escapeLatex, (text) => `\\textbf{${text}}`).map(line);
  const spans = spansOf(columns);
  const headings = spans.map(({ group = '', count }) => `\\multicolumn{${count}}{c}{${escapeLatex(printable(group))}}`);
  const above = spans.some(({ group }) => group !== undefined) ? [line(headings)] : [];
  const alignment = columns.map(({ left }) => (left ? 'l' : 'r')).join('');
  return [
    `\\begin{tabular}{${alignment}}`,
    '\\hline',
    ...above,
    header,
    '\\hline',
    ...body,
    '\\hline',
    '\\end{tabular}',
  ].join('\n');
}

const STYLES = {
  table: { table: terminalTable, line: (text: string) => wrapAnsi(text, WIDTH), between: '\n' },
  markdown: { table: markdown, line: escapeMarkdown, between: '\n\n' },
  latex: { table: latex, line: escapeLatex, between: '\n\n' },
};

/** Writes some figures in any format: as they are in JSON, as `rows` in CSV, and as `blocks` for people. */
export function render(format: Format, forms: { data: unknown; rows(): Cell[][]; blocks(): Block[] }): string {
  if (!FORMATS.includes(format)) throw unknownName('format', format, FORMATS);
  if (format === 'csv') return toCsv(forms.rows());
  if (format === 'json') {
    const json = JSON.stringify(forms.data, undefined, 2);
    return `${json.replace(UNPRINTABLE, (character) => (character === '\n' ? character : escapeCharacter(character)))}\n`;
  }
  const { table, line, between } = STYLES[format];
  const parts = forms
    .blocks()
    .map((block) =>
      'columns' in block ? table(block.columns) : block.lines.map((text) => line(printable(text))).join(between),
    );
  return `${parts.filter((part) => part !== '').join('\n\n')}\n`;
}
