// Makes users' names fit. Node can't measure text, so widths are estimates.
import { group, intersection, max, range } from 'd3-array';
import { printable } from '../../../core/printable.ts';

/** About the mean width of a character, in pixels. */
const CHARACTER = 6.8;
const WIDE_CHARACTERS = /[#%@MWmw\u2e80-\ud7ff]/g;
/** A name's parts begin at these signs, as in `beam` `:width=5` `,depth=2` `@30s`. */
const PART = /(?=[:,@ ])/;
const KEY = /^([:,])([^=]+)=/;
const DECIMAL = /\d+\.\d{4,}/g;

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function widthOf(texts: readonly string[]): number {
  const characters = (text: string): number => text.length + 0.7 * (text.match(WIDE_CHARACTERS)?.length ?? 0);
  return Math.ceil(CHARACTER * texts.reduce((most, text) => Math.max(most, characters(printable(text))), 0));
}

/** A text on one line, cut to fit. What follows its first `shared` letters is kept before all else, or else its end. */
export function fitted(text: string, width: number, shared: number = text.length): string {
  const letters = [...printable(text)];
  const room = Math.max(3, Math.floor((letters.length * width) / widthOf([text])));
  if (!(letters.length > room)) return letters.join('');
  const head = Math.floor((room - 1) / 3);
  const tail = room - 1 - head;
  const from = Math.min(letters.length - tail, shared - Math.floor((tail - 1) / 3));
  if (from <= head + 1) return `${letters.slice(0, room - 1).join('')}…`;
  const end = from + tail < letters.length ? [...letters.slice(from, from + tail - 1), '…'] : letters.slice(from);
  return `${letters.slice(0, head).join('')}…${end.join('')}`;
}

function sharedStart(one: string, other: string): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

/** Ever shorter forms of a name, given the parts that all names with its head have. */
function abbreviations([head, ...parts]: string[], common: Set<string>, isHeadCommon: boolean): string[] {
  if (parts.length === 0) return [head];
  const own = parts.filter((part) => !common.has(part));
  const keyed = (letters: number): string =>
    own
      .map((part) => part.replace(KEY, (_, sign, key) => sign + (letters ? `${key.slice(0, letters)}=` : '')))
      .join('');
  const opening = `${isHeadCommon ? '' : head}…`;
  const rests = own.length === 0 ? [] : [own.join(''), keyed(4), keyed(1), keyed(0)];
  return [
    [head, ...parts].join(''),
    `${head}…${own.join('').slice(1)}`,
    ...rests.map((rest) => opening + rest.slice(1)),
  ];
}

/** Names that fit `width` and still differ: what they have in common goes first. */
export function shortNames(names: readonly string[], width: number): string[] {
  if (widthOf(names) <= width) return names.map((name) => printable(name));
  const parts = names.map((name) => printable(name).split(PART));
  const families = group(parts, ([head]) => head);
  const common = new Map(
    [...families].map(([head, same]) => [head, same.length > 1 ? intersection(...same) : new Set<string>()]),
  );
  const forms = parts.map((own) =>
    abbreviations(own, common.get(own[0]) as Set<string>, families.size === 1 && names.length > 1),
  );
  const chosen = forms.map((own) => own.find((form) => widthOf([form]) <= width) ?? own[own.length - 1]);
  const cut = (room: number): string[] =>
    chosen.map((name, index) => {
      if (widthOf([name]) <= room) return name;
      const shared = max(chosen, (other, at) => (at === index ? undefined : sharedStart(name, other)));
      return fitted(name, room, shared || undefined);
    });
  const short = cut(width);
  if (new Set(short).size === new Set(names).size) return short;
  return cut(width - widthOf([`#${names.length} `])).map((name, index) => `#${index + 1} ${name}`);
}

/** Bins such as `0.4998656..0.5444234`, with the fewest digits that keep all their ends apart. */
export function binTexts(labels: readonly string[]): string[] {
  const ends = new Set(labels.flatMap((label) => label.match(DECIMAL) ?? []));
  const rounded = (number: string, digits: number): string => String(Number(Number(number).toPrecision(digits)));
  const areApart = (digits: number): boolean =>
    new Set([...ends].map((end) => rounded(end, digits))).size === ends.size;
  const digits = range(3, 17).find(areApart) ?? 17;
  return labels.map((label) => label.replace(DECIMAL, (number) => rounded(number, digits)).replace('..', '–'));
}
