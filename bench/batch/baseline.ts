// An earlier version, made ready to play beside today's.
import type { Variant } from '../core/variant.ts';
import type { Snapshot } from '../project/code/snapshot.ts';
import { revive } from '../project/stored.ts';
import type { Plan } from '../session/plan.ts';
import { storedVariant } from '../session/stored-strategy.ts';
import { plainLabelOf, type Version } from '../store/versions.ts';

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

/** Marks a variant as an earlier version of the strategy with this label. */
export function labelled(variant: Variant, label: string): Variant {
  return { ...variant, label: `${label}@${variant.version}` };
}

export function baselineOf({ setup, variants: [{ budgetMs, work }] }: Plan, version: Version): Baseline {
  const { code, isFormat1 } = version.manifest.problem;
  const { variant, ...rest } = revive(setup, storedVariant(version));
  return {
    ...rest,
    name: version.name,
    hasOtherRules: code !== setup.record.code && !isFormat1,
    variant: labelled({ ...variant, budgetMs, work }, plainLabelOf(version.variant)),
  };
}
