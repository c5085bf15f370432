import { expect, test } from 'vitest';
import { loadResults } from '../load/load.ts';
import { batch, example } from '../project/examples.fixture.ts';
import { convergence } from '../stats/convergence.ts';
import { rowsOf, runFiles } from '../stats/results.fixture.ts';
import { knightStrategy, workspace } from './cli.fixture.ts';

const rows = (scores) => rowsOf(scores, (i) => ({ n: 8 + (i % 4) }));
const FILES = {
  ...runFiles('runs/z-old', rows({ greedy: [5, 6, 7, 8, 5, 6, 7, 8] })),
  ...runFiles('runs/a-new', rows({ beam: [10, 12, 14, 16, 10, 12, 14, 16] }), { startedAt: '2027-02-01T00:00:00Z' }),
};

test('show prints what run wrote to leaderboard.csv, and finds the run by itself', async () => {
  const space = workspace();
  expect(await space.run('show')).toMatchObject({ code: 2, stderr: expect.stringContaining('no run under ./runs') });
  await space.run('run red-knight bfs direct --seeds 1-12 --threads 1 --out here');
  expect((await space.run('show --format csv')).stdout).toBe(space.read('here/leaderboard.csv'));
  expect((await space.run('compare here')).stdout).toMatch(/are tied on all 12 cases\.\n$/);
  expect(space.read('here/results.csv')).toMatch(/^strategy,.*,cpu_ms,peak_mb,rng_seed,starved\n/);
  expect(JSON.parse((await space.run('show v2 --format json')).stdout).rows).toMatchObject([{ name: 'direct' }]);
});

test('show takes the newest run, or several with filters, groups and a baseline', async () => {
  const space = workspace(FILES);
  expect((await space.run('show')).stdout).toMatch(/1 {2}beam/);
  const flags = '--where n=8..10 --where n!=9 --by n runs/a-new runs/z-old --baseline greedy --format json';
  expect(JSON.parse((await space.run(`show ${flags}`)).stdout)).toMatchObject({
    cases: 4,
    rows: [{ name: 'beam', normalized: 2e6 }, { name: 'greedy' }],
    groups: [{ values: { n: 8 } }, { values: { n: 10 } }],
  });
});

test('compare ends with its verdict, which goes to stderr beside a CSV', async () => {
  const space = workspace(FILES);
  expect((await space.run('compare runs/a-new runs/z-old --scoring rank')).stdout).toContain(
    'beam is better than greedy',
  );
  expect(await space.run('compare runs/a-new runs/z-old --format csv')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^strategy,other,outcome,.*\nbeam,greedy,better,8,500000,.*\n$/),
    stderr: expect.stringContaining('beam is better than greedy'),
  });
});

test('a mistake exits with 2 and the valid choices', async () => {
  expect(await workspace(FILES).run('show --by size')).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(/unknown feature "size"; choose from: n, case\n$/),
  });
});

test('show prints the summary of a study, which has no place in a comparison', async () => {
  const space = workspace({
    'mine.ts': knightStrategy('', "{ weight: real(0, 1, { default: 0.5, about: 'Unused' }) }"),
  });
  const tuned = await space.run('tune red-knight ./mine.ts --jobs 60 --threads 1 --out study');
  const shown = await space.run('show study');
  expect([tuned.code, shown.code]).toEqual([0, 0]);
  expect(shown.stdout).toContain('weight');
  expect(await space.run('compare study')).toMatchObject({ code: 2, stderr: expect.stringContaining('best.json') });
});

test("the paper's example gives its tables from one run", async () => {
  const space = example('paper');
  // The solver spends what it is told, so it is told less than the budget.
  const programs = ['restart', 'anneal'].flatMap((method) => [
    '--exec',
    `brief-${method}=node solver.mjs ${method} {case} {seed} 50`,
  ]);
  const { rows, board, out, stderr } = await batch(
    space,
    'grids --cases grids/grid{36,48}.txt --repeats 2 --budget 60s',
    ...programs,
  );
  expect(stderr).toContain('no gap can reach significance');
  for (const row of rows) expect(row.score / row.n).toBeGreaterThanOrEqual(10);
  expect(Object.keys(board[0])).toEqual(expect.arrayContaining(['gap', 'hits']));
  space.write('other.csv', 'case,best\ngrid36,350\n');
  const table = await space.run(`show ${out} --per-case --best-known other.csv --format latex`);
  expect(table.stdout).toMatch(/^grid36\.txt & 350 & /m);
  const tests = await space.run(`compare ${out} --per-case --format csv`);
  expect(tests.stdout.trim().split('\n')).toHaveLength(3);
  expect(tests.stderr).toContain('With 2 repeats no single case can reach significance');
  expect(convergence(await loadResults(space.path(out), { traces: true }))).toMatchObject({
    reference: 'best known',
    curves: { length: 2 },
  });
});
