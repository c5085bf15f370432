// Lays out paragraphs and tables for a terminal, Markdown or LaTeX. All text goes in plain and is escaped here.
import { markdownTable } from 'markdown-table';
import wrapAnsi from 'wrap-ansi';
import { unknownName } from '../../problems/input-error.ts';
import { type Cell, toCsv } from '../core/csv.ts';
import { escapeCharacter, printable, UNPRINTABLE } from '../core/printable.ts';
import type { Basis } from '../stats/leaderboard.ts';
import type { Column } from './columns.ts';
import { FORMATS, type Format } from './formats.ts';
import { escapeLatex, latexTable } from './latex.ts';
import { filled, layOut, spansOf } from './layout.ts';
import { terminalTable, WIDTH, widthOf } from './terminal-table.ts';

/** A table, or paragraphs that belong together. */
export type Block = { columns: Column[] } | { lines: string[] };

export const boldLegend = (format: Format): string => (format === 'table' ? '* best' : 'best in bold');

export function notesOf({ notes }: Basis): Block {
  return { lines: notes.map((note) => `Note: ${note}`) };
}

/** In characters. LaTeX's is about a page in landscape, and Markdown scrolls. */
const WIDTHS: Partial<Record<Format, number>> = { table: WIDTH, latex: 150 };

/** The `keys` with as many of the `groups` of columns beside them as the format holds, and again for the rest. */
export function splitToFit(keys: Column[], groups: Column[][], format: Format): Block[] {
  const tables: Column[][] = [];
  for (const group of groups) {
    const last = tables.at(-1);
    if (last !== undefined && widthOf([...last, ...group]) <= (WIDTHS[format] ?? Infinity)) last.push(...group);
    else tables.push([...keys, ...group]);
  }
  return tables.map((columns) => ({ columns }));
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

const STYLES = {
  table: { table: terminalTable, line: (text: string) => wrapAnsi(text, WIDTH), between: '\n' },
  markdown: { table: markdown, line: escapeMarkdown, between: '\n\n' },
  latex: { table: latexTable, line: escapeLatex, between: '\n\n' },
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
