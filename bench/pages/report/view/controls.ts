// Inputs whose values are settings, which live in the page's address. A setting's key is its input's id.

import { InputError } from '../../../../problems/input-error.ts';
import { printable } from '../../../core/printable.ts';
import { replaceHash } from '../../page/address.ts';
import { type Child, element } from '../../page/element.ts';
import { shortNames } from '../figures/labels.ts';
import { currentPlace, returnTo } from './place.ts';

const linked = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));
let chosen = linked();

/** Calls `listener` once a link, a bookmark or Back has brought other settings. */
export function onNavigation(listener: (event: HashChangeEvent) => void): void {
  addEventListener('hashchange', (event) => {
    chosen = linked();
    listener(event);
  });
}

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

/** The first of `wishes` that is allowed, or else the first that is allowed at all. */
export function firstAllowed(key: string, allowed: string[], ...wishes: (string | undefined)[]): string {
  return (
    settingAmong(key, allowed) ?? wishes.find((wish) => wish !== undefined && allowed.includes(wish)) ?? allowed[0]
  );
}

/** The address of this page with some settings changed, or with `undefined` removed. */
export function linkTo(changes: Record<string, string | undefined>): string {
  const next = new URLSearchParams(chosen);
  for (const [key, value] of Object.entries(changes)) {
    if (value === undefined) next.delete(key);
    else next.set(key, value);
  }
  return `#${next}`;
}

/** With no value, the setting is removed. */
export function remember(key: string, ...values: string[]): void {
  chosen.delete(key);
  for (const value of values) chosen.append(key, value);
  replaceHash(String(chosen));
}

const TYPING_PAUSE_MS = 250;

export type Redraw = () => void;

/** Gives `node` new content. The reader's place stays as it was. */
export function refill(node: HTMLElement, build: () => Child[]): void {
  const place = node.isConnected ? currentPlace(node) : undefined;
  node.replaceChildren(...build().filter((child) => child !== false && child !== undefined));
  if (place !== undefined) returnTo(place);
}

/** A part of the page that `build` makes anew whenever `redraw` is called. */
export function region(build: (redraw: Redraw) => Child[], attributes: Record<string, string> = {}): HTMLElement {
  const node = element('div', attributes);
  const redraw = (): void => refill(node, () => build(redraw));
  redraw();
  return node;
}

const RESIZE_PAUSE_MS = 150;

/** Figures are drawn for one width, so `redraw` is called when that of `node` has changed. */
export function onNewWidth(node: HTMLElement, redraw: Redraw): void {
  let width = node.clientWidth;
  let timer: number | undefined;
  addEventListener('resize', () => {
    window.clearTimeout(timer);
    timer = window.setTimeout(() => {
      if (node.clientWidth !== width) redraw();
      width = node.clientWidth;
    }, RESIZE_PAUSE_MS);
  });
}

/** In pixels. A menu shows no more of a name. */
const MENU_WIDTH = 210;

export interface Menu {
  key: string;
  label: string;
  /** Each is a value, or a value and its text. */
  options: readonly (string | readonly [string, string])[];
  value: string;
  /** Set if a choice leads to another view, which Back then leaves again. */
  isRoute?: boolean;
}

export function menu({ key, label, options, value, isRoute }: Menu, redraw?: Redraw): HTMLElement {
  const pairs = options.map((option) => (typeof option === 'string' ? [option, option] : option));
  const texts = shortNames(
    pairs.map(([, text]) => text),
    MENU_WIDTH,
  );
  const items = pairs.map(([own, text], index) =>
    element('option', { value: own, selected: own === value, title: printable(text) }, texts[index]),
  );
  const select = element('select', { id: key }, ...items);
  select.addEventListener('change', () => {
    if (isRoute) location.hash = linkTo({ [key]: select.value });
    else remember(key, select.value);
    redraw?.();
  });
  return element('label', {}, label, select);
}

interface Search {
  key: string;
  label: string;
  placeholder: string;
  /** Throws an `InputError` for a text that can't be used. */
  check(text: string): void;
}

function objectionTo(text: string, { check }: Search): string | undefined {
  try {
    check(text);
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

/**
 * A box for text, and the last text in it that could be used. While it holds another, as when a condition is half
 * typed, it says why, and the page stays as it is.
 */
export function searchBox(search: Search, redraw: Redraw): { node: HTMLElement; text(): string } {
  const { key, label, placeholder } = search;
  const input = element('input', { id: key, type: 'search', placeholder, value: setting(key), spellcheck: 'false' });
  const mistake = element('p', { class: 'mistake', role: 'alert' });
  let usable = '';
  const read = (): boolean => {
    const objection = input.value === '' ? undefined : objectionTo(input.value, search);
    mistake.textContent = objection === undefined ? '' : `Not applied: ${objection}`;
    mistake.hidden = objection === undefined;
    input.ariaInvalid = String(objection !== undefined);
    if (objection === undefined) usable = input.value;
    return objection === undefined;
  };
  let timer: number | undefined;
  input.addEventListener('input', () => {
    window.clearTimeout(timer);
    timer = window.setTimeout(() => {
      remember(key, ...(input.value === '' ? [] : [input.value]));
      if (read()) redraw();
    }, TYPING_PAUSE_MS);
  });
  read();
  return { node: element('div', { class: 'search' }, element('label', {}, label, input), mistake), text: () => usable };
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
  const node = element(
    'details',
    { id: `fold ${id}`, open: settings('open').includes(id) },
    element('summary', {}, ...summary),
  );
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
