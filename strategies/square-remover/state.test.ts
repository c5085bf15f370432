import fc from 'fast-check';
import { expect, it } from 'vitest';
import { caseOf, gameAfter, playOn, puzzles, scoreOf } from './boards.fixture.ts';
import { SquareRemoverState } from './state.ts';

function tilesOf(state) {
  const { n } = state.puzzle;
  return Uint8Array.from({ length: n * n }, (_, at) => state.colorAt(Math.floor(at / n), at % n));
}

it('copies go their own ways, each as the judge would', () => {
  const steps = fc.array(fc.record({ which: fc.nat(), pick: fc.nat(), fork: fc.boolean() }), { minLength: 40 });
  const property = fc.property(puzzles, steps, (puzzle, plan) => {
    const pairs = [{ state: new SquareRemoverState(puzzle), game: gameAfter(puzzle) }];
    for (const { which, pick, fork } of plan) {
      const { state, game } = pairs[which % pairs.length];
      if (fork) pairs.push({ state: state.copy(), game: game.copy() });
      const moves = state.usefulMoves().length > 0 ? state.usefulMoves() : state.moves();
      const move = moves[pick % moves.length];
      const foreseen = state.evaluateAfter(move);
      state.apply(move);
      playOn(game, move);
      expect(state.evaluate()).toBeCloseTo(foreseen, 9);
    }
    for (const { state, game } of pairs) {
      expect([state.score, tilesOf(state), state.tape(9)]).toEqual([game.score, game.tiles, game.upcoming(9)]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});

it('a whole game ends with the score that the judge gives its answer', () => {
  const puzzle = caseOf(9, 4);
  const state = new SquareRemoverState(puzzle);
  const all = state.moves();
  while (!state.isDone()) state.apply(state.usefulMoves(1)[0] ?? all[(state.movesMade * 31) % all.length]);
  expect(state.score).toBeGreaterThan(1000);
  expect(scoreOf(puzzle, state.answer())).toBe(state.score);
  expect(state.moves()).toHaveLength(0);
  expect(() => state.apply(all[0])).toThrow('all 10000 moves are made');
});

it('hashes equal boards alike, however they came about', () => {
  const start = new SquareRemoverState(caseOf(16, 6));
  const scoring = start.usefulMoves(1);
  const hashes = new Map();
  for (const move of start.moves().filter((each) => !scoring.includes(each))) {
    const state = start.copy();
    state.apply(move);
    hashes.set(tilesOf(state).join(''), state.hash());
    state.apply(move);
    expect(state.hash()).toBe(start.hash());
  }
  expect(new Set(hashes.values()).size).toBe(hashes.size);
});

it('refuses what is no move, and gives a valid answer before the end', () => {
  const puzzle = caseOf(8, 5);
  const state = new SquareRemoverState(puzzle);
  for (const move of [14, 17, 225, -1, 0.5, 999, undefined])
    expect(() => state.apply(move)).toThrow('must be one of moves()');
  expect(() => state.tape(-1)).toThrow('count must be a whole number, got -1');
  expect(() => state.colorAt(8, 0)).toThrow('must be 0 to 7');
  expect(scoreOf(puzzle, state.answer())).toBeGreaterThanOrEqual(state.score);
});
