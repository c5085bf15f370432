// `debug`: one job in front of the user, without limits, and recorded nowhere.

import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../../problems/input-error.ts';
import type { Problem } from '../../problems/problem.ts';
import { caseBytes, type LoadedCase, loadCase, seedCase } from '../core/case.ts';
import { findCaseFiles } from '../core/case-files.ts';
import { type CaseOptions, parseChoice } from '../core/case-options.ts';
import type { JobResult } from '../core/job.ts';
import { parseSeed } from '../core/seeds.ts';
import { JobState } from '../process/job-state.ts';
import { shellWord } from '../process/shell.ts';
import type { TempFiles } from '../process/temp-files.ts';
import { ownTask, WaitClock } from '../process/usage.ts';
import { type Attempt, attemptInProcess, type Job } from '../runners/local/attempt.ts';
import { attemptProgram } from '../runners/local/attempt-program.ts';
import { judgedResult } from '../runners/local/judged-result.ts';
import { withPresetFeatures } from './case-features.ts';
import { chooseVariant, jobOf, readCase, type VariantRequest } from './single.ts';

export interface DebugRequest extends VariantRequest {
  seed?: string;
  case?: string;
  caseOptions: CaseOptions;
  wrap?: string;
  out?: string;
}

/** What a command does before it names its program, and the rest. */
const PREAMBLE = /^(\s*(?:(?:cd|ulimit|export)\s[^&;]*(?:&&|;)\s*|\w+=\S*\s+|exec\s+)*)(.*)$/s;

/** A log that goes straight to our stderr. */
class LiveState extends JobState {
  override write(output: string | Uint8Array): void {
    process.stderr.write(output);
  }
}

/**
 * A wrapper such as valgrind shares the solver's streams. gdb would read the case as its commands, so it gets the
 * terminal, and hands the streams on as it starts the solver.
 */
function wrapped(wrapper: string, whole: string, files: TempFiles): string {
  const [, preamble, command] = PREAMBLE.exec(whole) ?? [];
  const [, gdb, flags] = /^\s*(\S*gdb)(\s.*)?$/s.exec(wrapper) ?? [];
  if (gdb === undefined) return `${preamble}${wrapper} ${command}`;
  const starter = files.write('.starter', '#!/bin/sh\nexec "$@" <&3 >&4 3<&- 4>&-\n', 0o700);
  const own = `-q -return-child-result -iex ${shellWord(`set exec-wrapper ${shellWord(starter)}`)}`;
  const streams =
    'exec 3<&0 4>&1; if (: </dev/tty) 2>/dev/null; then exec </dev/tty >/dev/tty 2>&1; else exec </dev/null >&2; fi';
  return `${streams}; ${preamble}${gdb} ${own} ${(flags ?? '').replace(/\s--args\s*$/, '')} --args ${command}`;
}

async function attempt(job: Job, wrapper: string | undefined): Promise<{ attempted: Attempt; state: JobState }> {
  const isProgram = job.variant.source.kind === 'program';
  if (wrapper !== undefined && !isProgram) throw new InputError('--wrap is for programs: try node --inspect-brk');
  const state = isProgram ? new JobState() : new LiveState();
  state.trace.begin(job.setup.problem.better);
  if (!isProgram) return { attempted: await attemptInProcess(job, state, new WaitClock(ownTask()), false), state };
  const wrap = (command: string, files: TempFiles): string => (wrapper ? wrapped(wrapper, command, files) : command);
  // Ctrl-C then ends the program alone, or gets gdb's attention, and we can clean up after it.
  process.on('SIGINT', () => {});
  return { attempted: attemptProgram(job, state, { onErrors: (bytes) => process.stderr.write(bytes), wrap }), state };
}

/** Writes the case, the answer, the contest's picture and the files that the job left. */
function save(folder: string, { setup, loaded }: Job, { result, transcript }: JobResult): void {
  const write = (path: string, content: string | Uint8Array): void => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  };
  for (const [path, content] of Object.entries(transcript.files ?? {})) write(path, Buffer.from(content, 'base64'));
  write('case.txt', caseBytes(loaded.text));
  write('answer.txt', caseBytes(transcript.answer));
  try {
    const picture = setup.problem.picture?.(loaded.puzzle, transcript.answer);
    if (picture) write(basename(picture.name), picture.bytes);
  } catch (error) {
    // A visualizer need not draw a failure.
    if (result.status === 'ok') throw error;
  }
}

/** The file that is meant: a path, one of the problem's instances by its name, or without a seed the first of those. */
function caseFileOf({ instances }: Problem, { case: typed, seed }: DebugRequest): string | undefined {
  if (instances === undefined || seed !== undefined || (typed !== undefined && existsSync(typed))) return typed;
  const { folder, names } = findCaseFiles(instances);
  const name = names.find((known) => known === (typed ?? known));
  return name === undefined ? typed : join(folder, name);
}

export async function debug(request: DebugRequest): Promise<JobResult> {
  if (request.case !== undefined && request.seed !== undefined) throw new InputError('give --seed or --case, not both');
  const chosen = await chooseVariant(request);
  const { problem } = chosen.setup;
  const choice = parseChoice(problem, request.caseOptions);
  const file = caseFileOf(problem, request);
  const name = file ?? String(parseSeed(problem, request.seed ?? '1'));
  const loaded: LoadedCase = file ? await readCase(problem, file) : loadCase(problem, seedCase(name), choice);
  const job = withPresetFeatures({ ...jobOf(chosen, name, loaded), choice });
  const { attempted, state } = await attempt(job, request.wrap);
  const played = judgedResult(job, attempted, 0, state);
  if (request.out !== undefined) save(request.out, job, played);
  return played;
}
