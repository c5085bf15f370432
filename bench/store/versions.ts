// The versions that the project's runs hold, and their short names: v1, v2 and so on, counted for each problem.
import { InputError } from '../../problems/input-error.ts';
import type { Manifest } from '../core/manifest.ts';
import type { Source, Variant } from '../core/variant.ts';
import { type KnownRun, knownRuns } from './known-runs.ts';

/** One version of a strategy, as the first run that had it knows it. */
export interface Version extends KnownRun {
  /** Such as `v7`. */
  name: string;
  variant: Variant;
  /** The first note of a run that was about it, and did not only use it as a baseline. */
  note?: string;
  /** All runs that have it, the oldest first. */
  runs: KnownRun[];
}

const HASH = '[b-df-hj-np-tv-xz]{10}';
const HASH_TAG = new RegExp(`@${HASH}$`);
const SHORT_NAME = /^v[1-9]\d*$/;
const numberOf = (name: string): number => Number(name.slice(1));

/** What stays the same while a strategy is edited. */
export function lineageOf(source: Source): string {
  return `${source.kind} ${source.kind === 'file' ? source.file : source.name}`;
}

/** The oldest first. */
export function runsOf(problem: string): KnownRun[] {
  return knownRuns()
    .filter(({ manifest }) => manifest.problem.name === problem)
    .reverse();
}

/** A variant's label, without the hash that marks it as an earlier version. */
export function plainLabelOf({ label }: Pick<Variant, 'label'>): string {
  return label.replace(HASH_TAG, '');
}

/** Whether a run played a variant in its own right: not as its baseline, nor as an earlier version named again. */
export function isSubject({ strategies, against }: Manifest, variant: Variant): boolean {
  const isOnlyBaseline = strategies.length > 1 && strategies[against ?? -1] === variant;
  return !isOnlyBaseline && plainLabelOf(variant) === variant.label;
}

/**
 * A manifest stores its names, so that deleting a run renames nothing. Versions of format 1, and one whose name a
 * simultaneous run took first, get the lowest free ones.
 */
function giveNames(versions: Version[]): void {
  const taken = new Set<string>();
  for (const version of versions) {
    const stored = version.runs.map(({ manifest }) => manifest.shortNames?.[version.variant.version] ?? '');
    version.name = stored.find((name) => SHORT_NAME.test(name) && !taken.has(name)) ?? '';
    taken.add(version.name);
  }
  let next = 1;
  for (const version of versions.filter(({ name }) => name === '')) {
    while (taken.has(`v${next}`)) next++;
    version.name = `v${next++}`;
  }
}

/** The versions in some runs of one problem, in the order of their names. `runs` has the oldest first. */
export function versionsIn(runs: readonly KnownRun[]): Version[] {
  const found = new Map<string, Version>();
  for (const run of runs) {
    const { folder, manifest } = run;
    for (const variant of manifest.strategies) {
      const version = found.get(variant.version) ?? { folder, manifest, name: '', variant, runs: [] };
      found.set(variant.version, version);
      if (version.runs.at(-1) !== run) version.runs.push(run);
      if (isSubject(manifest, variant)) version.note ??= manifest.note;
    }
  }
  const versions = [...found.values()];
  giveNames(versions);
  return versions.sort((one, other) => numberOf(one.name) - numberOf(other.name));
}

export function versionsOf(problem: string): Version[] {
  return versionsIn(runsOf(problem));
}

/** The short name of each version in a run that is about to start, by its hash. */
export function shortNamesFor({ problem, strategies, against }: Manifest): Record<string, string> {
  const known = versionsOf(problem.name);
  const names = new Map(known.map(({ variant, name }) => [variant.version, name]));
  let last = numberOf(known.at(-1)?.name ?? 'v0');
  // A baseline that is new comes before what is set against it.
  const inOrder = [strategies[against ?? 0] ?? [], strategies].flat();
  for (const { version } of inOrder) if (!names.has(version)) names.set(version, `v${++last}`);
  return Object.fromEntries(strategies.map(({ version }) => [version, names.get(version) as string]));
}

/** Whether a text has the form of `v7`, of a hash, or of either after a label and `@`. */
export function looksLikeVersion(text: string): boolean {
  return new RegExp(`(^|@)(v[1-9]\\d*|${HASH})$`).test(text);
}

/** The version that `v7`, a hash, or `main@v7` names. */
export function versionNamed(versions: readonly Version[], text: string): Version | undefined {
  const asked = text.split('@').at(-1);
  return versions.find(({ name, variant }) => name === asked || variant.version === asked);
}

export function requireVersion(versions: readonly Version[], text: string): Version {
  const version = versionNamed(versions, text);
  if (version !== undefined) return version;
  const last = versions.at(-1);
  const hint = last
    ? `the last is ${last.name}; see \`stratbench history ${last.manifest.problem.name}\``
    : 'no run of this problem was started here';
  throw new InputError(`there is no version ${text}: ${hint}`);
}
