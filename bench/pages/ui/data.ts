// What the server sends to the page of `ui`: plain data.
import type { Direction } from '../../../problems/problem.ts';
import type { Contents, RunProgress } from '../report/contents.ts';

/** The settings of the page's address that choose its data. All others only change how that is shown. */
export const ROUTE_KEYS = ['view', 'problem', 'run', 'version', 'from', 'to'] as const;
export type Route = Partial<Record<(typeof ROUTE_KEYS)[number], string>>;

export interface RunRow extends RunProgress {
  folder: string;
  problem: string;
  kind: 'batch' | 'study';
  startedAt: string;
  note?: string;
  strategies: string[];
}

/** One version under one budget. */
export interface VersionRow {
  /** Such as `v7@2s`. */
  id: string;
  name: string;
  strategy: string;
  budget: string;
  startedAt: string;
  note?: string;
  cases?: number;
  mean?: number;
  /** Its share of the best ever, from 0 to 1. Unset if an earlier judge scored it, or it shares no case. */
  relative?: number;
  /** The same as `history` prints it. */
  relativeText?: string;
  /** Among those of its budget. Unset if it shares too few cases with them. */
  rank?: number;
  /** The cases on which it equals the best ever. */
  bests?: number;
  failures?: number;
  maxMs?: number;
}

export interface VersionsData {
  view: 'versions';
  better?: Direction;
  /** The oldest first. */
  versions: VersionRow[];
  notes: string[];
  /** Set while the results are still being read: the versions then have only their names and notes. */
  isPending?: boolean;
}

export interface RunsData {
  view: 'runs';
  /** The newest first. */
  runs: RunRow[];
}

export interface RunData {
  view: 'run';
  run: RunRow;
  contents: Contents;
}

export interface VersionData {
  view: 'version';
  versions: VersionRow[];
  version: VersionRow;
  /** The id of the one before it under this budget, and of the best. */
  previous?: string;
  best?: string;
  contents: Contents;
}

export interface CompareData {
  view: 'compare';
  versions: VersionRow[];
  from: VersionRow;
  to: VersionRow;
  diff: string;
  /** Unset if they can't be set against each other; `obstacle` then says why. */
  contents?: Contents;
  obstacle?: string;
}

export type ViewData = VersionsData | RunsData | RunData | VersionData | CompareData;

/** What the page asks for every few seconds. */
export interface Pulse {
  /** Changes when a run begins, ends or goes. */
  stamp: number;
  playing: RunRow[];
}

export interface ViewReply {
  /** Those that have runs, the one run last first. */
  problems: string[];
  problem?: string;
  data: ViewData;
  pulse: Pulse;
  /** The processor time that the reply took. */
  cpuMs: number;
}
