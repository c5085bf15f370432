import { InputError } from '../../problems/input-error.ts';
import { chooseCases } from '../core/case-set.ts';
import { SILENT } from '../core/reporter.ts';
import { keyOfPlayer } from '../core/variant.ts';
import { build, findContest } from '../project/setup.ts';
import { beginRun, type CommonOptions, parseRepeats } from '../session/plan.ts';
import type { Manifest } from '../store/manifest.ts';
import { requireNoRun } from '../store/run-folder.ts';
import { findRival } from './against.ts';
import { type BatchOutcome, finishBatch } from './batch.ts';
import { type LineUpRequest, lineUp } from './variants.ts';

const MOST_JOBS = 100_000_000;

export interface RunOptions extends CommonOptions, LineUpRequest {
  /** `previous`, `best`, a version from the history, or any strategy. Stored results are then reused. */
  against?: string;
  /** Ends the batch as soon as one strategy is clearly best. */
  stopWhenClear?: boolean;
}

/** Plays a batch and stores it in a new folder. The options are those of `stratbench run`. */
export async function run(options: RunOptions): Promise<BatchOutcome> {
  const { against, stopWhenClear, reporter = SILENT } = options;
  if (options.out !== undefined) requireNoRun(options.out);
  const contest = await findContest(options.problem, options.config);
  build(contest);
  const cases = chooseCases(contest.problem, options);
  const entered = await lineUp(contest, cases, options);
  const { players } = entered;
  const own: Partial<Manifest> = { stopWhenClear };

  const rival = against === undefined ? undefined : await findRival(contest, entered, against, options.exec);
  if (rival) {
    own.against = players.map(keyOfPlayer).indexOf(keyOfPlayer(rival.player));
    if (own.against < 0) own.against = players.push(rival.player) - 1;
    entered.snapshots.push(...rival.snapshots);
    if (rival.isStoredOnly) {
      own.storedOnly = [own.against];
      reporter.message(
        `${rival.player.label} can't be played again, as its files have changed: only its stored results count.`,
      );
    }
  } else if (against !== undefined) reporter.message(`${players[0].label} has no earlier version to be compared with.`);

  const jobs = cases.count * players.length * parseRepeats(options.repeats);
  if (jobs > MOST_JOBS) throw new InputError(`a run takes at most ${MOST_JOBS} jobs, got ${jobs}`);
  if (stopWhenClear && players.length < 2) throw new InputError('--stop-when-clear needs two strategies or more');

  const folder = await beginRun(contest, cases, entered, options, { kind: 'batch', ...own });
  try {
    reporter.message(`${contest.problem.name}: ${jobs} ${jobs === 1 ? 'job' : 'jobs'}, into ${folder.path}`);
    return await finishBatch(folder, options);
  } finally {
    folder.close();
  }
}
