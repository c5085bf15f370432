// What a report holds: plain data, made in Node and read by the page.

import type { Status } from '../../core/result.ts';
import type { ResultSet, RunRecord } from '../../stats/result-set.ts';
import type { StudySummary } from '../../tune/summary/summary.ts';

export interface FailureLog {
  strategy: string;
  case: string;
  repeat: number;
  status: Status;
  ms?: number;
  /** Why it failed, in one line. */
  reason?: string;
  /** The end of what it printed. Unset if its run does not hold it. */
  log?: string;
}

/** What the command line chose. In the page, these are where the controls start. */
export interface FigureChoices {
  /** The displayed name of the strategy that scores are divided by. */
  baseline?: string;
  /** The features of the heat map. */
  by?: string[];
  /** The displayed names of the two strategies whose differences are drawn. */
  pair?: string[];
}

export interface StudyContents {
  summary: StudySummary;
  /** The first few of each status. */
  failures: FailureLog[];
}

export interface Contents {
  title: string;
  /** The results of all batches together. Unset if only studies were named. */
  set?: ResultSet;
  /** Some of the failures of `set`, by their job's index in it. */
  failures: Record<number, FailureLog>;
  choices: FigureChoices;
  studies: StudyContents[];
  /** Every batch and study that was read. */
  runs: RunRecord[];
  writtenAt: string;
  /** Set while a run is followed: the page then reloads itself. */
  isLive?: boolean;
}
