// The versions that runs hold: their sources, and playing them again.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { InputError } from '../../problems/input-error.ts';
import { registry } from '../../strategies/registry.ts';
import type { Strategy } from '../../strategies/strategy.ts';
import type { RunContext } from '../core/job.ts';
import type { ProblemRecord } from '../core/manifest.ts';
import { type Source, type Variant, versioned } from '../core/variant.ts';
import { importSaved, readBundle, type Snapshot, SOURCE_FOLDER, saveSnapshot } from './code/snapshot.ts';
import type { Config } from './config.ts';
import { playsAsReleased } from './format-1.ts';
import { programCodeToday } from './frozen/commands.ts';
import { InPlaceGuard } from './frozen/in-place.ts';
import { filesOfTree, type SourceFile } from './frozen/tree.ts';
import { variablesObstacle } from './frozen/variables.ts';
import type { ProblemSetup } from './setup.ts';
import {
  codeOf,
  codeWithData,
  exportedStrategy,
  ownCodeOf,
  programParts,
  type ResolvedStrategy,
} from './strategies.ts';

/** A variant as a run holds it. */
export interface StoredVariant {
  codeFolder: string;
  problem: ProblemRecord;
  variant: Variant;
}

function snapshotOf(source: Source): string | undefined {
  return source.kind === 'program' ? (source.tree ?? source.snapshot) : source.bundle;
}

/** A version's files by their paths in the project. Built-in code has none, and what is used in place is left out. */
export function sourcesOf(codeFolder: string, { source }: Pick<Variant, 'source'>): Map<string, SourceFile> {
  if (source.kind === 'program' && source.tree !== undefined) return filesOfTree(codeFolder, source.tree);
  const folder = join(codeFolder, snapshotOf(source) ?? '', SOURCE_FOLDER);
  const entries = existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [];
  const files = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  return new Map(
    files
      .sort()
      .map((file) => [relative(folder, file), { bytes: readFileSync(file), isExecutable: false, isBuilt: false }]),
  );
}

async function loadStrategy(setup: ProblemSetup, source: Source, codeFolder: string): Promise<Strategy | undefined> {
  if (source.kind === 'program') return undefined;
  if (source.kind === 'file')
    return exportedStrategy(await importSaved(codeFolder, source.bundle, source.file), source.file);
  if (source.bundle === undefined) return setup.strategies.find(({ name }) => name === source.name);
  const config = (await importSaved(codeFolder, source.bundle, setup.config?.file)).default as Config;
  const entry = config.problems.find(({ problem }) => problem.name === setup.problem.name);
  return entry?.strategies?.find(({ name }) => name === source.name);
}

const loaded = new Map<string, Strategy>();

/** The strategy behind a variant that is no program. It may be one of an earlier config. */
export async function strategyOf(setup: ProblemSetup, source: Source, codeFolder: string): Promise<Strategy> {
  const key = `${setup.problem.name} ${setup.config?.id} ${source.kind === 'file' ? source.file : source.name} ${snapshotOf(source)}`;
  if (!loaded.has(key)) loaded.set(key, (await loadStrategy(setup, source, codeFolder)) as Strategy);
  return loaded.get(key) as Strategy;
}

const OWN_CHANGE = "stratbench's own code for it has changed";

/** Why today's play of a stored variant would not be that variant's, if so. */
function obstacleOf({ codeFolder, problem, variant }: StoredVariant): string | undefined {
  const { source, ownCode } = variant;
  const guard = new InPlaceGuard({ codeFolder });
  const changed = guard.add(variant) && guard.changed();
  if (changed) return `${changed} has changed since the run began`;
  if (source.kind === 'program') return variablesObstacle(source.variables);
  const bundle = source.bundle && readBundle(codeFolder, source.bundle);
  if (ownCode === undefined || ownCode.startsWith(ownCodeOf(problem.name, source, bundle))) return undefined;
  return bundle ? `a variable that it reads, or ${OWN_CHANGE}` : OWN_CHANGE;
}

/** Format 1 has no hash of a built-in strategy alone, so its play is compared. */
async function hasChangedSinceFormat1({ name, isFormat1 }: ProblemRecord, source: Source): Promise<boolean> {
  const entry = registry.find(({ problem }) => problem.name === name);
  const strategy = entry?.strategies.find((known) => source.kind === 'registered' && known.name === source.name);
  return Boolean(isFormat1 && entry && strategy && !(await playsAsReleased(entry.problem, strategy)));
}

/** Throws unless a run's variant can go on as it began. */
export async function requirePlayable({ problem, codeFolder }: RunContext, variant: Variant): Promise<void> {
  const obstacle =
    variablesObstacle(problem.tools?.variables) ??
    obstacleOf({ codeFolder, problem, variant }) ??
    ((await hasChangedSinceFormat1(problem, variant.source)) ? OWN_CHANGE : undefined);
  if (obstacle) throw new Error(`${variant.label} can't go on, as ${obstacle}: restore that, or start a new run`);
}

/** A variant's code hash for play outside its own run, or else why there is none. */
function ownCodeToday(stored: StoredVariant): { ownCode: string; obstacle?: undefined } | { obstacle: string } {
  const { codeFolder, problem, variant } = stored;
  const { source, ownCode } = variant;
  const obstacle = obstacleOf(stored) ?? (source.kind === 'program' ? source.doubt : undefined);
  if (obstacle !== undefined) return { obstacle };
  if (source.kind === 'program' && source.tree) return { ownCode: programCodeToday(source) };
  // The hashes of files that it may write to follow that of its code.
  if (source.kind !== 'program' && source.bundle && ownCode?.includes(' ')) {
    const file = source.kind === 'file' ? source.file : (problem.config?.file as string);
    const { code } = codeWithData(problem.name, source, readBundle(codeFolder, source.bundle), file);
    if (code !== ownCode) return { obstacle: 'a file that it reads has changed' };
  }
  if (ownCode !== undefined) return { ownCode };
  if (source.kind !== 'file') return { obstacle: 'its run, of an earlier release, kept no whole copy of it' };
  return { ownCode: ownCodeOf(problem.name, source, readBundle(codeFolder, source.bundle)) };
}

function snapshotsOf({ codeFolder, variant }: StoredVariant): Snapshot[] {
  const id = snapshotOf(variant.source);
  return id === undefined ? [] : [{ id, from: codeFolder }];
}

/** A stored version as a strategy on today's problem, with its parameters as the given ones. */
export async function resolveStored(setup: ProblemSetup, stored: StoredVariant): Promise<ResolvedStrategy> {
  const { codeFolder, variant } = stored;
  const { label, source, params: given, presets } = variant;
  const today = ownCodeToday(stored);
  if (today.obstacle !== undefined)
    throw new InputError(`${label}@${variant.version} can't be played again, as ${today.obstacle}`);
  const snapshots = snapshotsOf(stored);
  for (const snapshot of snapshots) saveSnapshot(setup.codeFolder, snapshot);
  // The files that parameters name are added again by `makeVariant`.
  const watched = Object.fromEntries(
    Object.entries(variant.watched).filter(([path]) => !Object.values(given).includes(path)),
  );
  const common = { label, source, given, presets, watched, code: today.ownCode };
  if (source.kind === 'program') return { ...common, ...programParts(setup, source) };
  const strategy = await strategyOf(setup, source, codeFolder);
  return { ...common, strategy, snapshots, sources: () => sourcesOf(codeFolder, variant) };
}

export interface Revived {
  /** It keeps its version while the problem's rules and memory limit are the same. */
  variant: Variant;
  snapshots: Snapshot[];
  /** Why only its stored results can count. */
  obstacle?: string;
}

/** A stored version as a variant on today's problem. */
export function revive(setup: ProblemSetup, stored: StoredVariant): Revived {
  const [{ variant }, snapshots, today] = [stored, snapshotsOf(stored), ownCodeToday(stored)];
  if (today.obstacle !== undefined) return { variant, snapshots, obstacle: today.obstacle };
  const { ownCode } = today;
  return {
    variant: versioned({ ...variant, ownCode, code: codeOf(setup.record, ownCode, variant.watched) }),
    snapshots,
  };
}
