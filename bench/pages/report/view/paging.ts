// A long table, a page at a time.
import { counted, whole } from '../../../core/wording.ts';
import { type Child, element } from '../../page/element.ts';
import { button, type Redraw, remember, setting } from './controls.ts';

const PAGE_ROWS = 20;

interface Paging {
  /** The setting that holds the page's number. */
  key: string;
  /** What a row is. */
  noun: string;
  /** The index of the row to show, unless the reader has turned a page. */
  showing?: number;
}

/** The rows of the chosen page, and the buttons that turn it. */
export function paged<Row>(all: Row[], { key, noun, showing = 0 }: Paging, redraw: Redraw): [Row[], HTMLElement] {
  const last = Math.ceil(all.length / PAGE_ROWS) - 1;
  const page = Math.max(0, Math.min(Math.trunc(Number(setting(key) ?? showing / PAGE_ROWS)) || 0, last));
  const rows = all.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS);
  const turn = (text: string, to: number): Child => {
    const go = (): void => {
      remember(key, String(to));
      redraw();
    };
    return last > 0 && button(text, go, { id: `${key}-${text}`, disabled: to < 0 || to > last || to === page });
  };
  const span = `${whole(page * PAGE_ROWS + 1)}–${whole(page * PAGE_ROWS + rows.length)} of ${counted(all.length, noun)}`;
  const count = element('span', { class: 'muted', role: 'status' }, all.length === 0 ? `No ${noun} fits.` : span);
  const turns = [turn('First', 0), turn('Previous', page - 1), turn('Next', page + 1), turn('Last', last)];
  return [rows, element('div', { class: 'controls pager' }, count, ...turns)];
}
