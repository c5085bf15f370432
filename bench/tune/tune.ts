import { InputError } from '../../problems/input-error.ts';
import { parseChoice } from '../core/case-options.ts';
import { type CaseSet, chooseCases, seedSet } from '../core/case-set.ts';
import { SILENT } from '../core/reporter.ts';
import { build, type Contest, findContest } from '../project/setup.ts';
import { type Entrant, findEntrant, parsePrograms, parseSpec, withParams } from '../project/strategies.ts';
import { enter, parseAllowance } from '../project/variants.ts';
import { beginRun, type CommonOptions, chooseThreads, parseRepeats } from '../session/plan.ts';
import { requireNoRun } from '../store/run-folder.ts';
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

function studyCases({ problem }: Contest, options: TuneOptions): CaseSet {
  const isChosen = options.seeds !== undefined || options.cases !== undefined;
  return isChosen ? chooseCases(problem, options) : seedSet([FRESH_SEEDS], parseChoice(problem, options.caseOptions));
}

async function findTuned(contest: Contest, { strategy, exec }: TuneOptions): Promise<Entrant> {
  const programs = parsePrograms(exec);
  const spec = strategy ?? programs[0]?.name;
  if (spec === undefined)
    throw new InputError('name the strategy to tune, or give a program with --exec label=command');
  const entrant = await findEntrant(contest, spec, programs);
  const other = programs.find((program) => program.name !== parseSpec(spec).name && program.name !== spec);
  if (other !== undefined) throw new InputError(`a study tunes one strategy, got ${spec} and ${other.name}`);
  if (entrant.presets?.length)
    throw new InputError(`${spec} has a preset for each class, so it is no single starting point: tune its strategy`);
  return entrant;
}

function nothingToTune({ label, strategy }: Entrant): InputError {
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

/**
 * Tunes a strategy and stores the study in a new folder. The options are those of `stratbench tune`.
 *
 * @param startedAt When its time begins, by `performance.now`.
 */
export async function tune(options: TuneOptions, startedAt: number = performance.now()): Promise<StudyOutcome> {
  const { reporter = SILENT } = options;
  if (options.out !== undefined) requireNoRun(options.out);
  const contest = await findContest(options.problem, options.config);
  build(contest);
  const cases = studyCases(contest, options);
  const allowance = parseAllowance(contest.problem, options);
  const entrant = await findTuned(contest, options);

  const current = enter(contest, entrant, allowance).params;
  const tunable = { declared: entrant.strategy?.params, typed: parseSpec(entrant.label).given, current };
  const { space, defaults, fixed } = chooseSpace(tunable, options.param);
  if (space.length === 0) throw nothingToTune(entrant);
  const base = enter(contest, withParams(entrant, { ...fixed, ...defaults }), allowance);
  const classes = chooseClasses(contest.problem, cases, options.by);
  const limits = chooseLimits(options, {
    allowance,
    isAnytime: entrant.strategy?.anytime === true,
    slots: options.queue === undefined ? await chooseThreads(options.threads) : undefined,
    multiple: classes.length * parseRepeats(options.repeats),
  });
  const study: StudySettings = { space, defaults, fixed, classes, ...limits };

  const lineUp = { players: [base], snapshots: entrant.snapshots };
  const folder = await beginRun(contest, cases, lineUp, options, { kind: 'study', study });
  try {
    const names = space.map(({ name }) => name).join(', ');
    reporter.message(`${contest.problem.name}: tuning ${names} of ${base.label}, into ${folder.path}`);
    return await finishStudy(folder, options, startedAt);
  } finally {
    folder.close();
  }
}
