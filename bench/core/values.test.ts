import fc from 'fast-check';
import { expect, test } from 'vitest';
import { redKnight } from '../../problems/red-knight/index.ts';
import { chooseCases } from './case-set.ts';
import { formatDuration, parseDuration, parseRange } from './values.ts';

test.each([
  ['250ms', 250],
  ['1.5s', 1500],
  [' 30 S ', 30_000],
  ['1h30m', 5_400_000],
])('%s is a duration', (text, ms) => expect(parseDuration('--for', text)).toBe(ms));

test.each(['30', '', '-1s', '0s', '1,5s', '3 apples', '99d'])('"%s" is no duration', (text) =>
  expect(() => parseDuration('--for', text)).toThrow('--for must be a time'),
);

test('a printed duration reads back the same', () => {
  const property = fc.property(fc.integer({ min: 1, max: 1e9 }), (ms) => parseDuration('', formatDuration(ms)) === ms);
  fc.assert(property, { seed: 1, numRuns: 1000 });
  expect([30_000, 1500, 90_000].map(formatDuration)).toEqual(['30s', '1.5s', '1m30s']);
});

test.each([
  ['8..11', [8, 11]],
  ['8 - 11', [8, 11]],
  ['-3..-1', [-3, -1]],
  ['0.1..0.5', [0.1, 0.5]],
  ['1e-3', [0.001, 0.001]],
])('%s is a range', (text, range) => expect(parseRange('x', text, Number)).toEqual(range));

test('a list of seeds names each of them once, in order', () => {
  const ranges = fc.array(fc.tuple(fc.nat(60), fc.nat(9)), { minLength: 1 });
  const property = fc.property(ranges, (typed) => {
    const cases = chooseCases(redKnight, { seeds: typed.map(([low, more]) => `${low}-${low + more}`).join(', ') });
    const seeds = new Set(typed.flatMap(([low, more]) => Array.from({ length: more + 1 }, (_, i) => low + i)));
    const names = Array.from({ length: cases.count }, (_, index) => cases.at(index).name);
    expect(names).toEqual([...seeds].sort((a, b) => a - b).map(String));
    expect(names.map(cases.indexOf)).toEqual([...names.keys()]);
  });
  fc.assert(property, { seed: 1 });
});
