import { describe, expect, it } from 'vitest';
import { Deadline } from '../deadline.ts';
import { contextFor } from '../play.ts';
import { beam } from './beam.ts';
import { caseOf, scoreOf } from './boards.fixture.ts';
import { greedy } from './greedy.ts';
import { monteCarlo } from './monte-carlo.ts';
import { playIt } from './play-it.ts';

const PUZZLE = caseOf(10, 5);

function play(strategy, work, puzzle = PUZZLE, params = {}) {
  return scoreOf(puzzle, strategy.solve(puzzle, contextFor(strategy, { budgetMs: 170_000, work, params })));
}

/** A clock that runs only by the work reported to it, at a pace that may change with the time. */
function deadlineOnMachine(budgetMs, msPerUnit) {
  let time = 0;
  const deadline = new Deadline({ budgetMs }, () => time);
  const expired = deadline.expired.bind(deadline);
  deadline.expired = (units) => {
    time += units * msPerUnit(time / budgetMs);
    return expired(units);
  };
  return deadline;
}

/** The number of moves at the end that only fill the answer up. */
function fillerIn(moves) {
  return 9999 - Math.floor(moves.findLastIndex((value, at) => value !== (at % 3 === 2 ? 1 : 0)) / 3);
}

it('each strategy clearly beats the one before', () => {
  const scores = [greedy, monteCarlo, beam].map((strategy) => play(strategy, 500));
  expect(scores[0]).toBeGreaterThan(7000);
  expect(scores[1]).toBeGreaterThan(1.15 * scores[0]);
  expect(scores[2]).toBeGreaterThan(1.1 * scores[1]);
});

it.each([
  ['one colour', new Array(8).fill('00000000')],
  ['no pair near another', Array.from({ length: 8 }, (_, row) => '012345012345'.slice((2 * row) % 6).slice(0, 8))],
])('the strategies get going on a board of %s', (_, board) => {
  const puzzle = { colors: 6, n: 8, board, startSeed: 2_147_483_646 };
  for (const strategy of [greedy, monteCarlo, beam]) expect(play(strategy, 100, puzzle)).toBeGreaterThan(4000);
});

it('a fixed width plays the same game under any budget that affords it', () => {
  expect(play(beam, 5000, PUZZLE, { width: 20 })).toBe(play(beam, 9000, PUZZLE, { width: 20 }));
});

describe.each([
  ['beam', beam, {}],
  ['beam at a width that cannot fit', beam, { width: 100_000 }],
  ['monte-carlo', monteCarlo, {}],
])('%s plays all moves in time', (_, strategy, params) => {
  it.each([
    ['at a steady pace', () => 50],
    ['when the machine slows eightfold in mid-game', (progress) => (progress < 0.5 ? 40 : 320)],
    ['when it slows fourfold near the end', (progress) => (progress < 0.97 ? 50 : 200)],
    ['when it speeds up', (progress) => (progress < 0.5 ? 200 : 50)],
  ])('%s', (_, msPerUnit) => {
    const deadline = deadlineOnMachine(30_000, msPerUnit);
    const moves = strategy.solve(PUZZLE, { ...contextFor(strategy, { budgetMs: 30_000, params }), deadline });
    expect(deadline.elapsedMs()).toBeGreaterThan(0.95 * 30_000);
    expect(deadline.elapsedMs()).toBeLessThan(30_000);
    expect(fillerIn(moves)).toBeLessThan(3);
  });
});

describe('greedy', () => {
  /** On a clock that moves with each look at it, which is once a move. */
  function greedyIn(budgetMs, msPerMove) {
    let [time, move] = [0, 0];
    const deadline = new Deadline({ budgetMs }, () => (time += msPerMove(move++)));
    return greedy.solve(PUZZLE, { ...contextFor(greedy, { budgetMs }), deadline });
  }

  it('plays one game under every budget that is enough, however slow its first moves are', () => {
    const coldStart = (move) => (move < 50 ? 0.5 : 0.01);
    const unhurried = greedy.solve(PUZZLE, contextFor(greedy, { budgetMs: 170_000, work: 1 }));
    for (const budgetMs of [200, 300, 3000]) expect(greedyIn(budgetMs, coldStart)).toEqual(unhurried);
  });

  it('hurries when it is late', () => {
    const [late, early] = [100, 3000].map((budgetMs) => greedyIn(budgetMs, () => 0.0095));
    expect(late.slice(0, 15_000)).toEqual(early.slice(0, 15_000));
    expect(late).not.toEqual(early);
    expect(fillerIn(late)).toBeLessThan(3);
  });
});

it.each([beam, monteCarlo, greedy])('$name answers at once when its time is gone', (strategy) => {
  let time = 0;
  const deadline = new Deadline({ budgetMs: 100 }, () => (time += 60));
  const moves = strategy.solve(PUZZLE, { ...contextFor(strategy, { budgetMs: 100 }), deadline });
  expect(fillerIn(moves)).toBeGreaterThan(9990);
  expect(scoreOf(PUZZLE, moves)).toBeGreaterThanOrEqual(0);
});

describe('playIt', () => {
  const { colors, board, startSeed } = PUZZLE;

  it("returns the contest's integers", () => {
    const moves = playIt(colors, board, startSeed, { budgetMs: 300 });
    expect(Array.isArray(moves)).toBe(true);
    expect(scoreOf(PUZZLE, moves)).toBeGreaterThanOrEqual(0);
  });

  it('refuses a case that breaks the rules', () => {
    expect(() => playIt(4, board, startSeed)).toThrow('a tile must be a colour from 0 to 3');
    expect(() => playIt(colors, board, startSeed, { budgetMs: 0 })).toThrow('budgetMs must be above 0, got 0');
  });
});
