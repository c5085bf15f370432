import { join } from 'node:path';
import { RUN_FILES } from '../core/result.ts';
import type { Source, Variant } from '../core/variant.ts';
import { SOURCE_FOLDER } from '../project/code/snapshot.ts';
import { type KnownRun, knownRuns } from '../store/known-runs.ts';

/** One version of a strategy, as a stored batch knows it. */
export interface Version extends KnownRun {
  variant: Variant;
  /** The note of the first run that had it and a note. */
  note?: string;
  /** All batches in which it competed, the newest first. */
  runs: string[];
}

/** What stays the same while a strategy is edited. */
export function lineageOf(source: Source): string {
  return `${source.kind} ${source.kind === 'file' ? source.file : source.name}`;
}

export function snapshotOf(source: Source): string | undefined {
  return source.kind === 'file' ? source.bundle : source.kind === 'program' ? source.snapshot : undefined;
}

/** The folder that holds a version's files as they were. Built-in code has none. */
export function sourceFolder({ folder, variant }: Version): string | undefined {
  const snapshot = snapshotOf(variant.source);
  return snapshot && join(folder, RUN_FILES.code, snapshot, SOURCE_FOLDER);
}

/** The versions that were run from the current folder, the one run last first. Each is given with its first run. */
export function versions(problem: string): Version[] {
  const found = new Map<string, Version>();
  for (const run of knownRuns()) {
    const { kind, strategies, against, note } = run.manifest;
    if (kind !== 'batch' || run.manifest.problem.name !== problem) continue;
    // The baseline of `--against` is not what the run, or its note, was about.
    for (const variant of strategies.filter((_, index) => index !== against)) {
      const key = `${variant.version} ${lineageOf(variant.source)}`;
      const later = found.get(key);
      const runs = [...new Set([...(later?.runs ?? []), run.folder])];
      found.set(key, { ...run, variant, note: note ?? later?.note, runs });
    }
  }
  return [...found.values()];
}
