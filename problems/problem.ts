import { PROBLEM_DEFAULTS } from './defaults.ts';
import { InputError } from './input-error.ts';

/** Facts about a case, such as its size. Each becomes a column of results.csv to group and filter by. */
export type Features = Record<string, number | string>;

export type Direction = 'higher' | 'lower';

/** What the judge says of an answer. */
export type Verdict =
  | {
      valid: true;
      score: number;
      /** All digits of a whole score that `score` can hold only rounded. */
      exactScore?: string;
      /** Further figures of the answer, such as a contest's points. The leaderboard shows their means. */
      measures?: Record<string, number>;
      /** Facts about the case that only the judge learns. */
      features?: Features;
    }
  | {
      valid: false;
      /** Names the first bad move and the rule that it breaks. */
      reason: string;
      features?: Features;
    };

/** A setting of the generator that users can fix or narrow, as in `--n 8..11` or `--family noise`. */
export type CaseOption =
  | { kind: 'integer' | 'real'; min: number; max: number; about: string }
  | { kind: 'choice'; values: readonly string[]; about: string };

/** An inclusive range; both ends are equal when the user gave one value. */
export type Range = readonly [low: number, high: number];

/** The generator settings that the user chose, already checked against the problem's `options`. */
export interface CaseChoice {
  ranges: Partial<Record<string, Range>>;
  choices: Partial<Record<string, readonly string[]>>;
}

export const ANY_CASE: CaseChoice = { ranges: {}, choices: {} };

/** A contest's own drawing of an answer. */
export interface Picture {
  /** The name of the file that it was written to, which tells its kind. */
  name: string;
  bytes: Uint8Array;
}

/** A problem's generator, judge or tester is missing or broken. It stops the run, as no strategy is to blame. */
export class ProblemFault extends InputError {}

/** The rules of a problem. `Puzzle` is a case in memory; `Answer` is what a strategy returns. */
export interface Problem<Puzzle = unknown, Answer = unknown> {
  name: string;
  about: string;
  /** Which raw scores are better. */
  better: Direction;
  /** The default budget of a job. */
  budgetMs: number;
  memoryMb: number;
  /** The lowest seed that `generate` takes. Default 0. */
  firstSeed?: number;
  options?: Record<string, CaseOption>;
  /** A contest's tools may get a seed past 2⁵³, as a bigint. The same seed and choice always give the same case. */
  generate(seed: number, choice: CaseChoice): Puzzle;
  /** Reads the contest's input format. Throws an `InputError` with the place and the cause. */
  parse(text: string): Puzzle;
  format(puzzle: Puzzle): string;
  /** Whether `text` already holds a whole case, for testers that keep stdin open while they wait. */
  isWhole?(text: string): boolean;
  features(puzzle: Puzzle): Features;
  /** Writes the contest's output format. */
  formatAnswer(answer: Answer): string;
  /** Replays an answer in the contest's output format. Any text gets a verdict; none makes it throw. */
  judge(puzzle: Puzzle, answer: string): Verdict;
  /** Set for interactive problems, whose programs are scored by the tester instead of `judge`. */
  tester?: boolean;
  /** The case files that are played where neither seeds nor cases are named. */
  instances?: string;
  /** Undefined if the contest's tools draw none. */
  picture?(puzzle: Puzzle, answer: string): Picture | undefined;
  /** What a solver reports in its log. The judge's figures of the same names replace these. */
  dataIn?(log: string): { features: Features; measures: Record<string, number> };
}

/** An answer that needs no `formatAnswer`: a list is written an item a line, and a list in it with spaces. */
export type PlainAnswer = string | number | Iterable<string | number | Iterable<string | number>>;

type Essential = 'name' | 'better' | 'generate' | 'judge';

/** A problem as it is written. Left out, a job has 2 s and 1024 MB, a case is JSON, and an answer a `PlainAnswer`. */
export type ProblemDefinition<Puzzle, Answer> = Pick<Problem<Puzzle, Answer>, Essential> &
  Partial<Omit<Problem<Puzzle, Answer>, Essential>>;

/** Declares a problem, with its types inferred. */
export function defineProblem<Puzzle, Answer = PlainAnswer>(
  definition: ProblemDefinition<Puzzle, Answer>,
): Problem<Puzzle, Answer> {
  if ((definition.parse === undefined) !== (definition.format === undefined)) {
    throw new InputError(`${definition.name} needs both parse and format, or neither to keep its cases as JSON`);
  }
  return { ...PROBLEM_DEFAULTS, ...definition };
}
