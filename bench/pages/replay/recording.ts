import type { Features } from '../../../problems/problem.ts';
import type { Status } from '../../core/result.ts';

/** One answer to the case, and how it was judged. */
export interface Side {
  /** A strategy's label or a file's name. */
  label: string;
  answer: string;
  status: Status;
  /** Set if the status is `ok`. */
  score?: number;
  /** Why it failed. */
  reason?: string;
  log?: string;
  /** The command that plays the job again. */
  repeat?: string;
  /** What the contest's visualizer drew: markup for a frame, or the address of an image. */
  picture?: { markup: string } | { image: string };
  /** The command that shows the answer in the tester's window. */
  inWindow?: string;
  /** Why it drew nothing. */
  noPicture?: string;
}

/** The data of a replay page. */
export interface Recording {
  problem: string;
  caseName: string;
  features: Features;
  /** Unset unless the problem has a replay of ours. */
  puzzle?: unknown;
  /** One, or two to compare. */
  sides: Side[];
  /** The address that the heading leads to, where the page is served. */
  home?: string;
}
