// Which plays the planned rounds consist of, which of them are handed out, and what has come back.
import { InputError } from '../../../problems/input-error.ts';
import type { Case } from '../../core/case.ts';
import { MAX_BINS, type Round } from '../search/round.ts';
import type { Search } from '../search/search.ts';
import type { StudyLimits } from '../settings.ts';
import type { CaseSplit, Draw } from './case-split.ts';
import type { Begun, Journal, JournalEntry } from './journal.ts';

/** One class of cases, and the search for its parameters. */
export interface ClassSearch {
  search: Search;
  split: CaseSplit;
  heldOutCases: number;
}

/** A round as it is handed out. */
export interface ScheduledRound extends Begun {
  round: Round;
  /** Fewer than planned, if it was cut short. */
  cases: number;
  /** How many of its plays are handed out. */
  opened: number;
  /** Its cases, if they are few enough to be played again. */
  drawn: Case[];
}

/** One case, played once by all candidates of a round. */
export interface PendingCase {
  scheduled: ScheduledRound;
  /** The number of the case within the round. */
  index: number;
  case: Case;
  repeat: number;
  /** By the candidates' indices: NaN for a failure, undefined until it is played. */
  scores: (number | undefined)[];
}

function keyOf(name: string, repeat: number): string {
  return `${repeat} ${name}`;
}

export class Schedule {
  readonly classes: readonly ClassSearch[];
  readonly rounds: ScheduledRound[] = [];
  /** The plays that are handed out and lack results. No two plays of a study share both case and repeat. */
  readonly open = new Map<string, PendingCase>();
  /** Set once the study has been given more time or jobs. */
  limits?: StudyLimits;
  private readonly journal: Journal;
  private readonly repeats: number;
  /** The first round that may have plays to hand out. */
  private cursor = 0;
  private draw?: Draw;
  /** For each case that a round has kept: how often it has been drawn. */
  private readonly laps = new Map<string, number>();

  constructor(classes: readonly ClassSearch[], journal: Journal, repeats: number) {
    this.classes = classes;
    this.journal = journal;
    this.repeats = repeats;
    for (const entry of journal.past) this.apply(entry);
  }

  decide(entry: JournalEntry): void {
    this.journal.append(entry);
    this.apply(entry);
  }

  /** The next planned play, if any. The latest round is cut short once `isOver` says so. */
  next(isOver: (latest: ScheduledRound) => boolean = () => false): PendingCase | undefined {
    for (; this.cursor < this.rounds.length; this.cursor++) {
      const scheduled = this.rounds[this.cursor];
      const [index, repeat] = [Math.floor(scheduled.opened / this.repeats), scheduled.opened % this.repeats];
      if (index >= scheduled.cases) continue;
      if (repeat === 0) {
        if (index > 0 && scheduled === this.rounds.at(-1) && isOver(scheduled)) {
          this.decide({ cutAt: index });
          continue;
        }
        this.draw = this.drawFor(scheduled, index);
      }
      if (this.draw === undefined) continue;
      const scores = scheduled.round.trials.map(() => undefined);
      const play = { scheduled, index, case: this.draw.case, repeat: this.draw.lap * this.repeats + repeat, scores };
      scheduled.opened++;
      this.open.set(keyOf(play.case.name, play.repeat), play);
      return play;
    }
    return undefined;
  }

  isOpen(name: string, repeat: number): boolean {
    return this.open.has(keyOf(name, repeat));
  }

  /** The play of a stored result. Plays are handed out again, in their old order, until it turns up. */
  find(name: string, repeat: number): PendingCase {
    for (;;) {
      const play = this.open.get(keyOf(name, repeat));
      if (play !== undefined) return play;
      if (!this.next())
        throw new InputError(`case ${name}, repeat ${repeat}, is not due in this study: was a file edited?`);
    }
  }

  record(play: PendingCase, position: number, score: number): void {
    const { scheduled, index, scores } = play;
    scores[position] = score;
    if (scores.includes(undefined)) return;
    this.open.delete(keyOf(play.case.name, play.repeat));
    this.classes[scheduled.class].search.add(scheduled.round, index, scores as number[]);
  }

  private drawFor({ class: classIndex, plan, drawn }: ScheduledRound, index: number): Draw | undefined {
    const { tuning, heldOut } = this.classes[classIndex].split;
    const [round, at] = plan.replays?.[index] ?? [];
    const draw =
      at === undefined
        ? (plan.stage === 'validation' ? heldOut : tuning).next().value
        : { case: this.rounds.filter((other) => other.class === classIndex)[round as number].drawn[at], lap: 0 };
    if (draw === undefined) return undefined;
    const lap = this.laps.get(draw.case.name) ?? draw.lap;
    if (plan.cases <= MAX_BINS) drawn.push(draw.case);
    if (plan.cases <= MAX_BINS || this.laps.has(draw.case.name)) this.laps.set(draw.case.name, lap + 1);
    return { case: draw.case, lap };
  }

  private apply(entry: JournalEntry): void {
    if ('cutAt' in entry) this.rounds[this.rounds.length - 1].cases = entry.cutAt;
    else if ('limits' in entry) {
      this.limits = entry.limits;
      for (const { search } of this.classes) search.reopen();
    } else {
      const round = this.classes[entry.class].search.begin(entry.plan);
      this.rounds.push({ ...entry, round, cases: entry.plan.cases, opened: 0, drawn: [] });
    }
  }
}
