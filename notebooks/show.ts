// How the notebooks put findings and figures on the page. Labels come from users, so none passes through Markdown.

import { element } from '../bench/pages/page/element.ts';
import type { Figure } from '../bench/pages/report/browser.ts';

/** A sentence that was computed from the results. */
export function finding(text: string): HTMLElement {
  return element('p', { class: 'finding' }, text);
}

/** One of the report's figures with its caption, or `otherwise` if the results don't allow it. */
export function drawn(figure: Figure | undefined, width: number, otherwise = ''): HTMLElement {
  if (figure === undefined) return element('p', {}, otherwise);
  return element('figure', {}, figure.draw({ width }), element('figcaption', {}, figure.caption));
}
