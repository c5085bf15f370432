import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../../problems/input-error.ts';
import type { Problem } from '../../../problems/problem.ts';
import { registry } from '../../../strategies/registry.ts';
import type { LoadedCase } from '../../core/case.ts';
import { RUN_FILES } from '../../core/result.ts';
import { MAX_ANSWER_BYTES, readInput } from '../../core/text.ts';
import { parseWhole } from '../../core/values.ts';
import { identityOf } from '../../core/variant.ts';
import { findSetup } from '../../project/setup.ts';
import { repeatCommand } from '../../session/failure-note.ts';
import { readCase } from '../../session/single.ts';
import { findCase, findJob, type JobQuery } from '../../store/find-job.ts';
import { readManifest } from '../../store/manifest.ts';
import { hasScript, renderPage, writePage } from '../page/page.ts';
import { jobCommand } from '../report/job-address.ts';
import { pictureOf, windowCommand } from './picture.ts';
import type { Recording, Side } from './recording.ts';

const MAX_SIDES = 2;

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

function scriptOf(problem: string): string {
  return `problems/${problem}/replay/replay.page.ts`;
}

/** A config's problem may bear a built-in's name, but it has other rules than that one's replay. */
const replayable = (): Problem[] =>
  registry.map(({ problem }) => problem).filter(({ name }) => hasScript(scriptOf(name)));

function requireReplay(problem: Problem): void {
  if (problem.picture !== undefined || replayable().includes(problem)) return;
  const names = replayable().map(({ name }) => name);
  throw new InputError(
    `${problem.name} has no replay, and no visualizer; these built-in problems have one: ${names.join(', ')}`,
  );
}

function requireSides(what: string, names: string[]): void {
  if (names.length >= 1 && names.length <= MAX_SIDES) return;
  throw new InputError(`a replay shows one or two ${what}, got ${names.length}`);
}

export function recordingOf(
  problem: Problem,
  caseName: string,
  { puzzle, features }: LoadedCase,
  sides: Side[],
): Recording {
  if (!replayable().includes(problem)) {
    const drawn = sides.map((side) => ({ ...side, ...pictureOf(problem, puzzle, side) }));
    return { problem: problem.name, caseName, features, sides: drawn };
  }
  const plain = JSON.stringify(puzzle, (_, value) => (ArrayBuffer.isView(value) ? [...(value as Uint8Array)] : value));
  return { problem: problem.name, caseName, features, puzzle: JSON.parse(plain), sides };
}

async function recordFiles({ problem: name, caseFile, answerFiles, config }: FilesRequest): Promise<Recording> {
  const { problem } = await findSetup(name, config);
  requireReplay(problem);
  requireSides('answer files', answerFiles);
  const loaded = await readCase(problem, caseFile);
  const sides: Side[] = [];
  for (const label of answerFiles) {
    const answer = await readInput(label, MAX_ANSWER_BYTES);
    const verdict = problem.judge(loaded.puzzle, answer);
    if (verdict.valid) sides.push({ label, answer, status: 'ok', score: verdict.score });
    else sides.push({ label, answer, status: 'invalid', reason: verdict.reason });
  }
  return recordingOf(problem, caseFile, loaded, sides);
}

export type StoredCase = Awaited<ReturnType<typeof findCase>>;

/** A stored job on that case, under the name that the query gives it. */
export async function storedSide(run: string, query: JobQuery, { problem, loaded }: StoredCase): Promise<Side> {
  const { result, transcript } = await findJob(run, query);
  if (result.input !== undefined && result.input !== loaded.input) {
    throw new InputError(`case ${query.case} is no longer the one that ${run} played: the generator has changed`);
  }
  const { status, score } = result;
  const { answer, log, reason } = transcript;
  const manifest = readManifest(run);
  return {
    ...{ label: query.strategy, answer, log, reason, status, score: status === 'ok' ? score : undefined },
    repeat: repeatCommand(manifest, result),
    inWindow: windowCommand(
      problem,
      query.case,
      jobCommand('log', { ...result, run }, manifest.strategies.map(identityOf)),
    ),
  };
}

async function recordRun({ run, strategies, ...query }: RunRequest): Promise<Recording> {
  requireSides('strategies', strategies);
  const found = await findCase(run, query.case);
  const sides = await Promise.all(strategies.map((strategy) => storedSide(run, { ...query, strategy }, found)));
  return recordingOf(found.problem, query.case, found.loaded, sides);
}

export function renderReplay(data: Recording): string {
  const { problem, caseName, sides, puzzle } = data;
  const title = `${sides.map(({ label }) => label).join(' vs ')} · ${problem} · case ${caseName}`;
  if (puzzle !== undefined)
    return renderPage({ title, data, scripts: [scriptOf(problem), 'bench/pages/replay/player.page.ts'] });
  return renderPage({ title, data, scripts: ['bench/pages/replay/picture.page.ts'], allows: 'framed scripts' });
}

export type ReplayRequest = (FilesRequest | RunRequest) & { out: string };

/** Writes the replay of answer files, or of a run's jobs, as one HTML page. Returns what the page shows. */
export async function replay(request: ReplayRequest): Promise<Recording> {
  const recording = await ('run' in request ? recordRun(request) : recordFiles(request));
  writePage(request.out, renderReplay(recording), 'run' in request ? [] : [request.caseFile, ...request.answerFiles]);
  return recording;
}

interface ReplayArguments {
  source: string;
  inputs?: string[];
  out: string;
  case?: string;
  repeat?: string;
  budget?: string;
  work?: string;
  config?: string;
}

const JOB_FLAGS = ['repeat', 'budget', 'work'] as const;

/** A run's folder may bear its problem's name; then the words that follow decide. */
function meansRun({ source, inputs = [], case: caseName }: ReplayArguments): boolean {
  if (caseName !== undefined || /[\\/]/.test(source)) return true;
  const areFiles = inputs.length > 1 && inputs.every((file) => existsSync(file));
  return existsSync(join(source, RUN_FILES.manifest)) && !areFiles;
}

export function requestOf(args: ReplayArguments): ReplayRequest {
  const { source, inputs = [], out, budget, config } = args;
  if (!meansRun(args)) {
    const stray = JOB_FLAGS.find((flag) => args[flag] !== undefined);
    if (stray !== undefined) throw new InputError(`--${stray} picks a job of a run, and ${source} is not a run`);
    const [caseFile, ...answerFiles] = inputs;
    if (answerFiles.length === 0) {
      throw new InputError('expected replay <problem> <case-file> <answer-file>, or replay <run> <strategy> --case K');
    }
    return { problem: source, caseFile, answerFiles, config, out };
  }
  const strategies = [...inputs];
  const caseName = args.case ?? strategies.pop();
  if (caseName === undefined || strategies.length === 0) {
    throw new InputError(`name a strategy and a case, as in: replay ${source} <strategy> --case 1`);
  }
  const whole = (flag: 'repeat' | 'work'): number | undefined =>
    args[flag] === undefined ? undefined : parseWhole(`--${flag}`, args[flag], 0, Number.MAX_SAFE_INTEGER);
  return { run: source, strategies, case: caseName, repeat: whole('repeat'), work: whole('work'), budget, out };
}
