import { toCsv } from '../../../core/csv.ts';
import { printable } from '../../../core/printable.ts';
import { figure, percentText, timeText, whole } from '../../../core/wording.ts';
import { findStrategy } from '../../../stats/result-set.ts';
import { commandBox } from '../../page/command.ts';
import { type Child, element } from '../../page/element.ts';
import { type CaseSheet, caseSheet, findRows, type SheetColumn, sortRows, worstJob } from '../case-sheet.ts';
import type { JobAddress } from '../contents.ts';
import { MAX_ROWS } from '../figures/figure.ts';
import { shortNames } from '../figures/labels.ts';
import { addressOf, jobCommand } from '../job-address.ts';
import { cardHeading, downloadButton } from './card.ts';
import { button, firstAllowed, menu, type Redraw, region, remember, searchBox, setting } from './controls.ts';
import type { Analysis } from './figure-cards.ts';
import { replayLink, replayOffer } from './job-links.ts';
import { paged } from './paging.ts';

/** In pixels. A longer name is shortened. */
const WIDEST_NAME = 220;

interface Table extends Analysis, CaseSheet {
  /** The index in `set.strategies` of the strategy whose loss and time are given. */
  subject: number;
  short: Map<string, string>;
  redraw: Redraw;
}

const isWords = ({ kind, values }: SheetColumn): boolean =>
  kind !== 'score' && kind !== 'loss' && values.some((value) => typeof value === 'string');
const badge = (status: string): HTMLElement => element('span', { class: 'badge' }, status);

function jobOf({ set }: Table, strategy: number, row: number): JobAddress | undefined {
  const job = worstJob(set, strategy, row);
  return job === undefined ? undefined : addressOf(set, job);
}

/** Leads to the replay where there is a server to make one, and else opens the commands that do. */
function caseName(table: Table, row: number): Child {
  const name = table.set.cases.name[row];
  const isOpen = setting('case') === name;
  const toggle = (): void => {
    remember('case', ...(isOpen ? [] : [name]));
    table.redraw();
  };
  return (
    replayLink(table.contents, jobOf(table, table.subject, row), printable(name)) ??
    button(printable(name), toggle, { id: `case-${row}`, class: 'link', 'aria-expanded': String(isOpen) })
  );
}

function content(table: Table, { kind, values, strategy = 0, failures }: SheetColumn, row: number): Child[] {
  const value = values[row];
  if (kind === 'case') return [caseName(table, row)];
  if (value === null) return [];
  const text = typeof value === 'number' ? figure(value) : (table.short.get(value) ?? printable(value));
  if (kind === 'time') return [timeText(Number(value))];
  if (kind === 'loss')
    return [typeof value === 'string' ? badge(value) : Number.isFinite(value) ? percentText(value) : '∞'];
  if (kind !== 'score') return [text];
  const isBest = value === table.best[row] && table.set.strategies.length > 1;
  const shown = typeof value === 'string' ? badge(value) : isBest ? element('strong', {}, text) : text;
  const link = table.contents.isServed ? replayLink(table.contents, jobOf(table, strategy, row), shown) : undefined;
  const failure = typeof value === 'number' ? failures?.[row] : undefined;
  return [...(failure ? [badge(`+ ${failure}`), ' '] : []), link ?? shown];
}

function details(table: Table, row: number): HTMLElement {
  const { set, contents, columns } = table;
  const strategies = contents.set?.strategies ?? [];
  const parts = columns.flatMap(({ title, strategy }): Child[] => {
    const job = strategy === undefined ? undefined : jobOf(table, strategy, row);
    if (job?.run === undefined) return [];
    const log = commandBox('Log', jobCommand('log', job, strategies));
    return [element('h3', {}, printable(title)), replayOffer(contents, job, strategies), log];
  });
  const none = `Case ${printable(set.cases.name[row])} comes from a CSV file, which holds no answers.`;
  const box = element('div', { class: 'sticky' }, ...(parts.length > 0 ? parts : [none]));
  return element('tr', { class: 'opened' }, element('td', { colspan: columns.length, class: 'left' }, box));
}

function line(table: Table, row: number): HTMLElement[] {
  const cells = table.columns.map((column) => {
    const value = column.values[row];
    const isExact = column.kind === 'best' || (typeof value === 'number' && !Number.isInteger(value));
    return element(
      'td',
      { class: typeof value === 'string' && isWords(column) && 'left', title: isExact && (value ?? undefined) },
      ...content(table, column, row),
    );
  });
  return [element('tr', {}, ...cells), ...(setting('case') === table.set.cases.name[row] ? [details(table, row)] : [])];
}

function heading({ short, redraw }: Table, column: SheetColumn, index: number, direction: number): HTMLElement {
  const isWorstFirst = column.kind === 'loss' || column.kind === 'time';
  const sort = (): void => {
    remember('sort', column.key);
    remember('descending', ...((direction === 0 ? isWorstFirst : direction > 0) ? ['yes'] : []));
    remember('page');
    remember('case');
    redraw();
  };
  const order = direction !== 0 && (direction > 0 ? 'ascending' : 'descending');
  const attributes = { class: isWords(column) && 'left', 'aria-sort': order, title: printable(column.title) };
  const title = (column.kind === 'score' && short.get(column.title)) || printable(column.title);
  return element('th', attributes, button(title, sort, { id: `sort-${index}` }));
}

export function casesCard(analysis: Analysis): HTMLElement {
  const { set, board, contents } = analysis;
  const names = board.rows.map(({ name }) => name);
  const shown = names.slice(0, MAX_ROWS);
  const short = new Map(shortNames(shown, WIDEST_NAME).map((name, index) => [shown[index], name]));
  const hidden = names.length - shown.length;
  return region(
    (redrawCard) => {
      const subject = firstAllowed('loss-of', names, contents.choices.pair?.[0]);
      const sheet = caseSheet(set, { names, subject, records: contents.records });
      const columns = sheet.columns.slice(0, sheet.columns.length - hidden);
      let rows: number[] = [];
      let redrawRows: Redraw = () => {};
      const check = (text: string): unknown => findRows(set, sheet, text);
      const find = searchBox(
        { key: 'find', label: 'Find', placeholder: 'a name, a status or a condition', check },
        () => {
          remember('page');
          redrawRows();
        },
      );
      const listing = region((redraw) => {
        redrawRows = redraw;
        const table = { ...analysis, ...sheet, columns, short, redraw, subject: findStrategy(set, subject) };
        const sorted = columns.find(({ key }) => key === setting('sort')) ?? columns[0];
        const direction = setting('descending') === undefined ? 1 : -1;
        rows = sortRows(findRows(set, sheet, find.text()), sorted, direction);
        const showing = rows.findIndex((row) => set.cases.name[row] === setting('case'));
        const [some, pager] = paged(rows, { key: 'page', noun: 'case', showing }, redraw);
        const head = columns.map((column, index) => heading(table, column, index, column === sorted ? direction : 0));
        const body = element('tbody', {}, ...some.flatMap((row) => line(table, row)));
        const grid = element('table', {}, element('thead', {}, element('tr', {}, ...head)), body);
        return [element('div', { id: 'case-table', class: 'scroll' }, grid), pager];
      });
      const csv = (): string =>
        toCsv([
          sheet.columns.map(({ title }) => title),
          ...rows.map((row) => sheet.columns.map(({ values }) => values[row] ?? undefined)),
        ]);
      const about = [
        `Raw scores, ${set.better} is better.`,
        columns[1]?.kind === 'loss' &&
          `Loss is from the best${contents.records ? ' ever' : set.cases.best ? ' known' : ''} on the case.`,
        hidden > 0 && `The CSV has ${whole(hidden)} more strategies.`,
      ];
      return [
        cardHeading('Cases', downloadButton('cases', 'csv', csv)),
        element(
          'div',
          { class: 'controls' },
          find.node,
          names.length > 1 &&
            menu({ key: 'loss-of', label: 'Loss and time of', options: names, value: subject }, redrawCard),
          element('span', { class: 'muted' }, about.filter(Boolean).join(' ')),
        ),
        listing,
      ];
    },
    { id: 'cases', class: 'card', role: 'region', 'aria-label': 'Cases' },
  );
}
