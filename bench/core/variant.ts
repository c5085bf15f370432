import type { Features, Range } from '../../problems/problem.ts';
import type { ParamValues } from '../../strategies/params.ts';
import { shortHash } from './hash.ts';

/** The variables that a version inherits: their names, and hashes of their values. */
export interface Variables {
  names: string[];
  /** Of those that its code names. */
  own: string;
  /** Of those that steer a loader or an interpreter, which may differ between a queue's machines. */
  steering: string;
  /** Set for code that can't be pinned down, and so may read any other too. */
  hidesNone?: boolean;
}

/** What a program takes from the machine, which may differ between a queue's machines. */
export interface Installed {
  /** The words that stand for interpreters and the system's programs. */
  programs: string[];
  /** A hash of the packages and other programs that it uses in place. */
  packages: string;
}

/** A shell command. It runs in a private copy of `tree`, the frozen `folder`, which the run's code folder holds. */
export interface ProgramSource {
  kind: 'program';
  name: string;
  command: string;
  folder: string;
  tree?: string;
  variables?: Variables;
  installed?: Installed;
  /** A hash of its command and files, the same on every machine. */
  portableCode?: string;
  /** Why its code can't be pinned down. Each run of it is then a version of its own. */
  doubt?: string;
  /** In format 1, the copy of the files that its command names. */
  snapshot?: string;
}

/** Where a variant's code comes from. `bundle` names a snapshot in the run's code folder. */
export type Source =
  /** The registry, or with `bundle` the user's config. */
  | { kind: 'registered'; name: string; bundle?: string }
  /** A user's file. */
  | { kind: 'file'; file: string; bundle: string }
  | ProgramSource;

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
  /** A hash of the strategy's code and of the variables that it inherits. Format 1 lacks it. */
  ownCode?: string;
  /** A hash of `ownCode`, the problem's code and memory limit, and the `watched` files. */
  code: string;
  /** The hash of each file that it reads in place while it plays, by absolute path. A run stops if one changes. */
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
