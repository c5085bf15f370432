// Gathers a case and its answers, from files or from a run.
import { InputError } from '../../../problems/input-error.ts';
import type { Problem } from '../../../problems/problem.ts';
import { registry } from '../../../strategies/registry.ts';
import type { LoadedCase } from '../../core/case.ts';
import { MOST_ANSWER_BYTES, readInput } from '../../core/text.ts';
import { findContest } from '../../project/setup.ts';
import { readCase } from '../../session/single.ts';
import { findCase, findJob, type JobQuery } from '../../store/find-job.ts';
import { hasScript } from '../page/page.ts';
import type { Recording, Side } from './recording.ts';

const MOST_SIDES = 2;

export interface FilesRequest {
  problem: string;
  caseFile: string;
  /** One, or two to show side by side. */
  answerFiles: string[];
  config?: string;
}

export interface RunRequest extends Omit<JobQuery, 'strategy'> {
  run: string;
  /** One, or two to show side by side. */
  strategies: string[];
}

export function scriptOf(problem: string): string {
  return `problems/${problem}/replay/replay.page.ts`;
}

/** A config's problem may bear a built-in's name, but it has other rules than that one's replay. */
function requireReplay(problem: Problem): void {
  const replayable = registry.map((entry) => entry.problem).filter(({ name }) => hasScript(scriptOf(name)));
  if (replayable.includes(problem)) return;
  const names = replayable.map(({ name }) => name).join(', ');
  throw new InputError(`${problem.name} has no replay; these built-in problems have one: ${names}`);
}

function requireSides(what: string, names: string[]): void {
  if (names.length >= 1 && names.length <= MOST_SIDES) return;
  throw new InputError(`a replay shows one or two ${what}, got ${names.length}`);
}

function recordingOf(problem: Problem, caseName: string, { puzzle, features }: LoadedCase, sides: Side[]): Recording {
  const plain = JSON.stringify(puzzle, (_, value) => (ArrayBuffer.isView(value) ? [...(value as Uint8Array)] : value));
  return { problem: problem.name, caseName, features, puzzle: JSON.parse(plain), sides };
}

export async function recordFiles({ problem: name, caseFile, answerFiles, config }: FilesRequest): Promise<Recording> {
  const { problem } = await findContest(name, config);
  requireReplay(problem);
  requireSides('answer files', answerFiles);
  const loaded = await readCase(problem, caseFile);
  const sides: Side[] = [];
  for (const label of answerFiles) {
    const answer = await readInput(label, MOST_ANSWER_BYTES);
    const verdict = problem.judge(loaded.puzzle, answer);
    if (verdict.valid) sides.push({ label, answer, status: 'ok', score: verdict.score });
    else sides.push({ label, answer, status: 'invalid', reason: verdict.reason });
  }
  return recordingOf(problem, caseFile, loaded, sides);
}

export async function recordRun({ run, strategies, ...query }: RunRequest): Promise<Recording> {
  requireSides('strategies', strategies);
  const { problem, loaded } = await findCase(run, query.case);
  requireReplay(problem);
  const sides: Side[] = [];
  for (const strategy of strategies) {
    const { result, transcript } = await findJob(run, { ...query, strategy });
    if (result.input !== undefined && result.input !== loaded.input) {
      throw new InputError(`case ${query.case} is no longer the one that ${run} played: the generator has changed`);
    }
    const { status, score } = result;
    sides.push({ ...transcript, label: strategy, status, score: status === 'ok' ? score : undefined });
  }
  return recordingOf(problem, query.case, loaded, sides);
}
