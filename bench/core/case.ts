import type { CaseChoice, Features, Problem } from '../../problems/problem.ts';
import { shortHash } from './hash.ts';

/** A case before it is loaded: a seed for the generator, or the text of a file. */
export type Case = { name: string; seed: number; text?: undefined } | { name: string; seed?: undefined; text: string };

export interface LoadedCase {
  puzzle: unknown;
  /** In the contest's input format, clean whatever the file looked like. */
  text: string;
  features: Features;
  /** A hash of `text`. */
  input: string;
  seed?: number;
}

export function seedCase(seed: number): Case {
  return { name: String(seed), seed };
}

export function loadCase(problem: Problem, source: Case, choice: CaseChoice): LoadedCase {
  const puzzle = source.text === undefined ? problem.generate(source.seed, choice) : problem.parse(source.text);
  const text = problem.format(puzzle);
  return { puzzle, text, features: problem.features(puzzle), input: shortHash(text), seed: source.seed };
}

/** The seed of one job's randomness, below 2³¹. It differs from case to case, so that their luck is independent. */
export function jobSeed({ input }: LoadedCase, rngSeed: number): number {
  return Number.parseInt(shortHash(`${rngSeed} ${input}`), 36) % (2 ** 31 - 1);
}
