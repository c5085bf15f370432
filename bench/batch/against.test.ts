import { expect, test } from 'vitest';
import { workspace } from '../cli/cli.fixture.ts';

/** A problem whose score is the answer plus the seed. */
const CONFIG = `
  import { defineConfig, defineProblem } from 'stratbench';
  export const sum = defineProblem({
    name: 'sum', about: '', better: 'higher', budgetMs: 20000, memoryMb: 512,
    generate: (seed) => seed, parse: Number, format: String, features: () => ({}), formatAnswer: String,
    judge: (seed, answer) => ({ valid: true, score: seed + Number(answer) }),
  });
  export default defineConfig({ problems: [{ problem: sum }] });`;

const answering = (value) => `
  import { appendFileSync } from 'node:fs';
  import { defineStrategy } from 'stratbench';
  import { sum } from './stratbench.config.ts';
  export default defineStrategy(sum, { name: 'mine', solve() { appendFileSync('played', '${value} '); return ${value}; } });`;

async function edit(space, value, flags) {
  space.write('mine.ts', answering(value));
  space.write('played', '');
  const outcome = await space.run(`run sum ./mine.ts --note v${value} --out v${value} ${flags}`);
  expect(outcome.code, outcome.stderr).toBe(0);
  const played = space.read('played').trim().split(' ');
  return { ...outcome, plays: (version) => played.filter((word) => word === String(version)).length };
}

test('the edit loop reuses stored results, plays what is missing, and keeps each source', async () => {
  const space = workspace({ 'stratbench.config.ts': CONFIG });
  const first = await edit(space, 50, '--seeds 1-8 --against previous');
  expect(first.stderr).toContain('no earlier version');

  const second = await edit(space, 20, '--seeds 1-12 --against previous');
  expect([second.plays(20), second.plays(50)]).toEqual([12, 4]);
  expect(space.rows('v20')).toHaveLength(24);
  expect(second.stdout).toMatch(/worse|better/);

  const third = await edit(space, 30, '--seeds 1-12 --against best');
  expect([third.plays(30), third.plays(50), third.plays(20)]).toEqual([12, 0, 0]);
  expect(
    space
      .rows('v30')
      .filter((row) => row.case === '1')
      .map((row) => row.score)
      .sort(),
  ).toEqual(['31', '51']);

  const { stdout } = await space.run('history sum ./mine.ts');
  expect(stdout).toMatch(/v50[\s\S]*v20[\s\S]*v30/);
  await space.run('restore sum v1 --out first');
  expect(space.read('first/mine.ts')).toBe(answering(50));
});

test('results of another budget or random seed are not reused', async () => {
  const space = workspace({ 'stratbench.config.ts': CONFIG });
  await edit(space, 1, '--seeds 1-3');
  expect((await edit(space, 2, '--seeds 1-3 --against previous --budget 10s')).plays(1)).toBe(3);
  expect((await edit(space, 3, '--seeds 1-3 --against previous --budget 10s --rng-seed 1')).plays(2)).toBe(3);
});

test('a batch stops once the winner is clear, and stays stopped', async () => {
  const space = workspace({ 'stratbench.config.ts': CONFIG, 'a.ts': answering(1e6), 'b.ts': answering(1) });
  const { code, stderr } = await space.run('run sum ./a.ts ./b.ts --seeds 1-100000 --stop-when-clear --out out');
  expect([code, stderr]).toEqual([0, expect.stringContaining('./a.ts is clearly best')]);
  const { length } = space.rows('out');
  expect(length).toBeLessThan(2000);
  await space.run('resume out');
  expect(space.rows('out')).toHaveLength(length);
});

test('an open-ended comparison ends with the last case of a ready folder', async () => {
  const space = workspace({
    'stratbench.config.ts': `
      import { commandProblem, defineConfig } from 'stratbench';
      const problem = commandProblem({ name: 'p', better: 'higher', budgetMs: 60000, cases: 'in', judge: 'sed "s/^/Score = /" {answer}' });
      export default defineConfig({ problems: [{ problem, programs: { a: 'cat', b: 'tac' } }] });`,
    ...Object.fromEntries([1, 2, 3, 12].map((seed) => [`in/${seed}.txt`, `${seed}\n`])),
  });
  const { code, stderr } = await space.run('run p a --against b --seeds 2 --stop-when-clear --out out');
  expect(code, stderr).toBe(0);
  expect(new Set(space.rows('out').map((row) => row.case))).toEqual(new Set(['2', '3', '12']));
});
