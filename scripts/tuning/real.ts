// Built-in strategies as objectives, at an amount of fixed work that makes thousands of jobs affordable.
import { ANY_CASE } from '../../problems/problem.ts';
import type { ParamValues } from '../../strategies/params.ts';
import { contextFor } from '../../strategies/play.ts';
import { type RegisteredProblem, registry } from '../../strategies/registry.ts';
import type { Strategy } from '../../strategies/strategy.ts';
import type { Objective } from './objective.ts';

const STUCK_MS = 600_000;

interface Terms {
  work: number;
  evaluations: number;
  rivalCases: number;
  /** A choice is measured against the defaults on the seeds from 1 to this. */
  testSeeds: number;
}

function real(problemName: string, name: string, { work, testSeeds, ...terms }: Terms): Objective {
  const { problem, strategies } = registry.find((entry) => entry.problem.name === problemName) as RegisteredProblem;
  const strategy = strategies.find((known) => known.name === name) as Strategy;
  const score = (params: ParamValues, seed: number): number | undefined => {
    const puzzle = problem.generate(seed, ANY_CASE);
    const answer = strategy.solve(puzzle, contextFor(strategy, { params, work, budgetMs: STUCK_MS, rngSeed: seed }));
    const verdict = problem.judge(puzzle, problem.formatAnswer(answer));
    return verdict.valid ? verdict.score : undefined;
  };
  const defaults: number[] = [];
  return {
    name: `${problemName} ${name}`,
    params: Object.fromEntries(Object.entries(strategy.params).filter(([, { tune }]) => tune !== false)),
    better: problem.better,
    ...terms,
    score,
    regret(params) {
      let sum = 0;
      for (let seed = 1; seed <= testSeeds; seed++) {
        defaults[seed] ??= score({}, seed) as number;
        const change = (score(params, seed) ?? Number.NaN) / defaults[seed] - 1;
        sum += Number.isNaN(change) ? 1 : problem.better === 'lower' ? change : -change;
      }
      return (100 * sum) / testSeeds;
    },
  };
}

export const REAL: Objective[] = [
  real('square-remover', 'beam', { work: 25, evaluations: 240, rivalCases: 10, testSeeds: 30 }),
  real('chameleon', 'beam', { work: 10, evaluations: 240, rivalCases: 10, testSeeds: 60 }),
];
