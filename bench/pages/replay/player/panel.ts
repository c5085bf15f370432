// One answer's card: its verdict, facts, views and caption.
import type { Playback, View } from '../../../../problems/replay/replay.ts';
import { type Child, element } from '../../page/element.ts';
import type { Side } from '../recording.ts';
import type { Clock } from './clock.ts';
import { Easel } from './easel.ts';
import { buildHeading } from './job.ts';
import { formatValue } from './wording.ts';

/** A button that goes to the judge's objection, if there is one. */
export function buildJump({ status }: Side, { fault, length }: Playback, clock: Clock): Child {
  const jump = element('button', { type: 'button' }, 'Show it');
  jump.addEventListener('click', () => clock.seek(length));
  return status === 'invalid' && fault !== undefined && jump;
}

/** A view's title, which shows that view alone and large while it is pressed. */
function buildEnlarger(title: string): HTMLElement {
  const button = element('button', { type: 'button', 'aria-pressed': 'false', title: 'Enlarge, or go back' }, title);
  button.addEventListener('click', () => button.setAttribute('aria-pressed', String(button.ariaPressed !== 'true')));
  return button;
}

/** The style sheet arranges the views by their number and shapes. */
function buildViews(views: View[], easels: Easel[]): HTMLElement {
  const aspects = views.map(({ aspect = 1 }) => aspect);
  const figures = views.map(({ title }, i) => {
    const frame = element('div', { style: `aspect-ratio: ${aspects[i]}` }, easels[i].canvas, easels[i].readout);
    return element('figure', {}, element('figcaption', {}, views.length > 2 ? buildEnlarger(title) : title), frame);
  });
  const columns = aspects.map((aspect) => `minmax(0, ${100 * aspect}fr)`).join(' ');
  const style = `--columns: ${columns}; --aspect: ${aspects.reduce((sum, aspect) => sum + aspect)}`;
  return element('div', { class: 'views', style }, ...figures);
}

export function buildPanel(side: Side, playback: Playback, clock: Clock, index: number): HTMLElement {
  const first = playback.frame(0);
  const easels = first.views.map(() => new Easel({ role: 'img' }));
  const values = Object.keys(first.facts).map(() => element('dd'));
  const facts = Object.keys(first.facts).map((name, i) => element('div', {}, element('dt', {}, name), values[i]));
  const caption = element('p', { class: 'caption' });
  const shape = first.views.length > 2 ? 'many' : first.views[1] && !first.views[1].aspect ? 'pair' : 'lone';
  const panel = element(
    'section',
    { class: `card panel side-${index} ${shape}`, 'aria-label': side.label },
    buildHeading(side),
    element('dl', { class: 'facts' }, ...facts),
    buildViews(first.views, easels),
    caption,
  );

  let shownTime: number | undefined;
  clock.watch(() => {
    // A screen reader hears each step, but not a running replay.
    caption.setAttribute('aria-live', clock.isPlaying ? 'off' : 'polite');
    const time = clock.timeOf(playback);
    if (time === shownTime) return;
    shownTime = time;
    const frame = playback.frame(time, clock.isPlaying);
    caption.textContent = frame.caption;
    panel.classList.toggle('at-fault', playback.fault !== undefined && time === playback.length);
    for (const [i, value] of Object.values(frame.facts).entries()) values[i].textContent = formatValue(value);
    for (const [i, view] of frame.views.entries()) {
      easels[i].canvas.setAttribute('aria-label', `${view.title}. ${view.text}`);
      easels[i].show(view);
    }
  });
  return panel;
}
