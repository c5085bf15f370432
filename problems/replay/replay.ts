// What a problem gives the replay player. A problem paints and describes; the player owns the page and the clock.

/** The colours of the page, which change between light and dark. Each reads `#rrggbb`. */
export const THEME_COLORS = ['card', 'sunken', 'line', 'ink', 'muted', 'accent', 'good', 'bad'] as const;
export type Theme = Record<(typeof THEME_COLORS)[number], string>;

/** A cleared canvas. Its sizes are in CSS pixels. */
export interface Surface {
  pen: CanvasRenderingContext2D;
  width: number;
  height: number;
  theme: Theme;
}

export interface Drawing {
  /** For a view, what it shows at this moment, for those who can't see it; in a legend, what the sign means. */
  text: string;
  paint(surface: Surface): void;
}

/** A point of a view that is `width` wide, in CSS pixels. */
export interface Pointer {
  x: number;
  y: number;
  width: number;
}

export interface View extends Drawing {
  title: string;
  /** Width over height. Default 1. */
  aspect?: number;
  /** What lies under the pointer, if anything. */
  readout?(pointer: Pointer): string | undefined;
}

/** One moment of an answer. Every frame of a playback has the same facts and views, in the same order. */
export interface Frame {
  /** What has just happened, in a sentence. */
  caption: string;
  facts: Record<string, number | string>;
  /** A view that is the same object as in the last frame is not painted again. */
  views: View[];
}

/** One answer, ready to be shown at any time. */
export interface Playback {
  /** The moves to show. If the answer has a bad one, that is the last. */
  length: number;
  /** The judge's objection, which the last frame shows. */
  fault?: string;
  /** The figure named by `Replay.curve` after 0, 1, 2 ... legal moves. */
  curve: ArrayLike<number>;
  /** Into how many equal stages a move divides; moves count from 1. Default 1. */
  stages?(move: number): number;
  /** The moment after `time` moves, from 0 to `length`. At 2.5, the third move is half done. */
  frame(time: number, isPlaying?: boolean): Frame;
}

export interface Replay<Puzzle = unknown> {
  /** What the contest calls a move, in lower case. */
  unit: string;
  /** The figure that is plotted over the moves. */
  curve: string;
  /** Moves a second at first. Default: what plays the whole answer in about half a minute. */
  speed?: number;
  legend(puzzle: Puzzle): Drawing[];
  /** The puzzle has been through JSON, so its typed arrays are plain ones. Any text is an answer; none may throw. */
  open(puzzle: Puzzle, answer: string): Playback;
}

/** A problem's script and the player's are separate bundles, which meet here. */
const meetingPoint = globalThis as { stratbenchReplay?: Replay };

/** The one statement of `problems/<name>/replay/replay.page.ts`. */
export function offerReplay<Puzzle>(replay: Replay<Puzzle>): void {
  meetingPoint.stratbenchReplay = replay;
}

export function offeredReplay(): Replay {
  if (meetingPoint.stratbenchReplay === undefined) throw new Error("the problem's script did not call offerReplay");
  return meetingPoint.stratbenchReplay;
}
