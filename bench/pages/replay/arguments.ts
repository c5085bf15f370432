// Tells the two forms of the `replay` command apart.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../../problems/input-error.ts';
import { RUN_FILES } from '../../core/result.ts';
import { parseWhole } from '../../core/values.ts';
import type { ReplayRequest } from './write.ts';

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
