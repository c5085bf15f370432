import { printable } from '../../../core/printable.ts';
import { element } from '../../page/element.ts';
import type { Route } from '../data.ts';

/** The address of a view. It starts with none of this view's other settings. */
export function addressOf(route: Route): string {
  const casesByLoss =
    route.view === 'version'
      ? [
          ['sort', 'loss'],
          ['descending', 'yes'],
        ]
      : [];
  return `#${new URLSearchParams([...Object.entries(route).filter(([, value]) => value !== undefined), ...casesByLoss])}`;
}

export function link(text: string, route: Route, attributes: Parameters<typeof element>[1] = {}): HTMLElement {
  return element('a', { href: addressOf(route), ...attributes }, printable(text));
}

const DATE = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'short', hour: '2-digit', minute: '2-digit' });

export function dateText(iso: string): string {
  return Number.isNaN(Date.parse(iso)) ? '' : DATE.format(new Date(iso));
}
