import { DropRule } from '../core/job.ts';
import type { Result } from '../core/result.ts';
import { keyOfVariant, variantKey } from '../core/variant.ts';
import { ClearWinner } from '../stats/clear-winner.ts';
import { ruleOf } from '../stats/objective.ts';
import type { RunFolder } from '../store/run-folder.ts';

type Design = Pick<RunFolder, 'manifest' | 'cases'>;

/** What a batch has recorded so far: which jobs are done, who is dropped, and whether the winner is clear. */
export class Progress {
  /** The index of the variant that has clearly won, in a batch that stops then. */
  winner: number | undefined;
  private readonly run: Design;
  private readonly indices: Map<string, number>;
  /** One byte a job: by case, then by repeat, then by variant. */
  private readonly done: Uint8Array;
  private readonly counts: number[];
  private readonly drops: DropRule[];
  private readonly test?: ClearWinner;
  /** Each variant's results on the cases that the test has not seen yet. */
  private readonly untested = new Map<number, Result[][]>();
  private nextTested = 0;
  /** How many valid jobs of each variant ended after their budget, within the grace. */
  readonly late: number[];

  constructor(run: Design) {
    const { strategies, repeats, stopWhenClear } = run.manifest;
    this.run = run;
    this.indices = new Map(strategies.map((variant, index) => [keyOfVariant(variant), index]));
    this.done = new Uint8Array(run.cases.count * repeats * strategies.length);
    this.counts = strategies.map(() => 0);
    this.late = strategies.map(() => 0);
    this.drops = strategies.map(() => new DropRule());
    if (stopWhenClear) this.test = new ClearWinner({ strategies: strategies.length, ...ruleOf(run.manifest) });
  }

  isDone(caseIndex: number, repeat: number, index: number): boolean {
    return this.done[this.slot(caseIndex, repeat, index)] === 1;
  }

  /** Whether every job of the variant is recorded. */
  isComplete(index: number): boolean {
    return this.counts[index] * this.counts.length === this.done.length;
  }

  isDropped(index: number): boolean {
    return this.drops[index].isDropped;
  }

  /** Whether the variant's missing jobs are still to be played. */
  isPlaying(index: number): boolean {
    return !this.isDropped(index) && !this.run.manifest.storedOnly?.includes(index);
  }

  get recorded(): number {
    return this.counts.reduce((sum, count) => sum + count, 0);
  }

  get planned(): number {
    const each = this.done.length / this.counts.length;
    return this.counts.reduce((sum, count, index) => sum + (this.isPlaying(index) ? each : count), 0);
  }

  /** The index of a stored result's variant, or undefined if the result is none of this batch's jobs. */
  indexOf(result: Result): number | undefined {
    const isPlanned = this.run.cases.indexOf(result.case) >= 0 && result.repeat < this.run.manifest.repeats;
    return isPlanned ? this.indices.get(variantKey(result)) : undefined;
  }

  add(result: Result, index: number): void {
    const caseIndex = this.run.cases.indexOf(result.case);
    if (this.isDone(caseIndex, result.repeat, index)) return;
    this.done[this.slot(caseIndex, result.repeat, index)] = 1;
    this.counts[index]++;
    this.drops[index].add(result.status);
    const { status, ms = 0, budget = Number.POSITIVE_INFINITY } = result;
    if (status === 'ok' && ms > budget) this.late[index]++;
    if (this.test && this.winner === undefined) this.feed(this.test, caseIndex, index, result);
  }

  private slot(caseIndex: number, repeat: number, index: number): number {
    return (caseIndex * this.run.manifest.repeats + repeat) * this.counts.length + index;
  }

  /** The test sees whole cases in their planned order, so that it does not favour those that end early. */
  private feed(test: ClearWinner, caseIndex: number, index: number, result: Result): void {
    if (caseIndex < this.nextTested) return;
    const results = this.untested.get(caseIndex) ?? this.counts.map((): Result[] => []);
    results[index].push(result);
    this.untested.set(caseIndex, results);
    for (let next = this.untested.get(this.nextTested); next && this.winner === undefined; ) {
      const isPartial = next.map(({ length }) => length < this.run.manifest.repeats);
      if (isPartial.some((partial, variant) => partial && this.isPlaying(variant))) return;
      // A case that a stored-only version lacks is no failure of it, and compares nothing.
      if (isPartial.every((partial, variant) => !partial || this.isDropped(variant))) test.add(next);
      this.winner = test.winner();
      this.untested.delete(this.nextTested++);
      next = this.untested.get(this.nextTested);
    }
  }
}
