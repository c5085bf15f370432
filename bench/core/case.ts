import type { CaseChoice, Features, Problem } from '../../problems/problem.ts';
import { shortHash } from './hash.ts';
import type { Seed } from './seeds.ts';

/** A case before it is loaded: a seed for the generator, or the text of a file. A seed's name has all its digits. */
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

/** Whether a case's file held bytes that are no UTF-8. Such a case is passed on untouched. */
export function isBinary(text: string): boolean {
  return /\p{Cs}/u.test(text);
}

/** A case as a program or a tool gets it. */
export function caseBytes(text: string): Buffer {
  return Buffer.from(text, isBinary(text) ? 'latin1' : 'utf8');
}

export function seedCase(seed: Seed): Case {
  return { name: String(seed), seed: Number(seed) };
}

export function loadCase(problem: Problem, source: Case, choice: CaseChoice): LoadedCase {
  // Only a contest's tools are given so large a seed, and they get it as text.
  const seed =
    source.seed !== undefined && source.seed > Number.MAX_SAFE_INTEGER
      ? (BigInt(source.name) as unknown as number)
      : source.seed;
  const puzzle = source.text === undefined ? problem.generate(seed as number, choice) : problem.parse(source.text);
  const text = problem.format(puzzle);
  const input = shortHash(isBinary(text) ? caseBytes(text) : text);
  return { puzzle, text, features: problem.features(puzzle), input, seed };
}

/** The seed of one job's randomness, below 2³¹. It differs from case to case, so that their luck is independent. */
export function jobSeed({ input }: LoadedCase, rngSeed: number): number {
  return Number.parseInt(shortHash(`${rngSeed} ${input}`), 36) % (2 ** 31 - 1);
}
