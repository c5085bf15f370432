// LaTeX that compiles with no package.
import { printable } from '../core/printable.ts';
import type { Column } from './columns.ts';
import { filled, layOut, spansOf } from './layout.ts';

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

export const escapeLatex = (text: string): string =>
  text
    .replace(/[\\~^<>|[*&%$#_{}]/g, (symbol) => LATEX_SYMBOLS[symbol] ?? `\\${symbol}`)
    .replace(/-(?=-)/g, '-{}')
    .replace(/\P{ASCII}/gu, latexCharacter);

export function latexTable(all: Column[]): string {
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
