import fc from 'fast-check';
import { expect, test } from 'vitest';
import { binTexts, shortNames, widthOf } from './labels.ts';

test('shortened names keep what differs', () => {
  const sweep = ['beam:margin=0.65,width=100,focus=0.06@1s', 'beam:margin=0.65,width=200,focus=0.06@1s'];
  expect(shortNames(sweep, 120)).toEqual(['beam…width=100', 'beam…width=200']);
  expect(shortNames([...sweep, 'greedy'], 90)).toEqual(['beam…w=100', 'beam…w=200', 'greedy']);
  const [one, other] = shortNames(['annealing_start_temperature_scale', 'annealing_final_temperature_scale'], 100);
  expect([one, other]).toEqual([expect.stringContaining('start'), expect.stringContaining('final')]);
});

test('any names stay apart, and fit', () => {
  const part = fc.constantFrom('beam', 'a_long_name', ':width=1', ',width=2', ',depth=10', '@1s', ' (note)', '7', '表');
  const name = fc.array(part, { minLength: 1, maxLength: 9 }).map((parts) => parts.join(''));
  fc.assert(
    fc.property(fc.uniqueArray(name, { maxLength: 12 }), fc.integer({ min: 70, max: 300 }), (names, width) => {
      const short = shortNames(names, width);
      expect(new Set(short).size).toBe(names.length);
      expect(widthOf(short)).toBeLessThan(1.4 * width);
    }),
    { seed: 1 },
  );
});

test('a name of one part loses only letters that it must', () => {
  expect(shortNames(['late-acceptance', 'threshold-accepting'], 98)).toEqual(['late…cceptance', 'thre…accepting']);
});

test('bins get the digits that tell them apart', () => {
  expect(binTexts(['0.499865627519484..0.5444234404536862', '8..11'])).toEqual(['0.5–0.544', '8–11']);
  expect(binTexts(['1000.12345..1000.23456'])).toEqual(['1000.1–1000.2']);
});
