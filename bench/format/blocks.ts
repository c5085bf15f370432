// Lays out paragraphs and tables for a terminal, Markdown or LaTeX. All text goes in plain and is escaped here.
import TerminalTable from 'cli-table3';
import { markdownTable } from 'markdown-table';
import wrapAnsi from 'wrap-ansi';
import { unknownName } from '../../problems/input-error.ts';
import { type Cell, toCsv } from '../core/csv.ts';
import { escapeCharacter, printable, UNPRINTABLE } from '../core/printable.ts';
import type { Basis } from '../stats/leaderboard.ts';
import type { Column } from './columns.ts';
import { FORMATS, type Format } from './formats.ts';

/** The terminal width that the output aims for. */
export const WIDTH = 110;
/** In a table that is too wide, a cell longer than this continues on the next line. */
const WIDEST_CELL = 44;
const GAP = '  ';

/** A table, or paragraphs that belong together. */
export type Block = { columns: Column[] } | { lines: string[] };

/** About how wide these columns are in a terminal. */
export function widthOf(columns: Column[]): number {
  const widths = columns.map(({ title, cells }) => Math.max(title.length, ...cells.map((cell) => cell.length)));
  return widths.reduce((sum, width) => sum + GAP.length + width, -GAP.length);
}

export function notesOf({ notes }: Basis): Block {
  return { lines: notes.map((note) => `Note: ${note}`) };
}

/** The header, then the rows. A column with nothing in it is left out. */
function layOut(all: Column[], safe: (text: string) => string): { rows: string[][]; left: boolean[] } {
  const columns = all.filter(({ cells }) => cells.some((cell) => cell !== ''));
  const body = (columns[0]?.cells ?? []).map((_, row) => columns.map(({ cells }) => cells[row]));
  const rows = [columns.map(({ title }) => title), ...body].map((row) => row.map((cell) => safe(printable(cell))));
  return { rows, left: columns.map((column) => column.left === true) };
}

const BORDERS = ['top', 'bottom'].flatMap((edge) => [edge, `${edge}-mid`, `${edge}-left`, `${edge}-right`]);
const NO_LINES = Object.fromEntries(
  [...BORDERS, 'left', 'left-mid', 'mid', 'mid-mid', 'right', 'right-mid'].map((part) => [part, '']),
);

function terminalTable(columns: Column[]): string {
  const widest = Math.max(...columns.map((column) => widthOf([column])));
  const room = Math.max(WIDEST_CELL, WIDTH - widthOf(columns) + widest);
  const fold = (cell: string): string => (cell.length > room ? wrapAnsi(cell, room, { hard: true }) : cell);
  const { rows, left } = layOut(columns, fold);
  const table = new TerminalTable({
    chars: { ...NO_LINES, middle: GAP },
    colAligns: left.map((isLeft) => (isLeft ? 'left' : 'right')),
    style: { 'padding-left': 0, 'padding-right': 0, head: [], border: [] },
  });
  table.push(...rows);
  const [header, ...body] = table.toString().split('\n');
  return [header, '─'.repeat(header.length), ...body].map((line) => line.trimEnd()).join('\n');
}

const escapeMarkdown = (text: string): string => text.replace(/[\\`*_[\]<>|&~$]|^[#+=-](?!\d)/g, '\\$&');

function markdown(columns: Column[]): string {
  const { rows, left } = layOut(columns, escapeMarkdown);
  return markdownTable(rows, { align: left.map((isLeft) => (isLeft ? 'l' : 'r')) });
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
const escapeLatex = (text: string): string =>
  text.replace(/[\\~^<>|[*&%$#_{}]/g, (symbol) => LATEX_SYMBOLS[symbol] ?? `\\${symbol}`);

function latex(columns: Column[]): string {
  const { rows, left } = layOut(columns, escapeLatex);
  const [header, ...body] = rows.map((row) => `${row.join(' & ')} \\\\`);
  const alignment = left.map((isLeft) => (isLeft ? 'l' : 'r')).join('');
  return [`\\begin{tabular}{${alignment}}`, '\\hline', header, '\\hline', ...body, '\\hline', '\\end{tabular}'].join(
    '\n',
  );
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
