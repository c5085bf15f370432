import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { InputError } from '../../problems/input-error.ts';
import { contextFor } from '../play.ts';
import { caseOf, randomPieces, scoreOf } from './boards.fixture.ts';
import { greedy } from './greedy.ts';
import { encodeWeights, loadWeights, shippedWeightsFile } from './weights.ts';

const FOLDER = mkdtempSync(join(tmpdir(), 'weights-'));
const SET = { colors: 5, minN: 9, maxN: 10, moveCost: 250, squareWorth: 170, pieces: randomPieces() };
const GOOD = encodeWeights([SET]);
const PUZZLE = caseOf(10, 5);

afterAll(() => rmSync(FOLDER, { recursive: true }));

function saved(content) {
  const path = join(FOLDER, 'mine.bin');
  writeFileSync(path, content);
  return path;
}

it('the shipped weights cover all 27 classes within 1 MB', () => {
  expect(statSync(shippedWeightsFile()).size).toBeLessThan(1e6);
  for (let n = 8; n <= 16; n++) {
    for (const colors of [4, 5, 6]) expect(loadWeights({ n, colors }).colors).toBe(colors);
  }
});

it("a user's file reads back, and is what a strategy plays", () => {
  const score = (params) =>
    scoreOf(PUZZLE, greedy.solve(PUZZLE, contextFor(greedy, { budgetMs: 1e5, work: 1, params })));
  expect(loadWeights(PUZZLE, saved(GOOD))).toEqual(SET);
  expect(score({ weights: saved(GOOD) })).toBeLessThan(0.9 * score({}));
  expect(score({ weights: saved(encodeWeights([loadWeights(PUZZLE)])) })).toBe(score({}));
});

it.each([
  [() => join(FOLDER, 'none.bin'), 'no such file'],
  [() => FOLDER, 'it is not a file'],
  [() => saved(''), 'it is not a weights file'],
  [() => saved('{"pair": 0.2}'), 'it is not a weights file'],
  [() => saved(GOOD.subarray(0, 5000)), 'it is cut short'],
  [() => saved(Buffer.alloc(2e6)), 'weights take at most'],
  [() => saved(encodeWeights([{ ...SET, moveCost: 0 }])), 'the cost of a move must be 1 to'],
  [() => saved(encodeWeights([{ ...SET, colors: 4 }])), 'none for N 10 with 5 colours, only for N 9 to 10 with 4'],
])('bad file %# gets its cause named', (path, cause) => {
  expect(() => loadWeights(PUZZLE, path())).toThrow(InputError);
  expect(() => loadWeights(PUZZLE, path())).toThrow(cause);
});
