import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ANY_CASE } from '../problem.ts';
import { squareRemover } from './index.ts';

const { generate, parse, format, isWhole } = squareRemover;
const CASE_3 = '5\n8\n30421131\n40044240\n01342042\n41231002\n21220000\n40110402\n04423124\n03422243\n257017653\n';
const puzzles = fc.integer({ min: 1, max: 1e9 }).map((seed) => generate(seed, ANY_CASE));

describe('the generator', () => {
  it.each([
    [1, 5, 14, 857377961],
    [2, 4, 11, 55004692],
    [4, 4, 8, 373353050],
    [5, 6, 11, 104364742],
  ])("draws the official tester's case %i", (seed, colors, n, startSeed) => {
    expect(generate(seed, ANY_CASE)).toMatchObject({ colors, n, startSeed });
  });

  it("draws the official tester's board", () => {
    expect(format(generate(3, ANY_CASE))).toBe(CASE_3);
  });

  it('keeps to the chosen size and colours', () => {
    const choice = { ranges: { n: [9, 10], colors: [6, 6] }, choices: {} };
    const drawn = Array.from({ length: 30 }, (_, index) => generate(index + 1, choice));
    expect(new Set(drawn.map(({ n, colors }) => `${n} ${colors}`))).toEqual(new Set(['9 6', '10 6']));
  });
});

describe('the parser', () => {
  it('reads a case however it is spaced', () => {
    const gaps = fc.constantFrom('\n', '\r\n', ' ', '\t', ' \n\n');
    fc.assert(
      fc.property(puzzles, gaps, (puzzle, gap) => {
        expect(parse(`\uFEFF${format(puzzle).replaceAll('\n', gap)}`)).toEqual(puzzle);
      }),
      { seed: 1 },
    );
  });

  it.each([
    [CASE_3.replace('5', '7'), 'line 1, column 1: the number of colours must be a whole number from 4 to 6, got "7"'],
    [CASE_3.replace('8', '17'), 'line 2, column 1: N must be a whole number from 8 to 16'],
    [CASE_3.replace('40044240', '40054240'), 'line 4, column 4: row 2 of 8: a tile must be a colour from 0 to 4'],
    [CASE_3.replace('40044240', '4О044240'), 'Cyrillic'],
    [CASE_3.replace('40044240', '4004424'), 'row 2 of 8 must have 8 tiles, got 7'],
    [CASE_3.replace('40044240\n', ''), 'a row or the start seed is missing'],
    [CASE_3.replace('257017653', '0'), 'the start seed (after 8 rows) must be a whole number from 1 to 2147483646'],
    [`${CASE_3}1`, 'unexpected "1" after 8 rows and the start seed'],
    ['', 'the text ends'],
  ])('names the place and the cause of mistake %#', (text, message) => {
    expect(() => parse(text)).toThrow(message);
  });

  it('calls a case whole only once its last word has ended', () => {
    fc.assert(
      fc.property(puzzles, fc.nat(), (puzzle, cut) => {
        const text = format(puzzle);
        expect(isWhole(text)).toBe(true);
        expect(isWhole(text.slice(0, -1))).toBe(false);
        expect(isWhole(text.slice(0, cut % text.length))).toBe(false);
      }),
      { seed: 1 },
    );
    expect(isWhole('5 99\n')).toBe(true);
  });
});
