import type { Playback } from '../../../../problems/replay/replay.ts';
import { stepAt, TIME_TOLERANCE } from '../../../../problems/replay/timeline.ts';

/** In moves a second. */
const SPEEDS = [0.2, 0.5, 1, 2, 5, 10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000, 300_000, 1_000_000];
/** Above this speed, only whole moves are shown. */
const FASTEST_ANIMATED = 10;
const DEFAULT_SECONDS = 30;
/** A hidden tab gets no frames; on its return the replay goes on from where it was. */
const LONGEST_TICK_SECONDS = 0.25;

/** The nearest end of one of an answer's stages, before or after a time. */
function stageEnd(playback: Playback, time: number, direction: 1 | -1): number {
  const move = Math.ceil(time);
  const stages = move >= 1 && move <= playback.length ? (playback.stages?.(move) ?? 1) : 1;
  return (direction > 0 ? Math.ceil(time * stages) : Math.floor(time * stages)) / stages;
}

/** The time, in moves, that all answers on the page share. */
export class Clock {
  /** The moves of the longest answer. */
  readonly length: number;
  readonly speeds: number[];
  speed: number;
  isPlaying = false;
  private time = 0;
  private readonly playbacks: readonly Playback[];
  private readonly listeners: (() => void)[] = [];
  private readonly reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  private request = 0;

  constructor(playbacks: readonly Playback[], speed?: number) {
    this.playbacks = playbacks;
    this.length = Math.max(...playbacks.map(({ length }) => length));
    this.speeds = SPEEDS.filter((each) => each <= Math.max(FASTEST_ANIMATED, this.length));
    const wanted = speed ?? Math.max(2, this.length / DEFAULT_SECONDS);
    this.speed = this.speeds.findLast((each) => each <= wanted) ?? this.speeds[0];
  }

  /** The time to draw. */
  get now(): number {
    const isAnimated = this.speed <= FASTEST_ANIMATED && !this.reducedMotion.matches;
    return this.isPlaying && !isAnimated ? Math.floor(this.time) : this.time;
  }

  /** The move that is under way or has just ended. */
  get move(): number {
    return stepAt(this.now).step;
  }

  /** The time to draw one answer at. In a pause none stands halfway through a stage, though their stages differ. */
  timeOf(playback: Playback): number {
    return Math.min(playback.length, this.isPlaying ? this.now : stageEnd(playback, this.time + TIME_TOLERANCE, -1));
  }

  /** Calls `listener` after every change. */
  watch(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** Pauses at a time. */
  seek(time: number): void {
    cancelAnimationFrame(this.request);
    this.isPlaying = false;
    this.time = Math.max(0, Math.min(this.length, time));
    this.announce();
  }

  /** Goes by whole moves. From within a move, the first of them ends at its edge. */
  step(moves: number): void {
    this.seek((moves > 0 ? Math.floor(this.now + TIME_TOLERANCE) : this.move) + moves);
  }

  /** Goes to the nearest end of a stage, in either answer. */
  stepStage(direction: 1 | -1): void {
    const from = this.now + direction * 2 * TIME_TOLERANCE;
    const stops = this.playbacks.map((playback) => stageEnd(playback, from, direction));
    this.seek(direction > 0 ? Math.min(...stops) : Math.max(...stops));
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.announce();
  }

  shiftSpeed(by: 1 | -1): void {
    this.setSpeed(this.speeds[this.speeds.indexOf(this.speed) + by] ?? this.speed);
  }

  /** Pauses, or plays up to the next bad move or the end. At the end it starts again. */
  toggle(): void {
    if (this.isPlaying) this.seek(this.move);
    else this.play();
  }

  private play(): void {
    if (this.time >= this.length) this.time = 0;
    const faults = this.playbacks.filter(({ fault, length }) => fault !== undefined && length > this.time);
    const stop = Math.min(this.length, ...faults.map(({ length }) => length));
    let last: number | undefined;
    const tick = (ms: number): void => {
      this.time += this.speed * Math.min(LONGEST_TICK_SECONDS, (ms - (last ?? ms)) / 1000);
      last = ms;
      this.request = requestAnimationFrame(tick);
      if (this.time >= stop) this.seek(stop);
      else this.announce();
    };
    this.isPlaying = true;
    this.request = requestAnimationFrame(tick);
    this.announce();
  }

  private announce(): void {
    for (const listener of this.listeners) listener();
  }
}
