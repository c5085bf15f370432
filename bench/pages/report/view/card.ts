import { groups } from 'd3-array';
import { toCsv } from '../../../core/csv.ts';
import { printable } from '../../../core/printable.ts';
import type { Column } from '../../../format/columns.ts';
import { type Child, element } from '../../page/element.ts';
import type { Figure } from '../figures/figure.ts';
import { standaloneSvg } from '../figures/standalone.ts';
import { button, type Redraw, region } from './controls.ts';

/** Long enough for the browser to have begun saving. */
const KEEP_URL_MS = 10_000;

/** A cell with more letters may break into lines. */
const LONGEST_LINE = 24;

const MAX_UNSCROLLED = 20;

export interface CardContent {
  controls?: Child[];
  figure?: Figure;
  /** Stands in the place of a figure that can't be drawn. */
  otherwise?: string;
  below?: Child[];
}

export function downloadButton(name: string, kind: 'svg' | 'csv', text: () => string): HTMLElement {
  const download = `${name}.${kind}`;
  const save = (): void => {
    const href = URL.createObjectURL(new Blob([text()], { type: kind === 'svg' ? 'image/svg+xml' : 'text/csv' }));
    element('a', { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
  };
  return button(kind.toUpperCase(), save, {
    class: 'download',
    'aria-label': `Save ${download}`,
    title: `Save ${download}`,
  });
}

function downloads(figure: Figure): HTMLElement[] {
  const serialize = (svg: Node): string => new XMLSerializer().serializeToString(svg);
  return [
    downloadButton(figure.name, 'svg', () => standaloneSvg(figure, { document, serialize })),
    downloadButton(figure.name, 'csv', () => toCsv(figure.rows())),
  ];
}

function drawn(figure: Figure): HTMLElement {
  const holder = element('div', { class: 'scroll' });
  // Its width is known once the caller has put it on the page.
  queueMicrotask(() => holder.isConnected && holder.append(figure.draw({ width: holder.clientWidth })));
  return element('figure', {}, holder, element('figcaption', { class: 'muted' }, printable(figure.caption)));
}

export function cardHeading(heading: string, ...buttons: Child[]): HTMLElement {
  return element('header', {}, element('h2', {}, printable(heading)), ...buttons);
}

/** A card with one figure, its controls, and buttons that save it. */
export function figureCard(id: string, heading: string, build: (redraw: Redraw) => CardContent): HTMLElement {
  return region(
    (redraw) => {
      const { controls = [], figure, otherwise, below = [] } = build(redraw);
      if (figure === undefined) return [cardHeading(heading), element('p', { class: 'muted' }, otherwise), ...below];
      const inputs = controls.some(Boolean) && element('div', { class: 'controls' }, ...controls);
      return [cardHeading(heading, ...downloads(figure)), inputs, drawn(figure), ...below];
    },
    { id, class: 'card', role: 'region', 'aria-label': heading },
  );
}

/** What the results come to, in words, and the facts that this rests on. */
export function verdictCard(id: string, verdicts: string[], facts: string[]): HTMLElement {
  const lines = (texts: string[], style: string): Child[] =>
    texts.map((text) => element('p', { class: style }, printable(text)));
  return element('section', { id, class: 'card verdict' }, ...lines(verdicts, 'lead'), ...lines(facts, 'muted'));
}

/** A long name breaks between its parameters rather than within one. */
function breakable(text: string): Child {
  if (text.length <= LONGEST_LINE) return printable(text);
  const parts = printable(text).split(/(?<=[:,])(?=\D)/);
  return element('span', {}, ...parts.flatMap((part) => [part, element('wbr')]));
}

function groupLine(columns: Column[]): Child {
  const cells = groups(columns, ({ group }) => group).map(([group = '', { length }]) =>
    element('th', { colspan: length, class: 'group', title: printable(group) }, printable(group)),
  );
  return columns.some(({ group }) => group !== undefined) && element('tr', {}, ...cells);
}

/** A table as the terminal prints it: a column with nothing in it is left out. `cell` may give a cell other content. */
export function table(all: Column[], cell?: (column: Column, row: number) => Child): HTMLElement {
  const columns = all.filter(({ cells }) => cells.some((text) => text !== ''));
  const styleOf = ({ left }: Column, text: string): string | undefined =>
    [left && 'left', text.length > LONGEST_LINE && 'long'].filter(Boolean).join(' ') || undefined;
  const head = columns.map((column) =>
    element('th', { class: styleOf(column, column.title) }, printable(column.title)),
  );
  const rows = (columns[0]?.cells ?? []).map((_, row) => {
    const cells = columns.map((column) => {
      const text = column.cells[row];
      return element(
        'td',
        { class: styleOf(column, text) },
        cell?.(column, row) || (column.bold?.[row] ? element('strong', {}, printable(text)) : breakable(text)),
      );
    });
    return element('tr', {}, ...cells);
  });
  const grid = element(
    'table',
    {},
    element('thead', {}, groupLine(columns), element('tr', {}, ...head)),
    element('tbody', {}, ...rows),
  );
  return element('div', { class: rows.length > MAX_UNSCROLLED ? 'scroll tall' : 'scroll', tabindex: 0 }, grid);
}
