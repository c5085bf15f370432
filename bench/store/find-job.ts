import { join } from 'node:path';
import { InputError, unknownName } from '../../problems/input-error.ts';
import type { Problem } from '../../problems/problem.ts';
import { type LoadedCase, loadCase } from '../core/case.ts';
import type { JobResult } from '../core/job.ts';
import { type Result, RUN_FILES } from '../core/result.ts';
import { formatDuration, parseDuration } from '../core/values.ts';
import { setupOfRun } from '../project/setup.ts';
import { AnswerReader } from './answers.ts';
import { readManifest } from './manifest.ts';
import { readResults } from './read-results.ts';
import { storedCases } from './run-folder.ts';

export interface JobQuery {
  /** A label or a version. */
  strategy: string;
  case: string;
  /** Default: the first. */
  repeat?: number;
  /** Needed only where the run swept budgets. */
  budget?: string;
  work?: number;
}

/** Whether a label is the one asked for; a file's may be typed with or without its `./`. */
export function isLabel(label: string, asked: string): boolean {
  return label === asked || label === `./${asked}` || `./${label}` === asked;
}

/** One job of a stored run, with its answer and log. */
export async function findJob(folder: string, query: JobQuery): Promise<JobResult> {
  readManifest(folder);
  const { strategy, repeat = 0, work } = query;
  const budget = query.budget === undefined ? undefined : parseDuration('--budget', query.budget);
  const labels = new Set<string>();
  const found: Result[] = [];
  await readResults(join(folder, RUN_FILES.results), (result) => {
    labels.add(result.strategy);
    const isMeant = (isLabel(result.strategy, strategy) || result.version === strategy) && result.case === query.case;
    const fits = (budget ?? result.budget) === result.budget && (work ?? result.work) === result.work;
    if (isMeant && fits && result.repeat === repeat) found.push(result);
  });
  if (found.length === 0 && ![...labels].some((label) => isLabel(label, strategy)))
    throw unknownName('strategy', strategy, [...labels].slice(0, 50));
  if (found.length === 0) throw new InputError(`${folder} has no such job of ${strategy} on case ${query.case}`);
  if (found.length > 1) {
    const flags = found.map((job) => (job.budget ? `--budget ${formatDuration(job.budget)}` : `--work ${job.work}`));
    throw new InputError(`${strategy} played case ${query.case} more than once; add one of: ${flags.join(', ')}`);
  }
  return { result: found[0], transcript: new AnswerReader(folder).read(found[0]) };
}

/** A stored run's problem, and one of its cases. */
export async function findCase(folder: string, name: string): Promise<{ problem: Problem; loaded: LoadedCase }> {
  const manifest = readManifest(folder);
  const { problem } = await setupOfRun(manifest.problem, join(folder, RUN_FILES.code));
  const cases = storedCases(folder, manifest);
  if (cases.indexOf(name) < 0) throw new InputError(`${folder} has no case ${name}`);
  return { problem, loaded: loadCase(problem, cases.at(cases.indexOf(name)), cases.choice) };
}
