import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packageFile } from '../../strategies/package-file.ts';
import { batch, example } from './examples.fixture.ts';

const statuses = (rows) => [...new Set(rows.map(({ status }) => status))];

test('a problem in TypeScript scores its strategy, and a program beside it', async () => {
  const space = example('typescript');
  const { of, board, stderr } = await batch(
    space,
    'tour ./anneal.ts --seeds 1-2 --work 50 --budget 60s --exec',
    'bad=echo x',
  );
  expect(statuses(of('./anneal.ts'))).toEqual(['ok']);
  // A random order of 20 towns or more is about 10 long, or longer.
  for (const { n, score, longest } of of('./anneal.ts'))
    expect([n >= 20, score < 8, longest > 0]).toEqual([true, true, true]);
  expect(statuses(of('bad'))).toEqual(['invalid']);
  expect(stderr).toContain('invalid: line 1, column 1: a town must be a whole number');
  expect(board[0].strategy).toBe('./anneal.ts');
});

test("AtCoder's tools leave the user's files alone, and their 0 never wins", async () => {
  const space = example('atcoder', { 'in/0000.txt': 'mine', 'vis.html': 'mine' });
  const { of, board, stderr } = await batch(
    space,
    'heaps main main:SORT=0 --seeds 0-2 --budget 60s --threads 2 --exec',
    'bad=echo 9',
  );
  expect(statuses(of('main'))).toEqual(['ok']);
  expect(of('bad').map(({ status, score }) => `${status} ${score}`)).toEqual(Array(3).fill('invalid -1'));
  expect(stderr).toMatch(/invalid: Expected \d+ numbers/);
  expect(board.map(({ strategy }) => strategy)).toEqual(['main', 'main:SORT=0', 'bad']);
  expect([space.read('in/0000.txt'), space.read('vis.html')]).toEqual(['mine', 'mine']);

  const { stdout: text } = await space.run('gen heaps --seed 2');
  const [, , row] = of('main');
  expect(text.split('\n')[0]).toBe(`${row.n} ${row.k}`);
  space.write('case.txt', `\uFEFF${text.replaceAll('\n', '\r\n')}`);
  space.write('answer.txt', (await space.run('solve heaps case.txt')).stdout);
  expect(await space.run('judge heaps case.txt answer.txt')).toEqual({
    code: 0,
    stdout: `Score = ${row.score}\n`,
    stderr: `[DATA] lightest = ${row.lightest}\n`,
  });
});

test('an interactive tester scores by rank', async () => {
  const space = example('interactive');
  const { of, board } = await batch(space, 'guess main main:PERCENT=0 --seeds 1-2 --budget 60s');
  for (const { score, n } of of('main')) expect(Number(score)).toBeLessThanOrEqual(Math.log2(n) + 1);
  expect(board.map(({ strategy, normalized }) => `${strategy} ${normalized}`)).toEqual([
    'main 1000000',
    'main:PERCENT=0 500000',
  ]);
});

test("a TopCoder tester makes its own cases, and the solver's data are kept", async () => {
  const space = example('topcoder');
  const liar = `liar=echo 'Score = 99' >&2; echo "no such item"`;
  const { of, out } = await batch(space, 'fill main --seeds 1-2 --budget 60s --exec', liar);
  for (const { score, n, left } of of('main')) expect(Number(score)).toBeCloseTo(1 - left / (50 * n), 12);
  expect(statuses(of('main'))).toEqual(['ok']);
  expect(statuses(of('liar'))).toEqual(['invalid']);
  expect((await space.run(`show ${out} --by n`)).code).toBe(0);
  expect((await space.run(`log ${out} liar 1`)).stdout).toContain('Score = 99');
});

test.each(['docs/problems.md', 'docs/strategies.md'])('%s shows the examples as they are', (page) => {
  const shown = [
    ...readFileSync(packageFile(page), 'utf8').matchAll(/\(\.\.\/(examples\/[^)]+)\):\n\n```\w+\n(.*?)```/gs),
  ];
  expect(shown.length).toBeGreaterThan(0);
  for (const [, file, text] of shown) {
    expect(text).toBe(readFileSync(packageFile(file), 'utf8'));
  }
});
