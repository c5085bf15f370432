import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { judge, readAnswer } from './judge.ts';
import { Game } from './rules.ts';

const STRIPES = ['01230123', '23012301', '01230123', '23012301', '01230123', '23012301'];
/** The tape of start seed 1 begins 1, 3, 2, 2 with four colours. */
const withTop = (...rows) => ({ colors: 4, n: 8, board: [...rows, ...STRIPES], startSeed: 1 });
const puzzle = withTop('33023123', '30312301');
const idle = (count) => '7 6 1\n'.repeat(count);

describe('a game', () => {
  it('refills a square from the tape, row by row', () => {
    const game = new Game(puzzle);
    expect(game.upcoming(4)).toEqual([1, 3, 2, 2]);
    game.swap({ row: 1, column: 2, direction: 3 });
    expect(game.removeSquare()).toEqual({ row: 0, column: 0, color: 3 });
    expect([0, 1, 8, 9].map((cell) => game.tiles[cell])).toEqual([1, 3, 2, 2]);
    expect(game.score).toBe(1);
  });

  it('takes the leftmost of overlapping squares, and leaves its copy alone', () => {
    const game = new Game(withTop('12333012', '12333201'));
    const twin = game.copy();
    expect(game.settle()).toEqual([{ row: 0, column: 2, color: 3 }]);
    expect(twin.score).toBe(0);
  });
});

describe('the judge', () => {
  it('counts the squares of the first board and of every move', () => {
    expect(judge(withTop('12333012', '12333201'), idle(10_000))).toEqual({ valid: true, score: 1 });
    expect(judge(puzzle, `\uFEFF1 1 1\r\n${idle(9999)}`)).toEqual({ valid: true, score: 1 });
  });

  it.each([
    [`${idle(2)}0 3 0`, 2, 'move 3: going up from row 0, column 3 leaves the board'],
    [`${idle(1)}8 0 0`, 1, 'move 2: the row must be a whole number from 0 to 7, got "8"'],
    ['1 1 4', 0, 'move 1: the direction must be a whole number from 0 to 3, got "4"'],
    [`30000\n${idle(10_000)}`, 0, 'with no count first'],
    [idle(9999), 9999, 'move 10000: the answer ends before its row'],
    [idle(10_001), 10_000, 'move 10001 is one too many'],
  ])('names bad move %# and keeps the moves before it', (answer, good, reason) => {
    expect(judge(puzzle, answer)).toEqual({ valid: false, reason: expect.stringContaining(reason) });
    expect(readAnswer(puzzle, answer).swaps).toHaveLength(good);
  });

  it('gives any text a verdict', () => {
    fc.assert(
      fc.property(fc.string(), (text) => !judge(puzzle, text).valid),
      { seed: 1 },
    );
  });
});
