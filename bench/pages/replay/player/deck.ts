// The controls: the scrubber over the curve, the buttons, the move number and the speed.
import type { Playback, Replay } from '../../../../problems/replay/replay.ts';
import { element } from '../../page/element.ts';
import { capitalized } from '../../report/figures/labels.ts';
import type { Clock } from './clock.ts';
import { curveOf } from './curve.ts';
import { Easel } from './easel.ts';
import { formatValue } from './wording.ts';

/** SVG paths on a square of 16. Backward buttons mirror them. */
const ICONS = {
  play: 'M4 2l10 6-10 6z',
  pause: 'M3 2h4v12H3zM9 2h4v12H9z',
  end: 'M2 3l9 5-9 5zM11 3h2.5v10H11z',
  move: 'M6 2l6 6-6 6-1.7-1.7L8.6 8 4.3 3.7z',
  stage: 'M8.5 4l4 4-4 4-1.2-1.2L10.1 8 7.3 5.2zM3 6.8h2.4v2.4H3z',
};

function dress(button: HTMLElement, icon: keyof typeof ICONS, label: string, key: string): void {
  if (button.getAttribute('aria-label') === label) return;
  button.setAttribute('aria-label', label);
  button.title = `${label} (${key})`;
  button.replaceChildren(element('span', { class: 'icon', style: `clip-path: path("${ICONS[icon]}")` }));
}

function buildButtons(clock: Clock, unit: string, hasStages: boolean): HTMLElement {
  const button = (kind: string, icon: keyof typeof ICONS, label: string, key: string, act: () => void): HTMLElement => {
    const node = element('button', { type: 'button', class: kind });
    dress(node, icon, label, key);
    node.addEventListener('click', act);
    return node;
  };
  const play = button('play', 'play', 'Play', 'Space', () => clock.toggle());
  clock.watch(() => dress(play, clock.isPlaying ? 'pause' : 'play', clock.isPlaying ? 'Pause' : 'Play', 'Space'));
  return element(
    'div',
    { class: 'buttons' },
    button('back', 'end', 'Start', 'Home', () => clock.seek(0)),
    button('back', 'move', `Previous ${unit}`, '←', () => clock.step(-1)),
    hasStages && button('back', 'stage', 'Previous stage', 'Shift ←', () => clock.stepStage(-1)),
    play,
    hasStages && button('on', 'stage', 'Next stage', 'Shift →', () => clock.stepStage(1)),
    button('on', 'move', `Next ${unit}`, '→', () => clock.step(1)),
    button('on', 'end', 'End', 'End', () => clock.seek(clock.length)),
  );
}

function buildScrubber(clock: Clock, replay: Replay, playbacks: readonly Playback[]): HTMLElement {
  const curve = curveOf(replay.curve, playbacks, clock.length);
  const easel = new Easel({ role: 'img', 'aria-label': `The curve: ${curve.text}` });
  easel.show(curve);
  const slider = element('input', { type: 'range', min: 0, max: clock.length, 'aria-label': 'Timeline' });
  slider.addEventListener('input', () => clock.seek(slider.valueAsNumber));
  clock.watch(() => {
    slider.valueAsNumber = clock.move;
    slider.setAttribute('aria-valuetext', `${replay.unit} ${clock.move} of ${clock.length}`);
  });
  const title = element('span', { class: 'muted', 'aria-hidden': 'true' }, curve.text);
  return element('div', { class: 'scrubber' }, easel.canvas, title, slider);
}

function buildMoveField(clock: Clock): HTMLInputElement {
  const style = `width: ${String(clock.length).length + 5}ch`;
  const field = element('input', { type: 'number', min: 0, max: clock.length, style });
  field.addEventListener('focus', () => clock.isPlaying && clock.toggle());
  field.addEventListener('change', () => clock.seek(field.value === '' ? clock.now : Math.round(field.valueAsNumber)));
  // Leaving the field commits it, and gives the keys back to the player.
  field.addEventListener('keydown', ({ key }) => (key === 'Enter' || key === 'Escape') && field.blur());
  clock.watch(() => {
    field.valueAsNumber = clock.move;
  });
  return field;
}

function buildSpeed(clock: Clock, unit: string): HTMLElement {
  const options = clock.speeds.map((speed) =>
    element('option', { value: speed }, `${formatValue(speed)} ${unit}${speed === 1 ? '' : 's'}/s`),
  );
  const select = element('select', { 'aria-label': 'Speed' }, ...options);
  select.addEventListener('change', () => clock.setSpeed(Number(select.value)));
  clock.watch(() => {
    // Setting it on every frame would undo a choice in the open list.
    if (select.value !== String(clock.speed)) select.value = String(clock.speed);
  });
  return select;
}

export function buildDeck(
  clock: Clock,
  replay: Replay,
  playbacks: readonly Playback[],
): { node: HTMLElement; moveField: HTMLInputElement } {
  const moveField = buildMoveField(clock);
  const hasStages = playbacks.some(({ stages }) => stages !== undefined);
  const row = element(
    'div',
    { class: 'controls' },
    element('label', {}, `${capitalized(replay.unit)} `, moveField, ` of ${formatValue(clock.length)}`),
    buildButtons(clock, replay.unit, hasStages),
    buildSpeed(clock, replay.unit),
  );
  const scrubber = buildScrubber(clock, replay, playbacks);
  return { node: element('section', { class: 'card deck', 'aria-label': 'Controls' }, scrubber, row), moveField };
}
