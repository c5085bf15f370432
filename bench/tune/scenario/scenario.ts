// `tune --scenario`: an irace scenario as the options of an ordinary study.
import { basename, join, resolve } from 'node:path';
import { InputError } from '../../../problems/input-error.ts';
import { shortHash } from '../../core/hash.ts';
import { parseWhole } from '../../core/values.ts';
import { API_KEY, BUNDLE_FILE } from '../../project/code/snapshot.ts';
import { type IraceSettings, iraceProblem } from '../../project/irace-problem.ts';
import type { LoadedConfig } from '../../project/setup.ts';
import type { TuneOptions } from '../tune.ts';
import { searchOfScenario } from './configurations.ts';
import { casesOfScenario } from './instances.ts';
import { MAX_DIGITS, readParameterFile } from './parameter-file.ts';
import { runnerCommand } from './runner-command.ts';
import { ScenarioFile } from './scenario-file.ts';

/** The label of the target runner in the results. */
const RUNNER = 'runner';
/** irace limits neither a call's time, unless asked, nor its memory. */
const DEFAULT_TIMEOUT_SECONDS = 24 * 3600;
const MEMORY_MB = 2 ** 20;
const DEFAULT_MIN_MEASURABLE_TIME = 0.01;

/** The options for which a scenario has words of its own. */
const CLASHING = [
  ...['problem', 'strategy', 'exec', 'config', 'param', 'forbid', 'start', 'by', 'screen', 'work', 'queue'],
  ...['seeds', 'cases', 'testSeeds', 'testCases'],
];

export type ScenarioOptions = Partial<TuneOptions>;

function refuseClashes(options: ScenarioOptions): void {
  const given = Object.entries(options).flatMap(([name, value]) => ([value ?? []].flat().length > 0 ? name : []));
  const [clash] = [...CLASHING.filter((name) => given.includes(name)), ...Object.keys(options.caseOptions ?? {})];
  if (clash === undefined) return;
  const flag = `--${clash.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  throw new InputError(`${['problem', 'strategy'].includes(clash) ? `a ${clash}` : flag} can't go with --scenario`);
}

/** A config as a user might write it, so that the study's folder holds and plays it like any other. */
function configOf(file: string, settings: IraceSettings, command: string): LoadedConfig {
  const entry = { programs: { [RUNNER]: command }, scoring: 'raw' };
  const bundle = `const { iraceProblem } = globalThis[Symbol.for('${API_KEY}')];
export default { problems: [{ problem: iraceProblem(${JSON.stringify(settings)}), ...${JSON.stringify(entry)} }] };
`;
  const id = shortHash(bundle);
  const exports = { default: { problems: [{ problem: iraceProblem(settings), ...entry }] } };
  return { file: resolve(file), id, bundle, exports, snapshots: [{ id, files: { [BUNDLE_FILE]: bundle } }] };
}

function limitsOf(scenario: ScenarioFile, options: ScenarioOptions): Pick<TuneOptions, 'jobs' | 'for'> {
  if ((options.jobs ?? options.for) !== undefined) return { jobs: options.jobs, for: options.for };
  const jobs = Math.max(scenario.number('maxExperiments') ?? 0, scenario.number('minExperiments') ?? 0);
  const seconds = scenario.number('maxTime') ?? 0;
  if (jobs > 0 === seconds > 0) {
    const got = jobs > 0 ? 'both' : 'neither (or give --jobs or --for)';
    throw new InputError(`${scenario.file} must set either maxExperiments or maxTime, got ${got}`);
  }
  return jobs > 0 ? { jobs } : { for: `${seconds}s` };
}

/** The options for `tune` that an irace scenario stands for. Those that are given win over the file's. */
export async function scenarioOptions(file: string, options: ScenarioOptions = {}): Promise<TuneOptions> {
  refuseClashes(options);
  const scenario = new ScenarioFile(file);
  const tell = (note: string): void => options.reporter?.message(note);
  const limits = limitsOf(scenario, options);
  const isTimed = limits.for !== undefined && options.for === undefined;

  const boundMax = scenario.number('boundMax') || undefined;
  const isCapped = Boolean(scenario.number('capping') ?? (scenario.number('maxTime') && boundMax));
  if (isCapped && boundMax === undefined) throw new InputError(`${file}: capping needs a boundMax above 0`);
  const capping = isCapped ? { limit: boundMax as number, digits: scenario.number('boundDigits') ?? 0 } : undefined;

  const digits = scenario.number('digits');
  const parameters = readParameterFile(
    scenario.path('parameterFile') ?? join(scenario.folder, 'parameters.txt'),
    digits === undefined ? undefined : parseWhole('digits', digits, 1, MAX_DIGITS),
    scenario.path('forbiddenFile'),
  );
  const { switches } = parameters;
  const search = searchOfScenario(parameters, scenario.path('configurationsFile'), tell);
  const settings: IraceSettings = {
    name: `irace-${basename(scenario.folder).replace(/[^\p{L}\d_-]+/gu, '-')}`,
    about: `The irace scenario ${basename(file)}`,
    budgetMs: Math.ceil(1000 * (scenario.number('targetRunnerTimeout') || DEFAULT_TIMEOUT_SECONDS)),
    memoryMb: MEMORY_MB,
    ...{ switches, boundMax },
    boundPar: isCapped ? (scenario.number('boundPar') ?? 1) : 1,
    needsTime: isTimed,
    minMeasurableTime: scenario.number('minMeasurableTime') ?? DEFAULT_MIN_MEASURABLE_TIME,
  };
  const config = configOf(file, settings, runnerCommand(scenario, isCapped));
  const design = {
    ...search,
    ...casesOfScenario(scenario),
    switches,
    capping,
    timeMeasure: isTimed ? 'time' : undefined,
  };
  if (scenario.passedOver.length > 0)
    tell(
      `These options steer only irace's own race or output, and are passed over: ${scenario.passedOver.join(', ')}.`,
    );
  return {
    ...{ ...options, ...limits, config, design },
    problem: settings.name,
    strategy: RUNNER,
    rngSeed: options.rngSeed ?? scenario.number('seed'),
    // A runner that was written for one call at a time may not bear more.
    threads: options.threads ?? (scenario.number('parallel') || 1),
  };
}
