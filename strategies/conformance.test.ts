// What every registered problem and strategy must do. A new one is covered by its registry line.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../problems/input-error.ts';
import { ANY_CASE } from '../problems/problem.ts';
import { resolveParams } from './params.ts';
import { contextFor } from './play.ts';
import { registry } from './registry.ts';

const SEEDS = [1, 2, 3];
const FIXED_WORK = { budgetMs: 170_000, work: 30 };

/** The smallest cases that the generator offers. */
function smallest({ options = {} }) {
  const sizes = Object.entries(options).filter(([, { kind }]) => kind === 'integer');
  return { ranges: Object.fromEntries(sizes.map(([name, { min }]) => [name, [min, min]])), choices: {} };
}

/** A text with one stretch replaced by another. */
function damaged(text) {
  return fc
    .tuple(fc.nat(text.length), fc.nat(5), fc.string({ unit: 'grapheme', maxLength: 3 }))
    .map(([at, length, patch]) => text.slice(0, at) + patch + text.slice(at + length));
}

describe.each(registry.map((entry) => [entry.problem.name, entry]))('%s', (_, { problem, strategies }) => {
  const textOf = (seed) => problem.format(problem.generate(seed, ANY_CASE));

  test('a seed gives one case, and other seeds others', () => {
    expect(SEEDS.map(textOf)).toEqual(SEEDS.map(textOf));
    expect(new Set(SEEDS.map(textOf)).size).toBe(SEEDS.length);
  });

  test.each([
    ['as printed', (text) => text],
    ['with a BOM and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
    ['with blank rows and tabs', (text) => `\n${text.replaceAll('\n', '\t\n\n')}`],
    ['on one line', (text) => text.trim().replaceAll('\n', ' ')],
    ['in lower case', (text) => text.toLowerCase()],
  ])('a case reads back %s', (_, save) => {
    for (const text of SEEDS.map(textOf)) expect(problem.format(problem.parse(save(text)))).toBe(text);
  });

  test('a damaged case is read or refused as bad input', () => {
    const property = fc.property(damaged(textOf(1)), (text) => {
      try {
        problem.features(problem.parse(text));
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test('no beginning of a case counts as whole unless it can be read', () => {
    const text = textOf(1);
    for (let end = 0; end <= text.length; end++) {
      if (problem.isWhole?.(text.slice(0, end))) expect(() => problem.parse(text.slice(0, end))).not.toThrow();
    }
    expect(problem.isWhole?.(text) ?? true).toBe(true);
  });

  test("the generator's whole-number options fix the features of their name", () => {
    const { ranges } = smallest(problem);
    const features = problem.features(problem.generate(1, smallest(problem)));
    expect(features).toMatchObject(Object.fromEntries(Object.entries(ranges).map(([name, [value]]) => [name, value])));
  });

  test('any text gets a verdict', () => {
    const puzzle = problem.generate(1, ANY_CASE);
    const property = fc.property(fc.string({ unit: 'grapheme' }), (answer) => {
      const verdict = problem.judge(puzzle, answer);
      expect(verdict.valid ? Number.isFinite(verdict.score) : verdict.reason.length > 0).toBe(true);
    });
    fc.assert(property, { seed: 1 });
  });

  describe.each(strategies.map((strategy) => [strategy.name, strategy]))('%s', (name, strategy) => {
    const puzzles = [problem.generate(1, smallest(problem)), problem.generate(2, ANY_CASE)];
    const suited = puzzles.filter((puzzle) => strategy.suits?.(puzzle) ?? true);
    const answer = async (puzzle, options) =>
      problem.formatAnswer(await strategy.solve(problem.parse(problem.format(puzzle)), contextFor(strategy, options)));

    test('is declared soundly', () => {
      expect(strategy.problem).toBe(problem.name);
      expect(strategies.filter((other) => other.name === name)).toHaveLength(1);
      expect(Object.keys(resolveParams(strategy.params))).toEqual(Object.keys(strategy.params));
      expect(suited.length).toBeGreaterThan(0);
    });

    test('answers validly, and under fixed work the same whatever it played before', async () => {
      const options = strategy.suits ? { ...FIXED_WORK, work: problem.budgetMs } : FIXED_WORK;
      const answers = [];
      for (const puzzle of suited) answers.push(await answer(puzzle, options));
      for (const [index, puzzle] of suited.entries()) {
        expect(problem.judge(puzzle, answers[index])).toMatchObject({ valid: true });
        expect(await answer(puzzle, options)).toBe(answers[index]);
      }
    });

    // One that suits only some cases may need its whole budget for them.
    if (strategy.suits) return;
    test('answers validly on a short clock', async () => {
      expect(problem.judge(suited[0], await answer(suited[0], { budgetMs: 100 }))).toMatchObject({ valid: true });
    });
  });
});
