import type { Problem } from '../../problems/problem.ts';
import type { Case } from '../core/case.ts';
import { type CaseSet, fileSet, seedSet } from '../core/case-set.ts';
import { parseSeeds } from '../core/seeds.ts';

/** A set of these cases, which come from the same folder or generator settings as `like`. */
export function someCases(problem: Problem, like: CaseSet, chosen: readonly Case[]): CaseSet {
  if (like.record.kind === 'files') return fileSet(like.record.folder, chosen);
  return seedSet(parseSeeds(problem, chosen.map(({ name }) => name).join()), like.choice);
}

export function firstCases(problem: Problem, cases: CaseSet, count: number): CaseSet {
  const chosen = Array.from({ length: Math.min(count, cases.count) }, (_, index) => cases.at(index));
  return someCases(problem, cases, chosen);
}
