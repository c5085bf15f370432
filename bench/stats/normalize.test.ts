import fc from 'fast-check';
import { expect, test } from 'vitest';
import { normalizeCase } from './normalize.ts';

test.each([
  ['yours / best', [50, 200, undefined], { better: 'higher' }, [0.25, 1, 0]],
  ['best / yours', [50, 200, undefined], { better: 'lower' }, [1, 0.25, 0]],
  ['fractions', [0.5, 0.125], { better: 'higher' }, [1, 0.25]],
  ['equal at zero', [0, 0, undefined], { better: 'lower' }, [1, 1, 0]],
  ['a best of zero', [0, 5], { better: 'lower' }, [1, 0]],
  ['negative costs', [-10, -40, undefined], { better: 'higher' }, [1, 0.25, 0]],
  ['negative gains', [-10, -40], { better: 'lower' }, [0.25, 1]],
  ['both signs', [30, 0, -10], { better: 'higher' }, [1, 0.25, 0]],
  ['both signs, lower', [30, 0, -10], { better: 'lower' }, [0, 0.75, 1]],
  ['all failed', [undefined, undefined], { better: 'lower' }, [0, 0]],
  ['rank', [9, 5, 5, undefined], { better: 'higher', scoring: 'rank' }, [1, 0.625, 0.625, 0]],
  ['rank, lower', [9, 5, 1, -3], { better: 'lower', scoring: 'rank' }, [0.25, 0.5, 0.75, 1]],
  ['a baseline', [50, 200, undefined], { better: 'higher', baseline: 0 }, [1, 4, 0]],
  ['a baseline beaten by no ratio', [8, 0], { better: 'lower', baseline: 0 }, [1, 2]],
  ['the same, beside a large ratio', [8, 0, 2], { better: 'lower', baseline: 0 }, [1, 4, 4]],
  ['rank by a baseline', [5, 9, 1], { better: 'higher', scoring: 'rank', baseline: 0 }, [1, 1.5, 0.5]],
])('%s', (_, scores, rule, shares) => {
  expect([...normalizeCase(scores, rule)]).toEqual(shares.map((share) => share * 1e6));
});

test('under every rule, a better score never gets less, and a failure never more', () => {
  const score = fc.oneof(
    fc.integer({ min: -3, max: 3 }),
    fc.maxSafeInteger().map((units) => units / 1e6),
  );
  const rules = fc.record({
    better: fc.constantFrom('higher', 'lower'),
    scoring: fc.constantFrom('relative', 'rank'),
    baseline: fc.constantFrom(undefined, 0),
  });
  fc.assert(
    fc.property(score, fc.array(fc.option(score, { nil: undefined })), rules, (first, others, rule) => {
      const scores = [first, ...others];
      const marks = normalizeCase(scores, rule);
      const gains = scores.map((one) => (one === undefined ? -Infinity : rule.better === 'higher' ? one : -one));
      for (const [i, mark] of marks.entries()) {
        expect(Number.isFinite(mark) && mark >= 0).toBe(true);
        if (scores[i] === undefined) expect(mark).toBe(0);
        if (rule.baseline === undefined) expect(mark).toBeLessThanOrEqual(1e6);
        expect(gains.every((gain, j) => gain > gains[i] || marks[j] <= mark)).toBe(true);
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});
