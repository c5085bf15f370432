// A study without its files and processes: it is asked what to play next, and told the scores.
import { Random } from '../../../problems/random.ts';
import type { Allowance } from '../../../strategies/deadline.ts';
import type { ParamValues } from '../../../strategies/params.ts';
import type { Case } from '../../core/case.ts';
import type { CaseSet } from '../../core/case-set.ts';
import { LEVEL } from '../../stats/interval.ts';
import type { ScoreRule } from '../../stats/normalize.ts';
import { LEAST_JOBS, type Outlook, planNext } from '../search/plan.ts';
import { STAGES } from '../search/round.ts';
import { Search } from '../search/search.ts';
import type { Verdict } from '../search/validation.ts';
import type { CaseClass, StudySettings } from '../settings.ts';
import type { Journal } from './journal.ts';
import { Pace } from './pace.ts';
import { type Heat, type Play, Schedule } from './schedule.ts';
import { heldOutCount, supplyOf } from './supply.ts';

/** Of a time limit, this share is kept for ending the processes and writing the files, up to the most. */
const CLOSING_SHARE = 0.03;
const MOST_CLOSING_MS = 2000;
/** Where jobs are very short, a round lasts this long, so that planning takes little of the time... */
const LEAST_ROUND_MS = 400;
/** ...unless that would leave fewer rounds than these. */
const FEWEST_ROUNDS = 50;
/** However slow its start, a search has this share of the time, while that leaves room for twice the least study. */
const LEAST_SEARCH_SHARE = 0.6;

export interface StudyParts {
  settings: StudySettings;
  rule: ScoreRule;
  allowance: Allowance;
  repeats: number;
  rngSeed: number;
  cases: CaseSet;
  belongs(source: Case, to: CaseClass): boolean;
  journal: Journal;
  /** The time that the study has taken, over all its sittings. */
  clock(): number;
}

/** About how long a job may take. A unit of work is sized to take about a millisecond. */
export function lengthOf({ budgetMs, work }: Allowance): number {
  return work ?? budgetMs;
}

export class Study {
  readonly parts: StudyParts;
  readonly schedule: Schedule;
  /** On the study's clock, when the last job must have ended. */
  readonly deadlineMs?: number;
  jobs = 0;
  failures = 0;
  private readonly pace = new Pace();
  /** The places of the classes that need no more rounds. */
  private readonly finished = new Set<number>();

  constructor(parts: StudyParts) {
    const { space, defaults, classes, forMs } = parts.settings;
    const tracks = classes.map((caseClass) => ({
      search: new Search(space, defaults, parts.rule),
      supply: supplyOf(parts.cases, (source) => parts.belongs(source, caseClass)),
      heldOutCases: heldOutCount(caseClass.size),
    }));
    this.parts = parts;
    this.schedule = new Schedule(tracks, parts.journal, parts.repeats);
    this.deadlineMs = forMs && forMs - Math.min(CLOSING_SHARE * forMs, MOST_CLOSING_MS);
  }

  get isOutOfTime(): boolean {
    return this.deadlineMs !== undefined && this.parts.clock() >= this.deadlineMs;
  }

  /** What to hand out to a runner with so many slots. After `wait`, ask again once a play has ended. */
  next(slots: number): Play | 'wait' | 'done' {
    while (!this.isOutOfTime) {
      const play = this.schedule.next(this.parts.clock());
      if (play !== undefined) return play;
      // Planning from all earlier results makes the study independent of when they arrive.
      if (this.repeatsExactly(slots) && this.schedule.open.size > 0) return 'wait';
      const place = this.nextClass();
      if (place === undefined) return this.schedule.open.size > 0 ? 'wait' : 'done';
      if (!this.plan(place, slots)) return 'wait';
    }
    return 'done';
  }

  /** `score` is NaN for a failure, and `ms` the strategy's own time. */
  record(play: Play, place: number, score: number, ms = 0): void {
    if (this.jobs === 0 && this.parts.journal.past.length === 0) this.pace.startAt(this.parts.clock() - ms);
    this.jobs++;
    if (Number.isNaN(score)) this.failures++;
    this.pace.add(this.costOf(play.heat), ms);
    this.schedule.record(play, place, score);
  }

  /** The classes share the chance of a false gain between them. */
  verdict(place: number): Verdict | undefined {
    const { tracks } = this.schedule;
    return tracks[place].search.validation.verdict(LEVEL / tracks.length);
  }

  /** A class's challenger if it has proved better, and else the defaults. */
  chosen(place: number): ParamValues {
    const { challenger, defaults } = this.schedule.tracks[place].search;
    return (challenger && this.verdict(place)?.outcome === 'better' ? challenger : defaults).params;
  }

  private repeatsExactly(slots: number): boolean {
    return slots === 1 && this.parts.allowance.work !== undefined && this.deadlineMs === undefined;
  }

  /** What a job of this round uses up, where one at the full budget uses 1. */
  private costOf({ plan }: Heat): number {
    const { settings, allowance } = this.parts;
    const { screen, jobs } = settings;
    return plan.stage === 'screen' && screen && jobs === undefined ? lengthOf(screen) / lengthOf(allowance) : 1;
  }

  /** What a class has been handed out, and how much of that lacks results. */
  private spending(place: number): { spent: number; playing: number } {
    let [spent, playing] = [0, 0];
    for (const heat of this.schedule.heats) {
      if (heat.class !== place) continue;
      const cost = heat.round.trials.length * this.costOf(heat);
      spent += heat.opened * cost;
      playing += (heat.opened - heat.round.plays) * cost;
    }
    return { spent, playing };
  }

  /** 0 while a class searches, 1 from its final on, and 2 from its validation on. */
  private phaseOf(place: number): number {
    return Math.max(0, STAGES.indexOf(this.schedule.tracks[place].search.stage ?? 'search') - STAGES.indexOf('search'));
  }

  private unfinished(): number[] {
    return [...this.schedule.tracks.keys()].filter((place) => this.phaseOf(place) < 2 && !this.finished.has(place));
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
    const neededMs = 2 * LEAST_JOBS * parts.repeats * schedule.tracks.length * pace.jobMs;
    return parts.clock() < Math.min(LEAST_SEARCH_SHARE * deadlineMs, deadlineMs - neededMs);
  }

  private outlook(place: number, slots: number): Outlook {
    const { settings, allowance, repeats, clock } = this.parts;
    const { tracks } = this.schedule;
    const { spent, playing } = this.spending(place);
    const rate = this.repeatsExactly(slots) ? undefined : this.pace.rate(clock(), slots);
    let total = Math.floor((settings.jobs ?? Number.POSITIVE_INFINITY) / tracks.length / repeats) * repeats;
    const mostLeft = (total - spent) / repeats;
    if (this.deadlineMs !== undefined) {
      const ended = [...tracks.keys()]
        .map((other) => this.spending(other))
        .reduce((sum, other) => sum + other.spent - other.playing, 0);
      const toCome = (rate ?? slots / lengthOf(allowance)) * (this.deadlineMs - clock());
      total = Math.min(total, Math.max(LEAST_JOBS * repeats, (ended + toCome) / tracks.length));
    }
    return {
      spent: spent / repeats,
      left: Math.max(0, total - spent) / repeats,
      mostLeft,
      isEarly: this.isEarly() && mostLeft >= LEAST_JOBS && total < spent + mostLeft * repeats,
      leastRound: Math.max(slots / 2, Math.min((rate ?? 0) * LEAST_ROUND_MS, total / FEWEST_ROUNDS)) / repeats,
      wave: this.deadlineMs === undefined ? 0 : slots / repeats / tracks.length,
      heldOutCases: tracks[place].heldOutCases,
      canScreen: settings.screen !== undefined,
      playing: playing / repeats,
    };
  }

  /** Plans a class's next round, or finds that it needs none. False if it must wait for results. */
  private plan(place: number, slots: number): boolean {
    const { search } = this.schedule.tracks[place];
    const random = new Random('study', this.parts.rngSeed, place, search.rounds.length);
    const step = planNext(search, this.outlook(place, slots), random);
    if (step === 'wait') return false;
    if (step === 'done') this.finished.add(place);
    else {
      const { plan, share } = step;
      const atMs = Math.round(this.parts.clock());
      // Finals and validations are played one class after another, so each gets its part of the time.
      const peers = this.unfinished().filter((other) => plan.stage === 'validation' || this.phaseOf(other) === 0);
      const parts = plan.stage === 'final' || plan.stage === 'validation' ? peers.length : 1;
      const untilMs = this.deadlineMs && Math.round(atMs + ((this.deadlineMs - atMs) * share) / parts);
      this.schedule.decide({ class: place, plan, atMs, untilMs });
    }
    return true;
  }
}
