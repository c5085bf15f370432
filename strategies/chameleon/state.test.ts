import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chameleon } from '../../problems/chameleon/index.ts';
import { draw } from '../../problems/chameleon/judge.ts';
import { beamSearch } from '../search/beam-search.ts';
import { checkState } from '../search/check.ts';
import { anyPicture, generated, painted, plainPictures, solved } from './pictures.fixture.ts';
import { snake } from './snake.ts';
import { ChameleonState } from './state.ts';

test('answers validly after any moves, and leaves its copies alone', () => {
  const property = fc.property(anyPicture(9), fc.array(fc.nat(), { maxLength: 150, size: 'max' }), (picture, picks) => {
    const state = new ChameleonState(picture);
    const before = state.copy();
    for (const pick of picks) {
      const moves = state.moves(2);
      state.apply(moves[pick % moves.length]);
    }
    expect(draw(picture, state.answer()).fault).toBeUndefined();
    expect(state.blacks).toBe(state.tokens.filter((token) => token === 1).length);
    expect(before.tokens).toEqual(picture.cells);
  });
  fc.assert(property, { seed: 1 });
});

test('is done when the last black token reaches the top left', () => {
  const state = new ChameleonState(painted(5, (row, column) => row === 0 && column < 3));
  state.apply(4 * 2);
  expect([state.isDone(), state.evaluate()]).toEqual([false, -2]);
  state.apply(4 * 1);
  expect([state.isDone(), state.evaluate(), state.answer()]).toEqual([true, -2, 'RR']);
  expect(() => state.apply(4 * 1)).toThrow(/not legal/);
});

test.each([false, true])('keeps the contract of a state, with learned %s', (learned) => {
  const check = (picture) => checkState(new ChameleonState(picture, { learned }), (state) => state.moves(1));
  fc.assert(fc.property(anyPicture(12), check), { seed: 1, numRuns: 4 });
  plainPictures(5).forEach(check);
});

test('the estimate and the hash do not depend on the positions that were asked about before', () => {
  const states = [
    generated(1, 12, 'noise'),
    generated(2, 12, 'maze'),
    generated(3, 30, 'text'),
    generated(4, 7, 'noise'),
  ].map((picture) => new ChameleonState(picture));
  const ask = (state) => [state.estimate(), state.hash()];
  const answers = states.map(ask);
  expect(states.toReversed().map(ask).reverse()).toEqual(answers);
  expect(new Set(answers.map(([, hash]) => hash)).size).toBe(states.length);
});

test('the estimate is in actions, and exact once the game is done', () => {
  const picture = generated(1, 30, 'noise', 0.5);
  expect(new ChameleonState(picture).estimate() / solved(snake, picture).length).toBeCloseTo(1, 0);
  const state = new ChameleonState(
    painted(5, (row, column) => row === 0 && column < 2),
    { learned: true },
  );
  state.apply(4);
  state.apply(4 * 7 + 2);
  expect([state.isDone(), state.evaluate()]).toEqual([true, -state.answer().length]);
});

test('the estimate leads a beam through white areas, to far tokens and to the top left', () => {
  const search = beamSearch(chameleon, {
    start: (picture) => new ChameleonState(picture, { learned: true }),
    moves: (state) => state.moves(2),
    movesLeft: (state) => state.blacks + state.estimate() / 2,
    isShortestBest: true,
    answer: (state) => state.answer(),
    isPartialValid: true,
  });
  for (const blacks of [[255], [64, 65, 125], [15, 240], [119, 120, 135, 136]]) {
    const picture = painted(16, (_row, _column, cell) => blacks.includes(cell));
    expect(solved(search, picture, { work: 60 }).length).toBeLessThan(1.2 * solved(snake, picture).length);
  }
});
