import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, messageOf } from '../../problems/input-error.ts';
import type { CaseChoice, Direction, Range } from '../../problems/problem.ts';
import { RUN_FILES } from '../core/result.ts';
import type { Player } from '../core/variant.ts';

/** Raise it with any change that an older reader would misread, and migrate older folders in `readManifest`. */
export const FORMAT_VERSION = 1;

/** How raw scores become normalized ones. */
export type Scoring = 'relative' | 'rank';

export interface ProblemRecord {
  name: string;
  better: Direction;
  scoring: Scoring;
  /** The limit of the contest, which is the default budget. */
  budgetMs: number;
  memoryMb: number;
  /** A hash of the problem's code. */
  code: string;
  /** The config that defines the problem or adds to it, and its snapshot in the run's code folder. */
  config?: { file: string; bundle: string };
}

export type CasesRecord =
  | { kind: 'seeds'; seeds: Range[]; choice: CaseChoice }
  /** The run's folder holds a copy of their texts. */
  | { kind: 'files'; folder: string; count: number };

/** manifest.json: all that is needed to finish a run, or to repeat it. It does not change once written. */
export interface Manifest {
  formatVersion: number;
  kind: 'batch' | 'study';
  startedAt: string;
  note?: string;
  problem: ProblemRecord;
  /** For a study, the strategy with its default parameters. */
  strategies: Player[];
  cases: CasesRecord;
  /** The budgets of the timed strategies, in milliseconds. */
  budgetsMs: number[];
  repeats: number;
  rngSeed: number;
  threads: number;
  /** Set if the batch ends once the winner is clear. */
  stopWhenClear?: boolean;
  /** The places in `strategies` of those whose missing jobs can't be played, as their code is gone. */
  storedOnly?: number[];
  /** The place in `strategies` of the one that the others are measured against. */
  against?: number;
  /** The queue that played the jobs, without its password. */
  queue?: string;
  /** The settings of a study. */
  study?: unknown;
  gitCommit?: string;
  host: string;
  node: string;
}

export function readManifest(folder: string): Manifest {
  const file = join(folder, RUN_FILES.manifest);
  if (!existsSync(file)) throw new InputError(`${folder} is not a run: it has no ${RUN_FILES.manifest}`);
  let manifest: Manifest;
  try {
    manifest = JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch (error) {
    throw new InputError(`${file} is damaged: ${messageOf(error)}`);
  }
  if (manifest?.formatVersion > FORMAT_VERSION) {
    throw new InputError(
      `${file} has format ${manifest.formatVersion}, and this stratbench reads up to ${FORMAT_VERSION}: upgrade it`,
    );
  }
  if (
    !(manifest?.formatVersion >= 1 && manifest.problem?.name && manifest.cases && Array.isArray(manifest.strategies))
  ) {
    throw new InputError(`${file} is not the manifest of a run: it lacks formatVersion, problem, cases or strategies`);
  }
  return manifest;
}
