// A scenario file: assignments in R's syntax, which are parsed and never run.
import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { InputError, unknownName } from '../../../problems/input-error.ts';
import type { ParamValue } from '../../../strategies/params.ts';
import { within } from '../../core/text.ts';
import { numberIn } from '../../core/values.ts';
import { parseExpression } from '../expression.ts';
import { type Line, readLines, splitOutside } from './lines.ts';

const HONOURED = [
  ...['parameterFile', 'configurationsFile', 'forbiddenFile', 'digits', 'execDir', 'seed', 'parallel', 'deterministic'],
  ...['instances', 'trainInstancesDir', 'trainInstancesFile', 'testInstances', 'testInstancesDir', 'testInstancesFile'],
  ...['targetRunner', 'targetRunnerLauncher', 'targetCmdline', 'targetRunnerTimeout'],
  ...['maxExperiments', 'minExperiments', 'maxTime', 'minMeasurableTime'],
  ...['capping', 'boundMax', 'boundDigits', 'boundPar'],
] as const;

/** They steer irace's own race and output, and change neither the task nor the runner's calls. */
const PASSED_OVER = [
  ...['scenarioFile', 'logFile', 'quiet', 'debugLevel', 'loadBalancing', 'sampleInstances', 'blockSize'],
  ...['testType', 'firstTest', 'eachTest', 'confidence', 'testNbElites', 'testIterationElites', 'postselection'],
  ...['nbIterations', 'nbExperimentsPerIteration', 'nbConfigurations', 'minNbSurvival', 'mu', 'budgetEstimation'],
  ...['softRestart', 'softRestartThreshold', 'elitist', 'elitistNewInstances', 'elitistLimit'],
  ...['cappingAfterFirstTest', 'cappingType', 'boundType', 'boundAsTimeout'],
];

/** What to do in place of each option that can't be honoured. */
const REFUSED = new Map([
  ['targetEvaluator', 'have the target runner print the cost'],
  ['targetRunnerRetries', 'a call that fails counts against its setting, so retry within the target runner'],
  ['targetRunnerParallel', 'use --threads'],
  ['targetRunnerData', 'the target runner must be a program'],
  ['batchmode', 'jobs run on this machine, so use --threads'],
  ['mpi', 'jobs run on this machine, so use --threads'],
  ['aclib', "have the target runner follow irace's own protocol"],
  ['repairConfiguration', 'rule such settings out under [forbidden]'],
  ['recoveryFile', '`stratbench resume` goes on with a study'],
  ['parameters', 'list them in a parameterFile'],
  ['initConfigurations', 'list them in a configurationsFile'],
]);

/** R's names that a scenario may use without defining them. */
const CONSTANTS: [string, Value][] = [
  ['T', true],
  ['F', false],
  ['NULL', undefined],
];
const ASSIGNMENT = /^([\w.]+)\s*(?:<-|=(?!=))\s*(.*)$/s;
const INCLUSION = /^include\.scenario\s*\(\s*(["'])(.*)\1\s*\)$/;

export type OptionName = (typeof HONOURED)[number];
type Value = ParamValue | undefined | (ParamValue | undefined)[];

function statementsOf(file: string): Line[] {
  const statements: Line[] = [];
  let depth = 0;
  for (const { place, text } of readLines(file)) {
    const last = statements.at(-1);
    if (last && (depth > 0 || /[-+*/=,]$/.test(last.text.at(-1) ?? ''))) last.text += ` ${text}`;
    else statements.push({ place, text });
    for (const [token] of text.matchAll(/"(?:[^"\\]|\\.)*"|'[^']*'|[()]/g))
      depth += Number(token === '(') - Number(token === ')');
  }
  return statements.flatMap(({ place, text }) =>
    splitOutside(text, ';').flatMap((part) => (part ? { place, text: part } : [])),
  );
}

function refusal(name: string): InputError {
  return new InputError(`${name} is not supported: ${REFUSED.get(name)}`);
}

/** The options of a scenario. As in irace, an empty text, NA and NULL leave one unset. */
export class ScenarioFile {
  readonly file: string;
  /** Where its paths start. */
  readonly folder: string;
  private readonly values = new Map<string, Value>(CONSTANTS);

  constructor(file: string) {
    this.file = file;
    this.folder = dirname(resolve(file));
    this.read(file, []);
  }

  /** The options that it sets without effect. */
  get passedOver(): string[] {
    return PASSED_OVER.filter((name) => this.values.has(name));
  }

  list(name: OptionName): string[] {
    return [this.values.get(name)].flat().flatMap((item) => (item === undefined || item === '' ? [] : `${item}`));
  }

  text(name: OptionName): string | undefined {
    const [first, ...others] = this.list(name);
    if (others.length > 0) throw new InputError(`${this.file}: ${name} must be one value, got ${1 + others.length}`);
    return first;
  }

  path(name: OptionName): string | undefined {
    const text = this.text(name);
    return text && resolve(this.folder, text.replace(/^~(?=\/|$)/, homedir()));
  }

  /** A flag is 0 or 1. */
  number(name: OptionName): number | undefined {
    const text = this.text(name);
    if (text === undefined) return undefined;
    const number = /^(true|false)$/i.test(text) ? Number(/true/i.test(text)) : numberIn(text);
    if (number === undefined || number < 0)
      throw new InputError(`${this.file}: ${name} must be a number from 0 up, got ${text}`);
    return number;
  }

  private read(file: string, including: string[]): void {
    if (including.includes(resolve(file))) throw new InputError(`${file} includes itself`);
    for (const { place, text } of statementsOf(file)) {
      const included = INCLUSION.exec(text)?.[2];
      within(place, () =>
        included ? this.read(resolve(dirname(file), included), [...including, resolve(file)]) : this.assign(text),
      );
    }
  }

  private assign(statement: string): void {
    const [, name, text] = ASSIGNMENT.exec(statement) ?? [];
    if (name === undefined)
      throw new InputError(`R code is never run, so a line must be option = value; got ${statement.slice(0, 80)}`);
    if (REFUSED.has(name)) {
      if (/^(""|''|"?0L?"?|F|FALSE|NA|NULL)$/.test(text)) return;
      throw refusal(name);
    }
    const options = [...HONOURED, ...PASSED_OVER];
    if (!name.startsWith('.') && !options.includes(name)) throw unknownName('option', name, HONOURED);
    if (/^function\b/.test(text)) throw new InputError(`${name} is an R function, and R code is never run`);
    within(name, () => {
      const { names, value } = parseExpression(text);
      const unknown = names.find((other) => !this.values.has(other));
      if (unknown !== undefined) throw new InputError(`${unknown} is not defined; a text needs quotes`);
      const scope = (other: string): ParamValue => this.values.get(other) as ParamValue;
      this.values.set(name, value(scope));
    });
  }
}
