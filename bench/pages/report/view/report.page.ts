import '../../page/base.css';
import './report.css';
import { printable } from '../../../core/printable.ts';
import { pageData } from '../../page/data.ts';
import { element } from '../../page/element.ts';
import type { Contents } from '../contents.ts';
import { batchView } from './batch.ts';
import { keepReloading, restoreFocus } from './live.ts';
import { studyView } from './study.ts';

const RESIZE_PAUSE_MS = 150;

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

let drawnWidth = 0;
function draw(): void {
  drawnWidth = main.clientWidth;
  const views = [...contents.studies.flatMap(studyView), ...(contents.set ? batchView(contents.set, contents) : [])];
  main.replaceChildren(...views.filter((view) => view !== false && view !== undefined));
}

draw();
let timer: number | undefined;
addEventListener('resize', () => {
  window.clearTimeout(timer);
  timer = window.setTimeout(() => main.clientWidth !== drawnWidth && draw(), RESIZE_PAUSE_MS);
});
// This runs after the figures, which were queued as their cards were made.
queueMicrotask(() => {
  restoreFocus();
  if (contents.isLive) keepReloading(() => !following.checked);
});
