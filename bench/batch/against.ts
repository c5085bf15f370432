// Finds the rival that `--against` names: an earlier version from the history, or any strategy.
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { InputError } from '../../problems/input-error.ts';
import { RUN_FILES } from '../core/result.ts';
import type { Player } from '../core/variant.ts';
import { loadResults } from '../load/load.ts';
import type { Snapshot } from '../project/code/snapshot.ts';
import { Watch } from '../project/code/watch.ts';
import type { Contest } from '../project/setup.ts';
import { findEntrant, parsePrograms } from '../project/strategies.ts';
import { enter } from '../project/variants.ts';
import { leaderboard } from '../stats/leaderboard.ts';
import { lineageOf, snapshotOf, type Version, versions } from './history.ts';
import type { LineUp } from './variants.ts';

export interface Rival {
  player: Player;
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
async function bestOf(candidates: Version[], { budgetMs, work }: Player): Promise<Version | undefined> {
  if (candidates.length < 2) return candidates[0];
  const isCandidate = ({ version }: { version?: string }): boolean =>
    candidates.some(({ player }) => player.version === version);
  const { rows } = leaderboard(await loadResults([...new Set(candidates.flatMap(({ runs }) => runs))]));
  const ranked = rows.filter(isCandidate);
  const best = ranked.find((row) => (work === undefined ? row.budget === budgetMs : row.work === work)) ?? ranked[0];
  return candidates.find(({ player }) => player.version === best?.version);
}

function revive(contest: Contest, { folder, manifest, player: stored }: Version, { budgetMs, work }: Player): Rival {
  const { source, watched, label, version } = stored;
  const snapshot = snapshotOf(source);
  const hasSameCode =
    manifest.problem.code === contest.record.code &&
    (source.kind !== 'registered' || manifest.problem.config?.bundle === contest.record.config?.bundle);
  return {
    player: { ...stored, label: `${label}@${version}`, budgetMs, work },
    snapshots: snapshot ? [readSnapshot(folder, snapshot)] : [],
    isStoredOnly: !hasSameCode || new Watch().changed(watched) !== undefined,
  };
}

/** Undefined if `previous` or `best` is asked for and there is no earlier version. */
export async function findRival(
  contest: Contest,
  { players }: LineUp,
  against: string,
  exec?: readonly string[],
): Promise<Rival | undefined> {
  const [player] = players;
  if (players.some(({ budgetMs, work }) => budgetMs !== player.budgetMs || work !== player.work)) {
    throw new InputError('--against compares at one budget, so --budget and --work take no list');
  }
  const history = versions(contest.problem.name);
  let stored = history.find(({ player: { version } }) => version === against.split('@').at(-1));
  if (against === 'previous' || against === 'best') {
    const lineage = lineageOf(player.source);
    if (players.some(({ source }) => lineageOf(source) !== lineage)) {
      throw new InputError(`--against ${against} needs the one strategy whose history is meant, as in ./mine.ts`);
    }
    const earlier = history.filter(
      ({ player: { source, version } }) =>
        lineageOf(source) === lineage && players.every((now) => now.version !== version),
    );
    stored = against === 'best' ? await bestOf(earlier, player) : earlier[0];
    if (stored === undefined) return undefined;
  }
  if (stored) return revive(contest, stored, player);
  const entrant = await findEntrant(contest, against, parsePrograms(exec));
  const rival = enter(contest, entrant, { budgetMs: player.budgetMs, work: player.work });
  return { player: rival, snapshots: entrant.snapshots, isStoredOnly: false };
}
