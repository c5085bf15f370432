import { expect, it } from 'vitest';
import { blend } from './blend.ts';

function setOf(colors, minN, maxN, value) {
  return { colors, minN, maxN, moveCost: value, squareWorth: 2 * value, pieces: Int16Array.of(value, -value) };
}

it('mixes a set with its neighbours in size and in colours, and with no others', () => {
  const neighbours = [setOf(4, 9, 9, 200), setOf(4, 12, 13, 300), setOf(5, 10, 11, 400)];
  const strangers = [setOf(4, 8, 8, 9000), setOf(5, 9, 9, 9000), setOf(6, 10, 11, 9000)];
  const mean = Math.round((100 + 0.7 * (200 + 300) + 0.4 * 400) / 2.8);
  const [blended] = blend([setOf(4, 10, 11, 100), ...neighbours, ...strangers]);
  expect(blended).toEqual(setOf(4, 10, 11, mean));
});
