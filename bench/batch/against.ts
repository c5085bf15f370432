// Finds the baseline that `--against` names: an earlier version from the history, or any strategy.
import { group } from 'd3-array';
import { InputError } from '../../problems/input-error.ts';
import { type Variant, versioned } from '../core/variant.ts';
import { makeVariant, type ProgramSource, parseSpec } from '../project/strategies.ts';
import type { Plan } from '../session/plan.ts';
import { resolveAny, versionFor } from '../session/stored-strategy.ts';
import { isSubject, lineageOf, runsOf, type Version, versionsIn } from '../store/versions.ts';
import { type Baseline, baselineOf, labelled } from './baseline.ts';
import { bestVersion, type PlayOff } from './best-version.ts';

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
function previous(plan: Plan): Baseline | undefined {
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
    if (baseline.variant.code !== now.code) return chosen ? baseline : unswept(baseline, variant, label, now);
  }
  // The code was never another, so only a setting can have changed.
  const isOther = ({ version }: Variant): boolean => plan.variants.every((one) => one.version !== version);
  const setting = played.find(({ variant, isAlone }) => isAlone && variant.code === now.code && isOther(variant));
  return setting && baselineFor(setting.variant);
}

/** Undefined if there is no earlier version. */
export async function findBaseline(
  plan: Plan,
  against: string,
  programs: ProgramSource[],
  playOff: PlayOff,
): Promise<Baseline | undefined> {
  const { setup, variants } = plan;
  const [{ budgetMs, work, source }] = variants;
  if (variants.some((variant) => budgetMs !== variant.budgetMs || work !== variant.work)) {
    throw new InputError('--against compares at one budget, so --budget and --work take no list');
  }
  if (against === 'previous' || against === 'best') {
    if (variants.every((variant) => lineageOf(variant.source) === lineageOf(source))) {
      return against === 'best' ? bestVersion(plan, playOff) : previous(plan);
    }
    throw new InputError(`--against ${against} needs the one strategy whose history is meant, as in ./mine.ts`);
  }
  const version = versionFor(setup, against, programs);
  if (version !== undefined) return baselineOf(plan, version);
  const resolved = await resolveAny(setup, against, programs);
  return { name: against, variant: makeVariant(setup, resolved, { budgetMs, work }), snapshots: resolved.snapshots };
}
