import { expect, it } from 'vitest';
import { contextFor } from '../play.ts';
import { beamSearch } from '../search/beam-search.ts';
import { checkState } from '../search/check.ts';
import { squareRemover } from './api.ts';
import { caseOf, scoreOf } from './boards.fixture.ts';
import { greedy } from './greedy.ts';
import { SquareRemoverStepState } from './step-state.ts';

const NO_PAIRS = Array.from({ length: 8 }, (_, row) => '012345012345'.slice((2 * row) % 6).slice(0, 8));
const PUZZLES = [caseOf(8, 6), caseOf(9, 4), caseOf(16, 5), { colors: 6, n: 8, board: NO_PAIRS, startSeed: 7 }];

it.each(PUZZLES)('keeps the contract, and ends with the score that the judge gives, N $n', (puzzle) => {
  const state = new SquareRemoverStepState(puzzle);
  checkState(state);
  for (let turn = 0; !state.isDone(); turn++) {
    const [steps, { score, movesMade }] = [state.moves(), state];
    state.apply(steps[turn % steps.length]);
    if (state.score === score) expect([steps.length, state.movesMade]).toEqual([112, movesMade + 1]);
  }
  expect(state.movesMade).toBe(10_000);
  expect(state.score).toBeGreaterThan(1000);
  expect(scoreOf(puzzle, state.answer())).toBe(state.score);
});

it('refuses what is no step', () => {
  const state = new SquareRemoverStepState(PUZZLES[0]);
  for (const step of [3, -1, 0.5, undefined]) expect(() => state.apply(step)).toThrow('must be one of moves()');
});

it('a narrow generic beam on it is far ahead of greedy', () => {
  const puzzle = caseOf(10, 5);
  const search = beamSearch(squareRemover, {
    start: () => new SquareRemoverStepState(puzzle),
    movesLeft: (state) => state.stepsLeft(),
    answer: (state) => state.answer(),
  });
  const [strong, weak] = [search, greedy].map((strategy) =>
    scoreOf(puzzle, strategy.solve(puzzle, contextFor(strategy, { budgetMs: 170_000, work: 200 }))),
  );
  expect(strong).toBeGreaterThan(1.2 * weak);
});
