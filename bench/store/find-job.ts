import { join } from 'node:path';
import { InputError, unknownName } from '../../problems/input-error.ts';
import type { Problem } from '../../problems/problem.ts';
import { type LoadedCase, loadCase } from '../core/case.ts';
import type { JobResult } from '../core/job.ts';
import type { Manifest } from '../core/manifest.ts';
import { type Result, RUN_FILES } from '../core/result.ts';
import { formatDuration, parseDuration } from '../core/values.ts';
import { setupOfRun } from '../project/setup.ts';
import { AnswerReader } from './answers.ts';
import { readManifest } from './manifest.ts';
import { readResults } from './read-results.ts';
import { storedCases } from './run-folder.ts';
import { plainLabelOf } from './versions.ts';

export interface JobQuery {
  /** A label, a version, or a name from the leaderboard such as `beam@work=5`. */
  strategy: string;
  case: string;
  /** Default: the first. */
  repeat?: number;
  /** Needed only where the run swept budgets. */
  budget?: string;
  work?: number;
  /** The hash of the one version that is meant. */
  version?: string;
}

/** Whether a label is the one asked for; a file's may be typed with or without its `./`. */
function isLabel(label: string, asked: string): boolean {
  return label === asked || label === `./${asked}` || `./${label}` === asked;
}

/** A leaderboard's name: the label, then whichever of version, budget and note tell it from its namesakes. */
const NAME = /^(.+?)(?:@(v\d+|[a-z]{10}))?(?:@work=(\d+)|@(\d[\d.dhms]*))?(?: \(.*\))?$/s;

/** Tells the rows of the strategy that a user names. */
export function strategyTest({ strategies, shortNames = {} }: Manifest, asked: string): (result: Result) => boolean {
  const isVersion = ({ version = '' }: Result, tag: string): boolean => tag === version || tag === shortNames[version];
  if (strategies.some(({ label }) => isLabel(label, asked))) return ({ strategy }) => isLabel(strategy, asked);
  const [, label = '', tag, work, budget] = NAME.exec(asked) ?? [];
  return (result) =>
    isLabel(result.strategy, asked) ||
    ((isLabel(plainLabelOf({ label: result.strategy }), label) || isVersion(result, label)) &&
      (tag === undefined || isVersion(result, tag)) &&
      (work === undefined || result.work === Number(work)) &&
      (budget === undefined || (result.budget !== undefined && formatDuration(result.budget) === budget)));
}

/** The row of one job of a stored run. */
export async function findResult(folder: string, query: JobQuery): Promise<Result> {
  const { strategy, repeat = 0, work, version } = query;
  const isMeant = strategyTest(readManifest(folder), strategy);
  const budget = query.budget === undefined ? undefined : parseDuration('--budget', query.budget);
  const labels = new Set<string>();
  const found: Result[] = [];
  let isKnown = false;
  await readResults(join(folder, RUN_FILES.results), (result) => {
    labels.add(result.strategy);
    if (!isMeant(result)) return;
    isKnown = true;
    const fits = (budget ?? result.budget) === result.budget && (work ?? result.work) === result.work;
    const isSame = result.case === query.case && result.repeat === repeat;
    if (fits && isSame && (version ?? result.version) === result.version) found.push(result);
  });
  if (!isKnown) throw unknownName('strategy', strategy, [...labels].slice(0, 50));
  if (found.length === 0) throw new InputError(`${folder} has no such job of ${strategy} on case ${query.case}`);
  if (found.length > 1) {
    const flags = found.map((job) => (job.budget ? `--budget ${formatDuration(job.budget)}` : `--work ${job.work}`));
    const advice =
      new Set(flags).size > 1
        ? `add one of: ${flags.join(', ')}`
        : `name one of: ${found.map((job) => job.strategy).join(', ')}`;
    throw new InputError(`${strategy} played case ${query.case} more than once; ${advice}`);
  }
  return found[0];
}

/** One job of a stored run, with its answer and log. */
export async function findJob(folder: string, query: JobQuery): Promise<JobResult> {
  const result = await findResult(folder, query);
  return { result, transcript: new AnswerReader(folder).read(result) };
}

/** A stored run's problem, and one of its cases. */
export async function findCase(folder: string, name: string): Promise<{ problem: Problem; loaded: LoadedCase }> {
  const manifest = readManifest(folder);
  const { problem } = await setupOfRun(manifest.problem, join(folder, RUN_FILES.code));
  const cases = storedCases(folder, manifest);
  if (cases.indexOf(name) < 0) throw new InputError(`${folder} has no case ${name}`);
  return { problem, loaded: loadCase(problem, cases.at(cases.indexOf(name)), cases.choice) };
}
