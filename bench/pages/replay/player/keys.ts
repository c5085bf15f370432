import { element } from '../../page/element.ts';
import type { Clock } from './clock.ts';

/** Page Up and Page Down jump by this share of the answer. */
const JUMP = 0.01;

/** Keys that the focused control needs for itself. */
function isTaken({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches('input[type=number]')) return true;
  if (target.matches('select')) return /^\d$/.test(key);
  return key === ' ' && target.matches('button, summary');
}

export function listenToKeys(clock: Clock, moveField: HTMLInputElement): void {
  const jump = Math.max(10, Math.round(clock.length * JUMP));
  const actions: Record<string, (event: KeyboardEvent) => void> = {
    ' ': ({ repeat }) => repeat || clock.toggle(),
    ArrowRight: ({ shiftKey }) => (shiftKey ? clock.stepStage(1) : clock.step(1)),
    ArrowLeft: ({ shiftKey }) => (shiftKey ? clock.stepStage(-1) : clock.step(-1)),
    PageUp: () => clock.step(jump),
    PageDown: () => clock.step(-jump),
    Home: () => clock.seek(0),
    End: () => clock.seek(clock.length),
    '+': () => clock.shiftSpeed(1),
    '=': () => clock.shiftSpeed(1),
    '-': () => clock.shiftSpeed(-1),
    g: () => moveField.select(),
    G: () => moveField.select(),
  };
  for (let tenths = 0; tenths < 10; tenths++) {
    actions[tenths] = () => clock.seek(Math.round((clock.length * tenths) / 10));
  }
  // A button that was clicked would keep the focus, and take the next Space for itself.
  addEventListener('click', ({ target, detail }) => {
    if (detail > 0 && target instanceof Element) target.closest<HTMLElement>('button, summary')?.blur();
  });
  addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.altKey || event.metaKey || isTaken(event) || !(event.key in actions)) return;
    event.preventDefault();
    actions[event.key](event);
  });
}

export function buildKeyHelp(unit: string): HTMLElement {
  const rows: [keys: string[], effect: string][] = [
    [['Space'], 'play or pause'],
    [['←', '→'], `one ${unit}`],
    [['Shift ←', 'Shift →'], 'one stage'],
    [['Page Down', 'Page Up'], 'jump back or on'],
    [['Home', 'End'], 'start or end'],
    [['0 to 9'], 'go to that tenth'],
    [['G'], `type the ${unit} to go to`],
    [['-', '+'], 'slower or faster'],
  ];
  const entries = rows.flatMap(([keys, effect]) => [
    element('dt', {}, ...keys.map((key) => element('kbd', {}, key))),
    element('dd', {}, effect),
  ]);
  const list = element('dl', { class: 'card' }, ...entries);
  return element('details', { class: 'keys' }, element('summary', {}, 'Keys'), list);
}
