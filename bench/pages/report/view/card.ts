import { toCsv } from '../../../core/csv.ts';
import { printable } from '../../../core/printable.ts';
import type { Column } from '../../../format/columns.ts';
import { type Child, element } from '../../page/element.ts';
import type { Figure } from '../figures/figure.ts';
import { standaloneSvg } from '../figures/standalone.ts';
import { button, type Redraw, region } from './controls.ts';

/** Long enough for the browser to have begun saving. */
const KEEP_URL_MS = 10_000;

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

/** A table as the terminal prints it: a column with nothing in it is left out. */
export function table(all: Column[]): HTMLElement {
  const columns = all.filter(({ cells }) => cells.some((cell) => cell !== ''));
  const line = (tag: 'th' | 'td', text: (column: Column) => string): HTMLElement =>
    element(
      'tr',
      {},
      ...columns.map((column) => element(tag, { class: column.left && 'left' }, printable(text(column)))),
    );
  const head = element(
    'thead',
    {},
    line('th', ({ title }) => title),
  );
  const rows = (columns[0]?.cells ?? []).map((_, row) => line('td', ({ cells }) => cells[row]));
  return element(
    'div',
    { class: 'scroll tall', tabindex: 0 },
    element('table', {}, head, element('tbody', {}, ...rows)),
  );
}
