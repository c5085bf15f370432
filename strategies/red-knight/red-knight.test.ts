import fc from 'fast-check';
import { expect, test } from 'vitest';
import { redKnight } from '../../problems/red-knight/index.ts';
import { contextFor } from '../play.ts';
import { bfs } from './bfs.ts';
import { direct } from './direct.ts';

const context = contextFor(bfs, { budgetMs: 1000 });
const answer = (strategy, query) => redKnight.formatAnswer(strategy.solve(query, context));

test.each([
  ['7 6 6 0 1', '4\nUL UL UL L\n'],
  ['6 5 1 0 5', 'Impossible\n'],
  ['7 0 3 4 3', '2\nLR LL\n'],
  ['7 6 1 0 2', '3\nUL UR UR\n'],
  ['7 6 0 0 1', '3\nUR UL UR\n'],
  ['5 0 4 4 4', '2\nLL LR\n'],
  ['5 0 0 2 3', '2\nR LR\n'],
  ['5 0 4 2 1', '2\nLL L\n'],
])('%s', (text, expected) => {
  const query = redKnight.parse(text);
  expect([answer(bfs, query), answer(direct, query)]).toEqual([expected, expected]);
  expect(redKnight.judge(query, expected)).toEqual({ valid: true, score: 1 });
});

test('direct equals bfs on every query up to n = 12', () => {
  const differing = [];
  for (let n = 5; n <= 12; n++) {
    const squares = Array.from({ length: n * n }, (_, at) => ({ row: Math.floor(at / n), column: at % n }));
    for (const start of squares) {
      const queries = squares.filter((end) => end !== start).map((end) => ({ n, start, end }));
      differing.push(...queries.filter((query) => answer(direct, query) !== answer(bfs, query)));
    }
  }
  expect(differing).toEqual([]);
});

test('direct equals bfs on random queries up to n = 200, and the judge takes that answer alone', () => {
  const property = fc.property(fc.nat(), fc.nat(), (seed, at) => {
    const query = redKnight.generate(seed, { ranges: {}, choices: {} });
    const right = answer(bfs, query);
    expect(answer(direct, query)).toBe(right);
    expect(redKnight.judge(query, right).valid).toBe(true);
    const words = right.trim().split(/\s+/);
    const wrong = words.with(at % words.length, words[at % words.length] === 'R' ? 'L' : 'R');
    expect(redKnight.judge(query, wrong.join(' ')).valid).toBe(false);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
