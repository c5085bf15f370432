// What a page says of a case and of each answer to it, whoever draws them.
import { commandBox } from '../../page/command.ts';
import { type Child, element } from '../../page/element.ts';
import type { Recording, Side } from '../recording.ts';
import { formatValue } from './wording.ts';

export function buildHeader({ problem, caseName, features, home }: Recording, ...more: Child[]): HTMLElement {
  const chips = Object.entries(features).map(([name, value]) =>
    element('li', {}, `${name} `, element('b', {}, String(typeof value === 'number' ? +value.toFixed(3) : value))),
  );
  const title = home === undefined ? problem : element('a', { href: home }, problem);
  return element(
    'header',
    {},
    element('h1', {}, title, element('span', { class: 'muted' }, ` case ${caseName}`)),
    element('ul', { class: 'chips' }, ...chips),
    ...more,
  );
}

export function buildHeading({ label, status, score }: Side): HTMLElement {
  const verdict = score === undefined ? `✕ ${status}` : `✓ final score ${formatValue(score)}`;
  return element(
    'div',
    { class: 'heading' },
    element('h2', {}, label),
    element('span', { class: `verdict ${status === 'ok' ? 'good' : 'bad'}` }, verdict),
  );
}

/** Why an answer failed. It stands above the cards, so that their views stay level. */
export function buildFailure({ label, status, reason }: Side, button?: Child): Child {
  const words = element('span', {}, element('b', {}, label), `: ${reason ?? status}`);
  return status !== 'ok' && element('p', { class: 'failure' }, words, button);
}

/** The log of each stored job, and the command that plays it again. */
export function buildLogs(sides: Side[]): Child {
  const cards = sides.map(({ label, log, repeat }) =>
    element(
      'section',
      { class: 'card log' },
      element('h3', {}, `Log of ${label}`),
      log ? element('pre', { tabindex: 0 }, log) : element('p', { class: 'muted' }, 'It printed nothing.'),
      repeat !== undefined && commandBox('Repeat', repeat),
    ),
  );
  return sides.some(({ log }) => log !== undefined) && element('div', { class: 'panels' }, ...cards);
}
