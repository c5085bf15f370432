// A study without its files and processes: it is asked what to play next, and told the scores.
import { Random } from '../../../problems/random.ts';
import type { Budget } from '../../../strategies/deadline.ts';
import type { Case } from '../../core/case.ts';
import type { CaseSet } from '../../core/case-set.ts';
import { fewestCases } from '../../stats/gap.ts';
import { LEVEL } from '../../stats/interval.ts';
import type { ScoreRule } from '../../stats/normalize.ts';
import { type Conclusion, conclude } from '../search/conclusion.ts';
import { type BudgetLeft, MIN_JOBS, planNext } from '../search/plan.ts';
import { STAGES } from '../search/round.ts';
import { Search } from '../search/search.ts';
import type { CaseClass, StudyLimits, StudySettings } from '../settings.ts';
import { Space } from '../space.ts';
import { uncensored } from './capping.ts';
import { heldOutCount, splitCases } from './case-split.ts';
import type { Journal } from './journal.ts';
import { Pace } from './pace.ts';
import { type PendingCase, Schedule, type ScheduledRound } from './schedule.ts';

/** Of a time limit, this share is kept for ending the processes and writing the files, up to the most. */
const CLOSING_SHARE = 0.03;
const MAX_CLOSING_MS = 2000;
/** Where jobs are very short, a round lasts this long, so that planning takes little of the time... */
const MIN_ROUND_MS = 400;
/** ...unless that would leave fewer rounds than these. */
const MIN_ROUNDS = 50;
/** However slow its start, a search has this share of the time, while that leaves room for twice the least study. */
const MIN_SEARCH_SHARE = 0.6;

/** Of a validation's results so far. */
const MAX_AHEAD_SHARE = 0.1;

export interface StudyParts {
  settings: StudySettings;
  rule: ScoreRule;
  budget: Budget;
  repeats: number;
  rngSeed: number;
  cases: CaseSet;
  belongs(source: Case, to: CaseClass): boolean;
  journal: Journal;
  /** The time that the study has taken, over all the times that it ran. */
  clock(): number;
}

/** About how long a job may take. A unit of work is sized to take about a millisecond. */
export function lengthOf({ budgetMs, work }: Budget): number {
  return work ?? budgetMs;
}

export class Study {
  readonly parts: StudyParts;
  readonly schedule: Schedule;
  readonly space: Space;
  jobs = 0;
  failures = 0;
  private readonly pace = new Pace();
  /** The indices of the classes that need no more rounds. */
  private readonly finished = new Set<number>();

  constructor(parts: StudyParts) {
    const { settings } = parts;
    this.space = new Space(settings);
    const searches = settings.classes.map((caseClass) => ({
      search: new Search(this.space, parts.rule, settings.starts),
      split: splitCases(parts.cases, settings, (source) => parts.belongs(source, caseClass)),
      heldOutCases: caseClass.testCases ?? heldOutCount(caseClass.size, settings),
    }));
    this.parts = parts;
    this.schedule = new Schedule(searches, parts.journal, parts.repeats);
  }

  get limits(): StudyLimits {
    const { jobs, forMs } = this.schedule.limits ?? this.parts.settings;
    return { jobs, forMs };
  }

  /** On the study's clock, when the last job must have ended. */
  get deadlineMs(): number | undefined {
    const { forMs } = this.limits;
    return forMs && forMs - Math.min(CLOSING_SHARE * forMs, MAX_CLOSING_MS);
  }

  get isOutOfTime(): boolean {
    return this.deadlineMs !== undefined && this.parts.clock() >= this.deadlineMs;
  }

  /** What to hand out to a runner with so many slots. After `wait`, ask again once a play has ended. */
  next(slots: number): PendingCase | 'wait' | 'done' {
    while (!this.isOutOfTime) {
      if (this.isAheadOfVerdict(slots)) return 'wait';
      const play = this.schedule.next((latest) => this.isOver(latest));
      if (play !== undefined) return play;
      if (this.mustWait(slots)) return 'wait';
      const index = this.nextClass();
      if (index === undefined) return this.schedule.open.size > 0 ? 'wait' : 'done';
      if (!this.plan(index, slots)) return 'wait';
    }
    return 'done';
  }

  /** `score` is NaN for a failure, and `ms` the strategy's own time. */
  record(play: PendingCase, index: number, score: number, ms = 0): void {
    if (this.jobs === 0 && this.parts.journal.past.length === 0) this.pace.startAt(this.parts.clock() - ms);
    this.jobs++;
    if (Number.isNaN(score)) this.failures++;
    this.pace.add(this.costOf(play.scheduled), ms);
    this.schedule.record(play, index, uncensored(this.parts.settings, play, score));
  }

  /** Gives it this much beyond its limits or, if it has finished, beyond what it has had. It goes back to its search. */
  extend({ jobs, forMs }: StudyLimits, isFinished: boolean): void {
    const { schedule, parts } = this;
    const { jobs: hadJobs = this.jobs, forMs: hadMs = parts.clock() }: StudyLimits = isFinished ? {} : this.limits;
    const latest = schedule.rounds.at(-1);
    const opened = Math.ceil((latest?.opened ?? 0) / parts.repeats);
    if (latest !== undefined && opened < latest.cases) schedule.decide({ cutAt: opened });
    schedule.decide({ limits: { jobs: jobs && hadJobs + jobs, forMs: forMs && Math.round(hadMs + forMs) } });
    this.finished.clear();
  }

  /** The classes share the chance of a false gain between them. */
  conclusion(index: number): Conclusion {
    const { classes } = this.schedule;
    return conclude(classes[index].search, LEVEL / classes.length);
  }

  private isOver({ class: index, plan, round, untilMs }: ScheduledRound): boolean {
    const { clock, repeats } = this.parts;
    if (untilMs !== undefined && clock() > untilMs) return true;
    if (plan.minCases === undefined || round.plays < plan.minCases * repeats) return false;
    const { challenges } = this.schedule.classes[index].search;
    return challenges[challenges.length - 1].validation.isBeyondDoubt(repeats);
  }

  /** A validation that may end early hands out no more than keeps the slots busy while its results come in. */
  private isAheadOfVerdict(slots: number): boolean {
    const latest = this.schedule.rounds.at(-1);
    if (latest?.plan.minCases === undefined) return false;
    const { opened, round } = latest;
    const ahead = slots + MAX_AHEAD_SHARE * round.plays;
    return (
      this.mustWait(slots) || (opened >= latest.plan.minCases * this.parts.repeats && opened - round.plays > ahead)
    );
  }

  /** Deciding from all earlier results makes the study independent of when they arrive. */
  private mustWait(slots: number): boolean {
    return this.repeatsExactly(slots) && this.schedule.open.size > 0;
  }

  private repeatsExactly(slots: number): boolean {
    return slots === 1 && this.parts.budget.work !== undefined && this.deadlineMs === undefined;
  }

  /** What a job of this round uses up, where one at the full budget uses 1. */
  private costOf({ plan }: ScheduledRound): number {
    const { settings, budget } = this.parts;
    const { screen, jobs } = settings;
    return plan.stage === 'screen' && screen && jobs === undefined ? lengthOf(screen) / lengthOf(budget) : 1;
  }

  /** What a class has been handed out, how much of that before it was reopened, and how much lacks results. */
  private spending(index: number): { spent: number; earlier: number; playing: number } {
    const { reopenedAt } = this.schedule.classes[index].search;
    let [spent, earlier, playing, count] = [0, 0, 0, 0];
    for (const scheduled of this.schedule.rounds) {
      if (scheduled.class !== index) continue;
      const cost = scheduled.round.trials.length * this.costOf(scheduled);
      spent += scheduled.opened * cost;
      playing += (scheduled.opened - scheduled.round.plays) * cost;
      if (++count === reopenedAt) earlier = spent;
    }
    return { spent, earlier, playing };
  }

  /** 0 while a class searches, and one more for each later stage. */
  private phaseOf(index: number): number {
    const { stage = 'search' } = this.schedule.classes[index].search;
    return Math.max(0, STAGES.indexOf(stage) - STAGES.indexOf('search'));
  }

  private unfinished(): number[] {
    return [...this.schedule.classes.keys()].filter((index) => this.phaseOf(index) < 3 && !this.finished.has(index));
  }

  /** The classes go through the stages together, and take turns within one. */
  private nextClass(): number | undefined {
    const behind = (one: number, other: number): number =>
      this.phaseOf(one) - this.phaseOf(other) || this.spending(one).spent - this.spending(other).spent;
    return this.unfinished().sort(behind)[0];
  }

  private isEarly(): boolean {
    const { deadlineMs, pace, parts, schedule } = this;
    if (deadlineMs === undefined || pace.jobMs === undefined) return false;
    const neededMs = 2 * MIN_JOBS * parts.repeats * schedule.classes.length * pace.jobMs;
    return parts.clock() < Math.min(MIN_SEARCH_SHARE * deadlineMs, deadlineMs - neededMs);
  }

  private budgetLeft(index: number, slots: number): BudgetLeft {
    const { settings, budget, repeats, clock } = this.parts;
    const { classes } = this.schedule;
    const { spent, earlier, playing } = this.spending(index);
    const rate = this.repeatsExactly(slots) ? undefined : this.pace.rate(clock(), slots);
    let total = Math.floor((this.limits.jobs ?? Number.POSITIVE_INFINITY) / classes.length / repeats) * repeats;
    const mostLeft = (total - spent) / repeats;
    if (this.deadlineMs !== undefined) {
      const ended = [...classes.keys()]
        .map((other) => this.spending(other))
        .reduce((sum, other) => sum + other.spent - other.playing, 0);
      const toCome = (rate ?? slots / lengthOf(budget)) * (this.deadlineMs - clock());
      total = Math.min(total, Math.max(earlier + MIN_JOBS * repeats, (ended + toCome) / classes.length));
    }
    return {
      spent: (spent - earlier) / repeats,
      earlier: earlier / repeats,
      left: Math.max(0, total - spent) / repeats,
      mostLeft,
      isEarly: this.isEarly() && mostLeft >= MIN_JOBS && total < spent + mostLeft * repeats,
      leastRound: Math.max(slots / 2, Math.min((rate ?? 0) * MIN_ROUND_MS, total / MIN_ROUNDS)) / repeats,
      wave: this.deadlineMs === undefined ? 0 : slots / repeats / classes.length,
      heldOutCases: classes[index].heldOutCases,
      fewestCases: fewestCases(LEVEL / classes.length),
      canScreen: settings.screen !== undefined,
      playing: playing / repeats,
    };
  }

  /** Plans a class's next round, or finds that it needs none. False if it must wait for results. */
  private plan(index: number, slots: number): boolean {
    const { search } = this.schedule.classes[index];
    const random = new Random('study', this.parts.rngSeed, index, search.rounds.length);
    const step = planNext(search, this.budgetLeft(index, slots), random);
    if (step === 'wait') return false;
    if (step === 'done') this.finished.add(index);
    else {
      const { plan, share } = step;
      const atMs = Math.round(this.parts.clock());
      // The later stages are played one class after another, so each gets its part of the time.
      const phase = STAGES.indexOf(plan.stage) - STAGES.indexOf('search');
      const parts = phase > 0 ? this.unfinished().filter((other) => this.phaseOf(other) < phase).length : 1;
      const untilMs = this.deadlineMs && Math.round(atMs + ((this.deadlineMs - atMs) * share) / parts);
      this.schedule.decide({ class: index, plan, atMs, untilMs });
    }
    return true;
  }
}
