import { InputError } from '../../problems/input-error.ts';
import { type Problem, ProblemFault, type Verdict } from '../../problems/problem.ts';
import { check, featuresSchema, verdictSchema } from './schema.ts';
import { dataIn } from './tools/output.ts';

function judge(problem: Problem, puzzle: unknown, answer: string): Verdict {
  let verdict: Verdict;
  try {
    verdict = problem.judge(puzzle, answer);
  } catch (error) {
    if (error instanceof InputError && !(error instanceof ProblemFault)) return { valid: false, reason: error.message };
    throw error;
  }
  check(verdictSchema, verdict, 'judge()', ProblemFault);
  return verdict;
}

/**
 * A user's TypeScript problem, with what its functions return checked: nothing has checked their types. Its judge may
 * refuse an answer by throwing an `InputError`, as `Words` does.
 */
export function checkedProblem(problem: Problem): Problem {
  return {
    dataIn,
    ...problem,
    generate(seed, choice) {
      const puzzle = problem.generate(seed, choice);
      if (puzzle !== undefined && !(puzzle instanceof Promise)) return puzzle;
      throw new ProblemFault(`generate() must return the case, got ${puzzle === undefined ? 'nothing' : 'a promise'}`);
    },
    format(puzzle) {
      const text = problem.format(puzzle);
      if (typeof text !== 'string') throw new ProblemFault(`format() must return a text, got ${typeof text}`);
      return text;
    },
    features(puzzle) {
      const features = problem.features(puzzle);
      check(featuresSchema, features, 'features()', ProblemFault);
      return features;
    },
    judge: (puzzle, answer) => judge(problem, puzzle, answer),
  };
}
