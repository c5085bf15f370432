import type { ParamValues } from '../../../strategies/params.ts';
import { type Variant, versioned } from '../../core/variant.ts';
import { parseSpec } from '../../project/strategies.ts';
import type { Trial } from '../search/round.ts';
import type { StudySettings } from '../settings.ts';
import type { Space } from '../space.ts';
import type { ScheduledRound } from './schedule.ts';

/** `name=value` for each parameter. */
export function assignments(params: ParamValues): string[] {
  return Object.entries(params).map(([name, value]) => `${name}=${value}`);
}

/** Turns a study's trials into variants. */
export class Candidates {
  private readonly base: Variant;
  private readonly settings: StudySettings;
  private readonly space: Space;
  /** The pool learns how long a variant's jobs take, so each is made once. */
  private readonly made = { full: new Map<Trial, Variant>(), screened: new Map<Trial, Variant>() };

  constructor(base: Variant, settings: StudySettings, space: Space) {
    this.space = space;
    this.base = base;
    this.settings = settings;
  }

  /** Every parameter that its jobs get. A strategy's inactive ones keep their defaults, and a program's are left out. */
  settingOf({ params }: Trial): ParamValues {
    const { base, settings, space } = this;
    if (base.source.kind !== 'program') return { ...base.params, ...params };
    return space.active({ ...settings.fixed, ...base.params, ...params });
  }

  /** The trial as `run` would take it. */
  specOf({ params }: Trial): string {
    return `${parseSpec(this.base.label).name}:${assignments(this.space.active({ ...this.settings.fixed, ...params }))}`;
  }

  /** Its `strategy` in results.csv. */
  labelOf(trial: Trial): string {
    // A value may end in a space, and results.csv is read without one.
    return trial.id === 0 ? this.base.label : this.specOf(trial).trimEnd();
  }

  variantsOf({ round, plan }: ScheduledRound): Variant[] {
    const isScreened = plan.stage === 'screen';
    const made = isScreened ? this.made.screened : this.made.full;
    return round.trials.map((trial) => {
      const variant =
        made.get(trial) ??
        versioned({
          ...this.base,
          ...(isScreened ? this.settings.screen : {}),
          label: this.labelOf(trial),
          params: this.settingOf(trial),
        });
      made.set(trial, variant);
      return variant;
    });
  }
}
