import { InputError } from '../../problems/input-error.ts';
import { parseChoice } from '../core/case-options.ts';
import { type CaseSet, chooseCases, seedSet } from '../core/case-set.ts';
import type { ProblemSetup } from '../project/setup.ts';
import {
  makeVariant,
  parseBudget,
  parsePrograms,
  parseSpec,
  type ResolvedStrategy,
  resolveStrategy,
  withParams,
} from '../project/strategies.ts';
import { type CommonOptions, type Plan, planCommon, startRun } from '../session/plan.ts';
import { chooseClasses } from './classes.ts';
import { chooseLimits, type LimitRequest } from './limits.ts';
import { chooseSpace } from './param-flags.ts';
import type { StudySettings } from './settings.ts';
import { finishStudy, type StudyOutcome } from './study/driver.ts';

/** Far from the seeds that people report on, and more than any study can use. */
const FRESH_SEEDS = [1_000_000, 999_999_999] as const;

export interface TuneOptions extends CommonOptions, LimitRequest {
  /** As on the command line: `beam`, `beam:width=200`, `./mine.ts`, `study/best.json`. Optional with one `exec`. */
  strategy?: string;
  /** A program, as `label=command`. */
  exec?: readonly string[];
  /** Each as `name=lo..hi`, `name=lo..hi:log@default`, `name=a,b,c` or `name=value`. */
  param?: readonly string[];
  /** Features whose classes each get a preset: `colors`, or `n=8..11,12..16`. */
  by?: string | readonly string[];
}

function studyCases({ problem }: ProblemSetup, options: TuneOptions): CaseSet {
  const isChosen = options.seeds !== undefined || options.cases !== undefined;
  return isChosen ? chooseCases(problem, options) : seedSet([FRESH_SEEDS], parseChoice(problem, options.caseOptions));
}

async function findTuned(setup: ProblemSetup, { strategy, exec }: TuneOptions): Promise<ResolvedStrategy> {
  const programs = parsePrograms(exec);
  const spec = strategy ?? programs[0]?.name;
  if (spec === undefined)
    throw new InputError('name the strategy to tune, or give a program with --exec label=command');
  const resolved = await resolveStrategy(setup, spec, programs);
  const other = programs.find((program) => program.name !== parseSpec(spec).name && program.name !== spec);
  if (other !== undefined) throw new InputError(`a study tunes one strategy, got ${spec} and ${other.name}`);
  if (resolved.presets?.length)
    throw new InputError(`${spec} has a preset for each class, so it is no single starting point: tune its strategy`);
  return resolved;
}

function nothingToTune({ label, strategy }: ResolvedStrategy): InputError {
  if (strategy === undefined) {
    return new InputError(`${label} has no parameters to tune: declare them, as in --param X=0.0..1.0 --param K=1..9`);
  }
  const names = Object.keys(strategy.params);
  return new InputError(
    names.length === 0
      ? `${label} has no parameters to tune: declare some in its \`params\``
      : `${label} has no parameters left to tune, as each is fixed or not meant for tuning: ${names.join(', ')}`,
  );
}

async function planStudy(options: TuneOptions): Promise<Plan> {
  const common = await planCommon(options);
  const { setup } = common;
  const cases = studyCases(setup, options);
  const budget = parseBudget(setup.problem, options);
  const resolved = await findTuned(setup, options);

  const current = makeVariant(setup, resolved, budget).params;
  const tunable = { declared: resolved.strategy?.params, typed: parseSpec(resolved.label).given, current };
  const { space, defaults, fixed } = chooseSpace(tunable, options.param);
  if (space.length === 0) throw nothingToTune(resolved);
  const base = makeVariant(setup, withParams(resolved, { ...fixed, ...defaults }), budget);
  const classes = chooseClasses(setup.problem, cases, options.by);
  const limits = chooseLimits(options, {
    budget,
    isAnytime: resolved.strategy?.anytime === true,
    slots: common.queue === undefined ? common.threads : undefined,
    multiple: classes.length * common.repeats,
  });
  const study: StudySettings = { space, defaults, fixed, classes, ...limits };
  return { ...common, cases, variants: [base], snapshots: resolved.snapshots, details: { kind: 'study', study } };
}

/**
 * Tunes a strategy and stores the study in a new folder. The options are those of `stratbench tune`.
 *
 * @param startedAt When its time begins, by `performance.now`.
 */
export async function tune(options: TuneOptions, startedAt: number = performance.now()): Promise<StudyOutcome> {
  const plan = await planStudy(options);
  const names = (plan.details.study as StudySettings).space.map(({ name }) => name).join(', ');
  return startRun(plan, (folder) => {
    options.reporter?.message(
      `${plan.setup.problem.name}: tuning ${names} of ${plan.variants[0].label}, into ${folder.path}`,
    );
    return finishStudy(folder, options, startedAt);
  });
}
