// The seam between those who plan jobs (a batch, a study) and those who play them (this machine's pool, a queue).
import type { CaseChoice } from '../../problems/problem.ts';
import type { Case } from '../core/case.ts';
import type { Player } from '../core/variant.ts';
import type { Played } from '../store/answers.ts';
import type { ProblemRecord } from '../store/manifest.ts';

/** What all jobs of a run share. */
export interface Stage {
  problem: ProblemRecord;
  choice: CaseChoice;
  rngSeed: number;
  /** Holds the snapshots that `problem` and the players name. */
  codeFolder: string;
}

/** One case, and the players to play it once each. */
export interface Unit {
  stage: Stage;
  case: Case;
  repeat: number;
  players: readonly Player[];
}

export interface Runner {
  /** How many jobs can be played at once. */
  readonly slots: number;
  /** Resolves when another unit is needed to keep every slot busy, or when the runner has closed. */
  room(): Promise<void>;
  /**
   * Plays a unit, and passes each of its jobs to `record` exactly once. A job that fails has a result like any other.
   * It rejects only if the run can't go on, or if `record` throws. After `close` it resolves, with jobs unrecorded.
   */
  play(unit: Unit, record: (job: Played, player: Player) => void): Promise<void>;
  /** Ends the jobs in progress and every process that they started. */
  close(): Promise<void>;
}
