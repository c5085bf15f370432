// Lets a version from the history stand wherever a strategy is named: `v7`, `main@v7`, a hash, `v7:WIDTH=2`.
import { join } from 'node:path';
import { RUN_FILES } from '../core/result.ts';
import type { ProblemSetup } from '../project/setup.ts';
import { resolveStored, type StoredVariant } from '../project/stored.ts';
import {
  type ProgramSource,
  parseSpec,
  type ResolvedStrategy,
  resolveStrategy,
  withParams,
} from '../project/strategies.ts';
import { looksLikeVersion, plainLabelOf, requireVersion, type Version, versionsOf } from '../store/versions.ts';

export function storedVariant({ folder, manifest, variant }: Version): StoredVariant {
  return { codeFolder: join(folder, RUN_FILES.code), problem: manifest.problem, variant };
}

/** The version that a strategy's name stands for, unless a strategy or program of today has that name. */
export function versionFor(setup: ProblemSetup, name: string, programs: ProgramSource[]): Version | undefined {
  const isTaken =
    Object.hasOwn(setup.programs, name) || [...programs, ...setup.strategies].some((one) => one.name === name);
  return isTaken || !looksLikeVersion(name) ? undefined : requireVersion(versionsOf(setup.problem.name), name);
}

/** As `resolveStrategy`, but it also takes a version from the history. */
export async function resolveAny(
  setup: ProblemSetup,
  spec: string,
  programs: ProgramSource[] = [],
): Promise<ResolvedStrategy> {
  // A label before the `@` may have parameters of its own, which the version includes.
  const tagged = /^.+(@\w+)(:.*)?$/.exec(spec.trim());
  const { name, given } = parseSpec(tagged ? tagged[1] + (tagged[2] ?? '') : spec.trim());
  const version = versionFor(setup, name, programs);
  if (version === undefined) return resolveStrategy(setup, spec, programs);
  const resolved = await resolveStored(setup, storedVariant(version));
  const isChanged = Object.keys(given).length > 0;
  const label = isChanged ? spec.trim() : `${plainLabelOf(version.variant)}@${version.variant.version}`;
  return withParams({ ...resolved, label }, given);
}
