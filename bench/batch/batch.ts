import { join } from 'node:path';
import { InputError } from '../../problems/input-error.ts';
import { replaceFile } from '../core/replace-file.ts';
import { SILENT } from '../core/reporter.ts';
import { RUN_FILES } from '../core/result.ts';
import type { Player } from '../core/variant.ts';
import { allowanceColumns } from '../core/variant.ts';
import { formatLeaderboard } from '../format/leaderboard.ts';
import { FAILURES_TO_DROP } from '../load/collector.ts';
import { loadResults } from '../load/load.ts';
import { chosenQueue } from '../runners/queue/address.ts';
import { failureNote } from '../session/failure-note.ts';
import { Session, type SessionOptions } from '../session/session.ts';
import { discardSplitCases } from '../session/split-cases.ts';
import { type Comparison, compare } from '../stats/compare.ts';
import { type Leaderboard, leaderboard } from '../stats/leaderboard.ts';
import type { Played } from '../store/answers.ts';
import type { RunFolder } from '../store/run-folder.ts';
import { Standings } from './progress.ts';
import { reuseResults } from './reuse.ts';

/** Each strategy's first failures are told as they happen; `log` lists them all. */
const FAILURES_TOLD = 2;

export interface BatchOutcome {
  kind: 'batch';
  folder: string;
  leaderboard: Leaderboard;
  /** Set with `against`, and when the batch stopped at a clear winner. */
  comparison?: Comparison;
}

async function readStandings(run: RunFolder): Promise<Standings> {
  const standings = new Standings(run);
  await run.readBack((result) => {
    const place = standings.placeOf(result);
    if (place === undefined) {
      throw new InputError(`${result.strategy} on case ${result.case} is not a job of this run: was the file edited?`);
    }
    standings.add(result, place);
  });
  return standings;
}

/** Hands out the jobs that are not done yet, case by case, so that all strategies meet the same conditions. */
async function playMissing(session: Session, standings: Standings): Promise<void> {
  const { run, reporter } = session;
  const { strategies, repeats } = run.manifest;
  const told = strategies.map(() => 0);
  const onJob = (job: Played, player: Player): void => {
    const place = strategies.indexOf(player);
    const wasPlaying = standings.isPlaying(place);
    standings.add(job.result, place);
    if (job.result.status !== 'ok' && told[place]++ < FAILURES_TOLD) {
      reporter.message(failureNote(run.path, run.manifest, player, job));
    }
    if (wasPlaying && standings.isDropped(place)) {
      reporter.message(
        `${player.label} is dropped: its first ${FAILURES_TO_DROP} jobs all failed (${job.transcript.reason})`,
      );
    }
    reporter.progress(standings.recorded, standings.planned);
    if (standings.winner !== undefined) session.stop();
  };

  for (const [place, player] of strategies.entries()) if (standings.isPlaying(place)) session.requireUnchanged(player);
  reporter.progress(standings.recorded, standings.planned);
  for (let index = 0; index < run.cases.count; index++) {
    for (let repeat = 0; repeat < repeats; repeat++) {
      const isMissing = (_: Player, place: number): boolean =>
        standings.isPlaying(place) && !standings.isDone(index, repeat, place);
      if (!strategies.some(isMissing)) continue;
      await session.room();
      if (session.isOver) return;
      session.play(run.cases.at(index), repeat, strategies.filter(isMissing), onJob);
    }
  }
}

async function conclude({ path: folder, manifest }: RunFolder, isClear: boolean): Promise<BatchOutcome> {
  const results = await loadResults([folder]);
  const board = leaderboard(results);
  replaceFile(join(folder, RUN_FILES.leaderboard), formatLeaderboard(board, 'csv'));
  const rival = manifest.strategies[manifest.against ?? -1];
  const baseline = rival && { strategy: rival.label, version: rival.version, ...allowanceColumns(rival) };
  const comparison = baseline || isClear ? compare(results, { baseline }) : undefined;
  return { kind: 'batch', folder, leaderboard: board, comparison };
}

/** Finishes a batch, new or interrupted, and writes its leaderboard. */
export async function finishBatch(run: RunFolder, options: SessionOptions): Promise<BatchOutcome> {
  const { reporter = SILENT } = options;
  const { strategies, against } = run.manifest;
  const isQueued = chosenQueue(options.queue, run.manifest) !== undefined;
  let standings = await readStandings(run);
  if ((await discardSplitCases(run, standings, isQueued)) > 0) standings = await readStandings(run);
  if (against !== undefined) {
    const reused = await reuseResults(run, standings, isQueued);
    if (reused > 0) reporter.message(`Reused ${reused} stored ${reused === 1 ? 'result' : 'results'}.`);
  }
  if (standings.recorded < standings.planned && standings.winner === undefined) {
    await Session.hold(run, options, (session) => playMissing(session, standings));
  }
  if (standings.winner !== undefined) {
    const { recorded, planned, winner } = standings;
    reporter.message(`${strategies[winner].label} is clearly best after ${recorded} of ${planned} jobs.`);
  }
  return conclude(run, standings.winner !== undefined);
}
