// Finds the baseline that `--against` names: an earlier version from the history, or any strategy.
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { InputError } from '../../problems/input-error.ts';
import { RUN_FILES } from '../core/result.ts';
import type { Variant } from '../core/variant.ts';
import { loadResults } from '../load/load.ts';
import type { Snapshot } from '../project/code/snapshot.ts';
import { Watch } from '../project/code/watch.ts';
import type { ProblemSetup } from '../project/setup.ts';
import { makeVariant, parsePrograms, resolveStrategy } from '../project/strategies.ts';
import { leaderboard } from '../stats/leaderboard.ts';
import { lineageOf, snapshotOf, type Version, versions } from './history.ts';

export interface Baseline {
  variant: Variant;
  snapshots: Snapshot[];
  /** Set if its code is gone, so that only its stored results can be used. */
  isStoredOnly: boolean;
}

function readSnapshot(runFolder: string, id: string): Snapshot {
  const folder = join(runFolder, RUN_FILES.code, id);
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return { id, files: Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path)])) };
}

/** The version with the highest mean normalized score against the others' stored results. */
async function bestOf(candidates: Version[], { budgetMs, work }: Variant): Promise<Version | undefined> {
  if (candidates.length < 2) return candidates[0];
  const isCandidate = ({ version }: { version?: string }): boolean =>
    candidates.some(({ variant }) => variant.version === version);
  const { rows } = leaderboard(await loadResults([...new Set(candidates.flatMap(({ runs }) => runs))]));
  const ranked = rows.filter(isCandidate);
  const best = ranked.find((row) => (work === undefined ? row.budget === budgetMs : row.work === work)) ?? ranked[0];
  return candidates.find(({ variant }) => variant.version === best?.version);
}

function revive(
  setup: ProblemSetup,
  { folder, manifest, variant: stored }: Version,
  { budgetMs, work }: Variant,
): Baseline {
  const { source, watched, label, version } = stored;
  const snapshot = snapshotOf(source);
  const hasSameCode =
    manifest.problem.code === setup.record.code &&
    (source.kind !== 'registered' || manifest.problem.config?.bundle === setup.record.config?.bundle);
  return {
    variant: { ...stored, label: `${label}@${version}`, budgetMs, work },
    snapshots: snapshot ? [readSnapshot(folder, snapshot)] : [],
    isStoredOnly: !hasSameCode || new Watch().changed(watched) !== undefined,
  };
}

/** Undefined if `previous` or `best` is asked for and there is no earlier version. */
export async function findBaseline(
  setup: ProblemSetup,
  variants: readonly Variant[],
  against: string,
  exec?: readonly string[],
): Promise<Baseline | undefined> {
  const [variant] = variants;
  if (variants.some(({ budgetMs, work }) => budgetMs !== variant.budgetMs || work !== variant.work)) {
    throw new InputError('--against compares at one budget, so --budget and --work take no list');
  }
  const history = versions(setup.problem.name);
  let stored = history.find(({ variant: { version } }) => version === against.split('@').at(-1));
  if (against === 'previous' || against === 'best') {
    const lineage = lineageOf(variant.source);
    if (variants.some(({ source }) => lineageOf(source) !== lineage)) {
      throw new InputError(`--against ${against} needs the one strategy whose history is meant, as in ./mine.ts`);
    }
    const earlier = history.filter(
      ({ variant: { source, version } }) =>
        lineageOf(source) === lineage && variants.every((now) => now.version !== version),
    );
    stored = against === 'best' ? await bestOf(earlier, variant) : earlier[0];
    if (stored === undefined) return undefined;
  }
  if (stored) return revive(setup, stored, variant);
  const resolved = await resolveStrategy(setup, against, parsePrograms(exec));
  const baseline = makeVariant(setup, resolved, { budgetMs: variant.budgetMs, work: variant.work });
  return { variant: baseline, snapshots: resolved.snapshots, isStoredOnly: false };
}
