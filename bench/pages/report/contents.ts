// What a report holds: plain data, made in Node and read by the page.

import type { Status } from '../../core/result.ts';
import type { Identity, ResultSet, RunRecord } from '../../stats/result-set.ts';
import type { StudySummary } from '../../tune/summary/summary.ts';

/** With this many points for each doubling of the time, a trace's times are right to about 1%. */
export const FINE_TRACES = 64;

/** What finds one stored job again. */
export interface JobAddress extends Identity {
  /** The run's folder. Unset for a CSV file with no manifest. */
  run?: string;
  case: string;
  repeat: number;
}

export interface FailureLog {
  job: JobAddress;
  ms?: number;
  /** Why it failed, in one line. */
  reason?: string;
  /** The end of what it printed. Unset if the page does not hold it. */
  log?: string;
  /** The command that plays it again. */
  repeat?: string;
}

/** The failures of one strategy with one status. */
export interface FailureKind {
  strategy: string;
  status: Status;
  count: number;
  /** Some of them. */
  listed: FailureLog[];
}

export interface RunProgress {
  state: 'playing' | 'stopped' | 'finished';
  done: number;
  /** Unset for a study that has only a limit of time. */
  planned?: number;
}

/** What the command line chose. In the page, these are where the controls start. */
export interface FigureChoices {
  /** The displayed name of the strategy that scores are divided by. */
  baseline?: string;
  /** The features of the heat map. */
  by?: string[];
  /** The displayed names of the two strategies whose differences are drawn. */
  pair?: string[];
  /** Of the time to a target, in percent from the best. */
  target?: number;
}

export interface StudyContents {
  folder: string;
  note?: string;
  summary: StudySummary;
  /** For a program that takes switches: those of each class's chosen setting. */
  switches: (string | undefined)[];
  failures: FailureKind[];
  remarks: string[];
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
  /** Set where `ui` serves the page, which can then link to replays. */
  isServed?: boolean;
  /** In `ui`, the project's best score on each case of `set`, by the case's `input`. */
  records?: Record<string, { score: number; holder: string }>;
}
