// Inputs whose values are settings. The setting's key is the input's id, by which it gets the focus back.

import { printable } from '../../../core/printable.ts';
import { type Child, element } from '../../page/element.ts';

const chosen = new URLSearchParams(location.hash.slice(1));

export function setting(key: string): string | undefined {
  return chosen.get(key) ?? undefined;
}

export function settings(key: string): string[] {
  return chosen.getAll(key);
}

/** The setting if it is one of `allowed`: a link may be older than the results. */
export function settingAmong<Value extends string>(key: string, allowed: readonly Value[]): Value | undefined {
  return allowed.find((value) => value === chosen.get(key));
}

/** With no value, the setting is removed. */
export function remember(key: string, ...values: string[]): void {
  chosen.delete(key);
  for (const value of values) chosen.append(key, value);
  try {
    history.replaceState(history.state, '', `#${chosen}`);
  } catch {
    // A mail program's preview may forbid this. The choice then holds until the page is closed.
  }
}

const TYPING_PAUSE_MS = 250;

export type Redraw = () => void;

/** A part of the page that `build` makes anew whenever `redraw` is called. The focus stays where it was. */
export function region(build: (redraw: Redraw) => Child[], attributes: Record<string, string> = {}): HTMLElement {
  const node = element('div', attributes);
  const redraw = (): void => {
    const focused = node.contains(document.activeElement) ? document.activeElement?.id : undefined;
    node.replaceChildren(...build(redraw).filter((child) => child !== false && child !== undefined));
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  };
  redraw();
  return node;
}

export interface Menu {
  key: string;
  label: string;
  /** Each is a value, or a value and its text. */
  options: readonly (string | readonly [string, string])[];
  value: string;
}

export function menu({ key, label, options, value }: Menu, redraw: Redraw): HTMLElement {
  const items = options.map((option) => {
    const [own, text] = typeof option === 'string' ? [option, option] : option;
    return element('option', { value: own, selected: own === value }, printable(text));
  });
  const select = element('select', { id: key }, ...items);
  select.addEventListener('change', () => {
    remember(key, select.value);
    redraw();
  });
  return element('label', {}, label, select);
}

export function searchBox(key: string, label: string, placeholder: string, redraw: Redraw): HTMLElement {
  const input = element('input', { id: key, type: 'search', placeholder, value: setting(key), spellcheck: 'false' });
  let timer: number | undefined;
  input.addEventListener('input', () => {
    window.clearTimeout(timer);
    timer = window.setTimeout(() => {
      remember(key, ...(input.value === '' ? [] : [input.value]));
      redraw();
    }, TYPING_PAUSE_MS);
  });
  return element('label', { class: 'search' }, label, input);
}

export function button(text: string, act: () => void, attributes: Parameters<typeof element>[1] = {}): HTMLElement {
  const node = element('button', { type: 'button', ...attributes }, text);
  node.addEventListener('click', act);
  return node;
}

/** Puts `value` into a setting that is a list, or takes it out. */
export function mark(key: string, value: string, isIn: boolean): void {
  remember(key, ...settings(key).filter((other) => other !== value), ...(isIn ? [value] : []));
}

/** A fold that stays open over a reload. Its content is made when it is first opened. */
export function fold(id: string, summary: Child[], content: () => Child[]): HTMLElement {
  const node = element('details', { open: settings('open').includes(id) }, element('summary', {}, ...summary));
  const fill = (): void => {
    if (node.open && node.children.length === 1) node.append(element('div', {}, ...content()));
  };
  node.addEventListener('toggle', () => {
    mark('open', id, node.open);
    fill();
  });
  fill();
  return node;
}
