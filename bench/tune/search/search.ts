import type { ParamValues } from '../../../strategies/params.ts';
import { gainOf, type ScoreRule } from '../../stats/normalize.ts';
import { keyOfPoint, type Point, pointOf, type Space } from '../space.ts';
import { Round, type RoundPlan, type Stage, type Trial } from './round.ts';
import { Validation } from './validation.ts';

/** What is known of the candidates for one class of cases. It decides nothing: `planNext` does. */
export class Search {
  readonly space: Space;
  readonly trials: Trial[] = [];
  readonly rounds: Round[] = [];
  readonly validation: Validation;
  private readonly rule: ScoreRule;
  private readonly known = new Map<string, Trial>();

  constructor(space: Space, defaults: ParamValues, rule: ScoreRule) {
    this.space = space;
    this.rule = rule;
    this.validation = new Validation(rule);
    this.trialOf(defaults);
  }

  get defaults(): Trial {
    return this.trials[0];
  }

  get stage(): Stage | undefined {
    return this.rounds.at(-1)?.plan.stage;
  }

  /** The finalist that meets the defaults in the validation. */
  get challenger(): Trial | undefined {
    return this.stage === 'validation' ? this.rounds.at(-1)?.trials[0] : undefined;
  }

  trialAt(point: Point): Trial | undefined {
    return this.known.get(keyOfPoint(point));
  }

  begin(plan: RoundPlan): Round {
    const round = new Round(
      plan,
      plan.candidates.map((params) => this.trialOf(params)),
    );
    for (const trial of round.trials) trial.stage = plan.stage;
    this.rounds.push(round);
    return round;
  }

  /** Takes the raw scores of all of a round's candidates on one of its cases; NaN is a failure. */
  add(round: Round, index: number, scores: readonly number[]): void {
    for (const [index, trial] of round.trials.entries()) {
      trial.jobs++;
      if (Number.isNaN(scores[index])) trial.failures++;
      else trial.scoreSum += scores[index];
    }
    round.add(
      index,
      scores.map((score) => gainOf(score, this.rule.better)),
    );
    if (round.plan.stage === 'validation') this.validation.add(index, scores);
  }

  private trialOf(params: ParamValues): Trial {
    const point = pointOf(this.space, params);
    let trial = this.trialAt(point);
    if (trial === undefined) {
      trial = { id: this.trials.length, params, point, stage: 'search', jobs: 0, failures: 0, scoreSum: 0 };
      this.trials.push(trial);
      this.known.set(keyOfPoint(point), trial);
    }
    return trial;
  }
}
