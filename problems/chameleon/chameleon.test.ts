import { hash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../input-error.ts';
import { ANY_CASE } from '../problem.ts';
import { FAMILIES, PLAIN_FAMILIES } from './families.ts';
import { chameleon } from './index.ts';
import { draw, points } from './judge.ts';
import { lowerBound } from './lower-bound.ts';
import { Canvas, isDrawable, MAX_ACTIONS } from './rules.ts';

const SAMPLE = '5\nBWWWW\nBWWWW\nBWBWW\nWWWWW\nWWWWW\n0\n';
const sample = chameleon.parse(SAMPLE);

describe('parse', () => {
  test.each([
    ['CRLF and a BOM', `\uFEFF${SAMPLE.replaceAll('\n', '\r\n')}`],
    ['blank rows', SAMPLE.replaceAll('\n', ' \n\n')],
    ['one line', SAMPLE.replaceAll('\n', ' ')],
    ['lower case', SAMPLE.toLowerCase()],
  ])('reads %s like a clean file', (_, text) => expect(chameleon.parse(text)).toEqual(sample));

  test('scores a case without a test number by its length', () => {
    expect(chameleon.parse(SAMPLE.replace('0', ''))).toEqual({ ...sample, test: 11 });
  });

  test('names a file and measures its density', () => {
    expect(chameleon.features(sample)).toEqual({ n: 5, family: 'file', density: 4 / 25 });
  });

  test.each([
    [SAMPLE.replace('BWB', 'BWВ'), /line 4, column 3: a cell must be W or B.*Cyrillic/],
    [SAMPLE.replace('WWWWW\n', ''), /line 6, column 1: row 5 of 5 is missing/],
    [SAMPLE.replace('0', 'WWWWW'), /line 7, column 1: the picture must have 5 rows/],
    [SAMPLE.replace('BWBWW', 'BWBW'), /line 4, column 1: row 3 must have 5 cells, got 4/],
    ['5 BWWWW', /ends where row 2 of 5/],
    ['101', /N must be a whole number from 5 to 100, got "101"/],
    [`${SAMPLE}7`, /unexpected "7"/],
    ['5 BWBWB WBWBW BWBWB WBWBW BWBWB', /checkerboard cannot be drawn/],
    ['5 WBWBW BWBWB WBWBW BWBWB WBWBW', /checkerboard cannot be drawn/],
    [`5 ${'W'.repeat(1e6)}`, /must have 5 cells, got 1000000/],
  ])('refuses bad case %#', (text, message) => {
    expect(() => chameleon.parse(text)).toThrow(InputError);
    expect(() => chameleon.parse(text)).toThrow(message);
  });

  test('knows a whole case from each of its beginnings', () => {
    const text = SAMPLE.replace('0', '12');
    for (let end = 0; end <= text.length; end++) {
      expect(chameleon.isWhole(text.slice(0, end))).toBe(end === text.length);
    }
  });
});

describe('generate', () => {
  test('gives drawable pictures that survive the file format, in every family and at any density', () => {
    const families = fc.constantFrom(...Object.keys(FAMILIES));
    const densities = fc.constantFrom(0, 0.01, 0.3, 0.5, 1);
    fc.assert(
      fc.property(fc.nat(), fc.integer({ min: 5, max: 40 }), families, densities, (seed, n, family, density) => {
        const choice = { ranges: { n: [n, n], density: [density, density] }, choices: { family: [family] } };
        const picture = chameleon.generate(seed, choice);
        expect(picture).toMatchObject({ n, family });
        expect(chameleon.parse(chameleon.format(picture)).cells).toEqual(picture.cells);
      }),
      { seed: 1, numRuns: 400 },
    );
  });

  test('covers every plain family at sides 8 to 16 by default', () => {
    const pictures = Array.from({ length: 200 }, (_, seed) => chameleon.generate(seed, ANY_CASE));
    expect(new Set(pictures.map(({ family }) => family))).toEqual(new Set(Object.keys(PLAIN_FAMILIES)));
    expect(pictures.every((picture) => picture.n >= 8 && picture.n <= 16 && isDrawable(picture))).toBe(true);
  });

  test('gives each seed the case that stored runs made from it', () => {
    const texts = [ANY_CASE, { ranges: { n: [5, 30], density: [0.2, 0.6] }, choices: {} }].flatMap((choice) =>
      Array.from({ length: 100 }, (_, seed) => chameleon.format(chameleon.generate(seed, choice))),
    );
    expect(hash('sha1', texts.join(''))).toBe('cc0aad3700b302ca4bd126565f8174f0adbab0da');
  });

  test('mixed pictures have areas of very different texture', () => {
    const contrasts = Array.from({ length: 10 }, (_, seed) => {
      const { cells } = chameleon.generate(seed, { ranges: { n: [60, 60] }, choices: { family: ['mixed'] } });
      const edges = Array(36).fill(0);
      for (let cell = 1; cell < cells.length; cell++) {
        edges[6 * Math.floor(cell / 600) + Math.floor((cell % 60) / 10)] += cells[cell] ^ cells[cell - 1];
      }
      return Math.max(...edges) - Math.min(...edges);
    });
    expect(contrasts.filter((contrast) => contrast > 30).length).toBeGreaterThanOrEqual(7);
  });

  test.each(['noise', 'blobs', 'strokes', 'dither'])('%s comes near the density asked for', (family) => {
    const choice = { ranges: { n: [100, 100], density: [0.3, 0.3] }, choices: { family: [family] } };
    const picture = chameleon.generate(1, choice);
    expect(picture.density).toBe(0.3);
    expect(chameleon.parse(chameleon.format(picture)).density).toBeCloseTo(0.3, 1);
  });
});

describe('judge', () => {
  test("accepts the statement's example", () => {
    expect(chameleon.judge({ ...sample, test: 11 }, '\uFEFFDDRRdlU\r\n')).toEqual({
      valid: true,
      score: 7,
      measures: { per_n2: 7 / 25, points: 5, lower_bound: 6 },
    });
  });

  test('accepts no actions for the starting field', () => {
    const start = chameleon.parse('5 BWWWW WWWWW WWWWW WWWWW WWWWW');
    expect(chameleon.judge(start, '\n')).toMatchObject({ valid: true, score: 0, measures: { lower_bound: 0 } });
  });

  test.each([
    ['DDL', 'DD', /action 3: "L" leaves the field from row 3, column 1/],
    ['Dx', 'D', /action 2: "x" is not one of/],
    ['DDRR', 'DDRR', /row 3, column 2 is black but must be white \(1 wrong cell/],
  ])('plays %s up to its fault', (answer, actions, fault) => {
    expect(draw(sample, answer)).toMatchObject({ actions, fault: expect.stringMatching(fault) });
  });

  test('refuses more than five million actions', () => {
    expect(draw(sample, `${'rl'.repeat(MAX_ACTIONS / 2)}r`).fault).toMatch(/action 5000001: .* past the limit/);
  });

  test('gives points by test and length', () => {
    const lengths = [300, 301, 500, 501, 1000, 1001, 2500, 2501];
    expect(lengths.map((length) => points({ n: 10, test: 11 }, length))).toEqual([5, 4, 4, 3, 3, 2, 2, 1]);
    expect([0, 1, 10, 21].map((test) => points({ n: 10, test }, 9999))).toEqual([0, 5, 5, 1]);
  });

  test('accepts any legal actions for the picture that they leave, and bounds them from below', () => {
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...'lurdLURDRD'), { maxLength: 30, size: 'max' }), (letters) => {
        const canvas = new Canvas(5);
        const answer = letters.filter((letter) => canvas.act(letter) === undefined).join('');
        expect(draw(canvas, answer).fault).toBeUndefined();
        expect(lowerBound(canvas)).toBeLessThanOrEqual(answer.length);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});

test('the lower bound counts two actions for each cell of a bridge', () => {
  expect(lowerBound(chameleon.parse('5 BWWWW WWWWW WWWWW WWWWW WWWWB'))).toBe(1 + 2 * 7 + 1);
});
