import '../../page/base.css';
import './report.css';
import { printable } from '../../../core/printable.ts';
import { pageData } from '../../page/data.ts';
import { element } from '../../page/element.ts';
import type { Contents } from '../contents.ts';
import { contentsView, showOpenedCase } from './contents-view.ts';
import { onNavigation, onNewWidth, refill } from './controls.ts';
import { keepReloading, returnAfterReload } from './live.ts';

const contents = pageData<Contents>();
const timeOf = (iso: string): string =>
  new Date(iso).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'medium' });

const following = element('input', { id: 'follow', type: 'checkbox', checked: true });
const masthead = element(
  'header',
  { class: 'masthead' },
  element('h1', {}, printable(contents.title)),
  element('span', { class: 'muted' }, `stratbench report, ${timeOf(contents.writtenAt)}`),
  contents.isLive && element('label', { class: 'switch live' }, following, 'Following the run'),
);

const runs = contents.runs.map(({ file, folder, startedAt, note }) => {
  const facts = [folder ?? file, startedAt && `begun ${timeOf(startedAt)}`, note];
  return element('li', {}, printable(facts.filter(Boolean).join(' · ')));
});

const main = element('main', { class: 'stack' });
document.body.append(masthead, main, element('footer', { class: 'muted' }, element('ul', {}, ...runs)));

const draw = (): void => refill(main, () => contentsView(contents));
draw();
showOpenedCase();
returnAfterReload();
onNewWidth(main, draw);
onNavigation(() => {
  draw();
  showOpenedCase();
});
// This runs after the figures, which were queued as their cards were made.
if (contents.isLive) queueMicrotask(() => keepReloading(() => !following.checked));
