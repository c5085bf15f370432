import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stepAt, Timeline } from './timeline.ts';

test('any move is reached from a near checkpoint, in the state that playing from the start gives', () => {
  fc.assert(
    fc.property(fc.nat(5000), fc.nat(), (moves, pick) => {
      let plays = 0;
      const timeline = new Timeline({ sum: 0 }, moves, {
        copy: (state) => ({ ...state }),
        play: (state, index) => {
          state.sum += index + 1;
          plays++;
        },
        measure: ({ sum }) => sum,
      });
      for (const move of [moves, pick % (moves + 1), 0]) {
        timeline.after(move).sum = -1;
        plays = 0;
        expect(timeline.after(move).sum).toBe((move * (move + 1)) / 2);
        expect(timeline.curve[move]).toBe((move * (move + 1)) / 2);
        expect(plays).toBeLessThanOrEqual(moves / 256);
      }
    }),
    { seed: 1 },
  );
});

test('a time splits into a step and its progress, despite rounding', () => {
  expect(stepAt(0)).toEqual({ step: 0, done: 1 });
  expect(stepAt(2.25)).toEqual({ step: 3, done: 0.25 });
  expect(stepAt(3)).toEqual({ step: 3, done: 1 });
  for (let stage = 1; stage <= 7; stage++) {
    expect(stepAt(7 * stepAt(9999 + stage / 7).done)).toEqual({ step: stage, done: 1 });
  }
});
