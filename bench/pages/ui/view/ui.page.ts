// The page of `ui`: shows the view that its address names, and keeps it up to date.
import '../../page/base.css';
import '../../report/view/report.css';
import './ui.css';
import { sum } from 'd3-array';
import { messageOf } from '../../../../problems/input-error.ts';
import { printable } from '../../../core/printable.ts';
import { pageData } from '../../page/data.ts';
import { type Child, element } from '../../page/element.ts';
import { onNavigation, onNewWidth, refill, setting } from '../../report/view/controls.ts';
import { progressLine } from '../../report/view/progress.ts';
import { isReaderBusy } from '../../report/view/reader.ts';
import { type Pulse, ROUTE_KEYS, type ViewReply } from '../data.ts';
import { link } from './links.ts';
import { runLink, runsView, runView } from './runs.ts';
import { compareView, versionsView, versionView } from './versions.ts';

const PULSE_MS = 3000;
/** Between two drawings of a growing run, the page waits this many times as long as one takes, the server's part included. */
const REST = 200;

const { name } = pageData<{ name: string }>();
const [menu, strip] = [
  element('nav'),
  element('section', { id: 'playing', class: 'card', 'aria-label': 'Playing now' }),
];
const main = element('main', { class: 'stack' });
document.body.append(element('header', { class: 'masthead' }, element('h1', {}, printable(name)), menu), strip, main);

/** What is on the page, and when it may be drawn again for no better reason than more results. */
let shown: { query: string; reply: ViewReply; restsUntil: number } | undefined;
let lastPulse = '';

function currentQuery(): string {
  return String(
    new URLSearchParams(ROUTE_KEYS.flatMap((key) => (setting(key) ? [[key, setting(key) as string]] : []))),
  );
}

async function ask<Reply>(path: string): Promise<Reply> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

function menuOf({ problems, problem, data }: Partial<ViewReply>): Child[] {
  const tab = (text: string, view: string, isOpen: boolean): Child =>
    link(text, { view, problem }, { 'aria-current': isOpen && 'page' });
  const others = (problems?.join() === name ? [] : (problems ?? [])).map((other) =>
    link(
      other,
      { view: data?.view.startsWith('run') ? 'runs' : 'versions', problem: other },
      { 'aria-current': other === problem && 'true' },
    ),
  );
  return [
    tab('Versions', 'versions', data?.view === 'versions'),
    tab('Cases', 'version', data?.view === 'version'),
    tab('Compare', 'compare', data?.view === 'compare'),
    tab('Runs', 'runs', data?.view.startsWith('run') ?? false),
    element('span', { class: 'problems' }, ...others),
  ];
}

function viewOf({ data, problem }: ViewReply): Child[] {
  if (data.view === 'versions') return versionsView(data, problem);
  if (data.view === 'version') return versionView(data, problem);
  if (data.view === 'compare') return compareView(data);
  return data.view === 'runs' ? runsView(data) : runView(data);
}

function draw(): void {
  const reply = shown?.reply;
  if (reply === undefined) return;
  refill(menu, () => menuOf(reply));
  refill(main, () => viewOf(reply));
  document.title = [main.querySelector('.part')?.textContent ?? reply.data.view, reply.problem, name]
    .filter(Boolean)
    .join(' · ');
}

function showPulse(pulse: Pulse | undefined): void {
  if (JSON.stringify(pulse ?? null) === lastPulse) return;
  lastPulse = JSON.stringify(pulse ?? null);
  const lost = element(
    'p',
    { class: 'mistake', role: 'alert' },
    'stratbench ui has ended. This page goes on once it runs again.',
  );
  refill(strip, () => pulse?.playing.map((run) => progressLine(run, runLink(run))) ?? [lost]);
}

async function load(): Promise<void> {
  const query = currentQuery();
  main.ariaBusy = String(query !== shown?.query);
  try {
    const reply = await ask<ViewReply>(`/api/view?${query}${shown === undefined ? '&urgent' : ''}`);
    if (query !== currentQuery()) return;
    const began = performance.now();
    shown = { query, reply, restsUntil: 0 };
    showPulse(reply.pulse);
    draw();
    // The figures were queued as their cards were made.
    await Promise.resolve();
    shown.restsUntil = began + REST * (performance.now() - began + reply.cpuMs);
    if (reply.data.view === 'versions' && reply.data.isPending) await load();
  } catch (error) {
    if (query !== currentQuery()) return;
    shown = undefined;
    refill(menu, () => menuOf({}));
    refill(main, () => [element('p', { class: 'card mistake', role: 'alert' }, printable(messageOf(error)))]);
  }
  main.ariaBusy = 'false';
}

/** A view is drawn anew when a run begins or ends, when its results have doubled, and else only after a rest. */
function isStale(pulse: Pulse): boolean {
  if (shown === undefined) return false;
  const { problem, data, pulse: before } = shown.reply;
  const jobsIn = ({ playing }: Pulse): number =>
    sum(playing, (run) =>
      (data.view === 'run' ? run.folder === data.run.folder : run.problem === problem && run.kind === 'batch')
        ? run.done
        : 0,
    );
  const [then, now] = [jobsIn(before), jobsIn(pulse)];
  const hasGrown = data.view !== 'runs' && now > then && (now >= 2 * then || performance.now() > shown.restsUntil);
  return pulse.stamp !== before.stamp || hasGrown;
}

async function follow(): Promise<void> {
  if (!document.hidden) {
    const pulse = await ask<Pulse>('/api/pulse').catch(() => undefined);
    const before = lastPulse;
    showPulse(pulse);
    // A view that failed, as that of a run yet to begin, is asked for again after any change.
    const isRetry = before === 'null' || (shown === undefined && before !== lastPulse);
    if (pulse !== undefined && (isRetry || (isStale(pulse) && shown?.query === currentQuery() && !isReaderBusy())))
      await load();
  }
  setTimeout(follow, PULSE_MS);
}

/** How far each address was scrolled, for Back. A view comes too late for the browser's own memory of that. */
function rememberScroll(url: string): void {
  sessionStorage.setItem(url, String(scrollY));
}

async function arrive(): Promise<void> {
  const url = location.href;
  const isReturn = history.state?.isVisited === true;
  history.replaceState({ isVisited: true }, '');
  if (currentQuery() === shown?.query) draw();
  else await load();
  await Promise.resolve();
  if (url === location.href) scrollTo(0, isReturn ? Number(sessionStorage.getItem(url)) : 0);
}

history.scrollRestoration = 'manual';
addEventListener('pagehide', () => rememberScroll(location.href));
onNavigation(({ oldURL }) => {
  rememberScroll(oldURL);
  arrive();
});
onNewWidth(main, draw);
arrive().then(() => setTimeout(follow, PULSE_MS));
