// Each problem's playback against its judge.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { chameleon } from '../../../problems/chameleon/index.ts';
import { draw } from '../../../problems/chameleon/judge.ts';
import { chameleonReplay } from '../../../problems/chameleon/replay/playback.ts';
import { ANY_CASE } from '../../../problems/problem.ts';
import { redKnight } from '../../../problems/red-knight/index.ts';
import { redKnightReplay } from '../../../problems/red-knight/replay/playback.ts';
import { squareRemover } from '../../../problems/square-remover/index.ts';
import { squareRemoverReplay } from '../../../problems/square-remover/replay/playback.ts';
import { swapsFor, wander } from './answers.fixture.ts';

test.each([
  { problem: squareRemover, replay: squareRemoverReplay, words: ['0', '1', '2', '3', '7', '-1', '99', 'x'] },
  { problem: chameleon, replay: chameleonReplay, words: [...'rdRDrdRDluLU', 'x', '😀'] },
  { problem: redKnight, replay: redKnightReplay, words: ['2', 'Impossible', 'UL', 'UR', 'R', 'lr', 'LL', 'L', 'x'] },
])("$problem.name shows every moment of any answer, and ends on the judge's fault", ({ problem, replay, words }) => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 999 }), fc.array(fc.constantFrom(...words)), (seed, chosen) => {
      const [puzzle, answer] = [problem.generate(seed, ANY_CASE), chosen.join(' ')];
      const { reason } = problem.judge(puzzle, answer);
      const playback = replay.open(puzzle, answer);
      expect(playback.fault).toBe(reason);
      const first = playback.frame(0);
      for (let time = 0; time <= playback.length; time += 0.25) {
        const { facts, views, caption } = playback.frame(time);
        expect([Object.keys(facts), views.length]).toEqual([Object.keys(first.facts), first.views.length]);
        expect(caption + Object.values(facts)).not.toMatch(/undefined|NaN/);
      }
      if (reason) expect(playback.frame(playback.length).caption).toContain(reason);
    }),
    { seed: 1 },
  );
});

describe('square-remover', () => {
  test('ends on the score of the judge, and gains one square at each stage but the swap', () => {
    const puzzle = squareRemover.generate(4, ANY_CASE);
    const answer = swapsFor(puzzle, 4);
    const playback = squareRemoverReplay.open(puzzle, answer);
    expect(playback.frame(10_000).facts.Score).toBe(squareRemover.judge(puzzle, answer).score);
    const cascade = playback.curve.findLastIndex((score, move) => score - playback.curve[move - 1] === 2);
    const frames = [1, 2, 3].map((stage) => playback.frame(cascade - 1 + stage / playback.stages(cascade)));
    expect(frames.map(({ facts }) => facts.Score - playback.curve[cascade - 1])).toEqual([0, 1, 2]);
    expect(frames.map(({ caption }) => caption).join()).toMatch(/Square 1 of 2.*Square 2 of 2.*2 squares removed/);
  });

  test('removes the squares of the given board before the first swap, with the tiles that the tape showed', () => {
    const rows = ['00121212', '00212121', ...Array(3).fill(['34343434', '43434343']).flat()];
    const playback = squareRemoverReplay.open(squareRemover.parse(`5 8 ${rows.join(' ')} 1`), '7 7 0');
    const [board, tape] = playback.frame(0).views.map(({ text }) => text.split(': ')[1].split(' '));
    expect(board).toEqual(rows);
    expect(playback.frame(0.1).caption).toBe('Square 1 of 1 at row 0, column 0, which the board came with.');
    expect(playback.frame(1)).toMatchObject({
      caption: expect.stringMatching(/no square removed. The board came with \d/),
      facts: { 'Squares a move': '0.000' },
    });
    expect(playback.frame(0.5).views[0].text).toContain(`${tape[0]}${tape[1]}121212 ${tape[2]}${tape[3]}212121`);
  });
});

describe('chameleon', () => {
  test('counts the wrong cells as a full recount does', () => {
    const picture = chameleon.generate(1, ANY_CASE);
    const actions = wander(picture, 3000);
    const playback = chameleonReplay.open(picture, actions);
    for (let time = 0; time <= 3000; time += 125) {
      const { cells } = draw(picture, actions.slice(0, time)).canvas;
      const wrong = cells.filter((colour, cell) => colour !== picture.cells[cell]).length;
      expect([playback.frame(time).facts['Cells wrong'], playback.curve[time]]).toEqual([wrong, wrong]);
    }
  });

  test('counts visits, and a bad action as one more step', () => {
    const playback = chameleonReplay.open(chameleon.generate(1, ANY_CASE), 'rl rl\r\nrl U rrr');
    expect(playback.length).toBe(7);
    expect(playback.frame(7).facts).toMatchObject({ Actions: 6, 'Most visits': 4 });
  });
});

test('red-knight follows the path, and says why there is none', () => {
  const playback = redKnightReplay.open(redKnight.parse('7 6 6 0 1'), '4\nUL UL UL L');
  expect(playback.curve).toEqual([4, 3, 2, 1, 0]);
  expect(playback.frame(4).caption).toBe('L to row 0, column 1.');
  expect(redKnightReplay.open(redKnight.parse('6 5 1 0 5'), 'Impossible').frame(0).caption).toMatch(/^Impossible/);
});
