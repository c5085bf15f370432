import { formatDuration } from '../core/values.ts';
import { type NamedVariant, plainLabel } from './result-set.ts';

const LONGEST_NOTE = 24;

type Unnamed = Omit<NamedVariant, 'name'>;

function budgetText({ budget, work }: Unnamed): string {
  if (work !== undefined) return `@work=${work}`;
  return budget === undefined ? '' : `@${formatDuration(budget)}`;
}

function noteOf({ note }: Unnamed): string {
  if (!note) return '';
  const letters = [...note];
  return ` (${letters.length > LONGEST_NOTE ? `${letters.slice(0, LONGEST_NOTE - 3).join('')}...` : note})`;
}

/** `beam`, or beside others of that label `beam@30s`, `beam@work=500` or `beam@v7 (wider margin)`. */
function nameAmong(one: Unnamed, namesakes: readonly Unnamed[]): string {
  const differIn = (part: (other: Unnamed) => unknown): boolean => namesakes.some((other) => part(other) !== part(one));
  const { version, shortName } = one;
  const label = plainLabel(one);
  const hasVersion = version !== undefined && differIn((other) => other.version);
  // Versions of two projects may have one short name.
  const isShortClear = !namesakes.some((other) => other.shortName === shortName && other.version !== version);
  return (
    label +
    (hasVersion || label !== one.strategy ? `@${(isShortClear && shortName) || version}` : '') +
    (differIn(budgetText) ? budgetText(one) : '') +
    (hasVersion && differIn(noteOf) ? noteOf(one) : '')
  );
}

/** Gives each strategy the shortest name that tells it from the others. */
export function withNames(strategies: readonly Unnamed[]): NamedVariant[] {
  const byLabel = new Map<string, Unnamed[]>();
  for (const one of strategies) byLabel.get(one.strategy)?.push(one) ?? byLabel.set(one.strategy, [one]);
  const taken = new Set<string>();
  return strategies.map((one) => {
    const plain = nameAmong(one, byLabel.get(one.strategy) ?? []);
    let name = plain;
    for (let count = 2; taken.has(name); count++) name = `${plain} (${count})`;
    taken.add(name);
    return { name, ...one };
  });
}
