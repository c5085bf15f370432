// An irace scenario as a problem: a case names an instance, the program is the target runner, and its answer is the cost.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '../../problems/input-error.ts';
import { defineProblem, type Problem, ProblemFault, type Verdict } from '../../problems/problem.ts';
import type { ParamValue, ParamValues } from '../../strategies/params.ts';
import { shortHash } from '../core/hash.ts';
import type { CappedVariant } from '../core/job.ts';
import type { ProblemRecord } from '../core/manifest.ts';
import { MB } from '../core/text.ts';
import { numberIn } from '../core/values.ts';
import type { ProgramSource } from '../core/variant.ts';
import { shellWord } from '../process/shell.ts';
import { fillIn } from '../process/template.ts';
import { statsOf } from './frozen/listing.ts';
import { lastWords } from './tools/output.ts';

/** A larger instance is known by its size, as reading it before each job would take long. */
const MAX_HASHED_INSTANCE = MB;
const WORD = /(?:\\.|"[^"]*"|'[^']*'|\S)+/g;

export interface IraceSettings {
  name: string;
  about: string;
  budgetMs: number;
  memoryMb: number;
  /** What stands before each parameter's value, in the order of the command line. */
  switches: Record<string, string>;
  /** The runner's bound, in the runner's own unit of time. */
  boundMax?: number;
  /** A cost of `boundMax` or more counts as this many of them. */
  boundPar: number;
  needsTime: boolean;
  minMeasurableTime: number;
}

export interface IraceCase {
  /** irace's: the position in its list, with a `t` for a test instance. */
  id: string;
  /** From the scenario's folder. It comes before the words, as an absolute path. */
  path?: string;
  /** Set if the path is a file. */
  stamp?: string;
  words: string[];
  /** Tells apart the cases of one instance, which thereby get different seeds. */
  copy: number;
}

interface IraceProblem extends Problem<IraceCase, string> {
  irace: IraceSettings;
}

/** Splits a text as a shell would, but expands and runs nothing. */
export function splitWords(text: string): string[] {
  const unquoted = (word: string): string => word.replace(/\\(.)|"([^"]*)"|'([^']*)'/g, '$1$2$3');
  return (text.match(WORD) ?? []).map(unquoted);
}

/** irace never writes an exponent. */
function spelt(value: ParamValue): string {
  const hasExponent = typeof value === 'number' && String(value).includes('e');
  return hasExponent ? value.toLocaleString('en-US', { useGrouping: false, maximumSignificantDigits: 15 }) : `${value}`;
}

/** A setting as the target runner gets it. */
export function switchesOf(switches: IraceSettings['switches'], setting: ParamValues): string[] {
  const active = Object.keys(switches).filter((name) => Object.hasOwn(setting, name));
  return splitWords(active.map((name) => switches[name] + spelt(setting[name])).join(' '));
}

export function instanceStamp(file: string): string | undefined {
  const stats = statsOf(file);
  if (!stats?.isFile()) return undefined;
  return stats.size > MAX_HASHED_INSTANCE ? `${stats.size} bytes` : shortHash(readFileSync(file));
}

/** The user's own file, as irace would pass it, or else the frozen copy. */
function instanceWords({ path, stamp, words }: IraceCase, folders: string[]): string[] {
  if (path === undefined) return words;
  const files = folders.map((folder) => resolve(folder, path));
  const file = stamp === undefined ? files[0] : files.find((place) => instanceStamp(place) === stamp);
  if (file === undefined)
    throw new ProblemFault(`${files[0]} is gone or has changed since the study began: restore it, or start a new one`);
  return [file, ...words];
}

function judge({ boundMax, boundPar, needsTime, minMeasurableTime }: IraceSettings, output: string): Verdict {
  const words = output.trim().split(/\s+/);
  if (words.length <= 2 && /^[-+]?inf(inity)?$/i.test(words[0]))
    return { valid: false, reason: `the target runner rejects this setting, with the cost ${words[0]}` };
  const numbers = words.map(numberIn);
  const [cost, time] = numbers;
  if (cost === undefined || numbers.includes(undefined) || numbers.length > 2 || (needsTime && time === undefined)) {
    const expected = needsTime ? 'its cost and its time' : 'its cost, and perhaps its time';
    const got = lastWords(output, 3) || 'nothing';
    return { valid: false, reason: `the target runner must print only ${expected}; got ${got}` };
  }
  const isPenalized = boundMax !== undefined && boundPar > 1 && cost >= boundMax;
  const measures = time === undefined ? undefined : { time: Math.max(time, minMeasurableTime) };
  return { valid: true, score: isPenalized ? boundPar * boundMax : cost, measures };
}

/** The problem of `tune --scenario`. A study's stored config calls it. */
export function iraceProblem(settings: IraceSettings): IraceProblem {
  const { name, about, budgetMs, memoryMb } = settings;
  const problem = defineProblem<IraceCase, string>({
    ...{ name, about, budgetMs, memoryMb },
    better: 'lower',
    generate() {
      throw new InputError(`${name} has only the instances that its scenario lists`);
    },
    judge: (_, output) => judge(settings, output),
  });
  return { ...problem, irace: settings };
}

export function isFromScenario({ name, config }: ProblemRecord): boolean {
  return name.startsWith('irace-') && config !== undefined && !/\.[cm]?[jt]s$/.test(config.file);
}

interface ProgramJob {
  setup: { problem: Problem };
  variant: CappedVariant;
  loaded: { puzzle: unknown };
  seed: number;
}

/** A program's command for one job in `folder`. A target runner's gets irace's arguments, and logs its call first. */
export function commandOfJob({ setup, variant, loaded, seed }: ProgramJob, folder: string): string {
  const { command, folder: project } = variant.source as ProgramSource;
  if (!('irace' in setup.problem)) return command;
  const { switches, boundMax } = (setup.problem as IraceProblem).irace;
  const instance = loaded.puzzle as IraceCase;
  const bound = variant.capMs === undefined ? boundMax : Number((variant.capMs / 1000).toPrecision(12));
  const lists = {
    configurationID: [1 + (Number.parseInt(variant.version, 36) % (2 ** 31 - 1))].map(spelt),
    instanceID: [instance.id],
    bound: bound === undefined ? [] : [spelt(bound)],
    params: switchesOf(switches, variant.params),
    instance: instanceWords(instance, [project, folder]),
  };
  // Each list is filled in as `{options:}` is: word by word, in quotes or not.
  const call = Object.entries(lists).reduce(
    (text, [name, words]) =>
      fillIn(text.replaceAll(`{${name}}`, '{options:}'), { options: Object.fromEntries(words.entries()) }),
    command,
  );
  const logged = `cd ${shellWord(project)}; ${fillIn(call, { folder: project, seed: String(seed) })}`;
  // irace reads both streams as one. What a runner that fails has printed is its reason.
  return `printf '%s\\n' ${shellWord(logged)} >&2
output=$(exec 2>&1 </dev/null; ${call}
) || { status=$?; printf '%s' "$output" >&2; exit $status; }
printf '%s\\n' "$output"`;
}
