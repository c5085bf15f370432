import { hash } from 'node:crypto';
import { ANY_CASE } from '../problems/problem.ts';
import { contextFor } from './play.ts';
import { registry } from './registry.ts';

/**
 * What each of a problem's strategies answers under fixed work, as its score and a hash of its text. Any change of play
 * changes it, so a commit that updates a signature quotes the paired result.
 */
export async function signatures(name, { work = 30, choice = ANY_CASE } = {}) {
  const { problem, strategies } = registry.find((entry) => entry.problem.name === name);
  const puzzle = problem.generate(3, choice);
  const found = {};
  for (const strategy of strategies.filter(({ suits }) => suits?.(puzzle) ?? true)) {
    const context = contextFor(strategy, { budgetMs: 170_000, work, rngSeed: 1 });
    const answer = problem.formatAnswer(await strategy.solve(problem.parse(problem.format(puzzle)), context));
    found[strategy.name] = `${problem.judge(puzzle, answer).score} ${hash('sha1', answer).slice(0, 8)}`;
  }
  return found;
}
