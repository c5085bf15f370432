import type { ParamValues } from '../../../strategies/params.ts';
import { gainOf, type ScoreRule } from '../../stats/normalize.ts';
import { keyOfPoint, type Point, type Space } from '../space.ts';
import { Round, type RoundPlan, type Stage, type Trial } from './round.ts';
import { PairedScores } from './validation.ts';

/** One challenger's test against the defaults, and the ablation that follows it. */
export interface Challenge {
  trial: Trial;
  validation: PairedScores;
  /** By the search's evidence, the share of the score that the challenger loses to disasters beyond the defaults. */
  hazard: number;
  /** From the defaults to the challenger: each setting, against the one before it and against the defaults. */
  ablation: { trial: Trial; step: PairedScores; total: PairedScores }[];
}

/** What is known of the candidates for one class of cases. It decides nothing: `planNext` does. */
export class Search {
  readonly space: Space;
  readonly rule: ScoreRule;
  /** Settings that the user wants tried. */
  readonly starts: Point[];
  readonly trials: Trial[] = [];
  readonly rounds: Round[] = [];
  /** One, and a further one each time that the finished study was given more time. */
  readonly challenges: Challenge[] = [];
  /** How many rounds it had when it last went back to searching. */
  reopenedAt = 0;
  private readonly known = new Map<string, Trial>();
  private readonly challengeOf = new Map<Round, Challenge>();

  constructor(space: Space, rule: ScoreRule, starts: readonly ParamValues[] = []) {
    this.space = space;
    this.starts = starts.map((params) => space.pointOf(space.active({ ...space.defaults, ...params })));
    this.rule = rule;
    this.trialOf(space.active(space.defaults));
  }

  get defaults(): Trial {
    return this.trials[0];
  }

  get stage(): Stage | undefined {
    return this.reopenedAt > 0 && this.reopenedAt === this.rounds.length ? 'search' : this.rounds.at(-1)?.plan.stage;
  }

  trialAt(point: Point): Trial | undefined {
    return this.known.get(keyOfPoint(point));
  }

  /** Goes back to searching, if it is past that. */
  reopen(): void {
    if (this.stage !== 'screen' && this.stage !== 'search') this.reopenedAt = this.rounds.length;
  }

  begin(plan: RoundPlan): Round {
    const trials = plan.candidates.map((params) => this.trialOf(params));
    const round = new Round(plan, trials, this.rule.scoring);
    const paired = (): PairedScores => new PairedScores(this.rule);
    if (plan.stage === 'validation')
      this.challenges.push({ trial: trials[0], validation: paired(), hazard: plan.hazard ?? 0, ablation: [] });
    const challenge = this.challenges[this.challenges.length - 1];
    if (plan.stage === 'ablation')
      challenge.ablation = trials.slice(1).map((trial) => ({ trial, step: paired(), total: paired() }));
    for (const trial of trials) if (plan.stage !== 'ablation' || trial.jobs === 0) trial.stage = plan.stage;
    this.challengeOf.set(round, challenge);
    this.rounds.push(round);
    return round;
  }

  /** Takes the raw scores of all of a round's candidates on one of its cases; NaN is a failure. */
  add(round: Round, index: number, scores: readonly number[]): void {
    for (const [at, trial] of round.trials.entries()) {
      trial.jobs++;
      if (Number.isNaN(scores[at])) trial.failures++;
      else trial.scoreSum += scores[at];
    }
    round.add(
      index,
      scores.map((score) => gainOf(score, this.rule.better)),
    );
    const challenge = this.challengeOf.get(round) as Challenge;
    if (round.plan.stage === 'validation') challenge.validation.add(index, scores[0], scores[1]);
    if (round.plan.stage !== 'ablation') return;
    for (const [at, { step, total }] of challenge.ablation.entries()) {
      step.add(index, scores[at + 1], scores[at]);
      total.add(index, scores[at + 1], scores[0]);
    }
  }

  private trialOf(params: ParamValues): Trial {
    const point = this.space.pointOf(params);
    let trial = this.trialAt(point);
    if (trial === undefined) {
      trial = { id: this.trials.length, params, point, stage: 'search', jobs: 0, failures: 0, scoreSum: 0 };
      this.trials.push(trial);
      this.known.set(keyOfPoint(point), trial);
    }
    return trial;
  }
}
