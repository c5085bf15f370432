import fc from 'fast-check';
import { expect, test } from 'vitest';
import { adjustedMeans } from './additive-fit.ts';

const numbers = (length) => fc.array(fc.integer({ min: 0, max: 1000 }), { minLength: length, maxLength: length });

test('versions that played the same cases get their plain means', () => {
  fc.assert(
    fc.property(fc.array(numbers(4), { minLength: 1, maxLength: 20 }), (rows) => {
      const cases = rows.map((values) => ({ versions: [0, 1, 2, 3], values }));
      for (const [version, found] of adjustedMeans(cases, [true, true, true, true]).entries()) {
        expect(found).toBeCloseTo(rows.reduce((sum, row) => sum + row[version], 0) / rows.length, 6);
      }
    }),
    { seed: 1 },
  );
});

test('along a chain of shared cases, the gaps are found whatever the ease of each case', () => {
  fc.assert(
    fc.property(numbers(30), numbers(200), (strengths, eases) => {
      const cases = eases.map((ease, index) => {
        const versions = index < 29 ? [index, index + 1] : [index % 30];
        return { versions, values: versions.map((version) => ease + strengths[version]) };
      });
      const found = adjustedMeans(cases, Array(30).fill(true));
      for (const [version, mean] of found.entries())
        expect(mean - found[0]).toBeCloseTo(strengths[version] - strengths[0], 4);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('a version outside the fit moves no other, and has no mean without a shared case', () => {
  const cases = [
    { versions: [0, 1, 2], values: [10, 20, 1000] },
    { versions: [0, 1], values: [50, 20] },
    { versions: [3], values: [7] },
  ];
  expect(adjustedMeans(cases, [true, true, false, false])).toEqual([30, 20, 1010, Number.NaN]);
});
