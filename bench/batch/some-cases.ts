import type { Problem } from '../../problems/problem.ts';
import { type CaseSet, fileSet, seedSet } from '../core/case-set.ts';
import { parseSeeds } from '../core/seeds.ts';

/** The cases at these indices, as a set of their own. */
export function someCases(problem: Problem, cases: CaseSet, indices: readonly number[]): CaseSet {
  const chosen = indices.map((index) => cases.at(index));
  if (cases.record.kind === 'files') return fileSet(cases.record.folder, chosen);
  return seedSet(parseSeeds(problem, chosen.map(({ name }) => name).join()), cases.choice);
}
