// Finds the baseline that `--against` names: an earlier version from the history, or any strategy.
import { descending, greatest, group } from 'd3-array';
import { InputError } from '../../problems/input-error.ts';
import { budgetColumns, type Variant, versioned } from '../core/variant.ts';
import type { Snapshot } from '../project/code/snapshot.ts';
import { revive } from '../project/stored.ts';
import { makeVariant, type ProgramSource, parseSpec } from '../project/strategies.ts';
import type { Plan } from '../session/plan.ts';
import { resolveAny, storedVariant, versionFor } from '../session/stored-strategy.ts';
import { isSubject, lineageOf, plainLabelOf, runsOf, type Version, versionsIn } from '../store/versions.ts';
import { type Entry, lastPlayed, leagueOf, loadHistory } from './history.ts';
import { casesToRank } from './ranking.ts';

/** At most this many versions play off against the leader. */
const MAX_CONTENDERS = 3;

export interface Baseline {
  /** For messages. */
  name: string;
  variant: Variant;
  snapshots: Snapshot[];
  /** Why only its stored results can be used. */
  obstacle?: string;
  /** Whether another judge gave those. */
  hasOtherRules?: boolean;
}

function labelled(variant: Variant, label: string): Variant {
  return { ...variant, label: `${label}@${variant.version}` };
}

function baselineOf({ setup, variants: [{ budgetMs, work }] }: Plan, version: Version): Baseline {
  const { code, isFormat1 } = version.manifest.problem;
  const { variant, ...rest } = revive(setup, storedVariant(version));
  return {
    ...rest,
    name: version.name,
    hasOtherRules: code !== setup.record.code && !isFormat1,
    variant: labelled({ ...variant, budgetMs, work }, plainLabelOf(version.variant)),
  };
}

/** Code that was only swept gets the parameters that today's strategy has. */
function unswept(baseline: Baseline, swept: Variant, label: string, now: Variant): Baseline {
  const typed = parseSpec(label).given;
  const params = { ...baseline.variant.params };
  for (const name of Object.keys({ ...parseSpec(swept.label).given, ...typed })) {
    const isProgram = now.source.kind === 'program';
    if (isProgram ? name in typed : name in params && name in now.params) params[name] = now.params[name];
    else if (isProgram) delete params[name];
  }
  return { ...baseline, variant: labelled(versioned({ ...baseline.variant, params }), label) };
}

/** The code that was run last before today's, as it was played under today's label or else alone. */
function previous(plan: Plan): Baseline[] {
  const [now] = plan.variants;
  const label = plan.variants.length === 1 ? now.label : parseSpec(now.label).name;
  const runs = runsOf(plan.setup.problem.name);
  const versions = new Map(versionsIn(runs).map((version) => [version.variant.version, version]));
  const baselineFor = ({ version }: Variant): Baseline => baselineOf(plan, versions.get(version) as Version);
  const played = runs.toReversed().flatMap(({ manifest }) => {
    const own = manifest.strategies.filter(
      (variant) => isSubject(manifest, variant) && lineageOf(variant.source) === lineageOf(now.source),
    );
    const isAlone = new Set(own.map(({ version }) => version)).size === 1;
    return manifest.kind === 'batch' ? own.map((variant) => ({ variant, isAlone })) : [];
  });
  for (const [code, settings] of group(played, ({ variant }) => variant.code)) {
    if (code === now.code) continue;
    const chosen = settings.find(({ variant }) => variant.label === label) ?? settings.find(({ isAlone }) => isAlone);
    const { variant } = chosen ?? settings[0];
    const baseline = baselineFor(variant);
    // Only the problem's own code may have changed in between.
    if (baseline.variant.code !== now.code) return [chosen ? baseline : unswept(baseline, variant, label, now)];
  }
  // The code was never another, so only a setting can have changed.
  const isOther = ({ version }: Variant): boolean => plan.variants.every((one) => one.version !== version);
  const setting = played.find(({ variant, isAlone }) => isAlone && variant.code === now.code && isOther(variant));
  return setting ? [baselineFor(setting.variant)] : [];
}

function leaderOf(entries: Entry[]): Entry | undefined {
  return greatest(
    entries,
    (one, other) => descending(one.rank ?? Infinity, other.rank ?? Infinity) || one.relative - other.relative,
  );
}

/** The best earlier version, followed by any that may be better but has not shown it on enough cases. */
async function best(plan: Plan): Promise<Baseline[]> {
  const { setup, variants, cases } = plan;
  const [now] = variants;
  const history = await loadHistory(setup.problem.name);
  const isNow = ({ version }: Variant): boolean => variants.some((one) => one.version === version);
  const earlier = history.entries.filter(
    ({ version: { variant } }) => lineageOf(variant.source) === lineageOf(now.source) && !isNow(variant),
  );
  const today = leagueOf({ rules: setup.record.code, ...budgetColumns(now) });
  const leagues = group(earlier, leagueOf);
  const own = leagues.get(today) ?? [];
  leagues.delete(today);
  const leader = leaderOf(own);
  const toBeat = (leader?.rank && leader.strength) ?? Number.NEGATIVE_INFINITY;
  const unproven = own
    .filter(({ rank, strength }) => rank === undefined && (strength === undefined || strength > toBeat))
    .sort((one, other) => other.cases - one.cases || lastPlayed(other) - lastPlayed(one));
  // The best under another budget or judge may well be the best under this one.
  const outsider = leaderOf(greatest(leagues.values(), ({ length }) => length) ?? []);

  const ranked = new Set(own.filter(({ rank }) => rank !== undefined).map(({ version }) => version.variant.version));
  const [first, ...others] = [leader, outsider, ...unproven.slice(0, MAX_CONTENDERS)]
    .flatMap((entry) => (entry ? baselineOf(plan, entry.version) : []))
    .filter(({ variant }) => !isNow(variant));
  if (first === undefined) return [];
  const canPlayOff = cases.count >= casesToRank(earlier) && first.obstacle === undefined;
  const contenders = others.filter(({ variant, obstacle }) => canPlayOff && !obstacle && !ranked.has(variant.version));
  return [...new Map([first, ...contenders].map((one) => [one.variant.version, one])).values()];
}

/** None if there is no earlier version, and several if `best` can't be told from the stored results. */
export async function findBaselines(plan: Plan, against: string, programs: ProgramSource[]): Promise<Baseline[]> {
  const { setup, variants } = plan;
  const [{ budgetMs, work, source }] = variants;
  if (variants.some((variant) => budgetMs !== variant.budgetMs || work !== variant.work)) {
    throw new InputError('--against compares at one budget, so --budget and --work take no list');
  }
  if (against === 'previous' || against === 'best') {
    if (variants.every((variant) => lineageOf(variant.source) === lineageOf(source))) {
      return against === 'best' ? best(plan) : previous(plan);
    }
    throw new InputError(`--against ${against} needs the one strategy whose history is meant, as in ./mine.ts`);
  }
  const version = versionFor(setup, against, programs);
  if (version !== undefined) return [baselineOf(plan, version)];
  const resolved = await resolveAny(setup, against, programs);
  return [{ name: against, variant: makeVariant(setup, resolved, { budgetMs, work }), snapshots: resolved.snapshots }];
}
