const MAX_CHECKPOINTS = 256;

/** How to step a game. */
export interface Stepper<State> {
  copy(state: State): State;
  /** Plays the move with this index, counted from 0, in place. */
  play(state: State, index: number): void;
  /** The whole number to plot. */
  measure(state: State): number;
}

/** Plays a game once and keeps checkpoints, so that reaching any move replays at most a 256th of the game. */
export class Timeline<State> {
  /** The measure after 0, 1, 2 ... moves. */
  readonly curve: Int32Array;
  private readonly checkpoints: State[] = [];
  private readonly interval: number;
  private readonly stepper: Stepper<State>;

  constructor(first: State, moves: number, stepper: Stepper<State>) {
    this.stepper = stepper;
    this.interval = Math.floor(moves / MAX_CHECKPOINTS) + 1;
    this.curve = new Int32Array(moves + 1);
    const state = stepper.copy(first);
    for (let played = 0; played <= moves; played++) {
      if (played % this.interval === 0) this.checkpoints.push(stepper.copy(state));
      this.curve[played] = stepper.measure(state);
      if (played < moves) stepper.play(state, played);
    }
  }

  /** The state after `played` moves. The caller may change it. */
  after(played: number): State {
    const checkpoint = Math.floor(played / this.interval);
    const state = this.stepper.copy(this.checkpoints[checkpoint]);
    for (let index = checkpoint * this.interval; index < played; index++) this.stepper.play(state, index);
    return state;
  }
}

/** Times such as 9999 + 1/3 carry rounding errors far below this. */
export const TIME_TOLERANCE = 1e-6;

/** Splits a time into the step under way or just ended, counted from 1, and how much of it is done, in (0, 1]. */
export function stepAt(time: number): { step: number; done: number } {
  const step = Math.max(0, Math.ceil(time - TIME_TOLERANCE));
  return { step, done: step - time < TIME_TOLERANCE ? 1 : 1 + time - step };
}
