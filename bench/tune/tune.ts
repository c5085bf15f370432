import { InputError } from '../../problems/input-error.ts';
import type { Budget } from '../../strategies/deadline.ts';
import { versioned } from '../core/variant.ts';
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
import { awakeNow } from '../session/awake-clock.ts';
import { type CommonOptions, type Plan, planCommon, startRun } from '../session/plan.ts';
import { chooseClasses, fewestHeldOut } from './classes.ts';
import { chooseLimits, type LimitRequest } from './limits.ts';
import { chooseSpace, type SpaceRequest } from './param-flags.ts';
import type { SearchSettings, StudySettings } from './settings.ts';
import { Space } from './space.ts';
import { assignments } from './study/candidates.ts';
import { finishStudy, type StudyOutcome } from './study/driver.ts';
import { type StudyCaseRequest, studyCases } from './study-cases.ts';

const MAX_AXES = 200;
/** Where cases are few, a class holds out up to one for so many of its jobs, but no more than this share of them. */
const JOBS_A_HELD_OUT_CASE = 5;
const MAX_HELD_OUT_SHARE = 0.6;
/** CPU time is measured in milliseconds. */
const SECONDS_DIGITS = 3;

export interface TuneOptions extends CommonOptions, LimitRequest, SpaceRequest, StudyCaseRequest {
  /** As on the command line: `beam`, `beam:width=200`, `./mine.ts`, `study/best.json`. Optional with one `exec`. */
  strategy?: string;
  /** A program, as `label=command`. */
  exec?: readonly string[];
  /** Features whose classes each get a preset: `colors`, `n:4`, `n/10` or `n=8..11,12..16`. */
  by?: string | readonly string[];
  /** Keeps every job's answer, however large the study grows. */
  keepAnswers?: boolean;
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

function searchOf(
  setup: ProblemSetup,
  resolved: ResolvedStrategy,
  budget: Budget,
  options: TuneOptions,
): SearchSettings {
  if (options.design) {
    const { cases, testCases, ...search } = options.design;
    return search;
  }
  const { strategy, label, declared = strategy?.params } = resolved;
  const current = makeVariant(setup, resolved, budget).params;
  const isProgram = strategy === undefined;
  const search = chooseSpace({ declared, isProgram, typed: parseSpec(label).given, current }, options);
  const isTimed = isProgram && setup.record.penalty !== undefined;
  return { ...search, capping: isTimed ? { limit: budget.budgetMs / 1000, digits: SECONDS_DIGITS } : undefined };
}

function checkedSpace(search: SearchSettings): Space {
  const space = new Space(search);
  const { axes, defaults } = space;
  if (axes.length > MAX_AXES)
    throw new InputError(
      `a study varies at most ${MAX_AXES} parameters, got ${axes.length}: fix some with --param name=value`,
    );
  for (const [at, start] of [{}, ...(search.starts ?? [])].entries()) {
    const rule = space.forbids({ ...defaults, ...start });
    const who = at === 0 ? 'the defaults are' : `the start ${assignments(start)} is`;
    if (rule !== undefined) throw new InputError(`${who} forbidden by ${rule}`);
  }
  return space;
}

async function planStudy(options: TuneOptions): Promise<Plan> {
  const common = await planCommon(options);
  const { setup, queue, repeats } = common;
  const chosen = studyCases(setup, options);
  const budget = parseBudget(setup.problem, options);
  const resolved = await findTuned(setup, options);

  const search = searchOf(setup, resolved, budget, options);
  if (search.space.length === 0) throw nothingToTune(resolved);
  const space = checkedSpace(search);
  const whole = makeVariant(setup, withParams(resolved, { ...search.fixed, ...search.defaults }), budget);
  const base = resolved.strategy ? whole : versioned({ ...whole, params: space.active(whole.params) });
  const classes = chooseClasses(setup, base, chosen, options.by);
  const limits = chooseLimits(options, {
    budget,
    isAnytime: resolved.strategy?.anytime === true,
    slots: queue === undefined ? common.threads : undefined,
    classes: classes.length,
    repeats,
  });
  const wanted = (limits.jobs ?? 0) / classes.length / repeats / JOBS_A_HELD_OUT_CASE;
  const spare = Math.min(wanted, ...classes.map(({ size }) => MAX_HELD_OUT_SHARE * size));
  const study: StudySettings = {
    ...{ ...search, ...limits, classes, test: chosen.test },
    // A queue could play the leader and its rivals on different machines.
    capping: queue === undefined ? search.capping : undefined,
    minHeldOut: Math.max(fewestHeldOut(classes.length), Math.floor(spare)),
  };
  const details = { kind: 'study', study, keepAnswers: options.keepAnswers } as const;
  return { ...common, cases: chosen.cases, variants: [base], snapshots: resolved.snapshots, details };
}

/**
 * Tunes a strategy and stores the study in a new folder. The options are those of `stratbench tune`.
 *
 * @param startedAt When its time begins, by `awakeNow`.
 */
export async function tune(options: TuneOptions, startedAt: number = awakeNow()): Promise<StudyOutcome> {
  const plan = await planStudy(options);
  const names = (plan.details.study as StudySettings).space.map(({ name }) => name).join(', ');
  return startRun(plan, (folder) => {
    options.reporter?.message(
      `${plan.setup.problem.name}: tuning ${names} of ${plan.variants[0].label}, into ${folder.path}`,
    );
    return finishStudy(folder, { ...options, for: undefined, jobs: undefined }, startedAt);
  });
}
