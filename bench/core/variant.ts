import type { Features, Range } from '../../problems/problem.ts';
import type { ParamValues } from '../../strategies/params.ts';
import { shortHash } from './hash.ts';

/** Where a variant's code comes from. */
export type Source =
  /** The registry or the user's config. */
  | { kind: 'registered'; name: string }
  /** A user's file. `bundle` names its snapshot in the run's code folder. */
  | { kind: 'file'; file: string; bundle: string }
  /** A shell command, run in `folder`. `snapshot` names the copy of its files in the run's code folder. */
  | { kind: 'program'; name: string; command: string; folder: string; snapshot?: string };

/** Parameters for a class of cases: those whose features lie in every given range or list. */
export interface Preset {
  when: Record<string, Range | readonly string[]>;
  params: ParamValues;
}

/** A strategy as entered in a run: its code, every parameter, and what each of its jobs may spend. */
export interface Variant {
  /** The `strategy` column of its results. */
  label: string;
  source: Source;
  params: ParamValues;
  /** The first that fits a case overrides `params`. */
  presets?: Preset[];
  /** A hash of its code, the problem's code and the `watched` files. */
  code: string;
  /** The hash of each file that it reads while it plays, by absolute path. A run stops if one changes. */
  watched: Record<string, string>;
  /** A hash of `code` and the parameters. */
  version: string;
  /** Under fixed work, only the time after which a job counts as stuck. */
  budgetMs: number;
  work?: number;
}

/** Completes a variant, or brings its version up to date after a change: `versioned({ ...variant, params })`. */
export function versioned(variant: Omit<Variant, 'version'>): Variant {
  const params = Object.entries(variant.params)
    // The content of a file counts, as part of `code`; where it lies does not.
    .map(([name, value]) => [name, typeof value === 'string' ? (variant.watched[value] ?? value) : value])
    .sort();
  return { ...variant, version: shortHash(JSON.stringify([variant.code, params, variant.presets])) };
}

/** The `budget` and `work` columns of a variant's results. */
export function budgetColumns({ budgetMs, work }: Variant): { budget?: number; work?: number } {
  return work === undefined ? { budget: budgetMs } : { work };
}

type VariantColumns = { version?: string; budget?: number; work?: number };

/** What makes two variants' results interchangeable, whatever their labels. */
export function kindOf({ version, budget, work }: VariantColumns): string {
  return `${version} ${budget} ${work}`;
}

/** Tells the variants of a run apart, given a variant's or a result's columns. */
export function variantKey(of: VariantColumns & { strategy: string }): string {
  return `${kindOf(of)} ${of.strategy}`;
}

/** The columns by which a variant's results name it. */
export function identityOf(variant: Variant): VariantColumns & { strategy: string } {
  return { strategy: variant.label, version: variant.version, ...budgetColumns(variant) };
}

export function keyOfVariant(variant: Variant): string {
  return variantKey(identityOf(variant));
}

export function fitsPreset({ when }: Pick<Preset, 'when'>, features: Features): boolean {
  return Object.entries(when).every(([name, allowed]) => {
    const value = features[name];
    if (typeof allowed[0] === 'string') return (allowed as readonly string[]).includes(String(value));
    const [low, high] = allowed as Range;
    return typeof value === 'number' && value >= low && value <= high;
  });
}

export function paramsFor({ params, presets }: Variant, features: Features): ParamValues {
  const preset = presets?.find((candidate) => fitsPreset(candidate, features));
  return preset === undefined ? params : { ...params, ...preset.params };
}
