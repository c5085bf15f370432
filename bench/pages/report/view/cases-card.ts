import { InputError } from '../../../../problems/input-error.ts';
import { toCsv } from '../../../core/csv.ts';
import { printable } from '../../../core/printable.ts';
import { counted, figure, whole } from '../../../core/wording.ts';
import { type Child, element } from '../../page/element.ts';
import { type CaseSheet, caseSheet, findRows, type SheetColumn, sortRows } from '../case-sheet.ts';
import { MAX_ROWS } from '../figures/figure.ts';
import { cardHeading, downloadButton } from './card.ts';
import { button, type Redraw, region, remember, searchBox, setting } from './controls.ts';
import type { Analysis } from './figure-cards.ts';

const PAGE_ROWS = 20;

const isWords = ({ kind, values }: SheetColumn): boolean =>
  kind !== 'score' && values.some((value) => typeof value === 'string');

function cell({ best, columns }: CaseSheet, column: SheetColumn, row: number): HTMLElement {
  const value = column.values[row];
  const isScore = column.kind === 'score';
  const isBest = isScore && value === best[row] && columns.some(({ kind }) => kind === 'best');
  const text = typeof value === 'number' ? figure(value) : printable(value ?? '');
  const isFailure = isScore && typeof value === 'string';
  const content = isFailure ? element('span', { class: 'badge' }, text) : isBest ? element('strong', {}, text) : text;
  const exact = typeof value === 'number' && !Number.isInteger(value) && value;
  return element('td', { class: typeof value === 'string' && !isScore && 'left', title: exact }, content);
}

function heading(column: SheetColumn, index: number, direction: number, redraw: Redraw): HTMLElement {
  const sort = (): void => {
    remember('sort', column.key);
    remember('descending', ...(direction > 0 ? ['yes'] : []));
    remember('page');
    redraw();
  };
  const order = direction !== 0 && (direction > 0 ? 'ascending' : 'descending');
  const attributes = { class: isWords(column) && 'left', 'aria-sort': order };
  return element('th', attributes, button(printable(column.title), sort, { id: `sort-${index}` }));
}

function pager(page: number, rows: number, redraw: Redraw): HTMLElement {
  const last = Math.ceil(rows / PAGE_ROWS) - 1;
  const turn = (text: string, to: number): Child => {
    const go = (): void => {
      remember('page', String(to));
      redraw();
    };
    return last > 0 && button(text, go, { id: `page-${text}`, disabled: to < 0 || to > last || to === page });
  };
  const span = `${whole(page * PAGE_ROWS + 1)}–${whole(Math.min(rows, (page + 1) * PAGE_ROWS))} of ${counted(rows, 'case')}`;
  const count = element('span', { class: 'muted', role: 'status' }, rows === 0 ? 'No case fits.' : span);
  const turns = [turn('First', 0), turn('Previous', page - 1), turn('Next', page + 1), turn('Last', last)];
  return element('div', { class: 'controls pager' }, count, ...turns);
}

export function casesCard({ set, board }: Analysis): HTMLElement {
  const sheet = caseSheet(
    set,
    board.rows.map(({ name }) => name),
  );
  const hidden = Math.max(0, board.rows.length - MAX_ROWS);
  const columns = sheet.columns.slice(0, sheet.columns.length - hidden);
  let rows: number[] = [];
  let redrawRows: Redraw = () => {};
  const listing = region((redraw) => {
    redrawRows = redraw;
    const sorted = columns.find(({ key }) => key === setting('sort')) ?? columns[0];
    const direction = setting('descending') === undefined ? 1 : -1;
    try {
      rows = sortRows(findRows(set, sheet, setting('find') ?? ''), sorted, direction);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      rows = [];
      return [element('p', { class: 'mistake', role: 'alert' }, error.message)];
    }
    const page = Math.max(
      0,
      Math.min(Math.trunc(Number(setting('page'))) || 0, Math.ceil(rows.length / PAGE_ROWS) - 1),
    );
    const head = columns.map((column, index) => heading(column, index, column === sorted ? direction : 0, redraw));
    const body = rows
      .slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS)
      .map((row) => element('tr', {}, ...columns.map((column) => cell(sheet, column, row))));
    const table = element('table', {}, element('thead', {}, element('tr', {}, ...head)), element('tbody', {}, ...body));
    return [element('div', { class: 'scroll' }, table), pager(page, rows.length, redraw)];
  });
  const csv = (): string =>
    toCsv([
      sheet.columns.map(({ title }) => title),
      ...rows.map((row) => sheet.columns.map(({ values }) => values[row] ?? undefined)),
    ]);
  const search = (): void => {
    remember('page');
    redrawRows();
  };
  const about = `Raw scores, ${set.better} is better.${hidden > 0 ? ` The CSV has ${whole(hidden)} more strategies.` : ''}`;
  return element(
    'section',
    { id: 'cases', class: 'card' },
    cardHeading('Cases', downloadButton('cases', 'csv', csv)),
    element(
      'div',
      { class: 'controls' },
      searchBox('find', 'Find', 'a name, a status or a condition', search),
      element('span', { class: 'muted' }, about),
    ),
    listing,
  );
}
