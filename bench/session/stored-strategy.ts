// Lets a version from the history stand wherever a strategy is named: `v7`, `main@v7`, a hash, `v7:WIDTH=2`.
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { InputError } from '../../problems/input-error.ts';
import type { ProblemRecord } from '../core/manifest.ts';
import { RUN_FILES } from '../core/result.ts';
import type { Variant } from '../core/variant.ts';
import { importSaved, type Snapshot } from '../project/code/snapshot.ts';
import { Watch } from '../project/code/watch.ts';
import type { ProblemSetup } from '../project/setup.ts';
import {
  exportedStrategy,
  type ProgramSource,
  parseSpec,
  type ResolvedStrategy,
  resolveStrategy,
  withParams,
} from '../project/strategies.ts';
import { looksLikeVersion, plainLabelOf, requireVersion, type Version, versionsOf } from '../store/versions.ts';

export interface StoredVariant {
  codeFolder: string;
  problem: ProblemRecord;
  variant: Variant;
}

function readSnapshot(folder: string): Snapshot['files'] {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path)]));
}

export function revive(
  setup: ProblemSetup,
  { codeFolder, problem, variant }: StoredVariant,
): { variant: Variant; snapshots: Snapshot[]; obstacle?: string } {
  const { source, watched } = variant;
  const id = source.kind === 'file' ? source.bundle : source.kind === 'program' ? source.snapshot : undefined;
  const hasSameCode =
    problem.code === setup.record.code &&
    (source.kind !== 'registered' || problem.config?.bundle === setup.record.config?.bundle);
  return {
    variant,
    snapshots: id ? [{ id, files: readSnapshot(join(codeFolder, id)) }] : [],
    obstacle: hasSameCode && new Watch().changed(watched) === undefined ? undefined : 'its files have changed',
  };
}

async function resolveStored(setup: ProblemSetup, stored: StoredVariant): Promise<ResolvedStrategy> {
  const { variant, snapshots, obstacle } = revive(setup, stored);
  const { label, source, params: given, presets, watched } = variant;
  if (obstacle !== undefined) throw new InputError(`${label} can't be played again, as ${obstacle}`);
  if (source.kind === 'registered') return { ...(await resolveStrategy(setup, source.name)), given, presets };
  const strategy =
    source.kind === 'file' ? exportedStrategy(await importSaved(stored.codeFolder, source.bundle), label) : undefined;
  return { label, source, strategy, given, presets, code: snapshots[0].id, watched, snapshots };
}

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

export interface SourceFile {
  bytes: Buffer;
  isExecutable: boolean;
  isBuilt: boolean;
}

export function sourcesOf(codeFolder: string, { source }: Variant): Map<string, SourceFile> {
  const id = source.kind === 'file' ? source.bundle : source.kind === 'program' ? source.snapshot : undefined;
  const files = Object.entries(id ? readSnapshot(join(codeFolder, id, 'source')) : {});
  return new Map(
    files.map(([path, bytes]) => [path, { bytes: Buffer.from(bytes), isExecutable: false, isBuilt: false }]),
  );
}
