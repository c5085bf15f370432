// The cases of a study: those to tune on and, if the user names them, those to validate on.

import { resolve } from 'node:path';
import { InputError } from '../../problems/input-error.ts';
import type { Case } from '../core/case.ts';
import { parseChoice } from '../core/case-options.ts';
import { type CaseRequest, type CaseSet, chooseCases, fileSet, seedSet } from '../core/case-set.ts';
import type { SeedRange } from '../core/seeds.ts';
import { within } from '../core/text.ts';
import type { ProblemSetup } from '../project/setup.ts';
import type { NamedTest, StudyDesign } from './settings.ts';

/** Far from the seeds that people report on, and more than any study can use. */
const FRESH_SEEDS = [1_000_000, 999_999_999] as const;

export interface StudyCaseRequest extends CaseRequest {
  /** Generated cases to validate on, as `seeds`. */
  testSeeds?: string | number;
  /** Case files to validate on, as `cases`. */
  testCases?: string;
  design?: StudyDesign;
}

export interface StudyCases {
  cases: CaseSet;
  test?: NamedTest;
}

function sharedCase(name: string): InputError {
  return new InputError(`the test cases must take no part in the choice, and ${name} is a training case too`);
}

function withTestFiles(folder: string, training: readonly Case[], test: readonly Case[]): StudyCases {
  const [texts, names] = [new Set(training.map(({ text }) => text)), new Set(training.map(({ name }) => name))];
  const shared = test.find(({ text }) => texts.has(text));
  if (shared !== undefined) throw sharedCase(shared.name);
  const prefix = test.some(({ name }) => names.has(name)) ? 'test/' : '';
  const files = [...training, ...test.map((source) => ({ ...source, name: prefix + source.name }))];
  return { cases: fileSet(folder, files), test: { files: test.length } };
}

function withTestSeeds(training: CaseSet, test: CaseSet): StudyCases {
  const [trainingSeeds, seeds] = [training, test].map(({ record }) => (record as { seeds: SeedRange[] }).seeds);
  const all = [...trainingSeeds, ...seeds].sort(([one], [other]) => Number(BigInt(one) - BigInt(other)));
  const shared = all.find(([low], at) => at > 0 && BigInt(low) <= BigInt(all[at - 1][1]));
  if (shared !== undefined) throw sharedCase(`seed ${shared[0]}`);
  return { cases: seedSet(all, training.choice), test: { seeds, trainingSeeds } };
}

/** Unless the user chooses: all of a problem's ready cases, or else fresh seeds. */
function trainingCases({ problem, tools, folder }: ProblemSetup, request: CaseRequest): CaseSet {
  if ((request.seeds ?? request.cases ?? problem.instances) !== undefined) return chooseCases(problem, request);
  const ready = tools?.settings.cases;
  if (ready !== undefined) return chooseCases(problem, { ...request, cases: resolve(folder, ready) });
  return seedSet([FRESH_SEEDS], parseChoice(problem, request.caseOptions));
}

export function studyCases(setup: ProblemSetup, request: StudyCaseRequest): StudyCases {
  const { problem } = setup;
  const { design, testSeeds, testCases, caseOptions } = request;
  if (design?.testCases?.length) return withTestFiles('.', design.cases, design.testCases);
  if (design) return { cases: fileSet('.', design.cases) };
  const cases = trainingCases(setup, request);
  if (testSeeds === undefined && testCases === undefined) return { cases };
  const { record, files = [] } = cases;
  if (record.kind === 'files' ? testSeeds !== undefined : testCases !== undefined)
    throw new InputError('--test-cases goes with --cases, and --test-seeds with generated cases');
  const test = within('the test cases', () =>
    chooseCases(problem, { seeds: testSeeds, cases: testCases, caseOptions }),
  );
  return record.kind === 'files' ? withTestFiles(record.folder, files, test.files ?? []) : withTestSeeds(cases, test);
}
