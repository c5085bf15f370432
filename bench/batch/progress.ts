import type { Result } from '../core/result.ts';
import { keyOfPlayer, playerKey } from '../core/variant.ts';
import { FAILURES_TO_DROP } from '../load/collector.ts';
import { ClearWinner } from '../stats/clear-winner.ts';
import type { RunFolder } from '../store/run-folder.ts';

/** What a batch has recorded so far: which jobs are done, who is dropped, and whether the winner is clear. */
export class Standings {
  /** The place of the player that has clearly won, in a batch that stops then. */
  winner: number | undefined;
  private readonly run: RunFolder;
  private readonly places: Map<string, number>;
  /** One byte a job: by case, then by repeat, then by player. */
  private readonly done: Uint8Array;
  private readonly counts: number[];
  /** Failures before each player's first success. */
  private readonly openingFailures: number[];
  private readonly hasSucceeded: boolean[];
  private readonly test?: ClearWinner;
  /** Each player's mean score on the cases that the test has not seen yet; NaN after a failure. */
  private readonly untested = new Map<number, number[]>();
  private nextTested = 0;

  constructor(run: RunFolder) {
    const { strategies, repeats, stopWhenClear, problem } = run.manifest;
    this.run = run;
    this.places = new Map(strategies.map((player, place) => [keyOfPlayer(player), place]));
    this.done = new Uint8Array(run.cases.count * repeats * strategies.length);
    this.counts = strategies.map(() => 0);
    this.openingFailures = strategies.map(() => 0);
    this.hasSucceeded = strategies.map(() => false);
    if (stopWhenClear)
      this.test = new ClearWinner({ strategies: strategies.length, better: problem.better, scoring: problem.scoring });
  }

  isDone(caseIndex: number, repeat: number, place: number): boolean {
    return this.done[this.slot(caseIndex, repeat, place)] === 1;
  }

  isDropped(place: number): boolean {
    return this.openingFailures[place] >= FAILURES_TO_DROP;
  }

  /** Whether the player's missing jobs are still to be played. */
  isPlaying(place: number): boolean {
    return !this.isDropped(place) && !this.run.manifest.storedOnly?.includes(place);
  }

  get recorded(): number {
    return this.counts.reduce((sum, count) => sum + count, 0);
  }

  get planned(): number {
    const each = this.done.length / this.counts.length;
    return this.counts.reduce((sum, count, place) => sum + (this.isPlaying(place) ? each : count), 0);
  }

  /** The place of a stored result's player, or undefined if the result is none of this batch's jobs. */
  placeOf(result: Result): number | undefined {
    const isPlanned = this.run.cases.indexOf(result.case) >= 0 && result.repeat < this.run.manifest.repeats;
    return isPlanned ? this.places.get(playerKey(result)) : undefined;
  }

  add(result: Result, place: number): void {
    const caseIndex = this.run.cases.indexOf(result.case);
    if (this.isDone(caseIndex, result.repeat, place)) return;
    this.done[this.slot(caseIndex, result.repeat, place)] = 1;
    this.counts[place]++;
    if (result.status === 'ok') this.hasSucceeded[place] = true;
    else if (!this.hasSucceeded[place]) this.openingFailures[place]++;
    if (this.test && this.winner === undefined) this.feed(this.test, caseIndex, place, result);
  }

  private slot(caseIndex: number, repeat: number, place: number): number {
    return (caseIndex * this.run.manifest.repeats + repeat) * this.counts.length + place;
  }

  /** The test sees whole cases in their planned order, so that it does not favour those that end early. */
  private feed(test: ClearWinner, caseIndex: number, place: number, { status, score }: Result): void {
    const { repeats } = this.run.manifest;
    if (caseIndex < this.nextTested) return;
    const means = this.untested.get(caseIndex) ?? this.counts.map(() => 0);
    means[place] += status === 'ok' ? score / repeats : Number.NaN;
    this.untested.set(caseIndex, means);
    for (let next = this.untested.get(this.nextTested); next && this.winner === undefined; ) {
      const isWhole = next.map((_, player) =>
        Array.from({ length: repeats }).every((_, repeat) => this.isDone(this.nextTested, repeat, player)),
      );
      if (isWhole.some((whole, player) => !whole && this.isPlaying(player))) return;
      test.add(next.map((mean, player) => (isWhole[player] && !Number.isNaN(mean) ? mean : undefined)));
      this.winner = test.winner();
      this.untested.delete(this.nextTested++);
      next = this.untested.get(this.nextTested);
    }
  }
}
