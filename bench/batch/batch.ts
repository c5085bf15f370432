import { join } from 'node:path';
import { InputError } from '../../problems/input-error.ts';
import { FAILURES_TO_DROP, GRACE_MS, type JobResult } from '../core/job.ts';
import type { Manifest } from '../core/manifest.ts';
import { replaceFile } from '../core/replace-file.ts';
import { SILENT } from '../core/reporter.ts';
import { type Result, RUN_FILES } from '../core/result.ts';
import { identityOf, type Variant } from '../core/variant.ts';
import { counted, listed } from '../core/wording.ts';
import { formatLeaderboard } from '../format/leaderboard.ts';
import { loadResults } from '../load/load.ts';
import { chosenQueue } from '../runners/queue/address.ts';
import { failureNote } from '../session/failure-note.ts';
import { Session, type SessionOptions } from '../session/session.ts';
import { discardSplit } from '../session/split-cases.ts';
import { type Comparison, compare } from '../stats/compare.ts';
import { type Leaderboard, leaderboard } from '../stats/leaderboard.ts';
import type { RunFolder } from '../store/run-folder.ts';
import { lineageOf } from '../store/versions.ts';
import { loadHistory } from './history.ts';
import { jobRows } from './job-rows.ts';
import { Progress } from './progress.ts';
import { reuseResults } from './reuse.ts';
import { changedFiles } from './sources.ts';
import { type RunStanding, standingsOf } from './standing.ts';

/** Each strategy's first failures are told as they happen; `log` lists them all. */
const FAILURES_TOLD = 2;

export interface BatchOutcome {
  kind: 'batch';
  folder: string;
  leaderboard: Leaderboard;
  /** Set with `against`, and when the batch stopped at a clear winner. */
  comparison?: Comparison;
  /** Where each strategy stands in the project's history. */
  standings: RunStanding[];
  /** What the reader of the scores must know. */
  warnings: string[];
}

async function readProgress(run: RunFolder): Promise<Progress> {
  const progress = new Progress(run);
  await run.readBack((result) => {
    const variantIndex = progress.indexOf(result);
    if (variantIndex === undefined) {
      throw new InputError(`${result.strategy} on case ${result.case} is not a job of this run: was the file edited?`);
    }
    progress.add(result, variantIndex);
  });
  return progress;
}

/** Takes out the cases that an interruption split between machines. The results of a strategy that plays no more stay. */
async function discardSplitCases(run: RunFolder, progress: Progress, isQueued: boolean): Promise<number> {
  const { recorded, planned, winner } = progress;
  if (recorded === 0 || recorded >= planned || winner !== undefined) return 0;
  const playing = [...run.manifest.strategies.keys()].filter((index) => progress.isPlaying(index));
  const isOpen = (result: Result): boolean =>
    progress.isPlaying(progress.indexOf(result) as number) &&
    playing.some((index) => !progress.isDone(run.cases.indexOf(result.case), result.repeat, index));
  return discardSplit(run, isQueued, isOpen);
}

/** Hands out the jobs that are not done yet, case by case, so that all strategies meet the same conditions. */
async function playMissing(session: Session, progress: Progress): Promise<void> {
  const { run, reporter } = session;
  const { strategies, repeats } = run.manifest;
  const told = strategies.map(() => 0);
  const showRow = await jobRows(run, reporter, progress.planned);
  const onJob = (job: JobResult, variant: Variant): void => {
    const variantIndex = strategies.indexOf(variant);
    const wasPlaying = progress.isPlaying(variantIndex);
    progress.add(job.result, variantIndex);
    showRow?.(job.result, variantIndex);
    if (job.result.status !== 'ok' && told[variantIndex]++ < FAILURES_TOLD) {
      reporter.message(failureNote(run.path, run.manifest, variant, job));
    }
    if (wasPlaying && progress.isDropped(variantIndex)) {
      reporter.message(
        `${variant.label} is dropped: its first ${FAILURES_TO_DROP} jobs all failed (${job.transcript.reason})`,
      );
    }
    reporter.progress(progress.recorded, progress.planned);
    if (progress.winner !== undefined) session.stop();
  };

  for (const [variantIndex, variant] of strategies.entries())
    if (progress.isPlaying(variantIndex)) session.requireUnchanged(variant);
  reporter.progress(progress.recorded, progress.planned);
  for (let index = 0; index < run.cases.count; index++) {
    for (let repeat = 0; repeat < repeats; repeat++) {
      const isMissing = (_: Variant, variantIndex: number): boolean =>
        progress.isPlaying(variantIndex) && !progress.isDone(index, repeat, variantIndex);
      if (!strategies.some(isMissing)) continue;
      await session.room();
      if (session.isOver) return;
      session.play(run.cases.at(index), repeat, strategies.filter(isMissing), onJob);
    }
  }
}

function warningsOf({ strategies }: Manifest, { late }: Progress): string[] {
  const overruns = strategies.flatMap(({ label }, index) =>
    late[index] > 0 ? `${counted(late[index], 'job')} of ${label}` : [],
  );
  if (overruns.length === 0) return [];
  return [`${listed(overruns)} ended after the budget, within the ${GRACE_MS} ms of grace. A contest gives none.`];
}

async function conclude({ path: folder, manifest }: RunFolder, progress: Progress): Promise<BatchOutcome> {
  const results = await loadResults([folder], { isConcluding: true, traces: true });
  const board = leaderboard(results);
  replaceFile(join(folder, RUN_FILES.leaderboard), formatLeaderboard(board, 'csv'));
  const against = manifest.strategies[manifest.against ?? -1];
  const baseline = against && identityOf(against);
  const comparison = baseline || progress.winner !== undefined ? compare(results, { baseline }) : undefined;
  const standings = standingsOf(await loadHistory(manifest.problem.name), { folder, manifest });
  return { kind: 'batch', folder, leaderboard: board, comparison, standings, warnings: warningsOf(manifest, progress) };
}

/** Any file that is saved in the project makes a new version, so the edit that is measured may not be the one meant. */
function changesNote({ manifest, context }: RunFolder, against: number): string[] {
  const { strategies, shortNames = {}, storedOnly } = manifest;
  const baseline = strategies[against];
  const now = strategies.find((variant) => variant !== baseline);
  if (now === undefined || storedOnly || now.code === baseline.code) return [];
  if (lineageOf(now.source) !== lineageOf(baseline.source)) return [];
  const changed = changedFiles(context.codeFolder, [baseline, now]);
  return changed.length > 0
    ? [`Changed since ${shortNames[baseline.version] ?? baseline.label}: ${listed(changed)}.`]
    : [];
}

/** Finishes a batch, new or interrupted, and writes its leaderboard. */
export async function finishBatch(run: RunFolder, options: SessionOptions): Promise<BatchOutcome> {
  const { reporter = SILENT } = options;
  const { strategies, against } = run.manifest;
  const isQueued = chosenQueue(options.queue, run.manifest) !== undefined;
  let progress = await readProgress(run);
  if ((await discardSplitCases(run, progress, isQueued)) > 0) progress = await readProgress(run);
  if (against !== undefined) {
    const reused = await reuseResults(run, progress, isQueued);
    const facts = [
      ...(reused > 0 ? [`Reused ${reused} stored ${reused === 1 ? 'result' : 'results'}.`] : []),
      ...changesNote(run, against),
    ];
    if (facts.length > 0) reporter.message(facts.join(' '));
  }
  if (progress.recorded < progress.planned && progress.winner === undefined) {
    await Session.hold(run, options, (session) => playMissing(session, progress));
  }
  if (progress.winner !== undefined) {
    const { recorded, planned, winner } = progress;
    const { label, version } = strategies[winner];
    const name = label.replace(`@${version}`, `@${run.manifest.shortNames?.[version] ?? version}`);
    reporter.message(`${name} is clearly best after ${recorded} of ${planned} jobs.`);
  }
  return conclude(run, progress);
}
